"""What hurts, how people cope and what they need, all in their own words."""

import re
from itertools import takewhile

from core.exports.document import Document, Entry, Table
from core.exports.parts import Parts, aside
from core.extraction.own_words import sentences
from core.extraction.passages import Talk, passages
from core.extraction.words import DENIAL
from core.findings import Citation
from core.meeting import Meeting

PROBLEMS = ("pain_point", "usability_issue")
NEEDS = ("user_need", "user_insight")  # a feature request is no row, and no need either
REACH = 4  # passages after a problem that may say more about it
_PAIN = re.compile(
    r"\b(?:frustrat\w+|annoy\w+|infuriat\w+|(?:is|it's) (?:\w+ )?painful|tedious|confus(?:ing|es)"
    r"|a (?:real |huge |total )?(?:pain|nightmare|hassle|headache)|(?:I|we|they) hate|struggl\w+"
    r"|drives? (?:me|us|them) (?:mad|crazy|nuts|up the wall)|g[ai]ve up"
    r"|complain(?:s|ed|ing)? (?:about|that)|complaints? (?:is|was|about)"
    r"|takes? (?:\w+ )?(?:forever|ages|hours|too long)|keeps? (?:crash|fail|freez|los)ing"
    r"|wast(?:es?|ing) (?:\w+ ){0,2}(?:time|hours?|days?)|(?:biggest|main) (?:problem|pain)"
    r"|(?:can't|cannot|can never|couldn't) (?:find|read|figure|work out|make \w+ out)"
    r"|(?:hard|difficult|impossible) to (?:use|find|read))\b",
    re.IGNORECASE,
)
_DENIED = re.compile(rf"(?:{DENIAL.pattern}|\bnobody\b)[^,.;?!]{{0,20}}$", re.IGNORECASE)
_SUPPOSED = re.compile(r"\b(?:if|unless|imagine|suppose)\b", re.IGNORECASE)
_NEW_SUBJECT = re.compile(r"\b(?:as well|also|another|other thing|separately)\b", re.IGNORECASE)
_WORKAROUND = re.compile(
    r"\b(?:work-?around|(?:get|work) around (?:it|that)|end(?:s|ed)? up \w+ing|by hand|manually"
    r"|resort\w* to|what (?:I|we) do is|(?:I|we)'d just|(?:I|we|they) \w[^.?!]{0,60} instead"
    r"|so (?:now )?(?:I|we|they) (?:just|always|usually|have to|keep|use|copy|export|print|write"
    r"|call|phone))\b",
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
        after = talk[at + 1 : min(at + REACH + 1, following)]
        same = takewhile(lambda passage: not _NEW_SUBJECT.search(passage.text), after)
        theirs = [p.citation for p in (talk[at], *same) if p.speaker == talk[at].speaker]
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
    for at, passage in enumerate(talk):
        found = cited.get(passage.segment.id)
        goes_on = at - 1 in problems and talk[at - 1].speaker == passage.speaker
        if found and (found.quote[:40] in passage.text or passage.text in found.quote):
            problems[at] = cited.pop(passage.segment.id)
        elif not goes_on and _saying(_PAIN, [passage.citation]):
            problems[at] = passage.citation
    starts = {talk[at].segment.id: at for at in reversed(range(len(talk)))}
    problems |= {starts[line]: said for line, said in cited.items()}  # quotes across passages
    return dict(sorted(problems.items()))


def _saying(cue: re.Pattern[str], lines: list[Citation]) -> Citation | None:
    """The first statement with the cue, unless it is asked, denied or only supposed."""
    for line in lines:
        for sentence in sentences(line.quote):
            straight = sentence.replace("’", "'")
            found = cue.search(straight)
            if not found or sentence.endswith("?"):
                continue
            before = straight[: found.start()]
            if not _DENIED.search(before) and not _SUPPOSED.search(before):
                return Citation(line.segment_id, sentence)
    return None
