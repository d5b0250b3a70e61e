"""How the user left the window. Losing it does no harm, so a damaged file reads as empty."""

from contextlib import suppress
from typing import Literal

from PySide6.QtCore import QSettings

from core.errors import MinutebookError
from core.home import home

Key = Literal["geometry", "meeting", "opened_from", "saved_to", "format"]


def recall(key: Key) -> str:
    value = _file().value(key)
    return value if isinstance(value, str) else ""


def remember(key: Key, value: str) -> None:
    from core.storage.files import FORMAT_VERSION, make_folder

    with suppress(MinutebookError):
        make_folder(home())  # Qt would make it for everyone to read
        file = _file()
        file.setValue("format_version", FORMAT_VERSION)
        file.setValue(key, value)


def _file() -> QSettings:
    return QSettings(str(home() / "window.ini"), QSettings.Format.IniFormat)
