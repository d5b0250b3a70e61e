schema_version: "1.0"
domain: meeting
display_name: Meeting
extends: transcript
keywords: [agenda, apologies, any other business, next meeting, motion, seconded, minutes, chair]
prompt_guidance: Keep the names of agenda points as they were said.

entity_definitions:
  attendee:
    description: Someone who was present.
    same_as: speaker
  agenda_item:
    description: A point on the agenda.
    title: Agenda
    page: topics
    attributes:
      - {name: title, required: true, source: text}
      - {name: presenter, source: speaker}
      - name: status
        cues:
          deferred: [defer, deferred, postpone, next time]
          skipped: [skip this, skip that, skip it]
    extraction_patterns:
      - "next on the agenda is {{title}}"
      - "first on the agenda is {{title}}"
  follow_up:
    description: Something put off to a later meeting.
    title: For a later meeting
    page: actions
    attributes:
      - {name: text, required: true, source: text}
      - {name: owner, source: owner}
      - name: target_meeting
        pattern: >-
          \b(?:next (?:month's |week's |regular
          )?|(?:{{month}}|spring|summer|autumn|winter)(?:'s)?
          )(?:meeting|call|time|review|board|committee|session)\b|\bAGM\b
      - {name: priority, values: [high, medium, low], pattern: '(high|medium|low)[ -](?:priority)|(?:priority) is (high|medium|low)'}
    extraction_patterns:
      - "come back to {{text}} next"
      - "revisit {{text}} next"

extraction_rules:
  - {entity_type: agenda_item, confidence_threshold: 0.75}
  - {entity_type: follow_up, confidence_threshold: 0.7}
