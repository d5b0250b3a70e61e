import pytest
from msgspec.structs import replace

from core.control import Control
from core.engines import Model, ModelPlan
from core.errors import Cancelled, InputError
from core.options import SpeechOptions
from core.speech.listener import Passage
from core.speech.transcribe import transcribe
from tests.support.media import write_silence
from tests.support.speech import said, voiceprint

TURNS = [
    (1, "Hello everyone, my name is Ada Lovelace. Dr. Babbage sends his regards"),
    (2, "and I will send the plans on Monday morning."),
    (1, "That suits all of us very well indeed."),
]


class Scripted:
    """One passage of ten seconds for each turn."""

    def __init__(self):
        self.asked_from = []

    def listen(self, recording, start_ms, end_ms, hearing, control):
        self.asked_from.append(start_ms)
        for at, (person, text) in list(enumerate(TURNS))[start_ms // 10_000 :]:
            words = said(text, at * 10_000)
            prints = (voiceprint(person, words[0].start_ms, words[-1].end_ms),)
            yield Passage((at + 1) * 10_000, words, "en", prints if hearing.speaker_model else ())


@pytest.fixture
def listener():
    return Scripted()


@pytest.fixture
def run(tmp_path, listener):
    recording = write_silence(tmp_path / "talk.wav", 30)
    plan = ModelPlan("economy", Model("small", tmp_path), Model("campplus", tmp_path))

    def run(control=None, voices=True, **options):
        chosen = plan if voices else replace(plan, speakers=None)
        return transcribe(
            recording, SpeechOptions(**options), chosen, listener, tmp_path / "so-far",
            control or Control(),
        )  # fmt: skip

    return run


def test_lines_are_sentences_of_one_speaker_and_names_are_only_suggested(run):
    transcript = run()
    assert [(line.speaker, line.text) for line in transcript.segments] == [
        ("Speaker 1", "Hello everyone, my name is Ada Lovelace."),
        ("Speaker 1", "Dr. Babbage sends his regards"),
        ("Speaker 2", TURNS[1][1]),
        ("Speaker 1", TURNS[2][1]),
    ]
    (suggestion,) = transcript.name_suggestions
    assert (suggestion.speaker, suggestion.name) == ("Speaker 1", "Ada Lovelace")
    assert (transcript.language, transcript.duration_ms) == ("en", 30_000)


@pytest.mark.parametrize("count", [1, 2, 3])
def test_a_given_count_holds(run, count):
    assert len(run(speakers=count).speakers) == count


def test_without_the_speaker_model_it_says_why_there_are_none(run):
    transcript = run(voices=False)
    assert transcript.speakers == []
    assert [notice.code for notice in transcript.notices] == ["no_speaker_model"]


def test_a_cancelled_run_goes_on_where_it_stopped(run, listener):
    control = Control(lambda progress: progress.lines and control.cancel())
    with pytest.raises(Cancelled):
        run(control)
    shown = []
    transcript = run(Control(lambda progress: shown.extend(progress.lines)))
    assert listener.asked_from == [0, 20_000]
    assert [line.text for line in shown] == [line.text for line in transcript.segments]
    assert len(shown) == 4


def test_resuming_does_not_trust_the_length_that_a_file_states(run, tmp_path):
    write_silence(tmp_path / "talk.wav", 15)
    control = Control(lambda progress: progress.lines and control.cancel())
    with pytest.raises(Cancelled):
        run(control)
    assert run().segments[-1].text == TURNS[2][1]


def test_a_damaged_checkpoint_is_heard_again(run, listener, tmp_path):
    whole = run()
    next(tmp_path.glob("so-far/*/00001.json")).write_bytes(b"{")
    assert run() == whole
    assert listener.asked_from == [0, 10_000]


def test_other_settings_start_afresh_and_the_prompt_is_not_stored(run, listener, tmp_path):
    run()
    run(initial_prompt="Xanthippe")
    assert listener.asked_from == [0, 0]
    assert not any(b"Xanthippe" in file.read_bytes() for file in tmp_path.glob("so-far/*/*"))


@pytest.mark.parametrize(
    "options", [{"start_ms": 31_000}, {"start_ms": 5, "end_ms": 5}, {"align_reference": "no.txt"}]
)
def test_bad_options_are_refused_before_listening(run, listener, options):
    with pytest.raises(InputError):
        run(**options)
    assert listener.asked_from == []


def test_a_reference_corrects_the_wording(run, tmp_path):
    script = tmp_path / "script.txt"
    script.write_text("Hello everyone, my name is Ada Loveless.", "utf-8")
    transcript = run(align_reference=str(script))
    assert transcript.segments[0].text == "Hello everyone, my name is Ada Loveless."
    assert [suggestion.name for suggestion in transcript.name_suggestions] == ["Ada Loveless"]
    assert [notice.code for notice in transcript.notices] == ["alignment_mismatch"]
