schema_version: "1.0"
domain: software-engineering
display_name: Software engineering
extends: transcript
keywords: [sprint, story points, standup, stand-up, pull request, backlog, ticket, merge, flaky,
  blocked, velocity, bug]
prompt_guidance: Keep ticket numbers and the names of services as they were said.

entity_definitions:
  commitment:
    description: Work that someone promises for this sprint.
    title: Commitments
    page: actions
    attributes:
      - {name: work_item, required: true, source: text}
      - {name: assignee, source: owner}
      - name: sprint
        pattern: '(?:this|next) (?:sprint|iteration)|(?:sprint|iteration) {{number}}'
      - name: story_points
        pattern: '(\d+|one|two|three|five|eight|thirteen)[ -](?:story )?point(?:s|er)\b'
      - {name: confidence, values: [high, medium, low], pattern: '(high|medium|low)[ -](?:confidence)|(?:confidence) is (high|medium|low)'}
    extraction_patterns:
      - "I commit to {{work_item}}"
  blocker:
    description: Something that stops work from going on.
    title: Blockers
    page: actions
    attributes:
      - {name: description, required: true, source: text}
      - {name: reporter, source: speaker}
      - name: dependency
        pattern: >-
          (?:waiting (?:on|for)|blocked (?:on|by))
          (?!(?:them|it|that|him|her)[,.])([^,.;?]+)|\b(?:until|till)
          (?![^,.]*(?:n't|nothing|day\b|(?:\d|teen|tie)th\b|\bit\b(?<!(?-i:IT))))(?=(?:\S+
          ){3})({{clause}})
      - {name: severity, values: [critical, major, minor]}
      - {name: status, values: [resolved, escalated]}
    extraction_patterns:
      - "I'm blocked on {{dependency}}"
      - "I'm blocked by {{dependency}}"
    relationships:
      - {type: blocks, target: commitment}
  risk:
    description: Something that could go wrong with the work or its schedule.
    title: Risks
    page: decisions
    attributes:
      - {name: description, required: true, source: text}
      - {name: likelihood, values: [high, medium, low], pattern: '(high|medium|low)[ -](?:likelihood)|(?:likelihood) is (high|medium|low)'}
      - {name: impact, values: [high, medium, low], pattern: '(high|medium|low)[ -](?:impact)|(?:impact) is (high|medium|low)'}
      - name: mitigation
        source: related
        kinds: [action, decision]
        skip: '^(?:we(?:''re|''ll)? )?(?:no|not|don''t|won''t|leave)\b'
      - {name: owner, source: owner}
    extraction_patterns:
      - "the risk is {{description}}"
      - "there's a risk {{description}}"
  decision:
    description: A technical or process choice that was settled.
    same_as: decision
    relationships:
      - {type: triggers, target: action_item}
  action_item:
    description: Work that someone will do after the meeting.
    same_as: action
    relationships:
      - {type: resolves, target: blocker}
      - {type: mitigates, target: risk}

extraction_rules:
  - {entity_type: commitment, confidence_threshold: 0.75}
  - {entity_type: blocker, confidence_threshold: 0.8}
  - {entity_type: risk, confidence_threshold: 0.75}
