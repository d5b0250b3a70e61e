"""Voiceprints of a window's phrases."""

from collections.abc import Sequence
from pathlib import Path

import kaldi_native_fbank
import numpy as np
import onnxruntime
from onnxruntime.capi import onnxruntime_pybind11_state as ort

from core.errors import DependencyError
from core.media.audio import RATE, Samples
from core.speech.listener import PRINT_SAMPLE_MS, Voiceprint
from core.speech.phrases import no_longer_than, phrases
from core.transcript import Word
from models.speech.sound import FRAME_MS, Sound

PAUSE_MS = 200
LONGEST_MS = 3000  # of the words that share one print
SAMPLE = PRINT_SAMPLE_MS // FRAME_MS
SHORTEST = 250 // FRAME_MS
BINS = 80
_UNLOADABLE = (ort.Fail, ort.InvalidArgument, ort.InvalidGraph, ort.InvalidProtobuf, ort.NoSuchFile)


class VoiceModel:
    def __init__(self, path: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # each worker runs it on its own thread
        options.log_severity_level = 3
        try:
            self._session = onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])
        except _UNLOADABLE as error:
            raise DependencyError(
                f"The speaker model {path} cannot be loaded. Remove it and get it again."
            ) from error
        self._input = self._session.get_inputs()[0].name

    def prints(self, sound: Sound, words: Sequence[Word]) -> tuple[Voiceprint, ...]:
        """Speakers change between phrases, so each phrase needs only a sample of its sound."""
        prints = []
        for phrase in phrases(words, PAUSE_MS):
            for part in no_longer_than(phrase, LONGEST_MS):
                start_ms, end_ms = part[0].start_ms, part[-1].end_ms
                spoken = sound.between(start_ms, end_ms)
                if len(spoken) >= SHORTEST:
                    first = max(0, len(spoken) - SAMPLE) // 2
                    vector = self._embed(spoken[first : first + SAMPLE].samples)
                    prints.append(Voiceprint(start_ms, end_ms, vector.astype("<f2").tobytes()))
        return tuple(prints)

    def _embed(self, samples: Samples) -> Samples:
        options = kaldi_native_fbank.FbankOptions()
        options.frame_opts.dither = 0
        options.mel_opts.num_bins = BINS
        bank = kaldi_native_fbank.OnlineFbank(options)
        # At full level, since the logarithm's floor would flatten a quiet recording.
        bank.accept_waveform(RATE, (samples / (np.abs(samples).max() + 1e-9)).tolist())
        features = np.array([bank.get_frame(i) for i in range(bank.num_frames_ready)], np.float32)
        (vectors,) = self._session.run(
            None, {self._input: (features - features.mean(axis=0))[None]}
        )
        unit: Samples = vectors[0] / np.linalg.norm(vectors[0])
        return unit
