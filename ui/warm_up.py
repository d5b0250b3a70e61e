"""Loads the rest of the program while the user is still looking at the first page."""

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


def warm_up(services: Services) -> None:
    def in_background() -> object:
        return services.engines, [import_module(name) for name in _WITHOUT_QT]

    def one_at_a_time(names: tuple[str, ...]) -> None:
        if names:
            import_module(names[0])
            QTimer.singleShot(10, services, lambda: one_at_a_time(names[1:]))

    services.chores.submit(services, in_background, lambda _: one_at_a_time(_WITH_QT))
