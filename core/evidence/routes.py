"""Finds an input, and the reader that suits it."""

import stat
from collections.abc import Callable
from pathlib import Path

from core.errors import InputError, reading
from core.evidence.reader import Reader
from core.evidence.request import ReaderName, Request
from core.media.probe import MEDIA_SUFFIXES, TRANSCRIPT_SUFFIXES, is_media
from core.readers import read_draft
from core.readers.formats import CHATS, FEED_SUFFIXES, PAGE_SUFFIXES
from core.settings import load_settings
from core.web.links import is_link, redact

IMAGE_SUFFIXES = (".jpg", ".jpeg", ".png", ".webp")
_OTHER_PICTURES = (".gif", ".heic", ".avif", ".bmp", ".tif", ".tiff")
_PROSE = (".md", ".markdown", ".txt")
SOURCES: dict[ReaderName, tuple[str, str, list[str]]] = {
    "video": ("Video and audio", "[MM:SS]", sorted(MEDIA_SUFFIXES)),
    "transcript": ("Transcripts and captions", "[MM:SS]", list(TRANSCRIPT_SUFFIXES)),
    "image": ("An image, or a folder of them", "[image N]", list(IMAGE_SUFFIXES)),
    "article": (
        "Articles and feeds",
        "[article N], [entry N]",
        [*_PROSE, *PAGE_SUFFIXES, *FEED_SUFFIXES],
    ),
    "chat": ("Chat exports", "[message N]", [".txt", ".zip", ".json", ".jsonl"]),
}


def locate(given: str) -> Path:
    """A bare name is also sought in the inbox."""
    if not given or "\0" in given:
        raise InputError("That is not the name of a file. Name a file or a folder.")
    path = Path(given)
    with reading(path):
        if path.name == given and not (path.exists() or path.is_symlink()):
            in_inbox = load_settings().inbox_folder / given
            path = in_inbox if in_inbox.exists() else path
        mode = path.lstat().st_mode
    if stat.S_ISLNK(mode):
        raise InputError(f"{path} is a link. Name the file that it leads to.")
    if not (stat.S_ISREG(mode) or stat.S_ISDIR(mode)):
        raise InputError(f"{path} is neither a file nor a folder. Save it to a file first.")
    return path.absolute()


def route_by_suffix(path: Path) -> ReaderName | None:
    suffix = path.suffix.lower()
    if suffix in (*IMAGE_SUFFIXES, *_OTHER_PICTURES):
        return "image"
    return "article" if suffix in (*PAGE_SUFFIXES, *FEED_SUFFIXES) else None


def route(path: Path) -> ReaderName:
    suffix = path.suffix.lower()
    if path.is_dir():
        from core.readers.archives import is_slack_export

        return "chat" if is_slack_export(path) else "image"
    if named := route_by_suffix(path):
        return named
    if is_media(path):
        return "video"
    draft, _ = read_draft(path)
    if draft.format in CHATS:
        return "chat"
    # An article may open a line or two with a time; a transcript makes a habit of it.
    is_timed = 2 * sum(turn.start_ms is not None for turn in draft.turns) > len(draft.turns)
    return "article" if suffix in _PROSE and not is_timed else "transcript"


def open_reader(request: Request) -> tuple[Reader, dict[str, object]]:
    """The reader, with the fields that say where its source came from."""
    if is_link(request.input):
        from core.evidence.links import LinkReader

        link = LinkReader(request)
        return link, {"source": "url", "input": redact(request.input), "reader": link.name}
    reader, name = local_reader(path := locate(request.input), request)
    return reader, {"source": "local", "input": str(path), "reader": name}


def local_reader(path: Path, request: Request) -> tuple[Reader, ReaderName]:
    name = request.reader or route(path)
    if name != "video" and request.stop_at:
        raise InputError("Only a video or audio read can stop early. Leave out --stop-at.")
    return _reader(name)(path, request), name


def _reader(name: ReaderName) -> Callable[[Path, Request], Reader]:
    """Each brings its own libraries, so only the one that is needed is loaded."""
    match name:
        case "video" | "transcript":
            from core.evidence.recordings import RecordingReader

            return RecordingReader
        case "image":
            from core.evidence.images import ImageReader

            return ImageReader
        case "article":
            from core.evidence.articles import ArticleReader

            return ArticleReader
        case "chat":
            from core.evidence.chats import ChatReader

            return ChatReader
