"""Every tool, through the package's own client over stdio."""

import json
import shutil
import time

import pytest

from tests.support.assistant import connected
from tests.support.cli import EXAMPLES, minutebook
from tests.support.media import write_silence
from tests.support.site import serving
from tests.support.videos import slide, write_video

CUES = "WEBVTT\n\n00:01.000 --> 00:05.000\nFirst the budget.\n\n00:08.000 --> 00:12.000\nHiring.\n"
PAGE = """<html><title>All hands</title><video src="talk.mp4?sig=hunter2">
<track kind="subtitles" srclang="en" src="talk.vtt?sig=hunter2"></video></html>"""


@pytest.fixture
def inbox(home):
    (home / "inbox").mkdir(parents=True)
    return home / "inbox"


def text_of(track):
    return " ".join(segment["text"] for segment in track["segments"]).lower()


def deck(second):
    number = int(second) // 3
    return slide(
        f"Slide {number}", *[f"Point {number} of many, {n}" for n in range(number % 3 + 1)]
    )


def test_text_tracks(installed_models, inbox):
    recording = shutil.copy(EXAMPLES / "stand-up.ogg", inbox)
    with connected("--model-asr", "tiny") as call:
        assert call("video_doctor")["asr"]["status"] == "ready_not_loaded"
        job = call("audio_start", file=recording, start=2, end=22)["id"]
        ready = call("audio_status", id=job, waitSeconds=20)
        assert ready["statuses"] == {"source": "ready", "transcript": "not_enabled"}
        assert call("transcript_start", id=job, mode="subtitles")["status"] == "no_tracks"
        assert "faster-whisper" in call.refusal("transcript_start", id=job, backend="cloud")

        first = call("transcript_start", id=job, language="en")
        track = call.whole_track(job, limit=2)
        assert (track["status"], track["speechStatus"]) == ("complete", "recognized")
        assert track["processedRanges"] == [{"start": 2, "end": 22}]
        assert track["contentTrust"]["sourceContent"] == "untrusted"
        segments = track["segments"]
        assert [s["sequence"] for s in segments] == list(range(1, track["segmentCount"] + 1))
        assert len(text_of(track).split()) > 25
        assert all(2 <= s["start"] < s["end"] <= 22.1 for s in segments)
        late = call("transcript_read", id=job, start=segments[-1]["start"] + 0.1, words=True)
        assert [s["id"] for s in late["segments"]] == [segments[-1]["id"]]
        assert late["segments"][0]["words"]

        again = call("transcript_start", id=job, language="en")
        assert (again["id"], again["cached"]) == (first["id"], True)
        assert call("transcript_start", id=job, language="en", force=True)["id"] != first["id"]
        assert call("session_stop", id=job)["statuses"]["transcript"] == "stopped"

        silence = write_silence(inbox / "silence.flac", 1900)
        quiet = call("audio_start", file=silence)["id"]
        for span, cause in (({}, "1800"), ({"start": 1890, "end": 1950}, "ends at")):
            call("transcript_start", id=quiet, **span)
            assert cause in call.whole_track(quiet)["error"]
        call("transcript_start", id=quiet, end=5)
        assert call.whole_track(quiet)["speechStatus"] == "no_speech"
        write_silence(silence, 10)
        call("transcript_start", id=quiet, end=5)
        assert "has changed" in call.whole_track(quiet)["error"]

    with connected() as call:
        assert call.whole_track(job, trackId=first["id"])["segments"] == segments


def test_text_comes_while_the_sound_is_still_arriving(installed_models, home):
    data = (EXAMPLES / "stand-up.ogg").read_bytes()
    with serving() as site:
        url = site.put("a.ogg", data) + "?sig=hunter2"
        with connected("--model-asr", "tiny") as call:
            job = call("audio_url_start", url=url.replace("//", "//ana:hunter2@"))["id"]
            length = call("audio_status", id=job, waitSeconds=20)["range"]["end"]
            site.ranges, site.stall_at = False, lambda _: len(data) - 2000
            call("transcript_start", id=job, language="en")
            while not (page := call("transcript_read", id=job, waitSeconds=20))["segments"]:
                assert page["status"] in ("starting", "running")
            assert page["acquisition"]["status"] == "running"
            assert page["processedRanges"][0]["end"] < length
        with connected("--model-asr", "tiny") as call:
            kept = call.whole_track(job)
            assert (kept["status"], kept["segments"][0]) == ("interrupted", page["segments"][0])
            assert "audio_url_start" in call.refusal("transcript_start", id=job)
    assert not [f for f in (home / "mcp").rglob("*.json") if b"hunter2" in f.read_bytes()]


