"""Listening to any stream of samples. Runs in the engine process."""

from collections.abc import Iterable, Iterator

from core.errors import UsageError
from core.media.audio import Samples
from core.speech.listener import Hearing, Passage
from models.child import resident
from models.speakers.voiceprints import VoiceModel
from models.speech.activity import rate_speech
from models.speech.pipeline import Pipeline, Printer
from models.speech.recogniser import Recogniser
from models.speech.whisper import Whisper
from models.speech.windows import PATIENCE_MS, pack


def hear(
    blocks: Iterable[Samples], start_ms: int, hearing: Hearing, patience_ms: int = PATIENCE_MS
) -> Iterator[Passage]:
    """`blocks` are 16 kHz mono, of any length, and may still be arriving.

    A window that is not yet full is heard at the first pause after `patience_ms` of the source.
    """
    whisper = resident(("whisper", hearing.speech_model), lambda: Whisper(hearing.speech_model))
    if hearing.language and not whisper.knows(hearing.language):
        raise UsageError(
            f"This speech model knows no language '{hearing.language}'. "
            "Give a code such as en, de or ja, or none to have it detected."
        )
    printer: Printer = (
        VoiceModel(hearing.speaker_model).prints if hearing.speaker_model else lambda *_: ()
    )
    recogniser = Recogniser(whisper, hearing.language, hearing.prompt)
    windows = pack(rate_speech(blocks, start_ms), patience_ms)
    return Pipeline(recogniser, printer, whisper.workers, hearing.expected).run(windows)
