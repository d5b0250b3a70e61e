"""What hurts, how people cope and what they need, all in their own words."""

import re

from core.exports.document import Document, Entry, Table
from core.exports.parts import Parts, aside
from core.extraction.own_words import sentences
from core.extraction.passages import Talk, passages
from core.findings import Citation
from core.meeting import Meeting

PROBLEMS = ("pain_point", "usability_issue")
NEEDS = ("user_need", "user_insight")  # a feature request is no row, and no need either
REACH = 4  # passages after a problem that may say more about it
SAME_PROBLEM = 1  # passages
_PAIN = re.compile(
    r"\b(?:frustrat\w+|annoy\w+|infuriat\w+|painful|a (?:real |huge |total )?(?:pain|nightmare"
    r"|hassle|headache)|tedious|confus(?:ing|es)|(?:I|we|they) hate|struggl\w+|drives? (?:me|us|them)"
    r" (?:mad|crazy|nuts|up the wall)|takes? (?:\w+ )?(?:forever|ages|hours|too long)|gave up"
    r"|give up|wast(?:es?|ing) (?:\w+ ){0,2}(?:time|hours?|days?)|keeps? (?:crash|fail|freez|los)ing"
    r"|(?:can't|cannot|can never|couldn't) (?:find|read|figure|work out|make \w+ out)"
    r"|(?:hard|difficult|impossible) to (?:use|find|read|see|tell)|complain\w*"
    r"|(?:biggest|main) (?:problem|pain))\b",
    re.IGNORECASE,
)
_DENIED = re.compile(r"(?:\b(?:not|no|never|nobody|without)|n't)\b[^,.;?!]{0,20}$", re.IGNORECASE)
_WORKAROUND = re.compile(
    r"\b(?:work-?around|(?:get|work) around (?:it|that)|ends? up \w+ing|ended up|by hand|manually"
    r"|resort\w* to|(?:what (?:I|we) do is)|so (?:now )?(?:I|we|they) (?:just|always|usually|have to"
    r"|keep|use|copy|export|print|write|call|phone)|(?:I|we)'d just|(?:I|we|they) \w[^.?!]{0,60} instead)\b",
    re.IGNORECASE,
)
_NEED = re.compile(
    r"\b(?:(?:I|we|they) (?:just |really |only )(?:need|want)|(?:I|they) (?:need|want) to (?:know"
    r"|see|be able)|(?:all|what) (?:I|we|they) (?:really )?(?:need|want) is|I wish|if only"
    r"|so (?:that )?I (?:can|know))\b",
    re.IGNORECASE,
)


def pain_points(meeting: Meeting) -> Document:
    parts, talk = Parts(meeting), passages(meeting.transcript.segments)
    problems = _problems(parts, talk)
    needs = {item.citation.segment_id: item.citation for item in parts.items(*NEEDS)}

    def cell(said: Citation | None) -> Entry:
        if said is None:
            return Entry("Not stated")
        source = parts.mark(said.segment_id)
        return Entry(f"“{said.quote}”", (source,), lead=source.speaker)

    rows = []
    for at, following in zip(problems, [*problems, len(talk)][1:], strict=True):
        theirs = [
            talk[place].citation
            for place in range(at, min(at + REACH + 1, following))
            if talk[place].speaker == talk[at].speaker
        ]
        found = next((needs[c.segment_id] for c in theirs if c.segment_id in needs), None)
        said = (problems[at], _saying(_WORKAROUND, theirs), _saying(_NEED, theirs) or found)
        rows.append(tuple(map(cell, said)))
    columns = (("Observed Problem", 42), ("Current Workaround", 29), ("Underlying Need", 29))
    table = Table(columns, tuple(rows)) if rows else aside("No pain point was found.")
    return parts.document([table], "Pain points")


def _problems(parts: Parts, talk: Talk) -> dict[int, Citation]:
    """The findings, and outright complaints, which most domains do not look for."""
    cited = {item.citation.segment_id: item.citation for item in parts.items(*PROBLEMS)}
    problems: dict[int, Citation] = {}
    last = None
    for at, passage in enumerate(talk):
        found = cited.get(passage.segment.id)
        if found and (found.quote[:40] in passage.text or passage.text in found.quote):
            problems[at], last = cited.pop(passage.segment.id), at
        elif _saying(_PAIN, [passage.citation]):
            if last is None or at - last > SAME_PROBLEM or talk[last].speaker != passage.speaker:
                problems[at], last = passage.citation, at
    starts = {talk[at].segment.id: at for at in reversed(range(len(talk)))}
    problems |= {starts[line]: said for line, said in cited.items()}  # quotes across passages
    return dict(sorted(problems.items()))


def _saying(cue: re.Pattern[str], lines: list[Citation]) -> Citation | None:
    """The first statement with the cue, unless it is asked or denied."""
    for line in lines:
        for sentence in sentences(line.quote):
            straight = sentence.replace("’", "'")
            found = cue.search(straight)
            if found and not (sentence.endswith("?") or _DENIED.search(straight[: found.start()])):
                return Citation(line.segment_id, sentence)
    return None
