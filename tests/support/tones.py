"""Sound whose pitch tells the time, so that a lost or repeated part shows."""

import av
import numpy as np

RATE = 16_000
CODECS = {".wav": "pcm_s16le", ".ogg": "libopus", ".mp3": "libmp3lame", ".flac": "flac"}


def write_tones(path, seconds, **options):
    pitch = 300 + 50 * (np.arange(seconds * RATE) // RATE)
    samples = (8000 * np.sin(2 * np.pi * np.cumsum(pitch) / RATE)).astype(np.int16)
    with av.open(str(path), "w", options=options) as container:
        stream = container.add_stream(CODECS.get(path.suffix, "aac"), RATE, layout="mono")
        for start in range(0, len(samples), 1600):
            frame = av.AudioFrame.from_ndarray(samples[None, start : start + 1600], layout="mono")
            frame.sample_rate, frame.pts = RATE, start
            container.mux(stream.encode(frame))
        container.mux(stream.encode())
    return path


def seconds_heard(samples):
    """Each is read near both its ends, so a shift of a quarter second gives None."""
    heard = []
    for start in range(0, len(samples) - RATE * 9 // 10, RATE):
        parts = (samples[start + offset : start + offset + 1600] for offset in (2400, 12_000))
        early, late = (round((np.abs(np.fft.rfft(p)).argmax() * 10 - 300) / 50) for p in parts)
        heard.append(early if early == late else None)
    return heard
