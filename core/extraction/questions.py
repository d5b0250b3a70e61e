"""The questions that matter, each with its answer if it got one."""

from core.extraction.drafts import Draft, confidence
from core.extraction.own_words import sentences, tidy
from core.extraction.passages import Talk
from core.extraction.words import content
from core.findings import QUESTION

BEST_CUT = 0.55
LEAST_SHOWN = 0.48
OPEN_SHARE = 0.75
ANSWER_REACH = 5
QUESTION_MARKS = ("?", "？", "؟")


def questions(talk: Talk) -> list[Draft]:
    drafts: list[Draft] = []
    punctuated = any("?" in passage.text for passage in talk)
    for index, passage in enumerate(talk):
        score = min(1.0, passage.score("q") + passage.score("open"))
        if score < LEAST_SHOWN or passage.score("action") > score:
            continue
        draft = Draft(QUESTION, index, [index], confidence(score, BEST_CUT), person=passage.speaker)
        draft.text = _asked(passage.text)
        if passage.score("open") < OPEN_SHARE * score:
            draft.answer = _answer(talk, index)
        # "Is that so?", or half a sentence, means nothing to someone who was not there.
        if len(content(draft.text)) < 2 or (punctuated and "?" not in passage.text):
            draft.confidence = min(draft.confidence, 0.6)
        last = drafts[-1] if drafts else None
        if last and last.main == index - 1 and last.person == draft.person:  # one question, twice
            draft = max(drafts.pop(), draft, key=lambda one: one.confidence)
        drafts.append(draft)
    return drafts


def marked_questions(talk: Talk) -> list[Draft]:
    """By punctuation alone, for a language that nothing installed can read."""
    drafts = []
    for index, passage in enumerate(talk):
        text = _asked(passage.text)
        if text.endswith(QUESTION_MARKS) and len(text) > 20:
            draft = Draft(QUESTION, index, [index], 0.7, text, tier=1, person=passage.speaker)
            draft.answer = _answer(talk, index)
            drafts.append(draft)
    return drafts


def _asked(text: str) -> str:
    asking = [sentence for sentence in sentences(text) if sentence.endswith(QUESTION_MARKS)]
    fullest = max(asking, key=lambda sentence: len(content(sentence)), default="")
    return tidy(fullest if len(content(fullest)) >= 2 else text)


def _answer(talk: Talk, asked: int) -> int | None:
    asker = talk[asked].speaker
    following = talk.around(asked + 1, asked, after=ANSWER_REACH)
    replies = [i for i in following if not asker or talk[i].speaker != asker]
    return max(replies, key=lambda i: talk[i].score("ans") - i / 1e4, default=None)
