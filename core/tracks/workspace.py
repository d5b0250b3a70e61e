"""A server's media jobs: starting them within its limits, and finding them again."""

import re
import threading
from collections.abc import Callable
from functools import partial
from pathlib import Path

import msgspec
from msgspec.structs import replace

from core.control import Control
from core.engines import Engines, Model
from core.errors import DependencyError, InputError, reading
from core.options import ModelOptions
from core.settings import load_settings
from core.speech.listener import Hearing
from core.speech.transcribe import language_code
from core.storage.files import digest
from core.tracks.background import Background, require_room
from core.tracks.job import Link, MediaJob, load_job, media_id
from core.tracks.records import Asked, Fallback, JobRecord, Span, Track, TrackSource
from core.tracks.text import recognise, take_subtitles
from core.web.links import redact
from core.web.resolve import Subtitles

BACKEND = "faster-whisper"
AT_ONCE = 2
TRACKS_A_JOB = 8
TIDY_SECONDS = 0.5


class Workspace:
    def __init__(self, folder: Path, engines: Engines, models: ModelOptions) -> None:
        self.engines, self.models, self._folder = engines, models, folder
        self._lock = threading.Lock()
        self._jobs: dict[str, MediaJob] = {}
        self._sources: list[Background] = []
        self._texts: list[Background] = []

    def job(self, job_id: str) -> MediaJob:
        with self._lock:
            job = self._jobs.get(job_id)
            if job is None and re.fullmatch(r"[0-9a-f-]{36}", job_id):
                job = load_job(self._folder / job_id)
            if job is None:
                raise InputError(
                    "No job has this id. Give the `id` that audio_start, video_start or their "
                    "url forms returned, not a track's."
                )
            return self._jobs.setdefault(job_id, job)

    def open(
        self,
        source: Path | Link,
        asked: Asked,
        film: Callable[[MediaJob, Control], None] | None = None,
    ) -> MediaJob:
        """`film` makes it a video job, and runs once the source is open."""
        if isinstance(source, Link) and not re.match(r"(?i)https?://", source.url):
            raise InputError("`url` must start with http:// or https://. A file goes in `file`.")
        record = JobRecord(
            media_id=media_id(source),
            kind="audio" if not film else "url" if isinstance(source, Link) else "file",
            source=redact(source.url) if isinstance(source, Link) else str(source),
            requested_range=asked,
        )
        job = MediaJob(self._folder / record.id, record)

        def work(control: Control) -> None:
            job.open(source, control)
            if film:
                film(job, control)

        with self._lock:
            require_room(self._sources, AT_ONCE, "media jobs")
            job.work.append(Background(record, work, job.save, "complete" if film else "ready"))
            self._sources.append(job.work[0])
            self._jobs[record.id] = job
        return job

    def speech_model(self) -> Model:
        model = self.engines.shelf.plan(replace(self.models, extracts=False), speech=True).speech
        if model is None or not model.path.exists():
            raise DependencyError(
                "No speech model is installed, and no tool downloads one. Ask the user to run "
                f"`minutebook models get{f' {model.name}' if model else ''}`."
            )
        return model

    def listen(
        self, job: MediaJob, asked: Asked, language: str | None, fallback: Fallback, force: bool
    ) -> tuple[Track, bool]:
        """The track, and whether it came from the cache."""
        model, settings = self.speech_model(), load_settings()
        code = None if language == "auto" else language_code(language or settings.language)
        hearing = Hearing(model.path, None, code, settings.vocabulary.strip() or None)
        with reading(model.path):
            revision = sorted((f.name, f.stat().st_mtime_ns) for f in model.path.iterdir())
        return self._start(
            job,
            asked,
            TrackSource("asr", code, BACKEND, model.name),
            (hearing, revision),
            force,
            lambda track, control: recognise(
                job, track, self.engines.listener, hearing, fallback, control
            ),
        )

    def subtitles(
        self, job: MediaJob, asked: Asked, chosen: Subtitles, force: bool
    ) -> tuple[Track, bool]:
        address = job.live().subtitles[chosen]
        source = TrackSource("subtitle", chosen.language, subtitle_id=chosen.id)
        return self._start(
            job, asked, source, None, force, lambda t, c: take_subtitles(job, t, address, c)
        )

    def close(self) -> None:
        for job in list(self._jobs.values()):
            job.stop("interrupted")
        for work in self._texts:
            work.thread.join(TIDY_SECONDS)  # so that it removes its spool

    def _start(
        self,
        job: MediaJob,
        asked: Asked,
        source: TrackSource,
        settings: object,
        force: bool,
        fill: Callable[[Track, Control], None],
    ) -> tuple[Track, bool]:
        record, opened = job.record, job.require_open()
        span = Span(
            opened.start if asked.start is None else asked.start,
            opened.end if asked.end is None else asked.end,
        )
        now = record.media_id if job.is_remote else media_id(Path(record.source))
        key = digest(msgspec.json.encode((now, span.ms, source, settings), enc_hook=str))
        with self._lock, job.lock:
            for track in reversed(job.tracks.values()):
                if track.status == "complete" and track.cache_key == key and not force:
                    return track, True
            if record.status == "stopped":
                raise InputError("This job was stopped. Open the source again for more text.")
            if job.is_remote:
                job.live()
            if len(job.tracks) >= TRACKS_A_JOB:
                raise InputError(f"A job holds {TRACKS_A_JOB} tracks. Open the source again.")
            require_room(self._texts, AT_ONCE, "text tracks")
            track = Track(
                media_id=record.media_id, source=source, requested_range=span, cache_key=key
            )
            save = partial(job.store, f"track-{track.id}", track)
            job.work.append(Background(track, partial(fill, track), save))
            self._texts.append(job.work[-1])
            job.tracks[track.id] = track
            record.track_ids.append(track.id)
            job.save()
        return track, False
