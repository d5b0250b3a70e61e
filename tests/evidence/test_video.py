import hashlib
import json

import pytest
from PIL import Image

from app.examples import EXAMPLE_RECORDING
from core.errors import OperationFailed
from core.evidence import bundle
from tests.support.cli import minutebook
from tests.support.shelves import stock
from tests.support.videos import counter, second_shown, slide, write_video


def data(*arguments):
    return minutebook(*arguments, "--json").envelope["data"]


def pointer(work):
    return json.loads((work / ".agent/latest-read.json").read_text("utf-8"))


def test_inspect_gives_the_facts(video):
    facts = data("inspect", video)
    assert facts["duration_s"] == pytest.approx(40, abs=0.2)
    assert (facts["source"], facts["width"], facts["height"], facts["fps"]) == ("local", 160, 90, 2)
    assert facts["has_audio"] and facts["captions_available"]
    assert facts["sidecar_transcript"] == str(video.with_suffix(".vtt"))


def test_preview_prices_a_read_and_writes_nothing(video, home):
    estimate = data("preview", video)
    assert (estimate["backend"], estimate["frames"]) == ("captions", 60)
    assert estimate["per_frame_tokens"] == 16 * 9
    assert estimate["tokens"] == {
        "frames": 8640, "transcript": 28, "output": 798, "overhead": 2000, "read_total": 10_668,
    }  # fmt: skip
    assert (estimate["dominant_cost"], estimate["gate"], estimate["free"]) == ("frames", None, True)
    flags = ("requires_cloud_approval", "needs_model_download", "needs_install")
    assert not any(estimate[flag] for flag in flags)
    assert estimate["packet"]["steps"].startswith("Read talk.vtt, look for slides")
    assert not home.exists()


def test_a_read_is_whole_and_its_pointer_proves_it(video, read, work):
    manifest = read(video, "--frames", 8).envelope["data"]
    written = (work / "manifest.json").read_bytes()
    assert json.loads(written) == manifest
    assert (manifest["status"], manifest["backend"]) == ("complete", "captions")
    assert manifest["content_trust"]["source_content"] == "untrusted"
    assert len(manifest["frames"]) == 8
    for frame in manifest["frames"]:
        with Image.open(work / frame["file"]) as picture:
            assert (picture.size, second_shown(picture)) == ((512, 288), int(frame["t"]))
    lines = (work / "transcript.txt").read_text("utf-8").splitlines()
    assert lines[1] == "[00:21] Ben: Revenue is up by forty percent in the north."
    assert pointer(work)["status"] == "success"
    assert pointer(work)["manifest_sha256"] == hashlib.sha256(written).hexdigest()
    assert pointer(work)["evidence"] == [*(f["file"] for f in manifest["frames"]), "transcript.txt"]


def test_a_used_workdir_is_refused_and_left_alone(video, read, work):
    read(video, "--tier", "audio")
    before = pointer(work)
    ran = read(video)
    assert (ran.code, ran.envelope["meta"]["failed_stage"]) == (3, "workdir")
    assert pointer(work) == before


def test_a_range_keeps_source_times_and_pins_come_first(video, read, work):
    ran = read(video, "--start", 20, "--end", "0:30", "--frames", 3, "--timestamps", "21,0:29,5,x")
    manifest = ran.envelope["data"]
    assert manifest["window"] == {"start_s": 20, "end_s": 30, "duration_s": 10}
    assert [(f["t"], f["pinned"]) for f in manifest["frames"]] == [
        (21, True), (27.5, False), (29, True),
    ]  # fmt: skip
    assert [warning["code"] for warning in manifest["warnings"]] == ["pin_skipped"] * 2
    assert (work / "transcript.txt").read_text("utf-8").count("\n") == 1


def test_a_range_in_which_nobody_speaks_still_gives_its_frames(video, read):
    manifest = read(video, "--start", 6, "--end", 10).envelope["data"]
    assert (manifest["status"], manifest["transcript_chars"]) == ("complete", 0)
    assert manifest["frames"] and manifest["warnings"][0]["code"] == "transcription_gap"


