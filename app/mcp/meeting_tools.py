"""Making packets, and asking the library. Docstrings are the tools' descriptions."""

import datetime as dt
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from mcp.types import CallToolResult
from pydantic import Field

from app.mcp.calls import UNTRUSTED, Wait, reply, wait_until
from app.mcp.session import Session
from app.mcp.views import View
from core.control import Control, Progress
from core.domains.catalogue import domain_names
from core.errors import ApprovalRequired, InputError, reading
from core.jobs.job import Job
from core.jobs.process import process
from core.library.library import Library
from core.library.types import Entry, Scope
from core.options import Options, SpeechOptions
from core.packet import names
from core.settings import load_settings
from core.sources.gather import gather
from core.sources.source import Source
from core.tracks.background import Background, require_room
from core.tracks.records import Activity
from core.tracks.workspace import AT_ONCE
from core.web.download import download
from core.web.links import is_link

PAGE_CHARACTERS = 40_000
Meeting = Annotated[str, Field(description="A meeting's name, as meeting_list gives it.")]
Only = Annotated[str | None, Field(description="Only this meeting, by its name.")]
Within = Annotated[str | None, Field(description="Only the meetings of this collection.")]
Limit = Annotated[int, Field(ge=1, le=500, description="The most results to return.")]
Offset = Annotated[int, Field(ge=0, le=10**9, description="The nextOffset of the call before.")]
Day = dt.date | None


class Processing(Activity, kw_only=True):
    stage: str = "waiting"
    fraction: float = 0
    meeting: str | None = None
    packet: Path | None = None
    quality_score: float | None = None
    passed: bool | None = None
    warnings: tuple[str, ...] = ()


