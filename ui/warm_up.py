"""Loads the rest of the program while the user is still looking at the first page."""

from collections.abc import Callable
from functools import partial
from importlib import import_module

from PySide6.QtCore import QTimer

from ui.services import Services

_WITHOUT_QT = (
    "core.corrections.desk",
    "core.sources.preview",
    "core.ask.ask",
    "core.exports.export",
    "core.recipes.catalogue",
    "ui.meeting.sheet",
    "ui.meeting.packet_html",
)
# PySide sets a class up at its first import, which is not safe in two threads at once.
_WITH_QT = (
    "ui.meeting.minutes_tab",
    "ui.meeting.mindmap_tab",
    "ui.meeting.packet_tab",
    "ui.meeting.page",
    "ui.intake.preview_dialog",
    "ui.intake.queue_page",
)


def warm_up(services: Services, *builds: Callable[[], object]) -> None:
    """Each import and each of `builds` gets a turn of the event loop to itself."""

    def in_background() -> object:
        return services.engines, [import_module(name) for name in _WITHOUT_QT]

    def one_at_a_time(steps: list[Callable[[], object]]) -> None:
        if steps:
            steps[0]()
            QTimer.singleShot(10, services, lambda: one_at_a_time(steps[1:]))

    imports = [partial(import_module, name) for name in _WITH_QT]
    services.chores.submit(services, in_background, lambda _: one_at_a_time([*imports, *builds]))
