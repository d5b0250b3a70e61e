import pytest
from msgspec.structs import replace
from rich.cells import cell_len

from core.findings import Topic
from core.mindmap.ascii import draw_ascii
from core.mindmap.mermaid import draw_mermaid
from core.mindmap.tree import mindmap_tree
from core.packet.publish import publish
from core.transcript import numbered
from tests.support.meetings import meeting_of, sample_meeting, write_packet

# Mermaid's own parser reads each of these right-hand sides as one node with the left-hand text.
AWKWARD = {
    "Budget (Q3) [draft] {v2}": "Budget #40;Q3#41; #91;draft#93; #123;v2#125;",
    "))bang((": "#41;#41;bang#40;#40;",
    'Say "hi" to `code`': "Say #34;hi#34; to #96;code#96;",
    "<script>alert(1)</script>": "#60;script#62;alert#40;1#41;#60;/script#62;",
    "%% not a comment": "#37;% not a comment",
    "%%{init: {}}%%": "#37;%#123;init: #123;#125;#125;#37;%",
    "::icon(fa fa-book)": "#58;#58;icon#40;fa fa-book#41;",
    ":::urgent": "#58;#58;#58;urgent",
    "Mindmap review": "#77;indmap review",
    "1. First": "#49;. First",
    "- dash": "#45; dash",
    "C# & F#; **bold** $$x$$": "C#35; #38; F#35;; #42;#42;bold#42;#42; #36;#36;x#36;#36;",
    "style a:#f00;": "style a#58;#35;f00;",
    "two\nlines": "two lines",
    "预算（第三季度）🚀": "预算（第三季度）🚀",
    " \ufeff": "Untitled",
}


def with_topics(titles, title="Planning"):
    meeting = meeting_of([("Ann", "Hello")] * len(titles), title=title)
    topics = tuple(
        Topic(numbered("top", n), name, (numbered("seg", n),)) for n, name in enumerate(titles, 1)
    )
    return replace(meeting, findings=replace(meeting.findings, topics=topics))


def test_the_tree_has_topics_sure_items_and_speakers():
    launch, budget, speakers = mindmap_tree(sample_meeting()).children
    assert [node.kind for node in launch.children] == ["decision", "question", "action", "entity"]
    assert [(node.label, node.segment_id) for node in budget.children] == [
        ("Can we afford a second designer? - Open", "seg-007"),
        ("Sam Okafor: Send the cost sheet to finance", "seg-008"),
    ]
    assert len(speakers.children) == 3


@pytest.mark.parametrize(("title", "written"), AWKWARD.items())
def test_awkward_titles_stay_text_in_mermaid(title, written):
    lines = draw_mermaid(mindmap_tree(with_topics([title], title))).splitlines()
    assert lines[:3] == ["mindmap", f"  root(({written}))", f"    {written}"]


@pytest.mark.parametrize("count", [1, 2, 3, 4, 5, 6, 16, 51])
def test_any_number_of_topics_is_drawn_whole(tmp_path, count):
    titles = ["会议" * 30, "A rather long title for a topic", *AWKWARD] * 3
    folder = write_packet(tmp_path, with_topics(titles[:count], "非常に長い会議の題名" * 4))
    assert publish(folder).review.issues == ()
    drawing = draw_ascii(mindmap_tree(folder.original()))
    assert max(map(cell_len, drawing.splitlines())) <= 80
    assert drawing.count("▼") == min(count, 6)
    assert (f"... and {count - 5}" in drawing) == (count > 5)


def test_past_fifty_topics_the_thirty_longest_are_shown():
    meeting = with_topics([f"Topic {n}" for n in range(60)])
    *lines, last = meeting.transcript.segments
    longer = replace(meeting.transcript, segments=(*lines, replace(last, end_ms=9_000_000)))
    *topics, more, _ = mindmap_tree(replace(meeting, transcript=longer)).children
    assert (len(topics), topics[-1].label, more.label) == (30, "Topic 59", "... and 30 more topics")