@dataclass
class MeetingTools:
    session: Session

    def meeting_process(
        self,
        file: Annotated[
            str,
            Field(description="A recording or transcript: a path in an allowed folder, or a link."),
        ],
        date: Annotated[
            Day, Field(description="The meeting's day (YYYY-MM-DD), which dates its deadlines.")
        ] = None,
        domain: Annotated[
            str | None, Field(description=f"What else to look for: {', '.join(domain_names())}.")
        ] = None,
        language: Annotated[str | None, Field(description="A recording's language code.")] = None,
        collection: Annotated[
            str | None, Field(description="A collection to put it in, whose vocabulary is used.")
        ] = None,
        waitSeconds: Wait = 20,
    ) -> CallToolResult:
        """Turn a recording or transcript into checked minutes in the library. If it is still
        running on return, follow it with meeting_status. Never downloads a model."""
        session, settings, library = self.session, load_settings(), Library()
        if domain and domain not in domain_names():
            raise InputError(f"No such domain. Choose one of {', '.join(domain_names())}.")
        local = None if is_link(file) else self._source(file)
        vocabulary = library.collections.vocabulary(collection, settings.vocabulary)
        speech = SpeechOptions(language or settings.language, initial_prompt=vocabulary or None)
        options = Options(
            session.workspace.models, speech, domain=domain or settings.domain, date=date
        )
        state = Processing(status="running")

        def note(progress: Progress) -> None:
            state.stage, state.fraction = progress.stage, round(progress.fraction, 2)

        def work(control: Control) -> None:
            source = local or gather([download(file, control, speech.language)])[0]
            job = Job(source, str(library.folder), options)
            try:
                outcome = process(job, session.workspace.engines, control)
            except ApprovalRequired as error:
                raise InputError(
                    "A model is missing, and no tool downloads one. "
                    "Ask the user to run `minutebook models get`."
                ) from error
            if collection:
                library.collections.assign(outcome.packet, collection)
            state.meeting, state.packet = outcome.packet.name, outcome.packet
            state.quality_score, state.passed = outcome.review.quality_score, outcome.review.passed
            state.stage, state.fraction, state.warnings = "review", 1, outcome.warnings

        with session.lock:
            require_room(list(session.meetings.values()), AT_ONCE, "meetings")
            session.meetings[state.id] = Background(state, work, control=Control(note))
        return self.meeting_status(state.id, waitSeconds)

    def meeting_status(
        self,
        id: Annotated[str, Field(description="The id that meeting_process returned.")],
        waitSeconds: Wait = 20,
    ) -> CallToolResult:
        """Show how far meeting_process has come. Once complete, `meeting` names the result."""
        if id not in self.session.meetings:
            raise InputError("No such id. Call meeting_process again; it goes on where it was.")
        state = self.session.meetings[id].activity
        wait_until(lambda: not state.is_active, waitSeconds)
        if state.error:
            raise InputError(state.error)
        return reply(state)

    def meeting_list(
        self,
        since: Annotated[Day, Field(description="Only from this day on (YYYY-MM-DD).")] = None,
        until: Annotated[Day, Field(description="Only up to this day (YYYY-MM-DD).")] = None,
        collection: Within = None,
        limit: Limit = 50,
        offset: Offset = 0,
    ) -> CallToolResult:
        """List the library's meetings, newest first, with today's date. One without a known date
        counts as of the day it was processed."""
        first, last = since or dt.date.min, until or dt.date.max
        found = [
            _meeting(entry)
            | {
                "processedOn": entry.made_on,
                "collection": entry.collection,
                "problem": entry.problem,
            }
            for entry in Library().meetings(collection)
            if first <= entry.day <= last
        ]
        return reply({"today": dt.date.today(), **_page("meetings", found, offset, limit)})

    def meeting_search(
        self,
        query: Annotated[str, Field(min_length=1, description="Words that a line must all have.")],
        meeting: Only = None,
        collection: Within = None,
        limit: Limit = 50,
        offset: Offset = 0,
    ) -> CallToolResult:
        """Find lines in everything that was said, newest meeting first."""
        library = Library()
        found = [
            _meeting(hit.meeting)
            | {
                "segmentId": hit.line.segment_id,
                "start": hit.line.start_ms and hit.line.start_ms / 1000,
                "speaker": hit.line.speaker,
                "text": hit.line.text,
            }
            for hit in library.search(
                query, _scope(library, meeting, collection), offset + limit + 1
            )
        ]
        return reply(_page("hits", found, offset, limit))

    def meeting_actions(
        self,
        meeting: Only = None,
        collection: Within = None,
        owner: Annotated[str | None, Field(description="Only this person's, by name.")] = None,
        dueBy: Annotated[Day, Field(description="Only those due by this day (YYYY-MM-DD).")] = None,
        uncertain: Annotated[bool, Field(description="Add those of low confidence.")] = False,
        limit: Limit = 100,
        offset: Offset = 0,
    ) -> CallToolResult:
        """List open action items with owner, deadline and the line that they come from."""
        library = Library()
        scope = _scope(library, meeting, collection)
        found = [
            _meeting(action.meeting)
            | {
                "id": action.item_id,
                "text": action.text,
                "owner": action.owner,
                "due": action.due,
                "dueOn": action.due_on,
                "segmentId": action.segment_id,
                "uncertain": not action.is_sure,
            }
            for action in library.open_actions(
                scope, owner=owner, due_by=dueBy, uncertain=uncertain
            )
        ]
        return reply(_page("actions", found, offset, limit))

    def meeting_read(
        self,
        meeting: Meeting,
        page: Annotated[
            str,
            Field(
                description="summary, action-items, decisions, questions, topics, speakers, "
                "transcript, chunk-001 or another name from `pages`."
            ),
        ] = "summary",
        offset: Offset = 0,
    ) -> CallToolResult:
        """Read one page of a meeting's minutes, or one chunk of its transcript as JSON."""
        packet = Library().find(Path(meeting)).resolve()
        with reading(packet):
            files = [
                *(file for file in packet.iterdir() if names.PAGE_FILE.fullmatch(file.name)),
                *packet.glob("canonical/chunks/*.json"),
                *(packet / name for name in (names.REVIEW, names.REPORT, names.ASCII)),
            ]
            pages = {
                _page_name(file.name): file
                for file in sorted(files)
                if file.is_file() and file.resolve() == file
            }
            name = _page_name(page)
            if name not in pages:
                raise InputError(f"No such page. Choose one of {', '.join(pages)}.")
            text = pages[name].read_text("utf-8", "replace")
        end = offset + PAGE_CHARACTERS
        place = {"meeting": packet.name, "page": name, "pages": list(pages)}
        rest = {"nextOffset": end if end < len(text) else None}
        return reply({**place, "text": text[offset:end], **rest, **UNTRUSTED})

    def _source(self, file: str) -> Source:
        source = gather([self.session.file(file)])[0]
        if source.transcript:
            self.session.file(source.transcript)
        return source


def _page_name(file_name: str) -> str:
    return file_name.lstrip("0123456789-").partition(".")[0]


def _scope(library: Library, meeting: str | None, collection: str | None) -> Scope:
    return Scope(collection, library.find(Path(meeting)) if meeting else None)


def _meeting(entry: Entry) -> View:
    return {"meeting": entry.packet.name, "title": entry.title, "date": entry.date}


def _page(name: str, found: list[View], offset: int, limit: int) -> View:
    end = offset + limit
    return {name: found[offset:end], "nextOffset": end if end < len(found) else None, **UNTRUSTED}
