"""Writes an export in the background, and says where it went."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices

from core.exports.formats import Painter
from ui.services import Services


def save(services: Services, write: Callable[[Painter], Path]) -> None:
    from ui.send.painter import QtPainter

    def announce(path: Path) -> None:
        show = partial(QDesktopServices.openUrl, QUrl.fromLocalFile(path.parent))
        services.toast.say(f"Saved {path.name}.", ("Show the folder", show))

    # In the lane of the edits, so that it holds them all and is finished before the window ends.
    services.toast.say("Saving…")
    services.edits.submit(services, partial(write, QtPainter()), announce)
