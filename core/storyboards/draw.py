"""Laying frames out on a sheet, and turning pictures into bytes."""

import io
from collections.abc import Sequence
from typing import Literal

from PIL import Image, ImageDraw, ImageOps

from core.media.frames import JPEG_QUALITY, Frame
from core.transcript import clock

Quality = Literal["low", "standard", "high", "ultra"]
Format = Literal["jpeg", "png"]
SIZES: dict[Quality, tuple[int, int]] = {
    "low": (800, 450),
    "standard": (1066, 600),
    "high": (1280, 720),
    "ultra": (1600, 900),
}
GAP = 2


def fitted(frame: Frame, size: tuple[int, int]) -> Image.Image:
    aspect = 1 / frame.aspect if frame.picture.rotation % 180 else frame.aspect
    return ImageOps.contain(frame.image(max(1, min(size[0], round(size[1] * aspect)))), size)


def draw_sheet(frames: Sequence[Frame], quality: Quality, across: int) -> Image.Image:
    """Each frame has its number and time in a strip below it, which covers nothing."""
    sheet = Image.new("RGB", SIZES[quality])
    width, height = sheet.width // across, sheet.height // across
    strip = sheet.height // 25
    pen = ImageDraw.Draw(sheet)
    for place, frame in enumerate(frames):
        left, top = place % across * width, place // across * height
        picture = fitted(frame, (width - 2 * GAP, height - strip))
        inset = (width - picture.width) // 2
        sheet.paste(picture, (left + inset, top + height - strip - picture.height))
        label = f"#{place + 1}   {clock(frame.asked_ms)}.{frame.asked_ms % 1000 // 100}"
        pen.text((left + inset, top + height - strip), label, "white", font_size=strip * 0.8)
    return sheet


def encode(picture: Image.Image, format: Format) -> bytes:
    file = io.BytesIO()
    picture.save(file, format, quality=JPEG_QUALITY, compress_level=3)
    return file.getvalue()
