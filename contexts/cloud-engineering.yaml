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
        pattern: '[\w-]+ (?:minutes|hours)'
      - {name: services_affected, type: list}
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
          process: [process, runbook, checklist, review]
          external: [vendor, provider, third party]
          system: [config, bug, timeout, leak, certificate]
      - {name: contributing_factors, type: list}
      - {name: five_whys, type: list}
      - {name: preventable}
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
        pattern: '(?:at|was|to) (\d[\d,.]* ?(?:%|percent|ms|milliseconds)?)'
      - name: target_value
        pattern: '(?:target|SLO|objective|against)(?: of| is)? (\d[\d,.]* ?(?:%|percent|ms|milliseconds)?)'
      - {name: trend, values: [improving, stable, degrading]}
      - {name: breach}
  capacity_concern:
    description: A resource that is running out.
    title: Capacity concerns
    page: topics
    attributes:
      - {name: resource, required: true, source: text}
      - name: current_utilization
        pattern: 'at (\d[\d,.]* ?(?:%|percent))'
      - {name: threshold}
      - {name: projection}
      - {name: mitigation}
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
