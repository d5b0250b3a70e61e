"""`quality-review.md`."""

from collections.abc import Iterator

from core.meeting import Meeting
from core.packet.markup import counted, escape, shorten
from core.packet.names import SOFT_TOKENS
from core.review.result import Criterion, Issue, Review
from core.tokens import count_tokens
from core.transcript import Notice, clock

MOST_NOTICES = 200
CANNOT_KNOW = (
    "Whether the transcript is what was said: it does not listen to the recording, and takes "
    "words and speakers as they were given.",
    "Whether an item means what its quote says, or has the right owner and date.",
    "Whether anything that matters was missed, or the summary is fair.",
    "Whether Mermaid draws the mindmap: it checks the file's form and does not run Mermaid.",
)


def review_page(review: Review, meeting: Meeting) -> str:
    return "\n\n".join(_paragraphs(review, meeting)) + "\n"


def describe_notice(notice: Notice) -> str:
    """Plain text, with its time or its place in the source first."""
    times = [clock(ms) for ms in (notice.start_ms, notice.end_ms) if ms is not None]
    place = " to ".join(dict.fromkeys(times))
    if not place and notice.cue_index is not None:
        place = f"Cue {notice.cue_index}"
    return f"{place}: {notice.message}" if place else notice.message


def _paragraphs(review: Review, meeting: Meeting) -> Iterator[str]:
    yield f"# Quality Review: {escape(shorten(meeting.record.title, 120))}"
    yield f"> **{'Passed' if review.passed else 'Failed'}.** {review.verdict}"
    yield (
        "The score says whether the packet is whole and true to its transcript. "
        "It does not say whether the minutes are right."
    )
    if review.issues:
        yield "## Faults"
        yield "\n".join(map(_fault, review.issues))
    if cautions := list(_cautions(meeting)):
        yield "## Worth a Look"
        yield "\n".join(f"- {caution}" for caution in cautions)
    if notices := meeting.transcript.notices:
        yield "## Notes on the Transcript"
        yield "\n".join(
            f"- {escape(shorten(describe_notice(notice), 400))} ({escape(notice.code)})"
            for notice in notices[:MOST_NOTICES]
        )
        if len(notices) > MOST_NOTICES:
            yield f"The other {len(notices) - MOST_NOTICES:,} are in the `canonical` folder."
    yield "## What Was Checked"
    header = [
        "| Criterion | Check | Looked at | Score | Result |",
        "| --- | --- | ---: | ---: | --- |",
    ]
    yield "\n".join([*header, *map(_row, review.criteria)])
    yield "## What This Review Cannot Know"
    yield "\n".join(f"- {limit}" for limit in CANNOT_KNOW)


def _fault(issue: Issue) -> str:
    weight = "**Critical.** " if issue.critical else ""
    return f"- {weight}{escape(shorten(str(issue), 400))} ({issue.criterion})"


def _cautions(meeting: Meeting) -> Iterator[str]:
    yield from map(escape, dict.fromkeys((*meeting.findings.caveats, *meeting.record.remarks)))
    for line in meeting.transcript.segments:
        if len(line.text.encode()) > SOFT_TOKENS and count_tokens(line.text) > SOFT_TOKENS:
            yield f"{line.id} is longer than a page should be, and is kept whole."
    if unsure := sum(not meeting.is_sure(item) for item in meeting.findings.items):
        yield f"Listed apart as uncertain: {counted(unsure, 'item')}."


def _row(criterion: Criterion) -> str:
    if criterion.score is None:
        return f"| {criterion.id} | {criterion.title} | | | does not apply |"
    result = "passed" if criterion.passed else f"**failed** (needs {criterion.pass_mark:.2f})"
    return (
        f"| {criterion.id} | {criterion.title} | {criterion.checked:,} "
        f"| {criterion.score:.2f} | {result} |"
    )
