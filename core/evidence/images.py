"""An image, or a folder of them, copied as they are."""

import re
from pathlib import Path

from msgspec import Struct
from msgspec.structs import asdict
from PIL import Image

from core.control import Control
from core.engines import Engines, Shelf
from core.errors import InputError, reading
from core.evidence.bundle import Bundle, Json
from core.evidence.reader import Cost, picture_tokens
from core.evidence.request import Request
from core.evidence.routes import IMAGE_SUFFIXES
from core.sizes import size_text
from core.sources.identity import slug

MAX_IMAGES = 100
MAX_IMAGE_BYTES = 200_000_000


class Picture(Struct, frozen=True):
    source_name: str
    width: int
    height: int
    bytes: int


class ImageReader:
    def __init__(self, path: Path, request: Request) -> None:
        self._kind = "carousel" if path.is_dir() else "image"
        self._skipped: list[Json] = []
        self._pictures = self._gather(path) if path.is_dir() else {path: _measure(path)}

    def facts(self) -> Json:
        return {
            "kind": self._kind,
            "item_count": len(self._pictures),
            "images": list(self._pictures.values()),
            "skipped": self._skipped,
        }

    def cost(self, shelf: Shelf) -> Cost:
        tokens = sum(picture_tokens(each.width, each.height) for each in self._pictures.values())
        return Cost(picture_tokens=tokens)

    def write(self, bundle: Bundle, engines: Engines, control: Control) -> None:
        with bundle.stage("copy"):
            images = []
            for index, (path, picture) in enumerate(self._pictures.items(), 1):
                with reading(path):
                    data = path.read_bytes()
                name = f"images/{index:03d}-{slug(path.stem) or 'image'}{path.suffix.lower()}"
                place = {"index": index, "citation": f"[image {index}]"}
                images.append(place | {"file": bundle.add(name, data)} | asdict(picture))
            bundle.note(**self.facts() | {"images": images})

    def _gather(self, folder: Path) -> dict[Path, Picture]:
        with reading(folder):
            paths = [path for path in folder.iterdir() if not path.name.startswith(".")]
        if (count := sum(path.suffix.lower() in IMAGE_SUFFIXES for path in paths)) > MAX_IMAGES:
            raise InputError(
                f"{folder.name} has {count:,} images, and the limit is {MAX_IMAGES}. "
                "Split them into smaller folders."
            )
        pictures = {}
        for path in sorted(paths, key=_natural_order):
            try:
                pictures[path] = _measure(path)
            except InputError as error:
                self._skipped.append({"name": path.name, "reason": str(error)})
        if not pictures:
            raise InputError(
                f"{folder} holds no still JPEG, PNG or WebP image. Choose a file in it, "
                "or use `minutebook batch-read` for several."
            )
        return pictures


def _natural_order(path: Path) -> tuple[list[str | int], str]:
    parts = re.split(r"(\d+)", path.stem.casefold())
    return [int(part) if place % 2 else part for place, part in enumerate(parts)], path.name


def _measure(path: Path) -> Picture:
    if path.is_symlink() or not path.is_file() or path.suffix.lower() not in IMAGE_SUFFIXES:
        raise InputError(f"{path.name} is not a JPEG, PNG or WebP file. Save it as one.")
    with reading(path), path.open("rb") as file:
        if (size := path.stat().st_size) > MAX_IMAGE_BYTES:
            raise InputError(f"{path.name} is over {size_text(MAX_IMAGE_BYTES)}. Save it smaller.")
        try:
            with Image.open(file, formats=("JPEG", "PNG", "WEBP")) as image:
                # A phone's JPEG (MPO) has further pictures in it, but does not move.
                if image.format != "MPO" and getattr(image, "is_animated", False):
                    raise InputError(f"{path.name} is animated. Save one frame of it, or a video.")
                width, height = image.size
                image.draft(None, (1, 1))
                image.load()
        except (OSError, SyntaxError, ValueError, Image.DecompressionBombError) as error:
            raise InputError(
                f"{path.name} is damaged, too large, or not a JPEG, PNG or WebP image. "
                "Save it again."
            ) from error
    return Picture(path.name, width, height, size)
