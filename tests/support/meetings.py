"""A small meeting with one of everything, and its packet on disk."""

import datetime as dt

from msgspec.structs import replace

from core.findings import Citation, EntityKind, Findings, Item, Sentence, Topic
from core.meeting import Meeting, Record
from core.slides import Slide
from core.storage.folder import PacketFolder
from core.transcript import Segment, Transcript, numbered

LINES = (
    ("Dana Ruiz", "Good morning, let's start with the launch date."),
    ("Sam Okafor", "The payment tests are green, so we decided to launch on March 9."),
    ("Dana Ruiz", "Who is writing the release notes?"),
    ("Priya Nair", "I'll write the release notes by Friday."),
    ("Sam Okafor", "The staging server is still blocked on the firewall ticket."),
    ("Dana Ruiz", "Moving on to the budget for the Zephyr campaign."),
    ("Priya Nair", "Can we afford a second designer?"),
    ("Dana Ruiz", "Sam, please send the cost sheet to finance tomorrow."),
    ("Sam Okafor", "Will do. Maybe someone should look at the old invoices too."),
    ("Dana Ruiz", "Thanks everyone, that's all for today."),
)


def cite(number, quote=None):
    return Citation(numbered("seg", number), quote or LINES[number - 1][1])


def transcript_of(lines, *, timed=True):
    """A transcript of (speaker, text) pairs, ten seconds apart."""
    segments = tuple(
        Segment(
            numbered("seg", index + 1),
            text,
            index * 10_000 if timed else None,
            index * 10_000 + 9_000 if timed else None,
            speaker,
            "vtt_voice_tag" if speaker else None,
        )
        for index, (speaker, text) in enumerate(lines)
    )
    duration = segments[-1].end_ms
    return Transcript(segments, "vtt" if timed else "plain", "launch.vtt", duration_ms=duration)


def sample_meeting(**record):
    """Keywords replace fields of its record. `act-003` is uncertain; `que-002` is open."""
    transcript = transcript_of(LINES)
    ids = tuple(segment.id for segment in transcript.segments)
    items = (
        Item("act-001", "action", "Write the release notes", 0.93, cite(4), (cite(3),),
             person="Priya Nair", due="by Friday"),
        Item("act-002", "action", "Send the cost sheet to finance", 0.88, cite(8),
             (cite(9, "Will do."),), person="Sam Okafor", due="tomorrow"),
        Item("act-003", "action", "Look at the old invoices", 0.55,
             cite(9, "Maybe someone should look at the old invoices too.")),
        Item("dec-001", "decision", "Launch on March 9", 0.95,
             cite(2, "we decided to launch on March 9."), person="Sam Okafor",
             rationale="The payment tests are green"),
        Item("que-001", "question", LINES[2][1], 0.9, cite(3), person="Dana Ruiz", answer=cite(4)),
        Item("que-002", "question", LINES[6][1], 0.8, cite(7), person="Priya Nair"),
        Item("ent-001", "blocker", "Staging is blocked on the firewall ticket", 0.82, cite(5),
             attributes={"reporter": "Sam Okafor", "status": "active"}),
    )  # fmt: skip
    launch = Sentence("The team will launch on March 9.", (cite(2),))
    budget = Sentence("Sam sends the cost sheet to finance.", (cite(8),))
    topics = (
        Topic("top-001", "Launch date", ids[:5], launch),
        Topic("top-002", "Zephyr budget", ids[5:], budget),
    )
    findings = Findings(
        items, topics, (launch, budget), (EntityKind("blocker", "Blockers", "actions"),)
    )
    made = dt.datetime(2026, 3, 2, 12, tzinfo=dt.UTC)
    base = Record("launch", "Launch planning", dt.date(2026, 3, 2), made, "speed", "general")
    return Meeting(replace(base, **record), transcript, findings)


def meeting_of(lines, items=(), *, timed=True, **record):
    """A meeting of (speaker, text) pairs under one topic."""
    transcript = transcript_of(lines, timed=timed)
    topic = Topic("top-001", "Discussion", tuple(segment.id for segment in transcript.segments))
    return Meeting(
        sample_meeting(**record).record, transcript, Findings(tuple(items), (topic,), ())
    )


def write_packet(parent, meeting=None):
    """Publishes `meeting` (by default the sample) in `parent`, and returns its PacketFolder."""
    from core.packet.publish import publish

    meeting = meeting or sample_meeting()
    folder = PacketFolder(parent / f"transcript-{meeting.record.packet_id}")
    folder.write_original(meeting)
    publish(folder)
    return folder


def write_packet_with_slides(parent):
    """The sample, with a slide over lines 1 to 3, one over line 4, and one over 5 and 6."""
    from tests.support.videos import slide

    slides = (Slide(1, 0, 30_000), Slide(2, 30_000, 40_000), Slide(3, 40_000, 60_000))
    meeting = replace(sample_meeting(), slides=slides)
    for each in slides:
        path = parent / f"transcript-{meeting.record.packet_id}" / "_state" / each.file
        path.parent.mkdir(parents=True, exist_ok=True)
        slide(f"Part {each.number}").save(path)
    return write_packet(parent, meeting)
