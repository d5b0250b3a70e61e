"""Filling a text track, by listening or from a page's subtitles."""

import math
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from core.control import Control
from core.errors import Cancelled, InputError, MinutebookError, writing
from core.media.audio import PER_MS, read_samples
from core.media.probe import Medium
from core.readers import read_text
from core.readers.text import decode
from core.speech.lines import cut_lines
from core.speech.listener import Hearing, Listener
from core.storage.temporary import temporary_folder
from core.tracks.job import MediaJob, span_within
from core.tracks.records import (
    Acquisition,
    Asked,
    Event,
    Fallback,
    Span,
    TimedWord,
    Track,
    Transfer,
)
from core.tracks.spool import SAMPLE_BYTES, Spool
from core.transcript import Notice, Segment, numbered
from core.web.client import Web
from core.web.resolve import fetch_subtitles
from core.web.stream import Address

MAX_SECONDS = 1800
MAX_EVENTS = 100_000
WINDOW_SECONDS = 30


def recognise(
    job: MediaJob,
    track: Track,
    listener: Listener,
    hearing: Hearing,
    fallback: Fallback,
    control: Control,
) -> None:
    """If the sound breaks off, what had arrived is still heard and kept."""
    span = _begin(job, track)
    track.acquisition = arrived = Acquisition(decoded_through=span.start)
    track.audio_transfer = Transfer() if job.is_remote else None
    with (
        writing(job.folder),
        temporary_folder(job.folder) as scratch,
        ThreadPoolExecutor(1) as pool,
    ):
        spool = Spool(scratch)
        acquired = pool.submit(_acquire, job, track, arrived, span, spool, fallback, control)
        try:
            for passage in listener.follow(spool, span.ms[0], hearing, control):
                _add(track, cut_lines(passage.words))
                track.warnings += [notice.message for notice in passage.notices]
                if (heard := min(passage.until_ms / 1000, arrived.decoded_through)) > span.start:
                    track.processed_ranges = [Span(span.start, heard)]
                _count_waiting(track, arrived)
                job.store(f"track-{track.id}", track)
        except BaseException:
            control.cancel()  # an engine's failure must not lead to more fetching
            raise
        acquired.result()


def _acquire(
    job: MediaJob,
    track: Track,
    arrived: Acquisition,
    span: Span,
    spool: Spool,
    fallback: Fallback,
    control: Control,
) -> None:
    start_ms, end_ms = span.ms

    def reached_ms() -> int:
        return start_ms + arrived.spooled_bytes // SAMPLE_BYTES // PER_MS

    def read_on(medium: Medium, origin_ms: int) -> None:
        notices: list[Notice] = []  # those of a broken stream tell nothing about the recording
        if (lead_ms := min(origin_ms, end_ms) - reached_ms()) > 0:
            take([np.zeros(lead_ms * PER_MS, np.float32)])
        if reached_ms() < end_ms:
            take(read_samples(medium, reached_ms() - origin_ms, end_ms - origin_ms, notices.append))
        track.warnings += [notice.message for notice in notices]

    def take(blocks: Iterable[np.ndarray]) -> None:
        for block in blocks:
            control.check()
            write(block)
            arrived.spooled_bytes += len(block) * SAMPLE_BYTES
            arrived.decoded_through = reached_ms() / 1000
            _count_waiting(track, arrived)

    download = job.folder / f"audio-{track.id}.mka" if fallback == "on_failure" else None
    try:
        with spool.filling() as write:
            job.read("audio", read_on, reached_ms, track.audio_transfer, download, control)
    except MinutebookError as error:
        arrived.status = "stopped" if isinstance(error, Cancelled) else "error"
        raise
    arrived.status = "complete"


def _count_waiting(track: Track, arrived: Acquisition) -> None:
    heard = (
        track.processed_ranges[-1].end if track.processed_ranges else track.requested_range.start
    )
    arrived.queue_depth = math.ceil(round(arrived.decoded_through - heard) / WINDOW_SECONDS)


def take_subtitles(job: MediaJob, track: Track, address: Address, control: Control) -> None:
    span, name = _begin(job, track), "The subtitle track"
    with Web(control) as web:
        data = fetch_subtitles(web, address)
    timed = [line for line in read_text(decode(data, name).text, name).segments if line.end_ms]
    if not timed:
        raise InputError(f"{name} has no timed cues. Choose another track, or mode asr.")
    _add(track, (line for line in timed if span.overlaps(*_seconds(line))))
    track.processed_ranges = [span]


def _begin(job: MediaJob, track: Track) -> Span:
    asked, facts = track.requested_range, job.record.facts
    span = span_within(Asked(asked.start, asked.end), facts.duration_ms if facts else None)
    if span.end - span.start > MAX_SECONDS:
        raise InputError(
            f"A track covers at most {MAX_SECONDS} s. Give `start` and `end`, "
            "or use meeting_process for the whole recording."
        )
    with job.lock:
        if track.is_active:
            track.status = "running"
    return span


def _seconds(line: Segment) -> tuple[float, float]:
    return (line.start_ms or 0) / 1000, (line.end_ms or 0) / 1000


def _add(track: Track, lines: Iterable[Segment]) -> None:
    for line in lines:
        if (number := len(track.events) + 1) > MAX_EVENTS:
            raise InputError(f"A track holds at most {MAX_EVENTS:,} lines. Choose a shorter range.")
        times = _seconds(line)
        words = [
            TimedWord(w.text.strip(), w.start_ms / 1000, w.end_ms / 1000, round(w.probability, 2))
            for w in line.words
        ]
        event = Event(
            number, numbered("seg", number), *times, *times, line.text, track.source.type,
            line.speaker, words=words,
        )  # fmt: skip
        track.events.append(event)
