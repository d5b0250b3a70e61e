schema_version: "1.0"
domain: transcript
display_name: Transcript
extends: general

entity_definitions:
  action_item:
    description: Work that someone will do after the meeting.
    same_as: action
  decision:
    description: A choice that was settled.
    same_as: decision
  question:
    description: A question of substance, answered or open.
    same_as: question
  speaker:
    description: Someone who spoke.
    same_as: speaker