def test_near_duplicates_go_unless_wanted(tmp_path, read):
    pictures = [slide("One"), counter(5)]
    still = write_video(tmp_path / "still.mp4", 10, lambda second: pictures[second >= 5])
    manifest = read(still, "--tier", "visual").envelope["data"]
    assert (len(manifest["frames"]), manifest["frames_deduped"]) == (2, 18)
    assert len(data("read", still, "--tier", "visual", "--no-dedup")["frames"]) == 20


def test_a_silent_film_says_that_it_has_no_words(tmp_path, read):
    manifest = read(write_video(tmp_path / "silent.mp4", 2, counter)).envelope["data"]
    assert (manifest["transcript"], manifest["warnings"][0]["code"]) == (None, "transcription_gap")


@pytest.mark.parametrize(("stop", "files"), [("probe", 0), ("frames", 2)])
def test_a_stop_skips_later_stages_and_their_gates(bare_video, read, work, stop, files):
    assert data("preview", bare_video, "--stop-at", stop)["gate"] is None
    ran = read(bare_video, "--stop-at", stop, "--frames", 2)
    manifest = ran.envelope["data"]
    assert (ran.code, ran.envelope["meta"]["stopped_at"]) == (0, stop)
    assert [manifest[key] for key in ("status", "stopped_by", "tier")] == [
        "stopped",
        "user",
        "both",
    ]
    assert (pointer(work)["status"], len(pointer(work)["evidence"])) == ("stopped", files)


def test_a_download_is_gated_and_nothing_is_written(bare_video, read, work):
    estimate = data("preview", bare_video)
    assert estimate["needs_model_download"] and estimate["download_bytes"] > 1e8
    assert estimate["gate"] == {"type": "model_download"}
    ran = read(bare_video)
    assert (ran.code, ran.envelope["error"]["gate"]["type"]) == (4, "model_download")
    assert not work.exists()


def test_modes_choose_a_whisper_and_never_a_language_model(bare_video, home):
    stock(home / "models", "small")
    assert data("preview", bare_video, "--profile", "balanced")["gate"] is None
    thorough = data("preview", bare_video, "--transcribe-mode", "thorough")["model_download"]
    assert (thorough["status"], thorough["model"]) == ("required", "large-v3-turbo")
    minutebook("customize", "--thorough-threshold", 30, "--yes")
    assert data("preview", bare_video)["model_download"]["model"] == "large-v3-turbo"
    assert data("preview", bare_video, "--end", 20)["model_download"]["model"] == "small"


def test_a_failed_stage_leaves_the_finished_ones_usable(bare_video, read, work):
    ran = read(bare_video, "--backend", "captions", "--frames", 2)
    meta, manifest = ran.envelope["meta"], ran.envelope["data"]
    assert (ran.code, ran.envelope["ok"], ran.envelope["error"]["retryable"]) == (6, False, False)
    assert (meta["failed_stage"], meta["manifest_written"]) == ("transcribe", True)
    assert manifest == json.loads((work / "manifest.json").read_text("utf-8"))
    assert (manifest["status"], manifest["transcript"]) == ("partial", None)
    assert all((work / frame["file"]).is_file() for frame in manifest["frames"])
    assert meta["warnings"][0]["code"] == "read_incomplete"
    assert not (work / ".agent").exists()


def test_with_nothing_finished_there_is_no_manifest(bare_video, read, work):
    ran = read(bare_video, "--backend", "captions", "--tier", "audio")
    assert (ran.code, ran.envelope["data"], list(work.iterdir())) == (6, None, [])


@pytest.mark.parametrize(
    ("full_at", "stage", "status", "written"),
    [("latest-read.json", "recovery", "complete", True),
     ("manifest.json", "manifest", "partial", False),
     ("transcript.txt", "transcribe", "partial", True)],
)  # fmt: skip
def test_a_full_disk(video, read, monkeypatch, full_at, stage, status, written):
    def write(path, *rest, real=bundle.write_whole, **options):
        if path.name == full_at:
            raise OperationFailed("The disk is full.")
        real(path, *rest, **options)

    monkeypatch.setattr(bundle, "write_whole", write)
    envelope = read(video, "--frames", 1).envelope
    assert (envelope["meta"]["failed_stage"], envelope["data"]["status"]) == (stage, status)
    assert envelope["meta"]["manifest_written"] == written