def test_storyboards(inbox):
    video = write_video(inbox / "talk.mp4", 30, deck, sound=True, size=(640, 360))
    with serving() as site, connected() as call:
        job = call("video_start", file=video)["id"]
        assert call("video_status", id=job, waitSeconds=20)["status"] == "complete"
        assert not call("video_review", id=job, action="finish")["finished"]
        call("video_review", id=job, action="plan", visual="all")

        page = call("video_read", id=job, limit=2)
        assert [f["t"] for sheet in page["sheets"] for f in sheet["frames"]] == [*range(0, 24, 3)]
        assert (page["nextAfter"], page["hasMore"], page["totalSheets"]) == (1, True, 3)
        sent, batch = call.images, page["pendingBatch"]["batchId"]
        assert [(image.format, image.size) for image in sent] == [("JPEG", (800, 450))] * 2
        assert "IMAGE_BATCH_PENDING" in call.refusal("video_sheet", id=job, index=2)
        call("video_review", id=job, action="replay")
        assert call.images == sent
        ack = {"id": job, "action": "ack", "batchId": batch}
        assert "[0, 1]" in call.refusal("video_review", **ack, viewedIndices=[2])
        call("video_review", **ack, viewedIndices=[0])
        last = call("video_next", id=job, after=1, format="png")
        assert (last["exhausted"], call.images[0].format) == (True, "PNG")
        review = last["visualReview"]["reviewId"]

        call("video_frame", file=video, seconds=7)
        assert call.images[0].size == (1280, 720)
        assert "ends at" in call.refusal("video_frame", file=video, seconds=99)

        site.put("talk.mp4", video.read_bytes())
        site.put("talk.vtt", CUES)
        web = call("video_url_start", url=site.put("talk.html", PAGE), scene=True, end=20)["id"]
        status = call("video_status", id=web, waitSeconds=20)
        assert status["visualCoverage"]["processedRanges"] == [{"start": 0, "end": 20}]
        listing = call("transcript_start", id=web, mode="subtitles")
        assert listing["status"] == "selection_required"
        assert "hunter2" not in str((status, listing))
        chosen = listing["availableTracks"][0]["id"]
        call("transcript_start", id=web, mode="subtitles", trackId=chosen, start=3)
        assert [s["start"] for s in call.whole_track(web)["segments"]] == [1, 8]
        evidence = call("video_evidence", id=web, start=6, end=15)
        assert ([f["t"] for f in evidence["frames"]], evidence["nextSheet"]) == ([6, 9], 4)
        assert [len(each["segments"]) for each in evidence["relations"]] == [0, 1]
        stopped = call("session_stop", id=web, reason="user_cancelled")
        assert stopped["visualReview"]["state"] == "cancelled"

        glance = {"analysis": "overview", "samples": 3, "firstImage": True}
        overview = call("video_url_start", url=site.url("talk.mp4"), **glance)["id"]
        covered = call("video_status", id=overview, waitSeconds=20)["visualCoverage"]
        assert [round(span["start"]) for span in covered["processedRanges"]] == [4, 14, 24]

    with connected() as call:
        resumed = call("video_review", id=job, reviewId=review)["visualReview"]
        assert resumed["missingChosenIndices"] == [1, 2]
        call("video_review", **resumed["nextAction"]["arguments"], viewedIndices=[2])
        assert not call("video_review", id=job, action="finish")["finished"]
        call("video_review", id=job, action="plan", visual="selected", indices=[0, 2])
        assert call("video_review", id=job, action="finish")["finished"]


