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
      - {name: requester}
      - {name: business_value, source: reason}
      - {name: priority, values: [P0, P1, P2, P3, must-have, should-have, could-have, wont-have]}
      - {name: target_persona}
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
      - {name: persona}
      - {name: pain_point}
      - name: frequency
        cues:
          always: [always, every time, every day]
          often: [often, most days, every week]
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
      - {name: dependencies, type: list}
      - {name: success_metric}
      - {name: confidence, values: [high, medium, low], pattern: '(high|medium|low)[ -](?:confidence)|(?:confidence) is (high|medium|low)'}
  stakeholder_feedback:
    description: What someone outside the team thinks.
    title: Stakeholder feedback
    page: topics
    attributes:
      - {name: topic, required: true, source: text}
      - {name: stakeholder}
      - name: sentiment
        cues:
          positive: [loves, loved, thrilled]
          negative: [unhappy, furious, hates, frustrated]
      - {name: key_points, type: list}
      - {name: urgency, values: [urgent, soon, someday]}
    relationships:
      - {type: informs, target: roadmap_item}
  competitive_insight:
    description: What a rival has done.
    title: Competitors
    page: topics
    attributes:
      - {name: feature, required: true, source: text}
      - {name: competitor}
      - name: our_position
        cues:
          ahead: ["we're ahead"]
          parity: [parity]
          behind: ["we're behind"]
      - {name: action}
      - {name: source}

extraction_rules:
  - {entity_type: feature_request, confidence_threshold: 0.75}
  - {entity_type: user_need, confidence_threshold: 0.75}
  - {entity_type: roadmap_item, confidence_threshold: 0.8}
  - {entity_type: stakeholder_feedback, confidence_threshold: 0.7}
  - {entity_type: competitive_insight, confidence_threshold: 0.75}
