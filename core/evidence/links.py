"""A link: judged from its first bytes, and then fetched and read like a local file."""

from pathlib import Path

from msgspec.structs import replace

from core.consent import consent_needed
from core.control import Control
from core.engines import Engines, Shelf
from core.evidence.bundle import Bundle, Json
from core.evidence.reader import Cost, Reader
from core.evidence.recordings import RecordingReader
from core.evidence.request import ReaderName, Request
from core.evidence.routes import local_reader, route_by_suffix
from core.readers import read_text
from core.readers.text import decode
from core.sources.contents import Contents
from core.storage.temporary import temporary_folder
from core.web.client import Web
from core.web.download import look_at, save
from core.web.resolve import Resolved
from core.web.stream import Kind


class LinkReader:
    def __init__(self, request: Request) -> None:
        self._request, self._web = request, Web(Control())
        self._found = found = look_at(
            self._web, request.input, as_article=request.reader == "article"
        )
        self._streamed = self._estimator(found.recording) if found.recording else None
        guessed = route_by_suffix(Path(found.name)) or "transcript"
        self.name: ReaderName = request.reader or ("video" if found.recording else guessed)
        self._agreed_to_models = False

    def facts(self) -> Json:
        return {"name": self._found.name, **(self._streamed.facts() if self._streamed else {})}

    def cost(self, shelf: Shelf) -> Cost:
        cost = self._streamed.cost(shelf) if self._streamed else Cost(needs_fetch=True)
        self._agreed_to_models = bool(cost.plan and cost.plan.downloads)
        return cost

    def write(self, bundle: Bundle, engines: Engines, control: Control) -> None:
        request, found = self._request, self._found
        if self._streamed and request.stop_at == "probe":
            self._streamed.write(bundle, engines, control)
            return
        with temporary_folder() as folder:
            with (
                bundle.stage("acquire" if found.recording else "fetch"),
                Web(control, any_port=bool(found.recording)) as web,
            ):
                path = save(web, request.input, found, folder, self._kinds(), request.language)
                reader, name = local_reader(path, request)
                plan = reader.cost(engines.shelf).plan
                if plan and plan.downloads and not self._agreed_to_models:
                    raise consent_needed(plan.downloads)
            reader.write(bundle, engines, control)
        bundle.note(reader=name, **self.facts())  # of the source, and not of its passing copy

    def _estimator(self, recording: Resolved) -> Reader:
        kind: Kind = "video" if "video" in recording.addresses else "audio"
        captions, name = recording.captions(self._web, self._request.language), self._found.name
        contents = Contents(
            recording.facts(self._web, kind),
            read_text(decode(captions[1], name).text, name) if captions else None,
        )
        request = replace(self._request, reader="video")
        return RecordingReader(Path(name), request, recording.media(self._web, kind), contents)

    def _kinds(self) -> tuple[Kind, ...]:
        facts, tier = self.facts(), self._request.tier
        wanted: dict[Kind, object] = {
            "video": facts.get("width") and (tier != "audio" or not facts["has_audio"]),
            "audio": facts.get("has_audio") and tier != "visual",
        }
        return tuple(kind for kind, is_wanted in wanted.items() if is_wanted)
