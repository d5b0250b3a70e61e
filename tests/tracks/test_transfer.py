"""What reaches the engine from a server that misbehaves. The listener only keeps the samples."""

from types import SimpleNamespace

import av
import numpy as np
import pytest

from core.engines import Model, ModelPlan
from core.errors import InputError, OperationFailed
from core.options import ModelOptions
from core.speech.listener import Passage
from core.tracks.job import Link
from core.tracks.records import Asked, Span
from core.tracks.workspace import Workspace
from core.web import client, remote_file
from tests.support.site import serving
from tests.support.tones import seconds_heard, write_tones
from tests.support.videos import counter, write_video

LENGTH = 40


class Recorder:
    def __init__(self):
        self.samples = np.zeros(0)

    def follow(self, spool, start_ms, hearing, control):
        self.samples = np.zeros(0)
        for block in spool.blocks():
            self.samples = np.concatenate([self.samples, block])
            yield Passage(start_ms + len(self.samples) // 16)


@pytest.fixture
def site(monkeypatch):
    monkeypatch.setattr(remote_file, "PAUSE_SECONDS", 0)
    with serving() as site:
        yield site


@pytest.fixture
def workspace(tmp_path):
    (tmp_path / "model").mkdir()
    plan = ModelPlan("speed", Model("stand-in", tmp_path / "model"))
    engines = SimpleNamespace(
        shelf=SimpleNamespace(plan=lambda *_, **__: plan), listener=Recorder()
    )
    return Workspace(tmp_path / "jobs", engines, ModelOptions())


@pytest.fixture
def job(site, workspace, tmp_path):
    data = write_tones(tmp_path / "a.wav", LENGTH).read_bytes()
    return opened(workspace, site.put("a.wav", data))


def opened(workspace, url):
    job = workspace.open(Link(url), Asked())
    job.work[0].thread.join()
    return job


def heard(workspace, job, fallback="on_failure", **span):
    track, _ = workspace.listen(job, Asked(**span), None, fallback, force=True)
    job.work[-1].thread.join()
    return track, seconds_heard(workspace.engines.listener.samples)


def byte_at(second):
    return second * 32_000


@pytest.mark.parametrize("ranges", [True, False])
@pytest.mark.parametrize("name", ["a.wav", "a.ogg", "a.mp3", "a.m4a", "a.flac", "a.m3u8"])
def test_a_range_of_any_format_from_any_server(site, workspace, tmp_path, name, ranges):
    (folder := tmp_path / "site").mkdir()
    write_tones(folder / name, 12, **({"hls_list_size": "0"} if "m3u8" in name else {}))
    for file in folder.iterdir():
        site.put(file.name, file.read_bytes())
    site.ranges, site.redirects["short"] = ranges, f"/{name}"
    track, seconds = heard(workspace, opened(workspace, site.url("short")), start=5, end=11)
    assert (track.status, track.error, track.warnings) == ("complete", None, [])
    assert seconds == list(range(5, 11))
    assert track.processed_ranges == [Span(5, 11)]


def test_a_dropped_connection_is_taken_up_where_it_broke(site, workspace, job):
    site.drop_at = lambda r: byte_at(20) if r.headers["Range"] == "bytes=0-" else None
    track, seconds = heard(workspace, job)
    assert seconds == list(range(LENGTH))
    assert (track.audio_transfer.mode, track.audio_transfer.stream_attempt) == ("stream", 1)


def test_a_stall_counts_as_a_drop(site, workspace, job, monkeypatch):
    monkeypatch.setattr(client, "STALL_SECONDS", 0.3)
    site.stall_at = lambda r: byte_at(20) if r.headers["Range"] == "bytes=0-" else None
    assert heard(workspace, job)[1] == list(range(LENGTH))


def test_the_second_stream_goes_on_from_the_place_reached(site, workspace, job):
    def drop_at(_):
        stuck = [r for r in site.requests if r.headers["Range"] == f"bytes={byte_at(22)}-"]
        return byte_at(22) if len(stuck) < 2 or site.requests[-1] in stuck[:2] else None

    site.requests.clear()
    site.drop_at = lambda r: drop_at(r) if int(r.headers["Range"][6:-1]) <= byte_at(22) else None
    track, seconds = heard(workspace, job)
    transfer = track.audio_transfer
    assert (transfer.mode, transfer.stream_attempt, transfer.resume_at) == ("stream", 2, 20)
    assert (seconds, track.warnings) == (list(range(LENGTH)), [])


def break_streams(site, at):
    def drop_at(request):
        asked = request.headers.get("Range")
        return at if asked and int(asked[6:-1]) <= at else None

    site.drop_at = drop_at


def test_the_download_comes_only_after_two_streams(site, workspace, job):
    break_streams(site, byte_at(22))
    track, seconds = heard(workspace, job)
    transfer = track.audio_transfer
    assert (transfer.mode, transfer.status, transfer.resume_at) == (
        "download_fallback",
        "complete",
        20,
    )
    assert (track.status, seconds) == ("complete", list(range(LENGTH)))


def test_without_the_fallback_what_arrived_is_kept(site, workspace, job):
    break_streams(site, byte_at(22))
    track, seconds = heard(workspace, job, "never")
    assert (track.status, track.processed_ranges) == ("error", [Span(0, 20)])
    assert seconds == list(range(20))
    assert not list(job.folder.glob("*.mka"))


def test_only_the_sound_of_a_video_is_stored(site, workspace, tmp_path):
    data = write_video(tmp_path / "a.mkv", 60, counter, sound=True).read_bytes()
    job = opened(workspace, site.put("a.mkv", data))
    break_streams(site, len(data) // 2)
    track, _ = heard(workspace, job)
    assert track.status == "complete"
    with av.open(track.audio_transfer.file) as stored:
        assert [stream.type for stream in stored.streams] == ["audio"]


def test_a_refusal_triggers_no_retry(site, workspace, job):
    site.status = 403
    site.requests.clear()
    track, _ = heard(workspace, job)
    assert (track.status, len(site.requests)) == ("error", 1)
    assert "403" in track.error


def test_an_engine_failure_triggers_no_download(site, workspace, job, monkeypatch):
    def follow(spool, *_):
        next(spool.blocks())
        raise OperationFailed("The engine failed.")

    monkeypatch.setattr(client, "STALL_SECONDS", 1)
    site.stall_at = lambda _: byte_at(22)
    workspace.engines.listener.follow = follow
    track, _ = heard(workspace, job)
    assert (track.error, track.audio_transfer.mode) == ("The engine failed.", "stream")


def test_stopping_triggers_no_download_and_makes_room(site, workspace, job):
    site.stall_at = lambda _: byte_at(22)
    tracks = [workspace.listen(job, Asked(), None, "on_failure", True)[0] for _ in range(2)]
    with pytest.raises(InputError, match="session_stop"):
        workspace.listen(job, Asked(), None, "on_failure", True)
    job.stop("stopped")
    break_streams(site, byte_at(22))
    site.go_on.set()
    for work in job.work:
        work.thread.join()
    assert [(t.status, t.audio_transfer.mode) for t in tracks] == [("stopped", "stream")] * 2
    assert heard(workspace, opened(workspace, site.url("a.wav")), end=2)[0].status == "complete"


def test_a_live_stream_is_refused(site, workspace, tmp_path):
    site.put("a.mp3", write_tones(tmp_path / "a.mp3", 8).read_bytes())
    url = site.put("a.m3u8", "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:8,\na.mp3\n")
    assert "live" in opened(workspace, url).record.error
