schema_version: "1.0"
domain: cloud-engineering
display_name: Cloud engineering
extends: transcript
keywords: [outage, incident, postmortem, post-mortem, on-call, SLO, paged, root cause,
  error budget, runbook, cluster, failover, alert, rollback]
prompt_guidance: Describe what the system and the process did. Blame no person.

entity_definitions:
  incident:
    description: An outage or a degradation, and its effect.
    title: Incidents
    page: summary
    blameless: true
    attributes:
      - {name: impact, required: true, source: text}
      - name: incident_id
        pattern: '\bINC[ -]?\d+'
      - name: severity
        pattern: '\bsev[ -]?(?:[1-4]|one|two|three|four)\b'
      - name: duration
        pattern: >-
          (?:\bfor|lasted|went on|it's been|it was) (?:about |roughly |nearly |the (?:first|last)
          )?((?:{{number}}|an|half an) (?:seconds|minutes|hours?|days)(?:(?: and)? (?:a
          quarter|{{number}})(?: minutes)?(?=[,.]| on\b))?)
      - name: services_affected
        type: list
        reach: 0
        pattern: >-
          (?:^|[,.] |\b(?<!\b[io]n )(?<!from )(?:the|our|so|and|all) )(?!(?:last|first|time|morning|evening|night|people|customers|users)\b)({{noun}})
          (?:was|were|is|are|went|(?:has|have) been|kept|started)(?: all| completely| just)?
          (?:down|offline|unavailable|unreachable|failing|degraded|timing out|crawling|frozen|broken|(?:returning|serving|throwing)(?= ))\b(?! (?:to|by|about|{{number}})\b)|\b(?:took
          (?:down|out)|knocked out) (?:the |our )?({{noun}})(?=[,.]| (?:for|and|in|on|from)\b)
      - name: detection_method
        cues:
          monitoring: [alert fired, got paged, monitoring]
          customer: [customer reported, customers told us]
    relationships:
      - {type: caused_by, target: root_cause}
      - {type: generates, target: action_item}
  root_cause:
    description: Why an incident happened.
    title: Root causes
    page: decisions
    blameless: true
    attributes:
      - {name: cause, required: true, source: text}
      - name: category
        cues:
          process: [runbook, checklist]
          system: [config, bug, timeout, memory leak, certificate]
      - name: contributing_factors
        type: list
        reach: 5
        pattern: >-
          \b(?:(?:didn't|doesn't) help that|(?:made (?:it|things) worse|(?:contributing|another|other|second) factor)(?:'s| was| is)(?: that)?|(?:on
          top of that|to make (?:it|things|matters) worse),?) ({{clause}})|(?:^|[,.] )(?:and )?([^,.;?]{12,}?),?
          (?:which |that )?(?:also )?(?:didn't help|made (?:it|things) worse|contributed)(?: either| too)?[,.]|(?:,
          and|, with) ((?:nothing|nobody|no one) (?:checks|checked|tests|tested|watches|monitors|noticed)\b[^,.;?]*|(?:there(?:'s|
          is| was) )?no (?:alert|alarm|limit|check|timeout|backoff|monitoring|test)s?\b[^,.;?]*)[,.]
      - {name: five_whys, type: list, source: whys}
      - name: preventable
        reach: 5
        cues:
          partially: [partly preventable, partially preventable, partly avoidable]
          "no": [not preventable, "wasn't preventable", unavoidable, "wasn't avoidable",
            "couldn't have prevented", "couldn't have been prevented", nothing we could have done]
          "yes": [preventable, avoidable, we could have prevented, we could have avoided,
            we should have caught]
    extraction_patterns:
      - "the root cause was {{cause}}"
      - "the root cause is {{cause}}"
  metric:
    description: A reading against a service objective.
    title: Metrics
    page: topics
    attributes:
      - {name: name, required: true, source: text}
      - name: current_value
        pattern: >-
          ^(?:(?!\band\b|target|limit|goal|objective|against|promise|\bSL[AO]\b).)*?(?:'s|\b(?:is|are|at|averaging|took|down
          to|up to))(?: now| about)? ({{number}}(?:
          ?(?:%|percent|ms|milliseconds|seconds?|minutes?|hours?|days?)(?!\w))?)(?=[,.]|
          (?:this|for|at|against|on|now|last|of)\b)
      - name: target_value
        pattern: >-
          (?:(?:target|goal|objective|SL[AO]|limit|ceiling)(?:'s| is| was| of)|against(?: a \w+
          of)?|we (?:promise|aim for|advertise|wanted)|(?:aiming|shooting) for|like to be)
          ((?:under )?{{number}}(?:
          ?(?:%|percent|ms|milliseconds|seconds?|minutes?|hours?|days?)(?!\w))?)(?=[,.]|$)
      - name: trend
        cues:
          improving: [improving, getting better]
          stable: [stable, steady, no change]
          degrading: [degrading, getting worse, sliding, the wrong way]
      - name: breach
        cues:
          "yes": [in breach, did breach, breached]
  capacity_concern:
    description: A resource that is running out.
    title: Capacity concerns
    page: topics
    attributes:
      - {name: resource, required: true, source: text}
      - name: current_utilization
        pattern: >-
          (?:'s|'re|\bis|\bare)(?: already| sitting| running| pinned)? (?:at |using )?(?:about
          )?({{number}} ?(?:%|percent))
      - name: threshold
        pattern: >-
          (?:(?:limit|cap|quota|ceiling|maximum)(?:'s| is| of)|licen[sc]ed for|licen[sc]e is
          for|{{number}}(?: \w+)? (?:out )?of(?: the| our)?) ({{number}}(?:
          (?:percent|gigs|\w+bytes))?)
      - name: projection
        pattern: >-
          \b(?:by|around) (?:about |mid[ -]|early |late
          )?(?:{{month}}|spring|summer|autumn|winter|Christmas)\b|{{number}}
          (?:days|weeks|months)(?: of \w+)? left
      - name: mitigation
        source: related
        kinds: [action, decision]
        skip: '^(?:we(?:''re|''ll)? )?(?:no|not|don''t|won''t|leave)\b'
  action_item:
    description: Work that follows from an incident.
    same_as: action
    relationships:
      - {type: addresses, target: root_cause}

extraction_rules:
  - {entity_type: incident, confidence_threshold: 0.85}
  - {entity_type: root_cause, confidence_threshold: 0.8}
  - {entity_type: metric, confidence_threshold: 0.8}
  - {entity_type: capacity_concern, confidence_threshold: 0.75}
