schema_version: "1.0"
domain: security-engineering
display_name: Security engineering
extends: transcript
keywords: [vulnerability, CVE, CVSS, pen test, pentest, attacker, threat, SOC 2, auditor, MFA,
  exploit, phishing, TLS, risk register]
prompt_guidance: Keep severities and scores exactly as they were said.

entity_definitions:
  vulnerability:
    description: A weakness that was found.
    title: Vulnerabilities
    page: topics
    attributes:
      - {name: title, required: true, source: text}
      - name: severity
        pattern: >-
          \b(?:a|as|rated|(?:rated?|call) (?:it|that))
          (critical|high|medium|low|informational)\b(?![ -]\w{4})|(critical|high|medium|low)[
          -]severity
      - name: cve
        pattern: 'CVE[ -]\d{4}[ -]\d+'
      - name: cwe
        pattern: 'CWE[ -]?\d+'
      - name: cvss_score
        type: number
        pattern: 'CVSS(?: v?[234](?:\.[01])?(?= (?:base )?score))?+(?: base)?(?: score)?(?: of| is| was)?,? (10(?:\.0)?|\d(?:\.\d)?)(?![.\d]\d|\d)'
      - name: affected_systems
        type: list
        pattern: >-
          ^(?:\w+[,.] )?(?:(?:so|and|but|because|what),? )*(?:the|our) ((?:{{noun}}
          )(?:server|endpoint|page|database|API|app|portal|library|service|account|image|panel|console|bucket|form)s?)\b
      - {name: status, values: [mitigated, accepted]}
    extraction_patterns:
      - "pen test found {{title}}"
      - "there's a vulnerability in {{title}}"
  threat:
    description: An attack that could happen.
    title: Threats
    page: topics
    attributes:
      - {name: description, required: true, source: text}
      - name: stride_category
        cues:
          Spoofing: [spoofing, spoof, impersonate, impersonates, phishing, credential stuffing]
          Tampering: [tampering, tamper]
          Repudiation: [repudiation, repudiate]
          Information disclosure: [information disclosure, exfiltrate, leak, leaks]
          Denial of service: [denial of service, DDoS, flood us]
          Elevation of privilege: [elevation of privilege, privilege escalation, escalate privileges]
      - name: threat_actor
        pattern: >-
          \b(?:ransomware
          (?:crew|gang|group)|(?:fraudster|scammer|stalker|insider|outsider|criminal|smuggler|activist)s?|foreign
          state|nation state|state[ -]\w+ group|(?:disgruntled|rogue|malicious) \w+)\b
      - name: attack_vector
        pattern: >-
          \b(network|local|physical|adjacent) (?:attack|vector|access)|vector(?:'s| is)
          (network|local|physical|adjacent)
      - name: likelihood
        pattern: >-
          (high|medium|low)[ -]likelihood|likelihood(?: is|'s)? (high|medium|low)
      - name: impact
        pattern: >-
          (high|medium|low)[ -]impact|impact(?: is|'s)? (high|medium|low)
    extraction_patterns:
      - "an attacker could {{description}}"
    relationships:
      - {type: exploits, target: vulnerability}
  mitigation:
    description: A control that lowers a risk.
    title: Mitigations
    page: decisions
    attributes:
      - {name: title, required: true, source: text}
      - {name: type, values: [preventive, detective, corrective]}
      - {name: effectiveness, values: [high, medium, low], pattern: '(high|medium|low)[ -](?:effectiveness)|(?:effectiveness) is (high|medium|low)'}
      - {name: status, values: [proposed, implemented]}
      - name: implementation
        source: related
        kinds: [action]
        skip: &only_talk '^(?:ask|tell|pitch|raise (?:it|th\w+)|bring up|break the news|make the case|take .* (?:up with|idea to))\b|\bbe told\b'
      - name: cost
        reach: 3
        pattern: >-
          \b(?:costs?|costed at|quoted(?: us)?|quote(?:'s| is| was| of)|priced at)(?: us)?
          ((?:about |around |roughly |maybe )?{{money}})|((?:about |around |roughly |maybe )?{{effort}}(?:'s?|
          of) (?:work|effort))|((?:about |around |roughly |maybe )?(?:{{effort}}|{{money}})) to
          (?:fix|build|rewrite|replace|undo|migrate|set up|roll out)\b
    relationships:
      - {type: mitigates, target: vulnerability}
      - {type: mitigates, target: threat}
  compliance_gap:
    description: A required control that is not met.
    title: Compliance gaps
    page: topics
    attributes:
      - {name: gap, required: true, source: text}
      - name: framework
        cues:
          SOC2: [SOC 2, SOC2, SOC two]
          PCI-DSS: [PCI]
          HIPAA: [HIPAA]
          GDPR: [GDPR]
          ISO27001: [ISO 27001, ISO27001]
      - name: requirement
        pattern: >-
          (?:(?:(?-i:[A-Z]{3,})|standard|law|rule|regulation)
          (?:wants|needs|requires|expects|says)(?: us to)?|(?:'re|\bare)
          (?:meant|supposed|required) to) (?!it\b)({{clause}})
      - name: current_state
        skip: '\bno way\b|\b(?:just|we|the)$|n''t (?:meet|comply)'
        reach: 0
        pattern: >-
          (?:\b(?:right now|at the moment|currently|it turns out),?|(?:(?:\b(?:wants|needs|requires|expects|says)|(?:meant|supposed|required) to)
          [^.]*?), (?:and|but)(?! (?:it turns out|right now|at the moment|currently))) ({{clause}})|\b((?:there's no|we(?:'ve got| have|'ve done) no|we've never|we never|we don't) [^,.;?]+)(?=[,.])
      - name: remediation
        source: related
        kinds: [action, mitigation]
        skip: *only_talk
      - name: due_date
        source: related_due
        kinds: [action, mitigation]
        skip: *only_talk
    relationships:
      - {type: addressed_by, target: mitigation}
  security_decision:
    description: A security choice that was settled, such as accepting a risk.
    title: Security decisions
    page: decisions
    attributes:
      - {name: decision, required: true, source: text}
      - name: risk_accepted
        type: boolean
        pattern: '\b(?:I|we)(?:''ll|''re|''m| will)? (?:accept|live with|sign off)'
      - name: approver
        required: risk_accepted
        pattern: '\b(?!(?:we|they|he|she|it|that|you|nobody)\b)((?-i:[A-Z])\w+) (?:has )?(?:approved|signed (?:\w+ )?off)|(?:approved|signed off) by ((?-i:[A-Z])\w+)'
        source: speaker
      - name: expiry
        required: risk_accepted
        pattern: >-
          (?:until|till|through|expires) (?:the )?((?:end of )?(?:\d+\w* (?:of
          )?)?(?:{{month}}|(?-i:[A-Z])\w+day|Christmas|Q[1-4]|next \w+)(?: \d+\w*|
          (?:twenty|thirty)?[ -]?(?:first|second|third|\w+[^i\W]th)\b)?)
      - name: rationale
        pattern: '\bbecause,? ({{clause}})'
    extraction_patterns:
      - "we accept the risk"

extraction_rules:
  - {entity_type: vulnerability, confidence_threshold: 0.85}
  - {entity_type: threat, confidence_threshold: 0.8}
  - {entity_type: mitigation, confidence_threshold: 0.75}
  - {entity_type: compliance_gap, confidence_threshold: 0.8}
  - {entity_type: security_decision, confidence_threshold: 0.8}
