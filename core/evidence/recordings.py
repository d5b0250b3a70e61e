"""A video, a recording or a transcript: frames, and the words with their times."""

import shutil
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from core.control import Control
from core.engines import Engines, Shelf
from core.errors import InputError, MinutebookError, OperationFailed
from core.evidence import listening, spoken, stills
from core.evidence.bundle import Bundle, Json
from core.evidence.reader import Cost, picture_tokens, word_tokens
from core.evidence.request import MAX_FRAMES, Request
from core.jobs.job import Job
from core.jobs.pace import decoding_work, expected_seconds, timed, workload
from core.jobs.process import fetch_models, listen
from core.media.probe import Streamed, is_media, probe
from core.readers import read_transcript
from core.settings import load_settings
from core.sources.contents import Contents, check_range, heard_ms, within_range
from core.sources.gather import transcript_for
from core.sources.preview import Preview, preview
from core.sources.source import Source
from core.speech.alignment import Reference, read_reference
from core.transcript import Transcript, clock, parse_time

TOKENS_A_MINUTE = 200


class RecordingReader:
    def __init__(
        self,
        path: Path,
        request: Request,
        streamed: Streamed | None = None,
        contents: Contents | None = None,
    ) -> None:
        """The last two stand in for a file that is not here yet, as far as `facts` and `cost`."""
        self._path, self._request = path, request
        if not (contents or request.reader == "video" or is_media(path)):
            contents = Contents(None, read_transcript(path))
        self._medium, self._contents = streamed or path, contents
        if contents:
            self._media, self._sidecar = contents.media, path if contents.transcript else None
        else:
            self._media, self._sidecar = probe(path), transcript_for(path)
        timed_part = self._media or (contents and contents.transcript)
        self._duration_ms = timed_part.duration_ms if timed_part else None
        # What `cost` settles:
        self._seen: Preview | None = None  # None: no words are wanted, or none can be had
        self._sampling: stills.Sampling | None = None
        self._bad_pins: list[str] = []
        self._reference: Reference | None = None

    def facts(self) -> Json:
        media = self._media
        return {
            "duration_s": self._duration_ms / 1000 if self._duration_ms else None,
            "width": media.width if media else None,
            "height": media.height if media else None,
            "fps": media.fps if media else None,
            "has_audio": bool(media and media.audio_tracks),
            "captions_available": self._sidecar is not None,
            "sidecar_transcript": str(self._sidecar)
            if self._sidecar not in (None, self._path)
            else None,
        }

    def cost(self, shelf: Shelf) -> Cost:
        request, settings = self._request, load_settings()
        self._check_tier()
        self._options = listening.options_for(request, settings, self._duration_ms)
        check_range(self._options.speech, self._duration_ms, self._path.name)
        named = request.backend or settings.backend
        self._chain = listening.backend_chain(named) if named else []
        self._backend = listening.choose_backend(request, self._chain, self._sidecar)
        cost = Cost(details={"tier": request.tier, "stop_at": request.stop_at, "backend": None})
        if self._wants_words and self._can_have_words:
            cost = self._with_words(cost, shelf)
        return self._with_frames(cost)

    def write(self, bundle: Bundle, engines: Engines, control: Control) -> None:
        request = self._request
        bundle.note(**self.facts(), tier=request.tier, backend=None, frames=[], transcript=None)
        if request.stop_at != "probe":
            with bundle.stage("scope"):
                start_s, end_s = (ms / 1000 for ms in self._window)
                window = {
                    "start_s": start_s,
                    "end_s": end_s,
                    "duration_s": round(end_s - start_s, 3),
                }
                bundle.note(window=window if end_s else None, frames_deduped=0, transcript_chars=0)
        if self._sampling:
            with bundle.stage("frames"):
                self._write_frames(bundle, self._sampling, control)
        if self._wants_words:
            self._write_words(bundle, engines, control)
        bundle.stop_at = request.stop_at

    @property
    def _has_picture(self) -> bool:
        return bool(self._media and self._media.width)

    @property
    def _is_silent(self) -> bool:
        return not (self._sidecar or (self._media and self._media.audio_tracks))

    @property
    def _wants_words(self) -> bool:
        return self._request.tier != "visual" and not self._request.stop_at

    @property
    def _can_have_words(self) -> bool:
        return not self._is_silent and bool(self._sidecar or self._backend == listening.WHISPER)

    @property
    def _window(self) -> tuple[int, int]:
        speech = self._options.speech
        ends = [end for end in (speech.end_ms, self._duration_ms) if end]
        return speech.start_ms or 0, min(ends, default=0)

    def _check_tier(self) -> None:
        request, name = self._request, self._path.name
        if request.tier == "audio" and request.stop_at == "frames":
            raise InputError("--tier audio takes no frames to stop at. Leave one of the two out.")
        if not self._has_picture and (request.tier == "visual" or request.stop_at == "frames"):
            raise InputError(f"{name} has no picture to take frames from. Use --tier audio.")
        if self._is_silent and (request.tier == "audio" or not self._has_picture):
            raise InputError(f"{name} has no audio track and no captions. Use --tier visual.")
        if request.align_reference and request.tier == "visual":
            raise InputError("--align-reference needs a transcript. Use --tier audio or both.")

    def _with_words(self, cost: Cost, shelf: Shelf) -> Cost:
        listens = self._backend == listening.WHISPER
        if listens and not self._media:
            raise InputError(f"{self._path.name} has no sound for Whisper. Name the recording.")
        sidecar = None if listens or not self._media else str(self._sidecar)
        job = Job(Source(str(self._path), sidecar), "", self._options)
        only_reading = replace(self._options, models=replace(job.options.models, extracts=False))
        if (known := self._contents) and known.transcript:
            lines = None if listens else within_range(known.transcript, only_reading)
            known = replace(known, transcript=lines)
        self._seen = seen = preview(replace(job, options=only_reading), shelf, known)
        if reference := self._request.align_reference:
            self._reference = read_reference(Path(reference))
        if transcript := seen.contents.transcript:
            tokens = word_tokens(sum(len(line.text.split()) for line in transcript.segments))
        else:
            heard = heard_ms(self._media, self._options.speech) if self._media else 0
            tokens = heard * TOKENS_A_MINUTE // 60_000
        details = {"backend": self._backend, "description": seen.description}
        return Cost(
            cost.seconds + seen.total_seconds,
            text_tokens=tokens,
            plan=seen.plan,
            details=cost.details | details | {"packet": _packet_cost(job, seen, shelf)},
        )

    def _with_frames(self, cost: Cost) -> Cost:
        request, media = self._request, self._media
        wanted = request.tier != "audio" and request.stop_at != "probe"
        if not (wanted and media and media.width and media.height):
            return replace(cost, details=cost.details | {"frames": 0, "per_frame_tokens": 0})
        dedup = not request.no_dedup
        self._sampling = stills.plan_sampling(
            *self._window, request.frames, self._pins(), dedup=dedup
        )
        self._work = decoding_work("frames", self._medium, self._sampling.times_ms)
        each = picture_tokens(stills.WIDTH, round(stills.WIDTH * media.height / media.width))
        return replace(
            cost,
            seconds=cost.seconds + expected_seconds({"frames": self._work})["frames"],
            picture_tokens=each * self._sampling.budget,
            details=cost.details | {"frames": self._sampling.budget, "per_frame_tokens": each},
        )

    def _pins(self) -> list[int]:
        (start_ms, end_ms), pins, self._bad_pins = self._window, set(), []
        for text in filter(None, map(str.strip, (self._request.timestamps or "").split(","))):
            with suppress(InputError):
                if start_ms <= (pin := parse_time(text) or 0) <= end_ms:
                    pins.add(pin)
                    continue
            self._bad_pins.append(text)
        if len(pins) > MAX_FRAMES:
            raise InputError(f"The limit is {MAX_FRAMES:,} pinned times. Read it in parts.")
        return sorted(pins)

    def _write_frames(self, bundle: Bundle, sampling: stills.Sampling, control: Control) -> None:
        for text in self._bad_pins:
            span = " to ".join(map(clock, self._window))
            bundle.warn("pin_skipped", f"'{text}' is not a time from {span}, so it was skipped.")
        with timed(self._work, control):
            taken = stills.take_stills(
                self._path, sampling, control, dedup=not self._request.no_dedup
            )
        if not taken.kept:
            raise OperationFailed(
                f"No frame of {self._path.name} could be decoded. Export or copy it again."
            )
        if lost := taken.lost_ms:
            where = f"{len(lost)} frames from {clock(lost[0])} to {clock(lost[-1])}"
            bundle.warn("read_incomplete", f"{where} could not be decoded; the file is damaged.")
        frames = [
            {
                "file": bundle.add(f"frames/frame_{number:04d}.jpg", still.jpeg),
                "t": still.at_ms / 1000,
                "citation": spoken.label(still.at_ms),
                "pinned": still.pinned,
            }
            for number, still in enumerate(taken.kept, 1)
        ]
        bundle.note(frames=frames, frames_deduped=taken.deduped)

    def _write_words(self, bundle: Bundle, engines: Engines, control: Control) -> None:
        with bundle.stage("transcribe"):
            if self._is_silent:
                bundle.warn("transcription_gap", f"{self._path.name} has no sound and no captions.")
                return
            if self._seen is None:
                raise OperationFailed(
                    f"{self._path.name} has no captions, and no transcript beside it. "
                    f"Add --backend {listening.WHISPER} to listen to it."
                )
            if (
                self._backend == listening.WHISPER
                and self._chain[:1] == [listening.CAPTIONS]
                and not self._sidecar
            ):
                bundle.warn("backend_fallback", "There are no captions, so Whisper listened.")
            if self._seen.warning:
                bundle.warn("transcription_gap", self._seen.warning)
            transcript = self._seen.contents.transcript or _hear(
                self._seen, bundle, engines, control
            )
            bundle.note(backend=self._backend)
            spoken.write_transcript(bundle, transcript, self._request)
        if self._request.word_timestamps:
            with bundle.stage("word_timing"):
                spoken.write_words(bundle, transcript, self._request, self._window[0])
        if self._reference:
            with bundle.stage("align"):
                spoken.write_alignment(
                    bundle, transcript, self._reference, self._request, self._backend
                )


def _hear(seen: Preview, bundle: Bundle, engines: Engines, control: Control) -> Transcript:
    plan, checkpoints = fetch_models(seen, engines, control), bundle.workdir / ".listening"
    speech = seen.job.options.speech
    bundle.note(
        whisper_options={
            "word_timestamps": speech.word_timestamps,
            "initial_prompt_supplied": speech.initial_prompt is not None,
            "model": plan.speech.name if plan.speech else None,
        }
    )
    try:
        work = workload(seen.contents, seen.job, plan)["read"]
        return listen(seen.job, plan, engines, checkpoints, work, control)
    finally:
        shutil.rmtree(checkpoints, ignore_errors=True)


def _packet_cost(job: Job, seen: Preview, shelf: Shelf) -> Json:
    """What `process` would go on to do: the window's preview."""
    try:
        whole = preview(job, shelf, seen.contents)
    except MinutebookError as error:
        return {"error": str(error)}
    return {
        "steps": whole.steps,
        "profile": whole.plan.profile,
        "seconds": round(whole.total_seconds, 1),
        "downloads": whole.plan.downloads,
    }
