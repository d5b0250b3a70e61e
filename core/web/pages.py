"""Finding the recording on a page with yt-dlp, whose requests go through our own client."""

import io
import logging
import re
from typing import Any

from core.errors import DependencyError, InputError, NetworkFault
from core.web.client import Web
from core.web.links import redact, redact_within
from core.web.resolve import Resolved, Subtitles
from core.web.stream import Address, Kind

Info = dict[str, Any]
PAGE_BYTES = 32 * 2**20
STREAMABLE = ("http", "https", "m3u8", "m3u8_native")
SUBTITLE_FORMATS = ("vtt", "srt")
_SILENT = logging.Logger("yt-dlp", logging.CRITICAL)  # its messages hold signed links


class NoRecording(InputError):
    pass


def resolve_page(web: Web, url: str, index: int) -> Resolved:
    info = _extract(web, url, index)
    if index > 1 and "entries" not in info:
        info = {}
    while "entries" in info:
        info = next(filter(None, info["entries"]), {})
    if not info:
        raise InputError(f"{redact(url)} has no recording number {index}. Choose a lower index.")
    if info.get("is_live"):
        raise InputError(f"{redact(url)} is a live stream. Open its recording once it has ended.")
    formats = [
        each
        for each in reversed(info.get("formats") or [info])  # best first
        if each.get("protocol") in STREAMABLE and not each.get("has_drm")
    ]
    choices: dict[Kind, list[Info]] = {
        "audio": sorted(
            (each for each in formats if each.get("acodec") != "none"),
            key=lambda each: (each.get("vcodec") != "none", each.get("height") or 0),
        ),
        "video": sorted(
            (each for each in formats if each.get("vcodec") != "none"),
            key=lambda each: (each.get("height") or 0) > 1080,
        ),
    }
    subtitles = {
        Subtitles(f"{group}:{language}", language, group == "auto", each["ext"]): _address(each)
        for group, key in (("manual", "subtitles"), ("auto", "automatic_captions"))
        for language, offered in (info.get(key) or {}).items()
        if (each := next(filter(_is_readable, offered), None))
    }
    addresses = {kind: _address(found[0]) for kind, found in choices.items() if found}
    return Resolved(redact_within(info.get("title") or redact(url)), addresses, subtitles)


def _is_readable(subtitles: Info) -> bool:
    is_one_file = "url" in subtitles and "m3u8" not in subtitles.get("protocol", "")
    return is_one_file and subtitles.get("ext") in SUBTITLE_FORMATS


def _address(entry: Info) -> Address:
    return Address(entry["url"], dict(entry.get("http_headers") or {}))


def _extract(web: Web, url: str, index: int) -> Info:
    try:
        from yt_dlp import YoutubeDL
        from yt_dlp.networking import Request, Response
        from yt_dlp.networking.exceptions import HTTPError, TransportError
        from yt_dlp.utils import YoutubeDLError
    except ImportError as error:
        raise DependencyError(
            "Finding the recording on a page needs yt-dlp. Install Minutebook's `pages` extra, "
            "or give the link of the media file itself."
        ) from error

    class Gateway:
        """Stands in for all of yt-dlp's own network handlers."""

        def __init__(self) -> None:
            self.handlers: dict[str, object] = {}

        def send(self, request: Request) -> Response:
            headers = {**downloader.params["http_headers"], **request.headers}
            try:
                answer = web.send(request.url, headers, request.method, request.data)
                is_media = answer.headers.get("Content-Type", "").startswith(("audio/", "video/"))
                is_media &= "mpegurl" not in answer.headers.get("Content-Type", "").lower()
                body = b"" if is_media else web.body(answer, PAGE_BYTES)
                answer.close()
            except NetworkFault as fault:
                raise TransportError(str(fault)) from fault
            response = Response(
                io.BytesIO(body), str(answer.url), answer.headers, answer.status_code
            )
            if answer.is_error:
                raise HTTPError(response)
            return response

        def close(self) -> None:
            """The client belongs to the caller."""

    class Guarded(YoutubeDL):  # type: ignore[misc]
        def build_request_director(self, *_: object) -> Gateway:
            return Gateway()

    options = {
        "logger": _SILENT,
        "cachedir": False,
        "color": "never",
        "format": "best*",
        "check_formats": False,
        "noplaylist": True,
        "playlist_items": str(index),
        "writesubtitles": True,  # some sites list subtitles only when asked; nothing is written
        "writeautomaticsub": True,
    }
    try:
        with Guarded(options) as downloader:
            return dict(downloader.extract_info(url, download=False) or {})
    except YoutubeDLError as error:
        reason = re.sub(r"^ERROR: (\[.*?\] \S+: )?", "", redact_within(str(error))).splitlines()[0]
        kind = NoRecording if reason.startswith("Unsupported URL") else InputError
        raise kind(
            f"No recording could be read from {redact(url)} ({reason[:200]}). "
            "Download it and give the file."
        ) from None
