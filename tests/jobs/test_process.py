import json
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from app.wiring import engines
from core.control import Control
from core.errors import Cancelled
from core.jobs.job import Job
from core.jobs.process import extract_again, process
from core.options import ModelOptions, Options, SpeechOptions
from core.sources.preview import preview
from core.sources.source import Source
from core.storage.folder import PacketFolder
from core.storage.locks import lock_for
from tests.support.cli import EXAMPLES, minutebook, report_of
from tests.support.media import write_silence, write_silent_film
from tests.support.meetings import meeting_of, write_packet

MEETING = EXAMPLES / "launch-meeting.vtt"
NOTES = "Ana: Action: send the budget to finance by Friday.\nBen: Decision: we ship on May 4.\n"


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def notes(tmp_path):
    path = tmp_path / "notes.txt"
    path.write_text(NOTES, "utf-8")
    return path


def stages_of(job):
    stages = []
    process(job, engines(), Control(lambda step: stages.append(step.stage)))
    return set(stages)


def test_a_transcript_becomes_a_packet_that_passes(out):
    ran = minutebook("process", MEETING, "--output", out, "--json")
    assert ran.envelope["data"]["results"][0]["passed"]
    assert list(out.iterdir()) == [ran.packet]
    assert "models get" in ran.envelope["meta"]["warnings"][0]
    actions = report_of(ran.packet)["action_items"]
    assert any("offline maps" in a["text"] and a["due_date"] == "by Friday" for a in actions)


def test_a_recording_becomes_a_packet_on_real_models(out, installed_models):
    models = ("--model-asr", installed_models.asr, "--model-extractor", installed_models.extractor)
    ran = minutebook("process", EXAMPLES / "stand-up.ogg", *models, "--output", out, "--json")
    assert ran.envelope["data"]["results"][0]["passed"]
    assert "morning" in (ran.packet / "02-transcript.md").read_text("utf-8").lower()
    assert installed_models.extractor in (ran.packet / "00-index.md").read_text("utf-8")
    assert report_of(ran.packet)["action_items"]


def test_a_recording_without_its_model_asks_first_and_writes_nothing(out):
    ran = minutebook("process", EXAMPLES / "stand-up.ogg", "--output", out, "--json")
    assert (ran.code, ran.envelope["error"]["gate"]) == (4, {"type": "model_download"})
    assert not out.exists()


def test_a_second_run_reuses_its_findings_until_the_domain_changes(notes, out):
    job = Job(Source(str(notes)), str(out))
    assert "extract" in stages_of(job)
    assert "extract" not in stages_of(job)
    ran = minutebook("process", notes, "--domain", "meeting", "--output", out, "--json")
    assert list(out.iterdir()) == [ran.packet]
    assert "extract" in stages_of(job)


def test_a_damaged_stage_is_run_again(notes, out):
    packet = minutebook("process", notes, "--output", out, "--json").packet
    for stored in (packet / "_state").glob("*.json"):
        stored.write_bytes(stored.read_bytes()[:40])
    assert minutebook("process", notes, "--output", out).code == 0
    assert report_of(packet)["decisions"]


def test_two_meetings_of_one_name_get_two_packets(notes, tmp_path, out):
    other = tmp_path / "other" / notes.name
    other.parent.mkdir()
    other.write_text(NOTES.replace("May", "June"), "utf-8")
    minutebook("process", notes, other, "--output", out)
    assert len(list(out.iterdir())) == 2


def test_a_cancelled_job_leaves_no_packet_and_can_go_on(notes, out):
    control = Control(lambda step: control.cancel())
    job = Job(Source(str(notes)), str(out))
    with pytest.raises(Cancelled):
        process(job, engines(), control)
    assert not list(out.glob("transcript-*"))
    assert process(job, engines(), Control()).review.passed


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("gone.vtt", lambda path: None, "gone.vtt"),
        ("gone.mp3", lambda path: None, "No such file"),
        ("empty.mp3", lambda path: path.touch(), "is empty"),
        ("text.mp3", lambda path: path.write_text("no sound here"), "not audio or video"),
        ("film.mp4", write_silent_film, "no audio track"),
        ("cut.mp4", lambda p: p.write_bytes(write_silent_film(p).read_bytes()[:60]), "cut short"),
    ],
)
def test_bad_input_is_named_and_the_rest_goes_on(name, make, cause, notes, tmp_path, out):
    make(tmp_path / name)
    ran = minutebook("process", tmp_path / name, notes, "--output", out)
    assert ran.code == 3
    assert cause in ran.err.splitlines()[-1]
    assert [path.name[:16] for path in out.iterdir()] == ["transcript-notes"]


def test_an_unwritable_folder_is_named(notes):
    ran = minutebook("process", notes, "--output", notes / "packets")
    assert (ran.code, "Choose another folder" in ran.err) == (3, True)