@pytest.mark.parametrize(
    "options",
    ["--start 50", "--start 9 --end 3", "--end soon", "--backend groq", "--backend captions,",
     "--tier audio --stop-at frames", "--tier visual --word-timestamps",
     "--backend captions --initial-prompt Zephyr", "--align-reference missing.txt"],
)  # fmt: skip
def test_a_bad_request_is_refused_before_anything_is_written(video, read, work, options):
    assert minutebook("preview", video, *options.split()).code == 3
    assert read(video, *options.split()).envelope["error"]["code"] == "input_error"
    assert not work.exists()


def test_minutes_pass_59_and_a_transcript_needs_no_recording(tmp_path, read, work):
    captions = tmp_path / "late.srt"
    captions.write_text("1\n01:15:03,000 --> 01:15:05,000\nGrüße aus Köln\n", "utf-8")
    assert read(captions).envelope["data"]["reader"] == "transcript"
    assert (work / "transcript.txt").read_text("utf-8") == "[75:03] Grüße aus Köln\n"


def test_whisper_gives_word_times_and_keeps_the_prompt_private(installed_models, read, work):
    ran = read(
        *(EXAMPLE_RECORDING, "--model-asr", "tiny", "--start", 2, "--end", 9, "--language", "en"),
        *("--word-timestamps", "--initial-prompt", "Xanthippe", "--backend", "captions,local"),
    )
    manifest = ran.envelope["data"]
    assert manifest["whisper_options"] == {
        "word_timestamps": True, "initial_prompt_supplied": True, "model": "tiny",
    }  # fmt: skip
    assert manifest["backend"] == "faster-whisper"
    assert manifest["warnings"][0]["code"] == "backend_fallback"
    assert "Xanthippe" not in ran.out + ran.err
    first = json.loads((work / "words.json").read_text("utf-8"))["words"][0]
    assert first["start_s"] == pytest.approx(first["model_start_s"] + 2)
    assert (work / "transcript.txt").read_text("utf-8").startswith(f"[00:{first['start_s']:06.3f}]")
    assert not (work / ".listening").exists()


def test_a_reference_lends_its_wording_but_never_its_times(video, read, work, tmp_path):
    script = tmp_path / "script.txt"
    script.write_text(
        "Welcome to the Quarterly Review, everyone! Something else entirely.", "utf-8"
    )
    manifest = read(video, "--tier", "audio", "--align-reference", script).envelope["data"]
    summary = manifest["alignment"]
    assert (summary["mismatch_count"], summary["baseline_backend"]) == (2, "captions")
    assert [warning["code"] for warning in manifest["warnings"]] == ["alignment_mismatch"]
    aligned, original = (
        (work / name).read_text("utf-8").splitlines()
        for name in ("transcript.txt", summary["original_file"])
    )
    assert aligned[0] == "[00:01] Ana: Welcome to the Quarterly Review, everyone!"
    assert aligned[0] != original[0] and aligned[1:] == original[1:]
    assert (work / summary["reference_file"]).read_bytes() == script.read_bytes()
    record = json.loads((work / "alignment.json").read_text("utf-8"))
    assert [line["source"] for line in record["segments"]] == ["aligned", "sidecar", "sidecar"]


def test_whisper_controls_bypass_the_sidecar_and_bring_back_the_gate(video):
    sidecar = video.with_suffix(".vtt")
    assert data("preview", video, "--backend", "local")["gate"] is None
    for options in (["--word-timestamps"], ["--align-reference", sidecar]):
        assert data("preview", video, *options)["needs_model_download"]
    own = minutebook("preview", video, "--align-reference", sidecar, "--backend", "captions")
    assert "aligned with itself" in own.err
