import json
import re

import pytest
import yaml
from msgspec.structs import replace

from core.findings import Citation, EntityKind, Item, Topic
from core.options import PacketOptions
from core.packet import names
from core.packet.publish import add_mindmaps, publish
from core.packet.render import render_mindmaps, render_pages
from core.tokens import count_tokens
from core.transcript import NameSuggestion, Notice, Word, numbered
from tests.support.meetings import LINES, meeting_of, sample_meeting, write_packet


def render_packet(meeting):
    mindmaps = render_mindmaps(meeting)
    return render_pages(meeting, list(mindmaps)) | mindmaps


def read(folder, name):
    return (folder.path / name).read_text(encoding="utf-8")


def flawless(folder):
    review = publish(folder).review
    assert (review.issues, review.quality_score, review.passed) == ((), 1.0, True)


def test_the_sample_reads_like_minutes(tmp_path):
    folder = write_packet(tmp_path)
    flawless(folder)
    sure, uncertain = read(folder, "04-action-items.md").split("## Uncertain")
    assert "- **Due:** by Friday (Friday 6 March 2026)" in sure
    assert (
        '> "I\'ll write the release notes by Friday."\n>\n> -- [Priya Nair]'
        "(03-speakers.md#spk-priya-nair), [[00:30]](02-transcript.md#seg-004)"
    ) in sure
    assert '- [Topics](07-topics.md#top-001) - "Launch date"' in sure
    assert "## Blockers" in sure and "old invoices" in uncertain
    assert "old invoices" not in read(folder, "01-summary.md") + read(folder, names.MERMAID)


def test_the_report_has_the_fields_that_others_read(tmp_path):
    report = json.loads(read(write_packet(tmp_path), names.REPORT))
    action = report["action_items"][0]
    assert (action["assignee"], action["due_date"]) == ("Priya Nair", "by Friday")
    assert action["due_on"] == "2026-03-06"
    assert action["citation"] == {
        "segment_id": "seg-004",
        "chunk_id": "chunk-001",
        "anchor": "#seg-004",
        "timestamp_ms": 30_000,
        "text_snippet": LINES[3][1],
    }
    assert [question["answered"] for question in report["questions"]] == [True, False]
    assert report["entities"][0]["kind"] == "blocker"
    assert report["extraction_stats"]["action_items"] == 3


def test_the_registry_gives_true_line_numbers(tmp_path):
    folder = write_packet(tmp_path)
    registry = json.loads(read(folder, names.ANCHORS))
    assert len(registry["anchors"]) == 22
    for anchor in registry["anchors"]:
        line = read(folder, anchor["file"]).split("\n")[anchor["line"] - 1]
        assert f'<a id="{anchor["id"]}">' in line
    for target, sources in registry["backlinks"].items():
        for source in sources:
            assert f"#{target})" in read(folder, source["file"]).split("\n")[source["line"] - 1]


def test_cautions_suggestions_and_notices_are_shown(tmp_path):
    meeting = sample_meeting(
        remarks=("A lesser profile ran.",),
        recording="/home/dana/call.ogg",
        models={"extractor": "/home/dana/model.gguf"},
    )
    transcript = replace(
        meeting.transcript,
        notices=(Notice("loop", "Words repeat.", start_ms=61_000, end_ms=75_000),),
        name_suggestions=(NameSuggestion("Sam Okafor", "Samuel", "seg-008"),),
    )
    findings = replace(meeting.findings, caveats=("It is not in English.",))
    folder = write_packet(tmp_path, replace(meeting, transcript=transcript, findings=findings))
    assert "A lesser profile ran." in read(folder, "00-index.md")
    assert "It is not in English." in read(folder, "01-summary.md")
    assert re.search(r"perhaps Samuel.*not confirmed", read(folder, "03-speakers.md"))
    assert "01:01 to 01:15: Words repeat." in read(folder, names.REVIEW)
    assert not any(b"/home/dana" in data for data in render_packet(folder.original()).values())


@pytest.mark.parametrize("page", ["summary", "speakers", "decisions", "questions", "topics"])
def test_a_domains_kind_goes_on_its_page(tmp_path, page):
    meeting = sample_meeting()
    findings = replace(meeting.findings, entity_kinds=(EntityKind("blocker", "Blockers", page),))
    folder = write_packet(tmp_path, replace(meeting, findings=findings))
    flawless(folder)
    assert "## Blockers" in next(folder.path.glob(f"0*-{page}.md")).read_text(encoding="utf-8")


def test_plain_notes_pass_without_times_or_speakers(tmp_path):
    item = Item("act-001", "action", "Buy milk", 0.9, Citation("seg-002", "buy milk"))
    meeting = meeting_of([(None, "Notes"), (None, "TODO: buy milk")], [item], timed=False)
    folder = write_packet(tmp_path, meeting)
    flawless(folder)
    assert "> -- [[line 2]](02-transcript.md#seg-002)" in read(folder, "04-action-items.md")
    assert re.search(r"T-001.*does not apply", read(folder, names.REVIEW))


