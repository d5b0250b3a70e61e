"""A WAV file that one process fills while the engine process already reads it."""

import time
import wave
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from core.errors import OperationFailed, writing
from core.media.audio import BLOCK, RATE, Samples

MAX_BYTES = 64 * 2**20
HEADER_BYTES = 44
SAMPLE_BYTES = 2
FULL_SCALE = 32767
POLL_SECONDS = 0.02


@dataclass(frozen=True)
class Spool:
    folder: Path

    @property
    def _sound(self) -> Path:
        return self.folder / "spool.wav"

    @property
    def _ended(self) -> Path:
        return self.folder / "ended"

    @contextmanager
    def filling(self) -> Iterator[Callable[[Samples], None]]:
        """However this is left, the reader gets what was written and then stops."""
        with writing(self.folder):
            try:
                with self._sound.open("wb") as file, wave.open(file, "wb") as sound:
                    sound.setparams((1, SAMPLE_BYTES, RATE, 0, "NONE", ""))

                    def write(samples: Samples) -> None:
                        if file.tell() + len(samples) * SAMPLE_BYTES > MAX_BYTES:
                            raise OperationFailed("The spool is full. Choose a shorter range.")
                        whole = np.rint(samples.clip(-1, 1) * FULL_SCALE).astype(np.int16)
                        sound.writeframes(whole.tobytes())
                        file.flush()

                    yield write
            finally:
                self._ended.touch()

    def blocks(self) -> Iterator[Samples]:
        position = HEADER_BYTES
        while True:
            ended = self._ended.exists()  # before the size, so that nothing written is missed
            size = self._sound.stat().st_size if self._sound.exists() else 0
            if (count := min(BLOCK, (size - position) // SAMPLE_BYTES)) > 0:
                whole = np.fromfile(self._sound, "<i2", count, offset=position)
                position += whole.nbytes
                yield whole.astype(np.float32) / np.float32(FULL_SCALE)
            elif ended:
                return
            else:
                time.sleep(POLL_SECONDS)