def test_a_cancelled_request_stops_only_work_that_nobody_else_knows_of(inbox, home):
    def statuses():
        files = (home / "mcp").glob("*/job.json")
        return sorted(json.loads(file.read_bytes())["value"]["status"] for file in files)

    def until(has_happened):
        for _ in range(600):
            if has_happened():
                return
            time.sleep(0.05)
        pytest.fail(f"The jobs stayed {statuses()}")

    video = write_video(inbox / "talk.mp4", 6, deck).read_bytes()
    with serving() as site, connected() as call:
        url, site.stall_at = site.put("talk.mp4", video), lambda _: 0
        job = call("video_url_start", url=url, sourceType="direct")["id"]
        waiting = call.begin("video_status", id=job, waitSeconds=20)
        nameless = call.begin("video_url_start", url=url, sourceType="direct", firstImage=True)
        until(lambda: len(statuses()) == 2)
        assert waiting.cancel()
        assert nameless.cancel()
        until(lambda: "stopped" in statuses())
        site.go_on.set()
        assert call("video_status", id=job, waitSeconds=20)["status"] == "complete"
    assert statuses() == ["complete", "stopped"]


def test_meetings(inbox):
    source = shutil.copy(EXAMPLES / "launch-meeting.vtt", inbox)
    with connected() as call:
        asked = {"file": source, "date": "2026-03-02", "collection": "Acme"}
        assert "no collection named Acme" in call.refusal("meeting_process", **asked)
        minutebook("collections", "create", "Acme")
        made = call("meeting_process", **asked, waitSeconds=0)
        while made["status"] == "running":
            made = call("meeting_status", id=made["id"])
        name = made["meeting"]
        assert made["passed"]
        listed = call("meeting_list", since="2026-03-02", until="2026-03-02")["meetings"]
        assert [(each["meeting"], each["collection"]) for each in listed] == [(name, "Acme")]
        assert call("meeting_list", since="2026-03-03")["meetings"] == []

        actions = call("meeting_actions", meeting=name)["actions"]
        owner = next(action["owner"] for action in actions if action["owner"])
        assert {a["owner"] for a in call("meeting_actions", owner=owner)["actions"]} == {owner}
        assert owner in call("meeting_read", meeting=name, page="action-items")["text"]
        hits = call("meeting_search", query="the", limit=2)
        assert (len(hits["hits"]), hits["nextOffset"]) == (2, 2)
        chunk = call("meeting_read", meeting=name, page="chunk-001")["text"]
        assert hits["hits"][0]["segmentId"] in chunk
        assert "summary" in call.refusal("meeting_read", meeting=name, page="../../settings.json")
        state = f"{made['packet']}/_state"
        assert "private" in call.refusal("meeting_process", file=f"{state}/transcript.json")
        assert "private" in call.refusal("video_frame", file=f"{state}/slides/1.jpg", seconds=0)

        sound = shutil.copy(EXAMPLES / "stand-up.ogg", inbox)
        assert "models get" in call.refusal("meeting_process", file=sound)
        assert "models get" in call.refusal(
            "transcript_start", id=call("audio_start", file=sound)["id"]
        )
        assert call("video_doctor")["asr"]["status"] == "not_configured"


def test_descriptions_and_refusals(tmp_path, inbox):
    (allowed := tmp_path / "allowed").mkdir()
    outside = write_silence(inbox / "private.wav", 1)
    (allowed / "link.wav").symlink_to(outside)
    (allowed / "list.wav").write_text("ffconcat version 1.0\nfile link.wav\n", "utf-8")
    with serving(allowed=False) as site, connected("--allow", allowed) as call:
        tools = call.tools()
        assert len(tools) == 23
        for tool in tools:
            assert 20 < len(tool.description) < 250, tool.name
            for name, schema in tool.input_schema["properties"].items():
                assert schema.get("description"), (tool.name, name)

        for file in (outside, allowed / "link.wav", allowed / ".." / "home/inbox/private.wav"):
            for tool in ("audio_start", "video_start", "meeting_process"):
                assert "--allow" in call.refusal(tool, file=file)
        assert "playlist" in call.refusal("audio_start", file=allowed / "list.wav")
        assert "absolute" in call.refusal("audio_start", file="talk.wav")
        assert "audio_start" in call.refusal("audio_status", id="../library")
        assert "audioFallback" in call.refusal("transcript_start", id="x", audio_fallback="never")
        assert "500" in call.refusal("transcript_read", id="x", limit=501)
        assert "http" in call.refusal("audio_url_start", url=outside.as_uri())
        assert "not a meeting" in call.refusal("meeting_read", meeting=str(inbox))

        job = call("audio_url_start", url=site.url("a.wav"))["id"]
        assert "--allow-host" in call("audio_status", id=job, waitSeconds=20)["error"]
        assert not site.requests
        assert "transcript_start" in call.raw("video_help").content[0].text
