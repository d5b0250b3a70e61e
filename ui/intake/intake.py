"""Takes what is dropped, opened or pasted, and leads it through the preview to the queue."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtCore import QMimeData, QObject, QUrl, Signal
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from core.control import Control
from core.errors import MinutebookError, reading
from core.jobs.job import Job
from core.jobs.queue import Entry
from core.options import ModelOptions, Options
from core.sources.source import Source
from core.storage.folder import PacketFolder
from core.web.links import is_link, redact
from ui.intake.pasted import forget_pasted, keep_pasted
from ui.intake.runner import QueueRunner
from ui.library.listing import Listing
from ui.widgets.pickers import pick_files, pick_folder

if TYPE_CHECKING:
    from ui.intake.preview_dialog import PreviewDialog


class Intake(QObject):
    packet_given = Signal(object)  # its path
    log_given = Signal(object)  # its path
    queued = Signal()

    def __init__(self, window: QWidget, listing: Listing, runner: QueueRunner) -> None:
        super().__init__(window)
        self._window, self._listing, self._runner = window, listing, runner
        self._services = listing.services
        self._dialog: PreviewDialog | None = None

    def choose_files(self) -> None:
        pick_files(self._window, "Open recordings or transcripts", self.take_paths)

    def choose_folder(self) -> None:
        pick_folder(self._window, "Open a folder", lambda path: self.take_paths([path]))

    def take(self, data: QMimeData | None) -> None:
        urls = data.urls() if data else []
        if paths := [Path(url.toLocalFile()) for url in urls if url.isLocalFile()]:
            self.take_paths(paths)
        elif urls:
            self.take_links(
                [url.toString(QUrl.ComponentFormattingOption.FullyEncoded) for url in urls]
            )
        elif data and (words := data.text().split()) and all(map(is_link, words)):
            self.take_links(words)
        elif data and (text := data.text()).strip():
            keep = partial(keep_pasted, text)
            self._services.edits.submit(self, keep, lambda path: self.take_paths([path]))
        else:
            self._services.toast.warn("There is no text or file to paste. Copy a transcript first.")

    def take_links(self, links: Sequence[str]) -> None:
        services, control = self._services, Control()
        services.closing.connect(control.cancel)

        def fetch(link: str) -> Path:
            from core.web.download import download

            return download(link, control, services.settings.language)

        def arrived(path: Path) -> None:
            services.toast.say(f"Downloaded {path.name}.")
            self.offer_minutes([path])

        services.toast.hold(f"Downloading {redact(links[0])}", ("Cancel", control.cancel))
        for link in links:
            services.downloads.submit(self, partial(fetch, link), arrived)

    def take_paths(self, paths: Sequence[Path]) -> None:
        """An agent's log that comes alone is analysed first."""

        def is_one_log() -> bool:
            from core.agent_logs.files import is_agent_log

            return len(paths) == 1 and is_agent_log(paths[0])

        def lead(is_log: bool) -> None:
            if is_log:
                self.log_given.emit(paths[0])
            else:
                self.offer_minutes(paths)

        if self._is_previewing:
            self.offer_minutes(paths)
        else:
            self._services.chores.submit(self, is_one_log, lead)

    def offer_minutes(self, paths: Sequence[Path]) -> None:
        def sort_out() -> tuple[list[Path], list[Source]]:
            from core.sources.gather import gather

            packets = [path.resolve() for path in paths if _is_packet(path)]
            return packets, gather(path for path in paths if not _is_packet(path))

        def show(found: tuple[list[Path], list[Source]]) -> None:
            for packet in found[0]:
                self.packet_given.emit(packet)
            if found[1]:
                self._preview(found[1])

        self._services.chores.submit(self, sort_out, show)

    def retry(self, entry: Entry) -> None:
        job = entry.job
        self._open_dialog(job.options, Path(job.output_dir), entry.collection).add([job.source])

    def redo(self, packet: Path, domain: str) -> None:
        """Offers to find a packet's items again."""
        options = Options(ModelOptions(self._services.settings.profile), domain=domain)
        dialog = self._open_dialog(options, packet.parent, None)
        dialog.heading.setText("Find the items again")
        dialog.form.more.hide()
        dialog.add([Source(str(packet))])

    @property
    def _is_previewing(self) -> bool:
        return bool(self._dialog and isValid(self._dialog) and self._dialog.isVisible())

    def _preview(self, sources: Sequence[Source]) -> None:
        if not (self._dialog and self._is_previewing):
            listing, now = self._listing, self._services.settings
            try:
                words = listing.library.collections.vocabulary(listing.collection, now.vocabulary)
            except MinutebookError as error:
                self._services.toast.warn(str(error))
                return
            options = replace(now, vocabulary=words).options
            self._dialog = self._open_dialog(options, listing.library.folder, listing.collection)
        self._dialog.add(sources)

    def _open_dialog(
        self, options: Options, output_dir: Path, collection: str | None
    ) -> "PreviewDialog":
        from ui.intake.preview_dialog import PreviewDialog

        dialog = PreviewDialog(self._services, options, output_dir)
        if collection:
            dialog.heading.setText(f"Make minutes in {collection}")
        dialog.agreed.connect(partial(self._queue, collection))
        dialog.dropped.connect(self.take)
        dialog.left_out.connect(self._forget)
        dialog.open()
        return dialog

    def _forget(self, source: Source) -> None:
        self._services.edits.submit(self, partial(forget_pasted, source, self._runner.backlog))

    def _queue(self, collection: str | None, jobs: list[Job], allow_download: bool) -> None:
        self._runner.add(jobs, collection, allow_download)
        self.queued.emit()


def _is_packet(path: Path) -> bool:
    with reading(path):
        return PacketFolder(path).is_whole
