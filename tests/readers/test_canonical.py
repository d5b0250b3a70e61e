import json

from core.canonical import render_canonical
from core.readers import read_text
from core.storage.files import file_digest
from core.tokens import RANKS, count_tokens
from core.transcript import Segment, Transcript


def test_ranks_are_the_ones_that_tiktoken_expects():
    assert file_digest(RANKS) == "94b5ca7dff4d00767bc256fdd1b27e5b17361d7b8a5f968547f9f23eb70d2069"
    assert count_tokens("Hello world") == 2
    assert count_tokens("<|endoftext|>") > 1


def test_chunks_are_filled_greedily_and_link_to_each_other():
    texts = {1: "short", 2: "short", 5: "long " * 500, 9: "short"}
    segments = tuple(Segment(f"seg-{n:03d}", text, n, n + 1, "Ana") for n, text in texts.items())
    canonical = render_canonical(Transcript(segments, "vtt", "a.vtt"), 200, "now")
    assert [len(chunk.segment_ids) for chunk in canonical.chunks] == [2, 1, 1]
    index = json.loads(canonical.files["canonical/index.json"])
    assert [chunk["segment_range"] for chunk in index["chunks"]] == [[1, 2], [5, 5], [9, 9]]
    assert index["speakers"]["segment_counts"] == {"Ana": 4}
    chunks = [json.loads(canonical.files[f"canonical/{c['file']}"]) for c in index["chunks"]]
    assert [c["navigation"]["next"] for c in chunks] == ["chunk-002.json", "chunk-003.json", None]
    assert [s["text"] for chunk in chunks for s in chunk["segments"]] == list(texts.values())


def test_what_was_skipped_or_repaired_is_listed():
    text = "WEBVTT\n\n00:02.000 --> 00:01.000\n<v>Hi\n\n00:03.000 --> 00:04.000\n"
    files = render_canonical(read_text(text, "a.vtt"), 200, "now").files
    metadata = json.loads(files["canonical/canonical-transcript.json"])["parse_metadata"]
    assert metadata["parse_status"] == "partial"
    lists = ("parse_warnings", "parse_errors", "skipped_segments")
    assert [metadata[name][0]["code"] for name in lists] == ["WARN-002", "ERR-001", "SKIP-001"]
