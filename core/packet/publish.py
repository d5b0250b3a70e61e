"""Brings a packet's files into line with its meeting, then reviews them."""

from collections.abc import Callable
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from core.corrections.load import load_corrected, load_meeting
from core.errors import InputError, MinutebookError, OperationFailed
from core.meeting import Meeting, Record
from core.options import MindmapFormat, PacketOptions
from core.packet import names
from core.packet.render import render_mindmaps, render_pages
from core.review.page import review_page
from core.review.result import Review
from core.review.review import review_packet
from core.slides import SLIDES_FOLDER
from core.storage.folder import PacketFolder
from core.storage.ledger import replace_files
from core.storage.locks import lock_for

_MINDMAP_FILES = (names.MERMAID, names.ASCII)
_NO_MINDMAP = "The mindmap was not made"


class Published(Struct, frozen=True):
    review: Review
    warnings: tuple[str, ...] = ()
    mindmaps: tuple[str, ...] = ()  # the files that were drawn


def publish(folder: PacketFolder) -> Published:
    with lock_for(folder.path, "write"):
        meeting, unplaced = load_corrected(folder)
        warnings = list(unplaced)
        try:
            mindmaps = render_mindmaps(meeting)
            kept = replace_files(folder.path, mindmaps, _MINDMAP_FILES.__contains__)
        except (MinutebookError, ValueError) as error:
            mindmaps, kept = {}, []
            warnings.append(
                f"{_NO_MINDMAP}: {str(error).rstrip('.')}. The rest of the packet is whole. To "
                "make it again, run `minutebook mindmap` with the packet's folder after it."
            )
            with suppress(MinutebookError):  # an older one would be out of date
                replace_files(folder.path, {}, _MINDMAP_FILES.__contains__)
        files = render_pages(meeting, list(mindmaps)) | folder.pictures(meeting)
        kept += replace_files(folder.path, files, _is_rendered)
        review = review_packet(folder.path, meeting.record.options.quality_threshold)
        kept += _write_review(folder, review, meeting)
    warnings += map(_kept_warning, kept)
    if not review.passed:
        warnings.append(f"{review.verdict} See {names.REVIEW}.")
    return Published(review, tuple(warnings), tuple(mindmaps))


def add_mindmaps(folder: PacketFolder, formats: tuple[MindmapFormat, ...]) -> Published:
    """Draws these formats, and keeps them up to date from now on."""
    with lock_for(folder.path, "write"):
        record = folder.require("record", Record)
        wanted = tuple(dict.fromkeys((*record.options.mindmaps, *formats)))
        folder.write("record", replace(record, options=replace(record.options, mindmaps=wanted)))
        published = publish(folder)
    for warning in published.warnings:
        if warning.startswith(_NO_MINDMAP):
            raise OperationFailed(warning)
    return published


def publish_review(
    folder: PacketFolder,
    threshold: float | None = None,
    warn: Callable[[str], None] = lambda _: None,
) -> Review:
    """Reviews the files as they lie, and brings the report up to date where it can."""
    with lock_for(folder.path, "write"):
        if threshold is None:
            threshold = PacketOptions().quality_threshold
            with suppress(InputError):
                threshold = folder.require("record", Record).options.quality_threshold
        review = review_packet(folder.path, threshold)
        try:
            if folder.is_whole and _write_review(folder, review, load_meeting(folder)):
                warn(_kept_warning(names.REVIEW))
        except InputError as error:
            warn(f"{names.REVIEW} was not updated. {error}")
    return review


def _is_rendered(name: str) -> bool:
    others = ("canonical/", f"{SLIDES_FOLDER}/", names.WORDS)
    return bool(names.PAGE_FILE.fullmatch(name)) or name.startswith(others)


def _write_review(folder: PacketFolder, review: Review, meeting: Meeting) -> list[str]:
    return replace_files(folder.path, {names.REVIEW: review_page(review, meeting).encode()})


def _kept_warning(name: str) -> str:
    return (
        f"{name} was changed outside Minutebook, so it was left as it is, without any later "
        "correction. Move it out of the packet to get a fresh one."
    )
