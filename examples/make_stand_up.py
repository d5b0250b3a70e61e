"""Makes stand-up.ogg, an invented meeting, with Piper's voices.

    pip install piper-tts av huggingface-hub
    python examples/make_stand_up.py

The three voices were trained on public-domain recordings (LJ Speech and LibriVox).
"""

from pathlib import Path

import av
import numpy as np
from huggingface_hub import hf_hub_download
from piper import PiperVoice

VOICES = {
    "Anna": "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx",
    "John": "en/en_US/john/medium/en_US-john-medium.onnx",
    "Clare": "en/en_GB/cori/high/en_GB-cori-high.onnx",
}
SCRIPT = [
    ("Anna", "Good morning, everyone. John, how is the new website going?"),
    ("John", "Good morning, Anna. It is nearly done, but the payment page is still broken. "
             "I will fix the payment page by Thursday."),
    ("Anna", "Thank you, John. Clare, what about the newsletter?"),
    ("Clare", "Hello, Anna. The draft is ready. Should we send it before the website is finished?"),
    ("John", "No, I would wait. Otherwise people will click on a page that does not work."),
    ("Anna", "I agree. So we have decided to send the newsletter next Monday. "
             "Clare, can you ask the printer for a quote today?"),
    ("Clare", "Yes, I will call the printer this afternoon. Do we have a budget for posters?"),
    ("Anna", "I do not know yet. I will check the budget tomorrow. Thank you both."),
]  # fmt: skip
RATE = 22_050
PAUSE_SECONDS = 0.6


def load_voice(name: str) -> PiperVoice:
    hf_hub_download("rhasspy/piper-voices", f"{name}.json")
    return PiperVoice.load(hf_hub_download("rhasspy/piper-voices", name))


def speak() -> np.ndarray:
    voices = {person: load_voice(name) for person, name in VOICES.items()}
    pause = np.zeros(int(PAUSE_SECONDS * RATE), np.float32)
    parts = [pause]
    for person, text in SCRIPT:
        for sentence in voices[person].synthesize(text):
            parts += [0.7 * sentence.audio_float_array, pause[: len(pause) // 4]]
        parts.append(pause)
    return np.concatenate(parts)


def save(samples: np.ndarray, path: Path) -> None:
    frame = av.AudioFrame.from_ndarray(samples[None], format="flt", layout="mono")
    frame.sample_rate = RATE
    with av.open(path, "w") as container:
        stream = container.add_stream("libopus", rate=24_000, layout="mono")
        stream.bit_rate = 24_000
        container.mux(stream.encode(frame) + stream.encode(None))


if __name__ == "__main__":
    save(speak(), Path(__file__).with_name("stand-up.ogg"))
