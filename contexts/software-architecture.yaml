schema_version: "1.0"
domain: software-architecture
display_name: Software architecture
extends: transcript
keywords: [architecture, ADR, microservice, monolith, schema, trade-off, coupling, latency,
  interface, event bus, consistency, tech debt]
prompt_guidance: Keep the names of systems and technologies as they were said.

entity_definitions:
  architectural_decision:
    description: A design choice that was settled.
    title: Architectural decisions
    page: decisions
    attributes:
      - {name: decision, required: true, source: text}
      - {name: context, source: reason}
      - {name: consequences}
      - {name: status, values: [proposed, accepted, deprecated, superseded]}
      - name: adr_number
        pattern: 'ADR[ -]?(\d+)'
    relationships:
      - {type: rejects, target: alternative}
      - {type: addresses, target: quality_attribute}
  alternative:
    description: An option that was weighed and turned down.
    title: Alternatives
    page: decisions
    attributes:
      - {name: description, required: true, source: text}
      - {name: pros, type: list}
      - {name: cons, type: list}
      - {name: rejection_reason, source: reason}
    extraction_patterns:
      - "we ruled out {{description}}"
  quality_attribute:
    description: A requirement on speed, safety, reliability or the like.
    title: Quality attributes
    page: decisions
    attributes:
      - {name: requirement, required: true, source: text}
      - name: attribute
        cues:
          performance: [performance, latency, milliseconds, throughput, p95, p99]
          security: [security, encrypted]
          maintainability: [maintainability, maintainable]
          reliability: [reliability, availability, uptime, nines]
          compatibility: [compatibility, compatible]
          usability: [usability]
          portability: [portability, portable]
      - name: measurement
        pattern: '\d[\d,.]* ?(?:%|percent|ms|milliseconds|seconds|minutes)'
      - {name: priority, values: [high, medium, low], pattern: '(high|medium|low)[ -](?:priority)|(?:priority) is (high|medium|low)'}
      - {name: trade_offs}
  component:
    description: A part of the system and what it is for.
    title: Components
    page: topics
    attributes:
      - {name: responsibility, required: true, source: text}
      - name: name
        pattern: 'the ([\w-]+ (?:service|gateway|worker|module|store|layer|queue))'
      - {name: interfaces, type: list}
      - {name: constraints}
      - {name: technology}
    relationships:
      - {type: incurs, target: technical_debt}
  technical_debt:
    description: A known shortcut that will cost later.
    title: Technical debt
    page: decisions
    attributes:
      - {name: description, required: true, source: text}
      - {name: impact}
      - {name: remediation}
      - {name: cost}
      - {name: priority, values: [high, medium, low], pattern: '(high|medium|low)[ -](?:priority)|(?:priority) is (high|medium|low)'}
    extraction_patterns:
      - "that's tech debt"
      - "that's technical debt"

extraction_rules:
  - {entity_type: architectural_decision, confidence_threshold: 0.8}
  - {entity_type: alternative, confidence_threshold: 0.75}
  - {entity_type: quality_attribute, confidence_threshold: 0.75}
  - {entity_type: component, confidence_threshold: 0.7}
  - {entity_type: technical_debt, confidence_threshold: 0.75}
