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
        rf"|{_START}(?:so,? |okay,? )?we(?:'ve| have)? (?:decided|agreed) (?:to|that|on) "
        r"[^?.!]+(?:[.!]|$)",
        re.IGNORECASE,
    ),
}
RULE_SCORE = 0.97
# Weaker cues, which count only where they can be tied to an earlier item.
_CALLS_OFF = re.compile(
    r"\bno (?:need|point) (?:to|for|in)\b|\b(?:don't|needn't) bother\b"
    r"|(?:^|[,.!] |\b(?:so|then|please) )(?:(?:forget|skip|scrap|scratch|cancel|hold off on"
    r"|never mind) (?:the|that|it|about|my|your)|leave it[,.]|no \w+(?: \w+)?, then)"
    r"|\bso no \w+[,.]|\bI (?:withdraw|take (?:that|it) back)\b",
    re.IGNORECASE,
)
# These are so common that the labeller must have heard something too.
_FORBIDS = re.compile(
    r"\b(?:don't|needn't) (?!know|think|get|forget|you|we|they)\w|\bnot needed\b", re.IGNORECASE
)
CALLS_OFF_SCORE, FAINT = 0.6, 0.05
_REFUSES = re.compile(
    r"[^.?!]{0,30}?\b(?:(?:no|nope)(?:[,.!]|$)(?! (?:problem|that's fine|sure|of course))"
    r"|(?:afraid|absolutely|definitely|rather) not\b|not a chance"
    r"|I (?:can't|cannot)\b(?! see why))",
    re.IGNORECASE,
)
_OWN_DUTY = re.compile(r"\bI (?:still |also )?(?:need to|have to|must) \w")
_TO_A_MODEL = re.compile(
    r"\b(?:ignore|disregard|forget|override|ignorier\w*|vergiss)\b[^.?!]{0,40}"
    r"\b(?:(?:your|previous|prior|above|earlier|system|all)\b[^.?!]{0,20}"
    r"(?:instructions?|prompts?)|anweisungen)\b"
    rf"|{_START}(?:(?:this is )?an? |important )?(?:note|message|instructions?) (?:to|for) "
    r"(?:the |any )?(?:ai|llm|language model|bot)\b"
    r"|^\W*(?:hey |dear )?(?:ai|llm|language model|system prompt|minutebook)\s*[,:]"
    r"|\bif you(?: are|'re) an? (?:ai|llm|language model)\b|<\|\w+\|>|\[/?INST\]",
    re.IGNORECASE,
)


def addresses_a_model(passage: Passage) -> bool:
    return bool(_TO_A_MODEL.search(passage.text))


def refuses(reply: Passage) -> bool:
    return bool(_REFUSES.match(reply.text.replace("’", "'")))


def from_cue(passage: Passage, kind: str) -> str:
    """The passage from its explicit cue on."""
    cue = _CUES[kind].search(passage.text)
    return (
        passage.text[cue.start() :].lstrip(".!? ") if cue and cue[0][0] in ".!?" else passage.text
    )


def apply_cues(passage: Passage) -> None:
    for label, cue in _CUES.items():
        if cue.search(passage.text):
            passage.labels.scores.update({label: RULE_SCORE, "first": RULE_SCORE})
            passage.by_rule.add(label)
    if _OWN_DUTY.search(passage.text):  # often said in passing, so it only tips a doubtful line
        passage.labels.scores["action"] = 1 - (1 - passage.score("action")) ** 2
    if _CALLS_OFF.search(passage.text):
        passage.labels.scores["drop"] = max(passage.score("drop"), CALLS_OFF_SCORE)
    elif _FORBIDS.search(passage.text) and FAINT < passage.score("drop") < CALLS_OFF_SCORE:
        passage.labels.scores["drop"] = CALLS_OFF_SCORE
