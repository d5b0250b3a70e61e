"""What the tools of one server share."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from threading import RLock

from core.engines import Engines
from core.errors import InputError, reading
from core.home import home
from core.media.probe import open_media
from core.options import ModelOptions
from core.settings import load_settings
from core.storyboards.board import Board
from core.storyboards.review import Review
from core.tracks.background import Background
from core.tracks.job import MediaJob
from core.tracks.workspace import Workspace

PLAYLIST_FORMATS = ("hls", "dash", "concat")


class Session:
    def __init__(self, engines: Engines, models: ModelOptions, allowed: Sequence[Path]) -> None:
        settings = load_settings()
        folders = allowed or (settings.library_folder, settings.inbox_folder)
        self.folders = [folder.resolve() for folder in folders]
        self.workspace = Workspace(home() / "mcp", engines, models)
        self.meetings: dict[str, Background] = {}
        self.lock = RLock()
        self._reviews: dict[str, Review] = {}

    def file(self, text: str) -> Path:
        """Judged by where its links lead. Outside the folders, not even existence is told."""
        if "\0" in text or not Path(text).is_absolute():
            raise InputError("Give the file's absolute path; a link goes to the tools with `url`.")
        path = Path(os.path.realpath(text))
        if not any(map(path.is_relative_to, self.folders)):
            raise InputError(
                f"{text} is outside the allowed folders ({', '.join(map(str, self.folders))}). "
                "Ask the user to move it there, or to start the server with --allow FOLDER."
            )
        # It holds lines and slides that were taken off the record.
        if any(folder.name.casefold() == "_state" for folder in path.parents):
            raise InputError(f"{text} is a packet's private state. Use meeting_read.")
        with reading(path):
            if not path.is_file():
                raise InputError(f"{text} is not a file. Check the name.")
        is_playlist = False
        with suppress(InputError), open_media(path) as container:
            is_playlist = container.format.name in PLAYLIST_FORMATS
        if is_playlist:
            raise InputError(
                f"{path.name} is a playlist, which can name any file. Give the recording."
            )
        return path

    def review(self, job: MediaJob) -> Review:
        if job.record.kind == "audio":
            raise InputError(
                "This is an audio job. For pictures, open the source with video_start."
            )
        with job.lock:
            if job.record.id not in self._reviews:
                self._reviews[job.record.id] = Review(Board(job))
            return self._reviews[job.record.id]

    def close(self) -> None:
        self.workspace.close()
        for work in self.meetings.values():
            work.stop("interrupted")
