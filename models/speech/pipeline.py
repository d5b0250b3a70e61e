"""Keeps every core busy with windows, and hands on their passages in order."""

import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from math import ceil
from queue import SimpleQueue
from typing import TypeVar

from core.speech.listener import Passage, Voiceprint
from core.transcript import Word
from models.speech.languages import Habit
from models.speech.machine import return_memory
from models.speech.recogniser import Piece, Recogniser
from models.speech.sound import Sound
from models.speech.whisper import Draft
from models.speech.windows import Window

T = TypeVar("T")
Printer = Callable[[Sound, Sequence[Word]], tuple[Voiceprint, ...]]
FIRST_BATCH = 1  # so that the first lines come soon
BATCH = 8
READ_AHEAD = 4
TRIM_EVERY = 4  # batches; memory that was handed back is slow to get again


@dataclass
class _Slot:
    """A window on its way. It is finished when every piece has its passage."""

    window: Window
    passages: list[Passage | None] = field(default_factory=lambda: [None])


@dataclass(frozen=True)
class _Encoded:
    slot: _Slot
    place: int
    piece: Piece


class Pipeline:
    """Workers only compute. All state changes on the thread that iterates over `run`."""

    def __init__(
        self, recogniser: Recogniser, printer: Printer, workers: int, expected: str = "en"
    ) -> None:
        self._recogniser, self._printer, self._workers = recogniser, printer, workers
        self._pool = ThreadPoolExecutor(workers)
        self._events: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self._room = threading.Semaphore(READ_AHEAD)
        self._habit = Habit(expected)
        self._slots: deque[_Slot] = deque()
        self._to_encode: deque[_Slot] = deque()
        self._to_draft: list[list[_Encoded]] = []  # by window
        self._to_finish: deque[tuple[_Encoded, str, Draft]] = deque()
        self._batch, self._busy, self._reading = FIRST_BATCH, 0, True
        self._encoding = self._drafting = 0
        self._batches = count(1)

    def run(self, windows: Iterable[Window]) -> Iterator[Passage]:
        """`windows` may block, as live sound does: what has arrived is not held up."""
        threading.Thread(target=self._read, args=(iter(windows),), daemon=True).start()
        try:
            while self._reading or self._slots:
                self._events.get()()
                while self._busy < self._workers and self._start_next():
                    self._busy += 1
                while self._slots and all(self._slots[0].passages):
                    yield from filter(None, self._slots.popleft().passages)
        finally:
            self._reading = False
            self._room.release()
            self._pool.shutdown(cancel_futures=True)
            return_memory()

    def _read(self, windows: Iterator[Window]) -> None:
        try:
            while self._room.acquire() and self._reading and (window := next(windows, None)):
                self._events.put(partial(self._arrived, window))
        except BaseException as error:  # noqa: BLE001 - raised again on the consumer's thread
            self._events.put(partial(self._ended, error))
        else:
            self._events.put(partial(self._ended, None))

    def _ended(self, error: BaseException | None) -> None:
        self._reading = False
        if error:
            raise error

    def _arrived(self, window: Window) -> None:
        self._slots.append(slot := _Slot(window))
        if len(window.sound):
            self._to_encode.append(slot)
        else:
            slot.passages = [Passage(window.until_ms)]
            self._room.release()

    def _start_next(self) -> bool:
        if self._to_finish:
            encoded, language, draft = self._to_finish.popleft()
            self._submit(partial(self._finish, encoded, language, draft), partial(_file, encoded))
        elif self._to_draft and (self._has_full_batch() or not self._to_encode):
            size, self._batch = self._share(), BATCH
            batch = [encoded for window in self._to_draft[:size] for encoded in window]
            del self._to_draft[:size]
            self._drafting += 1
            pieces = [encoded.piece for encoded in batch]
            languages = self._habit.settle([(piece.chances, piece.ms) for piece in pieces])
            self._submit(
                partial(self._recogniser.draft, pieces, languages),
                partial(self._drafted, batch, languages),
            )
        elif self._to_encode:
            slot = self._to_encode.popleft()
            self._encoding += 1
            self._room.release()
            self._submit(
                partial(self._recogniser.encode, slot.window.sound), partial(self._queue, slot)
            )
        else:
            return False
        return True

    def _has_full_batch(self) -> bool:
        """Each batch has a fixed cost, so once the end is in sight the rest are encoded first."""
        may_start = self._reading or self._batch == FIRST_BATCH
        return may_start and len(self._to_draft) >= self._batch

    def _share(self) -> int:
        """The size of the next batch. The last windows are shared out, or cores would idle."""
        if self._reading:
            return self._batch
        left = len(self._to_encode) + self._encoding + len(self._to_draft)
        return min(self._batch, ceil(left / (self._workers - self._drafting)))

    def _submit(self, work: Callable[[], T], then: Callable[[T], None]) -> None:
        def done(future: Future[T]) -> None:
            self._busy -= 1
            then(future.result())

        self._pool.submit(work).add_done_callback(lambda f: self._events.put(partial(done, f)))

    def _queue(self, slot: _Slot, pieces: list[Piece]) -> None:
        self._encoding -= 1
        slot.passages = [None] * len(pieces)
        self._to_draft.append([_Encoded(slot, at, piece) for at, piece in enumerate(pieces)])

    def _drafted(self, batch: list[_Encoded], languages: list[str], drafts: list[Draft]) -> None:
        self._drafting -= 1
        if not next(self._batches) % TRIM_EVERY:
            return_memory()  # windows differ in length, so the holes that they leave would add up
        self._to_finish.extend(zip(batch, languages, drafts, strict=True))

    def _finish(self, encoded: _Encoded, language: str, draft: Draft) -> Passage:
        sound, slot = encoded.piece.sound, encoded.slot
        heard = self._recogniser.check(encoded.piece, language, draft)
        last = encoded.place == len(slot.passages) - 1
        return Passage(
            slot.window.until_ms if last else sound.end_ms,
            tuple(heard.words),
            language,
            self._printer(sound, heard.words),
            tuple(heard.notices),
        )


def _file(encoded: _Encoded, passage: Passage) -> None:
    encoded.slot.passages[encoded.place] = passage
