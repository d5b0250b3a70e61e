"""From a link to the media behind it: the link itself, or what its page plays."""

from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath
from typing import Literal

import httpx2
from msgspec import Struct, structs

from core.errors import InputError
from core.media.probe import MediaFacts, probe
from core.web.client import Web
from core.web.remote_file import Patience
from core.web.stream import Address, Kind, WebMedia

SourceType = Literal["auto", "direct", "page"]
SUBTITLE_BYTES = 10 * 2**20


class Subtitles(Struct, frozen=True):
    id: str
    language: str
    automatic: bool
    format: str


@dataclass(frozen=True)
class Resolved:
    name: str
    addresses: dict[Kind, Address]
    subtitles: dict[Subtitles, Address] = field(default_factory=dict)

    @property
    def has_parts(self) -> bool:
        """Whether sound and picture lie at different addresses."""
        return len({address.url for address in self.addresses.values()}) > 1

    def media(self, web: Web, kind: Kind) -> WebMedia:
        if kind not in self.addresses:
            raise InputError(f"{self.name} offers no {kind} that can be streamed. Choose another.")
        return WebMedia(web, self.addresses[kind], self.name, (kind,))

    def parts(self, web: Web, kinds: tuple[Kind, ...]) -> list[WebMedia]:
        """For a download, in which one address is read once."""
        parts = [self.media(web, kind) for kind in kinds]
        if not self.has_parts:
            parts = [replace(parts[0], kinds=kinds)]
        return [replace(part, patience=Patience(downloading=True)) for part in parts]

    def captions(self, web: Web, language: str | None) -> tuple[str, bytes] | None:
        """The format and bytes of a page's own subtitles, unless they may be a translation."""
        written = [each for each in self.subtitles if not each.automatic]
        fitting = [each for each in written if each.language.startswith(language or "")]
        if len(fitting) != 1:
            return None
        return fitting[0].format, fetch_subtitles(web, self.subtitles[fitting[0]])

    def facts(self, web: Web, kind: Kind, *, needs_length: bool = True) -> MediaFacts:
        media = self.media(web, kind)
        facts = probe(media)
        if facts.duration_ms is None and needs_length:
            media.thorough = True
            facts = probe(media)
        return structs.replace(facts, audio_tracks=facts.audio_tracks or int(self.has_parts))


def resolve(web: Web, url: str, source_type: SourceType = "auto", index: int = 1) -> Resolved:
    """`index` counts a page's recordings from 1."""
    if source_type != "page":
        with closing(web.get(url)) as response:
            if source_type == "auto" and "html" in media_type(response):
                source_type = "page"
    if source_type == "page":
        from core.web.pages import resolve_page

        return resolve_page(web, url, index)
    if index != 1:
        raise InputError("A direct link holds one recording. Leave the index out.")
    return direct(url)


def direct(url: str) -> Resolved:
    return Resolved(file_name(url), {"audio": Address(url), "video": Address(url)})


def fetch_subtitles(web: Web, address: Address) -> bytes:
    return web.body(web.get(address.url, address.headers), SUBTITLE_BYTES)


def media_type(response: httpx2.Response) -> str:
    return response.headers.get("Content-Type", "").partition(";")[0].strip().lower()


def file_name(url: str) -> str:
    parsed = httpx2.URL(url)
    return PurePosixPath(parsed.path.partition(";")[0]).name or parsed.host
