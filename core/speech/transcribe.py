"""A recording's transcript, with speakers where there is a model for them."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from core.control import Control
from core.engines import ModelPlan
from core.errors import DependencyError, InputError, UsageError
from core.media.probe import probe
from core.options import SpeechOptions
from core.speech.alignment import align, read_reference
from core.speech.checkpoint import Checkpoint
from core.speech.lines import cut_lines, voices_of
from core.speech.listener import Hearing, Listener, Passage
from core.speech.names import suggest_names
from core.transcript import Notice, Segment, Transcript, clock


def transcribe(
    recording: Path,
    options: SpeechOptions,
    plan: ModelPlan,
    listener: Listener,
    checkpoint_dir: Path,
    control: Control,
) -> Transcript:
    """A recording without speech gives no segments. `checkpoint_dir` is the caller's to remove."""
    if plan.speech is None:
        raise DependencyError("No speech model is installed. Run `minutebook models get`.")
    facts = probe(recording)
    start_ms, end_ms = options.start_ms or 0, options.end_ms
    check_span(options, facts.duration_ms)
    reference = read_reference(Path(options.align_reference)) if options.align_reference else None
    hearing = Hearing(
        plan.speech.path,
        plan.speakers.path if plan.speakers and options.speakers != 1 else None,
        language_code(options.language),
        (options.initial_prompt or "").strip() or None,
    )
    checkpoint = Checkpoint(checkpoint_dir, recording, start_ms, end_ms, hearing)
    passages = checkpoint.passages
    goal_ms = min(filter(None, (end_ms, facts.duration_ms)), default=None)
    progress = _Progress(control, start_ms, goal_ms)
    progress.report(passages)
    resume_ms = passages[-1].until_ms if passages else start_ms
    hearing = replace(hearing, expected=_main_language(passages) or hearing.expected)
    if end_ms is None or resume_ms < end_ms:  # a file's header may understate its length
        for passage in listener.listen(recording, resume_ms, end_ms, hearing, control):
            checkpoint.add(passage)
            progress.report([passage])

    segments = speaker_lines(passages, options.speakers)
    notices = list(dict.fromkeys(notice for passage in passages for notice in passage.notices))
    if not segments:
        notices.append(Notice("no_speech", f"No speech was heard in {recording.name}."))
    elif plan.speakers is None and options.speakers != 1:
        reason = "The speaker model is not installed, so lines have no speakers."
        notices.append(Notice("no_speaker_model", reason, recovery_action="minutebook models get"))
    transcript = Transcript(
        segments,
        format="audio",
        file_name=recording.name,
        date=facts.recorded_on,
        language=_main_language(passages),
        duration_ms=max(facts.duration_ms or 0, segments[-1].end_ms or 0 if segments else 0),
        notices=tuple(notices),
    )
    if reference:
        transcript = align(transcript, reference, options.alignment_threshold)[0]
    return replace(transcript, name_suggestions=suggest_names(transcript.segments))


def language_code(given: str | None) -> str | None:
    """Whisper knows `en`, and not `en-GB`."""
    return given.lower().replace("_", "-").partition("-")[0] if given else None


def check_span(options: SpeechOptions, duration_ms: int | None) -> None:
    start_ms = options.start_ms or 0
    if options.speakers is not None and options.speakers < 1:
        raise UsageError("The number of speakers must be 1 or more.")
    if start_ms < 0 or (options.end_ms is not None and options.end_ms <= start_ms):
        raise InputError("The end must come after the start. Choose another part.")
    if duration_ms and start_ms >= duration_ms:
        raise InputError(f"The recording ends at {clock(duration_ms)}. Choose an earlier start.")


def speaker_lines(passages: Sequence[Passage], count: int | None) -> tuple[Segment, ...]:
    from core.speech.voices import group_voices

    words = [word for passage in passages for word in passage.words]
    if count == 1:
        return cut_lines(words, [1] * len(words))
    prints = [voiceprint for passage in passages for voiceprint in passage.voiceprints]
    return cut_lines(words, voices_of(words, prints, group_voices(prints, count)))


class _Progress:
    """Its lines have no speakers yet, since those follow from the whole recording."""

    def __init__(self, control: Control, start_ms: int, goal_ms: int | None) -> None:
        self._control, self._start_ms, self._goal_ms = control, start_ms, goal_ms
        self._lines = 0

    def report(self, passages: Sequence[Passage]) -> None:
        words = [word for passage in passages for word in passage.words]
        lines = cut_lines(words, first_number=self._lines + 1)
        self._lines += len(lines)
        reached_ms = passages[-1].until_ms if passages else self._start_ms
        fraction, detail = 0.0, clock(reached_ms)
        if self._goal_ms:
            fraction = min(1.0, (reached_ms - self._start_ms) / (self._goal_ms - self._start_ms))
            detail = f"{clock(min(reached_ms, self._goal_ms))} of {clock(self._goal_ms)}"
        self._control.report("read", fraction, detail, lines)


def _main_language(passages: Sequence[Passage]) -> str | None:
    spoken_ms: Counter[str | None] = Counter()
    for passage in passages:
        for word in passage.words:
            spoken_ms[passage.language] += word.end_ms - word.start_ms
    return max(spoken_ms, key=spoken_ms.__getitem__, default=None)
