"""Small videos, drawn and encoded on the spot."""

import av
import numpy as np
from PIL import Image, ImageDraw

SIZE = (320, 180)


def write_video(path, seconds, draw, *, fps=2, gop=10, codec="libx264", sound=False, size=SIZE):
    """`draw` gives the picture for a time in seconds."""
    with av.open(str(path), "w") as container:
        options = {"g": str(gop), "preset": "veryfast", "sc_threshold": "0", "deadline": "realtime"}
        video = container.add_stream(codec, rate=fps, options=options)
        video.width, video.height = size
        audio = container.add_stream("aac", rate=8000, layout="mono") if sound else None
        for number in range(round(seconds * fps)):
            frame = av.VideoFrame.from_image(draw(number / fps).resize(size))
            frame.pts = number
            container.mux(video.encode(frame))
        container.mux(video.encode())
        if audio:
            silence = av.AudioFrame.from_ndarray(
                np.zeros((1, round(seconds * 8000)), np.float32), "fltp", "mono"
            )
            silence.sample_rate = 8000
            container.mux([*audio.encode(silence), *audio.encode()])
    return path


def counter(second):
    """A picture that `second_shown` can read the time from."""
    picture = Image.new("RGB", SIZE)
    pen = ImageDraw.Draw(picture)
    for bit in range(10):
        if int(second) >> bit & 1:
            pen.rectangle((32 * bit, 0, 32 * bit + 31, SIZE[1]), "white")
    return picture


def second_shown(picture):
    bars = np.asarray(picture.convert("L").resize((10, 1), Image.Resampling.BOX))[0]
    return sum(1 << bit for bit, bar in enumerate(bars) if bar > 128)


def slide(title, *points):
    picture = Image.new("RGB", (640, 360), "white")
    pen = ImageDraw.Draw(picture)
    pen.rectangle((0, 0, 640, 70), "#1d3557")
    pen.text((30, 16), title, "white", font_size=32)
    for place, point in enumerate(points):
        pen.text((40, 110 + 45 * place), f"- {point}", "#222", font_size=24)
    return picture


def head(second):
    """Someone who sways and talks in front of a wall that never changes."""
    wall = np.random.default_rng(1).integers(120, 200, (9, 16, 3), np.uint8)
    picture = Image.fromarray(wall).resize((640, 360), Image.Resampling.BICUBIC)
    x, y, mouth = np.random.default_rng(round(second * 100)).integers((300, 150, 2), (340, 170, 20))
    pen = ImageDraw.Draw(picture)
    pen.ellipse((x - 130, y + 70, x + 130, 480), "#333355")
    pen.ellipse((x - 60, y - 80, x + 60, y + 80), "#7a4b32")
    pen.ellipse((x - 20, y + 35, x + 20, y + 35 + mouth), "#220000")
    return picture


def with_camera(picture, second):
    """And a pointer that never rests."""
    shared, (x, y) = picture.copy(), (150 + second * 37 % 300, 240 + second * 11 % 90)
    ImageDraw.Draw(shared).polygon([(x, y), (x, y + 12), (x + 8, y + 9)], "black")
    shared.paste(head(second).resize((128, 72)), (506, 282))
    return shared


def write_shared_screen(folder):
    """A face, three slides of one design and the first again, ten seconds and one line each."""
    deck = [
        slide("Quarterly review", "Revenue is up", "Costs are flat"),
        slide("Salaries", "Raises in March"),
        slide("Quarterly review", "Revenue is up", "Costs are flat", "Churn has halved"),
    ]
    said = [
        "Good morning, I will share my screen in a moment.",
        "Revenue is up this quarter and costs are flat.",
        "Between us, there will be raises in March.",
        "Churn has halved, so I will send the numbers to finance by Friday.",
        "Back to the overview. Are there any questions?",
    ]
    cues = [f"00:{n}0.500 --> 00:{n}9.500\n<v Ana>{text}\n" for n, text in enumerate(said)]
    (folder / "review.vtt").write_text("\n".join(["WEBVTT\n", *cues]), "utf-8")

    def draw(second):
        return (
            with_camera(deck[int(second // 10 - 1) % 3], second) if second >= 10 else head(second)
        )

    return write_video(folder / "review.mp4", 50, draw, size=(640, 360))
