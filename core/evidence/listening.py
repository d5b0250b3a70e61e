"""From a request to the job whose words it wants: which transcript, or which Whisper."""

from pathlib import Path

from msgspec.structs import replace

from core.errors import InputError
from core.evidence.request import Mode, Request
from core.options import ModelOptions, Options, Profile, SpeechOptions
from core.settings import Settings
from core.transcript import parse_time

CAPTIONS, WHISPER = "captions", "faster-whisper"
_BACKENDS = {CAPTIONS: CAPTIONS, WHISPER: WHISPER, "local": WHISPER}
_PROFILES: dict[Mode, Profile] = {"fast": "economy", "thorough": "quality"}


def backend_chain(names: str) -> list[str]:
    chain = [name.strip() for name in names.split(",")]
    if unknown := [name for name in chain if name not in _BACKENDS]:
        raise InputError(
            f"There is no back end '{unknown[0]}', and none in a cloud. "
            f"Use {CAPTIONS}, {WHISPER} or both, with a comma."
        )
    return list(dict.fromkeys(_BACKENDS[name] for name in chain))


def choose_backend(request: Request, named: list[str], sidecar: Path | None) -> str:
    """A sidecar comes before any chain, unless the request asks for what only Whisper gives."""
    may_listen = not named or WHISPER in named
    if request.word_timestamps or request.initial_prompt:
        if request.tier == "visual" or not may_listen:
            raise InputError(
                "--word-timestamps and --initial-prompt need Whisper to listen. "
                f"Use --tier audio or both, and --backend {WHISPER}."
            )
        return WHISPER
    if request.align_reference and sidecar:
        is_own = Path(request.align_reference).resolve() == sidecar.resolve()
        if is_own and not may_listen:
            raise InputError(
                f"{sidecar.name} cannot be aligned with itself. Choose another reference, "
                f"or --backend {WHISPER}."
            )
        return WHISPER if is_own or WHISPER in named else CAPTIONS
    return WHISPER if may_listen and not sidecar else CAPTIONS


def options_for(request: Request, settings: Settings, duration_ms: int | None) -> Options:
    start_ms, end_ms = (_moment(value) for value in (request.start, request.end))
    speech = SpeechOptions(
        request.language or settings.language,
        request.speakers,
        start_ms,
        end_ms,
        request.initial_prompt or settings.vocabulary or None,
        request.word_timestamps,
    )
    length_ms = (end_ms or duration_ms or 0) - (start_ms or 0)
    return replace(settings.options, models=_models(request, settings, length_ms), speech=speech)


def _models(request: Request, settings: Settings, length_ms: int) -> ModelOptions:
    mode, threshold = request.transcribe_mode, settings.thorough_threshold
    if mode != "auto" and request.profile:
        raise InputError("--transcribe-mode and --profile both choose a model. Leave one out.")
    if mode == "auto" and threshold is not None and length_ms > 1000 * threshold:
        mode = "thorough"
    return settings.models(request.profile or _PROFILES.get(mode), request.model_asr)


def _moment(value: str | float | None) -> int | None:
    return parse_time(None if value is None else str(value))
