"""Opens the window, or says why it cannot."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from core.errors import DependencyError

if TYPE_CHECKING:
    from core.engines import Engines
    from models.shelf import ModelShelf


def has_display() -> bool:
    screens = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    return sys.platform != "linux" or any(os.environ.get(name) for name in screens)


def open_window(paths: list[Path]) -> int:
    if not has_display():
        return _refuse("There is no display for the window. Use `minutebook process FILE`.")
    try:
        from ui.start import run_window
    except ImportError as error:
        return _refuse(f"Qt cannot start ({error}). Install that library; see docs/install.md.")
    from app.examples import EXAMPLE_TRANSCRIPT

    return run_window(_wire, paths, EXAMPLE_TRANSCRIPT)


def _wire() -> "tuple[Engines, ModelShelf]":
    from app.wiring import engines, shelf
    from core.storage.temporary import remove_abandoned

    remove_abandoned()
    return engines(), shelf()


def _refuse(reason: str) -> int:
    print(f"Error: {reason}", file=sys.stderr)
    return DependencyError.exit_code
