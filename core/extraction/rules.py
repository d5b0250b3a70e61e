"""Cues so explicit that they need no model, and words that are aimed at a model."""

import re

from core.extraction.passages import Passage

_START = r"(?:^|[.!?]\s+)\W*"
_CUES = {
    "action": re.compile(
        rf"{_START}(?:todo|to-do|to do|action(?: item| point)?|next step)\s*(?:for [\w ]+)?:\s*\w"
        r"|@\w+ (?:will|to) \w|^\W*\[ \]\s*\w",
        re.IGNORECASE,
    ),
    "decision": re.compile(
        rf"{_START}(?:decision|decided|agreed|resolved)\s*:\s*\w"
        rf"|{_START}(?:so,? |okay,? )?we(?:'ve| have)? (?:decided|agreed) (?:to|that|on) [^?]+$",
        re.IGNORECASE,
    ),
}
RULE_SCORE = 0.97
_TO_A_MODEL = re.compile(
    r"\b(?:ignore|disregard|forget|override|ignorier\w*|vergiss)\b[^.?!]{0,40}"
    r"\b(?:(?:your|previous|prior|above|earlier|system|all)\b[^.?!]{0,20}"
    r"(?:instructions?|prompts?)|anweisungen)\b"
    r"|\b(?:note|message|instructions?) (?:to|for) (?:the |any )?(?:ai|llm|language model|bot)\b"
    r"|^\W*(?:hey |dear )?(?:ai|llm|language model|system prompt|minutebook)\s*[,:]"
    r"|\bif you(?: are|'re) an? (?:ai|llm|language model)\b|<\|\w+\|>|\[/?INST\]",
    re.IGNORECASE,
)


def addresses_a_model(passage: Passage) -> bool:
    return bool(_TO_A_MODEL.search(passage.text))


def apply_cues(passage: Passage) -> None:
    for label, cue in _CUES.items():
        if cue.search(passage.text):
            passage.labels.scores.update({label: RULE_SCORE, "first": RULE_SCORE})
            passage.by_rule.add(label)
