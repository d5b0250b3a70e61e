schema_version: "1.0"
domain: general
display_name: General

entity_definitions:
  mention:
    description: A person, firm, product or place that is named again and again.
    title: Often named
    page: topics
    found_in: names
    attributes:
      - {name: text, required: true, source: text}
  topic:
    description: A subject that was discussed.
    same_as: topic

extraction_rules:
  - {entity_type: mention, confidence_threshold: 0.6}
