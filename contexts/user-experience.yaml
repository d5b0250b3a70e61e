schema_version: "1.0"
domain: user-experience
display_name: User experience
extends: transcript
keywords: [participant, participants, usability, prototype, think aloud, Figma, button, screen,
  tap, tapped, interview, wireframe]
prompt_guidance: Say what the user did or felt, not what to build.

entity_definitions:
  user_insight:
    description: Something learnt about users.
    title: Insights
    page: topics
    anonymous: true
    attributes:
      - {name: insight, required: true, source: text}
      - {name: participant, source: participant}
      - name: context
        source: question
        pattern: >-
          ^(?:\w+[,.] )?(?:(?:so|and|but),? )*((?:when|whenever|during|across|while)
          (?!(?:you|I|we) (?:think|look|dig)\b)[^,.;?]+),
      - {name: confidence, values: [high, medium, low], pattern: '(high|medium|low)[ -](?:confidence)|(?:confidence) is (high|medium|low)'}
    relationships:
      - {type: reveals, target: pain_point}
      - {type: supported_by, target: user_quote}
  pain_point:
    description: Something that frustrates users.
    title: Pain points
    page: topics
    anonymous: true
    attributes:
      - {name: description, required: true, source: text}
      - {name: user_quote, source: quote}
      - {name: severity, values: [critical, major, minor, cosmetic]}
      - name: frequency
        cues:
          always: [every time, every single time, every day, daily]
          often: [often, most days, most weeks, every week]
          sometimes: [sometimes, now and then]
          rarely: [rarely, hardly ever]
      - name: impact
        reach: 0
        pattern: >-
          \b(?:which|that|it) means (?!that\b)({{clause}})|\b((?:I|we|they|he|she|people|one) (?:ends? up|ended up|gives? up|gave up|loses?|lost|wastes?) [^,.;?]+)(?=[,.])
    extraction_patterns:
      - "the most frustrating {{description}}"
    relationships:
      - {type: manifests_as, target: usability_issue}
  usability_issue:
    description: A problem that was seen in a test.
    title: Usability issues
    page: topics
    anonymous: true
    attributes:
      - {name: issue, required: true, source: text}
      - name: task
        pattern: >-
          \b(?:on|in|for) the ([\w -]{3,40}) task\b|\b(?:when they had|asked(?: them)?) to
          ({{clause}})|\btask \w+, ({{clause}})
      - name: severity
        pattern: 'severity ([0-4])'
      - name: success_rate
        pattern: >-
          ({{number}} (?:out )?of (?:the )?{{number}}) (?:\w+ )??(?<!never )(?:got (?:it
          right|through|there)|managed|completed|finished|succeeded)
      - name: recommendation
        source: related
        kinds: [action, decision]
        skip: '^(?:ask|tell|rebook|book|write up)\b'
  design_feedback:
    description: An opinion of a screen or a flow.
    title: Design feedback
    page: topics
    anonymous: true
    attributes:
      - {name: feedback, required: true, source: text}
      - name: artifact
        pattern: >-
          \b(?:the|that) (?:new )?((?!whole|same|first|next|wrong|old|home page)(?:{{noun}})
          (?:screen|page|flow|button|menu|form|icon|view|card|map|graph|chart|banner))\b
      - name: feedback_type
        cues:
          positive: [love, loved, liked, really like]
          concern: [worried, worries, concern]
        unless: '\b(?:but|though)\b'
      - {name: action, source: related, kinds: [action, decision]}
  user_quote:
    description: A user's own words, worth repeating exactly.
    title: Quotes
    page: topics
    verbatim: true
    anonymous: true
    attributes:
      - {name: quote, required: true, source: text}
      - {name: participant, source: participant}
      - {name: timestamp, source: time}
      - {name: context, source: question}
      - {name: theme, source: topic}

extraction_rules:
  - {entity_type: user_insight, confidence_threshold: 0.75}
  - {entity_type: pain_point, confidence_threshold: 0.8}
  - {entity_type: usability_issue, confidence_threshold: 0.8}
  - {entity_type: design_feedback, confidence_threshold: 0.7}
  - {entity_type: user_quote, confidence_threshold: 0.9}
