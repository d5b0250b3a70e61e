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
      - name: context
        pattern: '\bbecause,? ({{clause}})'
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
      - name: pros
        type: list
        pattern: >-
          (?:\b(?:be|been|is|are)|it's) ((?:way |much |the |a lot
          )?(?:cheap|simpl|quick|fast|eas[iy]|nice|elegant|great|tid[iy]|clean|safe)[^,.;]*),(?=.*\bbut\b)
      - {name: cons, type: list}
      - name: rejection_reason
        pattern: >-
          \b(?:but|(?:out|it|that) because|the (?:trouble|problem) is) (?!I\b)({{clause}})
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
          security: [encrypted, encryption]
          maintainability: [maintainability, maintainable]
          reliability: [reliability, availability, uptime, nines]
          compatibility: [compatibility, compatible]
          usability: [usability]
          portability: [portability, portable]
      - name: measurement
        pattern: >-
          (?:\b(?:within|inside|under|at least|at most|more than) {{number}}(?:
          ?(?:%|percent|ms|milliseconds|seconds?|minutes?|hours?|days?)(?!\w)))|\b(?:in|get|have|has|be)
          ({{number}} ?(?:%|percent|ms|milliseconds|seconds?)(?!\w))
      - {name: priority, values: [high, medium, low], pattern: '(high|medium|low)[ -](?:priority)|(?:priority) is (high|medium|low)'}
      - {name: trade_offs}
  component:
    description: A part of the system and what it is for.
    title: Components
    page: topics
    attributes:
      - {name: responsibility, required: true, source: text}
      - name: name
        pattern: >-
          (?:\bcall(?:ed)?|that's|there's|\bis|^so|^and|^|,) ?the ((?:{{noun}}
          )??(?:service|gateway|module|store|layer|queue|engine|agent|(?!other|customer|user|order)\w{3,}[eo]r))(?=[,.]|'s\b|
          (?:[a-z]+s)\b)
      - name: interfaces
        type: list
        pattern: >-
          \b(?:over|via|through|exposes) (?:an?
          )?(gRPC|(?-i:REST)|GraphQL|HTTPS?|MQTT|AMQP|SFTP|websockets?)\b
      - {name: constraints}
      - name: technology
        pattern: >-
          \b(?:written in|built (?:in|on|with)|backed by|it's (?:just )?(?:an? )?|is an? (?:\w+
          )?) ?((?-i:Python|Java|Go|Rust|Node|Kotlin|Postgres|Redis|Kafka))\b
    relationships:
      - {type: incurs, target: technical_debt}
  technical_debt:
    description: A known shortcut that will cost later.
    title: Technical debt
    page: decisions
    attributes:
      - {name: description, required: true, source: text}
      - name: impact
        pattern: >-
          (?:\band (?:so|now)|\. Now|, so(?: now)?|(?:which|it|that) means|(?:it|that)'s why)
          ({{clause}})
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
