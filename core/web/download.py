"""A link as a local file, for the jobs that need all of a source."""

import re
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from core.control import Control
from core.errors import DependencyError, InputError, writing
from core.home import home
from core.media.probe import MEDIA_SUFFIXES, TRANSCRIPT_SUFFIXES
from core.sizes import size_text
from core.storage.files import file_digest, make_folder, write_whole
from core.storage.temporary import temporary_folder
from core.web.client import Web
from core.web.pages import NoRecording, resolve_page
from core.web.remote_file import Patience, RemoteFile
from core.web.resolve import Resolved, direct, file_name, media_type
from core.web.stream import Kind, save_tracks

DOCUMENT_BYTES = 5 * 2**20
HEAD_BYTES = 256 * 1024
CHUNK_BYTES = 2**20
_PLAYER = re.compile(rb"(?i)<(video|audio)\b|og:(video|audio)")
_SUFFIXES = {
    "text/vtt": ".vtt",
    "application/x-subrip": ".srt",
    "application/json": ".json",
    "text/markdown": ".md",
    "image/jpeg": ".jpg",
    "image/png": ".png",
    "image/webp": ".webp",
}


@dataclass(frozen=True)
class Found:
    """What a link leads to."""

    name: str  # fit for a file
    recording: Resolved | None = None  # None: a document
    is_one_file: bool = True


def look_at(web: Web, url: str, *, as_article: bool = False) -> Found:
    with closing(web.get(url)) as response:
        kind, name, head = media_type(response), _fit(file_name(url)), b""
        for chunk in web.chunks(response):
            head += chunk
            if len(head) >= (HEAD_BYTES if "html" in kind else 512):
                break
    suffix = PurePosixPath(name).suffix.lower()
    if head.startswith(b"#EXTM3U"):
        return Found(PurePosixPath(name).stem, direct(url), is_one_file=False)
    if re.search(rb"<(rss|feed|rdf:RDF)\b", head[:512]):
        return Found(_ending_in(name, ".rss"))
    if "html" in kind:
        page = None if as_article else _played(web, url, head)
        return Found(_fit(page.name), page, False) if page else Found(_ending_in(name, ".html"))
    if kind in _SUFFIXES or suffix in TRANSCRIPT_SUFFIXES:
        return Found(name if suffix in TRANSCRIPT_SUFFIXES else _ending_in(name, _SUFFIXES[kind]))
    if suffix not in MEDIA_SUFFIXES and kind.startswith("text/"):
        return Found(_ending_in(name, ".txt"))
    return Found(name, direct(url))


def save(
    web: Web, url: str, found: Found, folder: Path, kinds: tuple[Kind, ...], language: str | None
) -> Path:
    """A file comes as it is; of a page or a playlist, only the tracks of `kinds` are kept,
    with the page's subtitles beside them.
    """
    if found.recording and not found.is_one_file:
        target = folder / f"{found.name}{'.mkv' if 'video' in kinds else '.mka'}"
        web.control.report("download", 0, found.name)
        save_tracks(found.recording.parts(web, kinds), target)
        if captions := found.recording.captions(web, language):
            write_whole(target.with_suffix(f".{captions[0]}"), captions[1])
        return target
    with (
        closing(RemoteFile(web, url, {}, Patience(downloading=True))) as remote,
        writing(folder),
        (folder / found.name).open("wb") as file,
    ):
        while data := remote.read(CHUNK_BYTES):
            web.require_room(remote.size or 0)
            if not found.recording and max(remote.position, remote.size or 0) > DOCUMENT_BYTES:
                raise InputError(
                    f"{found.name} is larger than {size_text(DOCUMENT_BYTES)}. "
                    "Download it and give the file."
                )
            file.write(data)
            web.control.report("download", remote.position / (remote.size or 2**30), found.name)
    return folder / found.name


def download(url: str, control: Control, language: str | None = None) -> Path:
    """It is kept, by its content, since a packet plays its recording from there."""
    make_folder(downloads := home() / "downloads")
    with Web(control) as web, temporary_folder(downloads) as aside:
        saved = save(web, url, look_at(web, url), aside, ("audio",), language)
        make_folder(folder := downloads / file_digest(saved)[:16])
        with writing(folder):
            for file in aside.iterdir():
                file.replace(folder / file.name)
        return folder / saved.name


def _played(web: Web, url: str, head: bytes) -> Resolved | None:
    try:
        return resolve_page(web, url, 1)
    except NoRecording:
        return None
    except DependencyError:
        if _PLAYER.search(head):  # its text would pass for the recording's
            raise
        return None


def _fit(name: str) -> str:
    plain = re.sub(r'[<>:"/\\|?*\x00-\x1f]', " ", name).strip(" .") or "Download"
    plain = re.sub(r"(?i)^(con|prn|aux|nul|com\d|lpt\d)\b", r"\1_", plain)
    return plain if len(plain) <= 60 else plain[:50] + plain[-10:]


def _ending_in(name: str, suffix: str) -> str:
    return name.removesuffix(suffix) + suffix
