schema_version: "1.0"
domain: product-management
display_name: Product management
extends: transcript
keywords: [roadmap, feature request, churn, competitor, prioritize, prioritise, persona,
  stakeholder, adoption, Q1, Q2, Q3, Q4, feature]
prompt_guidance: Keep the names of customers, rivals and features as they were said.

entity_definitions:
  feature_request:
    description: A capability that someone wants.
    title: Feature requests
    page: topics
    attributes:
      - {name: description, required: true, source: text}
      - name: requester
        pattern: >-
          (?:^|[,.] |\b(?:the|an?|so|and|of|their|our) )({{noun}})(?:
          (?:keep|are|is|have|has|were|been|also|now|would|really|basically))*
          (?:asking|asked|wants?|(?<=would )like)\b
      - name: business_value
        pattern: '\b(?:because|since|so(?= they can)),? ({{clause}})'
      - {name: priority, values: [P0, P1, P2, P3, must-have, should-have, could-have, wont-have]}
      - name: target_persona
        reach: 0
        pattern: >-
          \b(?:aimed at|(?:it's|this is|that's|mainly|mostly|really) for|(?:a way|an option) for|(?:so(?: that)?|where|lets?))
          (?:the |our |their )?(?!people\b)({{noun}})(?<=s)(?: can| could| to(?= )|(?=[,.]))|\bwants?
          (?:the |their )?({{noun}})(?<=[eo]rs|ees|nts|sts|aff) to\b
    extraction_patterns:
      - "customers are asking for {{description}}"
    relationships:
      - {type: addresses, target: user_need}
      - {type: becomes, target: roadmap_item}
  user_need:
    description: What users are trying to get done.
    title: User needs
    page: topics
    attributes:
      - {name: need, required: true, source: text}
      - name: persona
        pattern: >-
          ^(?:\w+[,.] )?(?:(?:so|and|but|because|what),? )*(?:(?:the|these|our|my|an?)
          )?({{noun}})(?:, (?:they|he|she)\b|(?: just| really| all)? (?:needs?|wants?|ha(?:ve|s)
          (?:got|to)|are)\b)
      - name: pain_point
        reach: 0
        pattern: >-
          \b(?:(?:and|but) (?:right now|today|at the moment|currently),?|the (?:problem|trouble|pain)(?:'s| is)(?: that)?,?|, but) ({{clause}})
      - name: frequency
        cues:
          always: [every time, every single time, every day, daily]
          often: [often, most days, most weeks, every week]
          sometimes: [sometimes, now and then]
          rarely: [rarely, hardly ever]
      - {name: impact, values: [high, medium, low], pattern: '(high|medium|low)[ -](?:impact)|(?:impact) is (high|medium|low)'}
  roadmap_item:
    description: Work that was given a place on the roadmap.
    title: Roadmap
    page: decisions
    attributes:
      - {name: title, required: true, source: text}
      - name: quarter
        pattern: '\b[QH][1-4]\b|(?:this|next|first|second|third|fourth) quarter'
      - name: dependencies
        type: list
        pattern: >-
          \b(?:(?:depend(?:s|ent|ing)|hang(?:s|ing)?|leans|waiting) on|assuming|as long
          as|provided|pending|once) ({{clause}})
      - name: success_metric
        pattern: >-
          \b(?:(?:goal|target|measure|success)(?:'s| is| of)|measured (?:on|by)) ({{clause}})
      - {name: confidence, values: [high, medium, low], pattern: '(high|medium|low)[ -](?:confidence)|(?:confidence) is (high|medium|low)'}
  stakeholder_feedback:
    description: What someone outside the team thinks.
    title: Stakeholder feedback
    page: topics
    attributes:
      - {name: topic, required: true, source: text}
      - name: stakeholder
        pattern: >-
          ^(?:\w+[,.] )?(?:(?:so|and|but|because|what),? )*(?:the|their|our) ({{noun}}(?:
          (?:of|at) (?:the )?{{noun}})?)
          (?:said|says?|told|thinks?|wrote|rang|came|is|was|are|were|has|have)\b
      - name: sentiment
        cues:
          positive: [loves, loved, thrilled, delighted, pleased]
          negative: [unhappy, not happy, furious, livid, upset, hates, frustrated]
        unless: '\b(?:but|though)\b'
      - name: key_points
        type: list
        reach: 0
        pattern: >-
          \b(?<!their )(?<!you )(?:said|says?|told (?:me|us)|thinks?|(?:and|but)(?= (?:they|he|she)(?: wants?|'ll| will| won't)))(?<!I think)(?<!I said)(?<!I say)(?<!'d say)(?<!'ll say)(?<!n't think)(?<!we think)(?<!we said)(?<!to say),?
          (?:that |on \w+day )?({{clause}})
      - {name: urgency, values: [urgent, soon, someday]}
    relationships:
      - {type: informs, target: roadmap_item}
  competitive_insight:
    description: What a rival has done.
    title: Competitors
    page: topics
    attributes:
      - {name: feature, required: true, source: text}
      - {name: competitor, source: name}
      - name: our_position
        cues:
          ahead: ["we're ahead"]
          parity: [parity]
          behind: ["we're behind"]
      - {name: action, source: related, kinds: [action, decision]}
      - name: source
        reach: 1
        pattern: >-
          \b(?:according to|(?:saw|read|heard|found) (?:it|that|this) (?:on|in|at|from)|sat in on)
          ({{noun}}|(?:the|their|an?|our) {{noun}})(?=[,.]| (?:and|that|under|last|yesterday|they|it)\b)|\b(?:on|in|from)
          (their (?:website|site|blog|changelog|pricing page|release notes|newsletter|webinar|press release|earnings call))\b

extraction_rules:
  - {entity_type: feature_request, confidence_threshold: 0.75}
  - {entity_type: user_need, confidence_threshold: 0.75}
  - {entity_type: roadmap_item, confidence_threshold: 0.8}
  - {entity_type: stakeholder_feedback, confidence_threshold: 0.7}
  - {entity_type: competitive_insight, confidence_threshold: 0.75}