@pytest.mark.parametrize(
    ("options", "code", "says"),
    [
        (["--domain", "engineering"], 2, "Did you mean"),
        (["--domain", "meting"], 2, "Did you mean meeting?"),
        (["--no-mindmap", "--mindmap-format", "ascii"], 2, "conflict"),
        (["--date", "1/2/2026"], 2, "YYYY-MM-DD"),
        (["--start", "soon"], 3, "not a time"),
        (["--start", "20", "--end", "10"], 3, "not after the start"),
        (["--profile", "balanced"], 4, "--allow-model-download"),
    ],
)
def test_bad_options_name_the_cure(options, code, says, out):
    ran = minutebook("process", MEETING, *options, "--output", out)
    assert (ran.code, says in ran.err, out.exists()) == (code, True, False)


def test_options_reach_the_packet(notes, out):
    options = ["--mindmap-format", "ascii", "--date", "2026-03-03", "--chunk-target-tokens", "100"]
    packet = minutebook("process", notes, *options, "--output", out, "--json").packet
    assert [path.name for path in (packet / "08-mindmap").iterdir()] == ["mindmap.ascii.txt"]
    assert report_of(packet)["action_items"][0]["due_on"] == "2026-03-06"
    assert json.loads((packet / "canonical/index.json").read_text("utf-8"))["target_tokens"] == 100


def test_parse_writes_only_canonical_and_process_completes_it(notes, out):
    packet = minutebook("parse", notes, "--output", out, "--json").packet
    assert [path.name for path in packet.iterdir()] == ["canonical"]
    ran = minutebook("process", notes, "--output", out, "--json")
    assert list(out.iterdir()) == [packet] == [ran.packet]
    assert minutebook("review", packet).code == 0


def test_parse_never_transcribes(tmp_path, out):
    assert minutebook("parse", write_silence(tmp_path / "a.flac", 1), "--output", out).code == 3


def test_resume_needs_no_source(notes, out):
    packet = minutebook("process", notes, "--output", out, "--json").packet
    notes.unlink()
    (packet / "05-decisions.md").unlink()
    reviewed = minutebook("resume", packet, "--from", "quality-review", "--json")
    assert not reviewed.envelope["data"]["passed"]
    assert minutebook("resume", packet, "--from", "formatting", "--json").envelope["data"]["passed"]
    assert minutebook("resume", packet, "--from", "extraction", "--domain", "meeting").code == 0
    assert "meeting" in (packet / "00-index.md").read_text("utf-8")


def test_a_recording_with_its_transcript_needs_no_model(tmp_path, out):
    recording = write_silence(tmp_path / "call.mka", 2, creation_time="2026-03-03T12:00:00Z")
    shutil.copy(MEETING, tmp_path / "call.vtt")
    ran = minutebook("process", recording, "--output", out, "--json")
    assert any("may not belong together" in text for text in ran.envelope["meta"]["warnings"])
    assert "2026-03-03" in (ran.packet / "extraction-report.json").read_text("utf-8")
    assert minutebook("process", recording, "--transcribe", "--output", out).code == 4


def test_a_silent_recording_gives_a_packet_with_every_file(tmp_path, out, installed_models):
    silence = write_silence(tmp_path / "quiet.flac", 2)
    ran = minutebook("process", silence, "--model-asr", "tiny", "--output", out, "--json")
    chunk = json.loads((ran.packet / "canonical/chunks/chunk-001.json").read_text("utf-8"))
    assert chunk["segments"] == []
    assert not report_of(ran.packet)["action_items"]


def test_finding_again_uses_what_an_earlier_job_has_heard_meanwhile(tmp_path):
    packet, other = write_packet(tmp_path), meeting_of([("Ana", "Heard afresh.")])
    waiting = threading.Event()
    control = Control(lambda step: waiting.set())
    with ThreadPoolExecutor() as pool, lock_for(packet.path, "job"):
        job = pool.submit(extract_again, packet, ModelOptions("speed"), None, engines(), control)
        assert waiting.wait(60)
        packet.write_original(other)
    assert job.result() and packet.original().transcript == other.transcript


@pytest.mark.parametrize(
    ("name", "title"),
    [
        ("GMT20261229-093000_Recording.transcript.txt", "Zoom meeting"),
        ("GMT20261229-093000_Budget-review_640x360.txt", "Budget review"),
        ("budget_review.txt", "Budget review"),
    ],
)
def test_a_file_name_gives_a_title_that_people_can_read(notes, out, name, title):
    named = notes.rename(notes.with_name(name))
    packet = minutebook("process", named, "--output-dir", out, "--json").packet
    assert f"# {title}\n" in (packet / "00-index.md").read_text("utf-8")


def test_options_for_listening_are_not_silently_lost_on_a_transcript(notes, out):
    job = Job(Source(str(notes)), str(out), Options(speech=SpeechOptions(word_timestamps=True)))
    assert "transcribed afresh" in preview(job, engines().shelf).warning


def test_finding_again_keeps_a_domain_that_was_given_as_a_file(notes, out, tmp_path):
    (site := tmp_path / "site.yaml").write_text("domain: building-site\n", "utf-8")
    packet = minutebook("process", notes, "--output", out, "--domain", site, "--json").packet
    folder = PacketFolder(packet)
    extract_again(folder, ModelOptions("speed"), None, engines(), Control())
    assert folder.original().record.domain == "building-site"
    assert not any(b"site.yaml" in p.read_bytes() for p in packet.glob("*.*"))
