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
      - name: consequences
        reach: 3
        pattern: >-
          \b(?:(?:which|that|this|it)(?: does| will|'ll| also)? means?(?: that)?|the (?:consequence|upshot|downside|catch)(?:'s| is)(?: that)?,?)
          ({{clause}})|(?:^|[,.] |\b(?:so|and|then) )(no more [^,.;?]+|we(?:'ll| will)? (?:lose|give up|no longer)
          [^,.;?]+)(?=[,.])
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
      - name: cons
        type: list
        reach: 0
        pattern: >-
          \b(?:but|the (?:trouble|problem|downside|catch|drawback)(?:'s| is),?)(?: then| that(?= ))?
          (?!I\b|if\b|when\b|with\b|we (?:\w+ed|said)\b)({{clause}})|(?:^|, (?:and )?)((?:it|that)(?:'s| is| was|'d be)
          (?:just |far |way )?too \w+[^,.;?]*|it(?: doubles| triples|'d need| needed| would need| can't| doesn't scale)[^,.;?]+)(?=[,.])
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
      - name: trade_offs
        reach: 3
        pattern: >-
          \b(?:at the (?:cost|expense|price) of|in exchange for|even if (?:it|that) (?:means|costs)|(?:the|our) (?:trade-?off|downside|catch)(?:'s| is)(?: that)?,?|we(?:'ll|'d| will| can)? (?:give up|sacrifice))
          ([^,.;?]+)(?=[,.])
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
      - name: constraints
        skip: '\b(?:it|that|them)$'
        reach: 0
        pattern: >-
          (?:\b(?:it|and|but)|,) ((?:(?:must|mustn't|can only|can never|can't|cannot|is limited to|only ever|has no|is(?:n't| not) allowed to)) [^,.;?]+)(?=[,.])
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
      - name: remediation
        reach: 4
        source: related
        kinds: [action, decision]
        skip: '^(?:we(?:''re|''ll)? )?(?:no|not|don''t|won''t|leave)\b'
        pattern: >-
          \bthe (?:\w+ )?(?:fix|way out|cure|remedy)(?:'s| is| would be)(?: to)?,? ([^,.;?]+)(?=[,.])
      - name: cost
        reach: 4
        pattern: >-
          \b(?:costs?|costed at|quoted(?: us)?|quote(?:'s| is| was| of)|priced at)(?: us)?
          ((?:about |around |roughly |maybe )?{{money}})|((?:about |around |roughly |maybe )?{{effort}}(?:'s?|
          of) (?:work|effort))|((?:about |around |roughly |maybe )?(?:{{effort}}|{{money}})) to
          (?:fix|build|rewrite|replace|undo|migrate|set up|roll out)\b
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
