import json

import pytest

from app import wiring
from app.examples import EXAMPLE_RECORDING
from core.evidence.articles import ArticleReader
from tests.support.cli import minutebook


@pytest.fixture
def batch(tmp_path):
    (tmp_path / "note.md").write_text("# Note\n\nA few words.\n", "utf-8")

    def write(*rows):
        lines = (row if isinstance(row, str) else json.dumps(row) for row in rows)
        (tmp_path / "batch.jsonl").write_text("\r\n".join(lines), "utf-8-sig")
        return tmp_path / "batch.jsonl"

    return write


def summary_in(work):
    return json.loads((work / "batch-summary.json").read_text("utf-8"))


def test_rows_run_in_order_and_past_a_failure(batch, bare_video, work):
    file = batch(
        {"input": "talk.mp4", "id": "no-captions", "backend": "captions", "frames": 1},
        "",
        {"input": "talk.mp4", "stop_at": "probe", "start": 1.5},
        {"input": "note.md"},
    )
    ran = minutebook("batch-read", file, "--workdir", work, "--json")
    summary = summary_in(work)
    assert (ran.code, ran.envelope["data"]) == (6, summary)
    counts = [summary[key] for key in ("status", "total", "completed", "stopped", "failed")]
    assert counts == ["failed", 3, 1, 1, 1]
    assert summary["items"][0]["result"]["data"]["status"] == "partial"
    assert [item["line"] for item in summary["items"]] == [1, 3, 4]
    assert sorted(path.parent.name for path in work.glob("*/manifest.json")) == [
        "001-no-captions", "002-item002", "003-item003",
    ]  # fmt: skip
    assert minutebook("batch-read", file, "--workdir", work).code == 3


def test_stops_are_not_passed_off_as_full_reads(batch, video, work):
    file = batch({"input": "talk.mp4", "stop_at": "probe"})
    assert minutebook("batch-read", file, "--workdir", work).code == 0
    assert summary_in(work)["status"] == "completed_with_stops"


def test_one_gate_holds_the_whole_batch(batch, bare_video, work):
    file = batch({"input": "note.md"}, {"input": "talk.mp4"})
    preview = minutebook("batch-preview", file, "--json").envelope["data"]
    assert [item["reader"] for item in preview["items"]] == ["article", "video"]
    assert preview["gates"] == [{"id": "item002", "type": "model_download"}]
    assert minutebook("batch-read", file, "--workdir", work).code == 4
    assert not work.exists()


@pytest.mark.parametrize(
    "row",
    [{"input": "note.md", **extra} for extra in (
        {"allow_model_download": True}, {"allow_cloud": True}, {"workdir": "/tmp"}, {"config": "c"},
        {"colour": 1}, {"id": "../out"}, {"id": "ITEM001"}, {"id": 7}, {"frames": 0},
        {"tier": "smell"}, {"input": "missing.md"}, {"input": ""},
    )] + ['{"input": "note.md", "input": "note.md"}', "[]", "{", "{}"],
)  # fmt: skip
def test_a_bad_row_stops_all_before_any_runs(batch, work, row):
    ran = minutebook("batch-read", batch({"input": "note.md"}, row), "--workdir", work)
    assert (ran.code, "line 2" in ran.err, work.exists()) == (3, True, False)


def test_a_batch_has_limits(batch):
    assert "1 to 100" in minutebook("batch-preview", batch(*[{"input": "note.md"}] * 101)).err
    assert "1 MiB" in minutebook("batch-preview", batch(" " * 2**20, "{}")).err


def test_the_summary_is_true_at_any_moment(batch, work, monkeypatch):
    seen = []

    def write(*arguments, real=ArticleReader.write):
        summary = summary_in(work)
        seen.append((summary["status"], summary["completed"]))
        if len(seen) == 2:
            raise KeyboardInterrupt
        real(*arguments)

    monkeypatch.setattr(ArticleReader, "write", write)
    assert minutebook("batch-read", batch(*[{"input": "note.md"}] * 3), "--workdir", work).code == 6
    assert seen == [("running", 0), ("running", 1)]
    assert [item["status"] for item in summary_in(work)["items"]] == [
        "completed", "running", "pending",
    ]  # fmt: skip


def test_one_engine_process_serves_every_row(batch, installed_models, work, monkeypatch):
    host, served = wiring.host(), []

    def stream(*arguments, real=host.stream):
        yield from real(*arguments)
        served.append(host.pid)

    monkeypatch.setattr(host, "stream", stream)
    row = {"input": str(EXAMPLE_RECORDING), "model_asr": "tiny", "end": 3, "language": "en"}
    assert minutebook("batch-read", batch(row, row), "--workdir", work).code == 0
    assert len(served) == 2 and served[0] == served[1]