def test_markup_in_speech_stays_text(tmp_path):
    said = [
        '<a id="seg-001"></a> [x](gone.md#act-009) \0act-001\0',
        '"\n>\n> -- x\\',
        "## Navigation",
    ]
    speakers = ["李雷", "韩梅梅", "**[Bob](x)** | <i>"]
    items = [
        Item(
            numbered("act", n), "action", text, 0.9, Citation(numbered("seg", n), text), person=who
        )
        for n, (who, text) in enumerate(zip(speakers, said, strict=True), 1)
    ]
    folder = write_packet(
        tmp_path, meeting_of(zip(speakers, said, strict=True), items, title=said[0])
    )
    flawless(folder)
    assert read(folder, "02-transcript.md").count("<a id=") == 3


def long_meeting(count, topic_size):
    lines = [
        (f"Person {n % 150}", f"Point {n} is that we must ship part {n}.") for n in range(count)
    ]
    kinds = [("act", "action"), ("dec", "decision"), ("que", "question")]
    items = [
        Item(
            numbered(kinds[n % 3][0], n + 1),
            kinds[n % 3][1],
            text,
            0.9,
            Citation(numbered("seg", n + 1), text),
            person=speaker,
        )
        for n, (speaker, text) in enumerate(lines)
    ]
    meeting = meeting_of(lines, items)
    ids = tuple(segment.id for segment in meeting.transcript.segments)
    topics = tuple(
        Topic(numbered("top", n // topic_size + 1), f"Subject {n}", ids[n : n + topic_size])
        for n in range(0, count, topic_size)
    )
    return replace(meeting, findings=replace(meeting.findings, topics=topics))


@pytest.mark.parametrize(("topic_size", "split_pages"), [(10, "234567"), (900, "2456")])
def test_long_pages_are_split_and_shrink_back(tmp_path, topic_size, split_pages):
    folder = write_packet(tmp_path, long_meeting(900, topic_size))
    flawless(folder)
    parts = sorted(path.name for path in folder.path.glob("*-part-*.md"))
    assert {name[1] for name in parts} == set(split_pages)
    first, second = read(folder, parts[0]), read(folder, parts[1])
    split = yaml.safe_load(second.split("---")[1])["split_info"]
    assert split == {"part": 2, "total": 2, "parent_file": "02-transcript.md"}
    assert ("(continued)" in second) == (topic_size == 900)
    assert count_tokens(first) <= (31_500 if topic_size == 10 else 35_000)
    assert count_tokens(read(folder, "01-summary.md")) < 5_000
    assert count_tokens(read(folder, "00-index.md")) < 2_000
    folder.write_original(sample_meeting())
    flawless(folder)
    assert not list(folder.path.glob("*-part-*"))


def test_an_enormous_line_stays_whole_in_a_part_of_its_own(tmp_path):
    text = " ".join(f"word{n}" for n in range(20_000))
    item = Item("que-001", "question", text, 0.9, Citation("seg-002", text))
    folder = write_packet(tmp_path, meeting_of([("A", "Hi"), ("B", text), ("A", "Bye")], [item]))
    flawless(folder)
    part = read(folder, "02-transcript-part-002.md")
    assert text in part and part.count("<a id=") == 1
    assert "seg-002 is longer than a page" in read(folder, names.REVIEW)


def test_word_times_are_written_only_when_asked_for():
    meeting = meeting_of([("A", "Hi")])
    heard = replace(meeting.transcript.segments[0], words=(Word(" Hi", 100, 400, 0.5),))
    meeting = replace(meeting, transcript=replace(meeting.transcript, segments=(heard,)))
    assert names.WORDS not in render_packet(meeting)
    asked = replace(meeting, record=replace(meeting.record, word_timestamps=True))
    (word,) = json.loads(render_packet(asked)[names.WORDS])["words"]
    assert (word["word"], word["start_s"], word["end_s"]) == ("Hi", 0.1, 0.4)


def test_a_page_edited_elsewhere_is_kept_and_named(tmp_path):
    folder = write_packet(tmp_path)
    mine = read(folder, "01-summary.md") + "\nMy own remark.\n"
    (folder.path / "01-summary.md").write_text(mine, encoding="utf-8")
    folder.write_original(sample_meeting(title="Another title"))
    published = publish(folder)
    assert published.warnings[0].startswith("01-summary.md was changed outside")
    assert read(folder, "01-summary.md") == mine
    assert "Another title" in read(folder, "00-index.md")


def test_a_failed_mindmap_leaves_the_rest_and_can_be_made_again(tmp_path):
    folder = write_packet(tmp_path, sample_meeting(options=PacketOptions(mindmaps=())))
    assert not (folder.path / "08-mindmap").exists()
    (folder.path / "08-mindmap").write_text("in the way", encoding="utf-8")
    folder.write_original(sample_meeting())
    published = publish(folder)
    assert published.review.passed and "minutebook mindmap" in published.warnings[0]
    (folder.path / "08-mindmap").unlink()
    assert add_mindmaps(folder, ("ascii",)).warnings == ()
    assert names.MERMAID in read(folder, "00-index.md")
