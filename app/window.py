"""Opens the window, or says why it cannot."""

import os
import sys
from pathlib import Path

from core.errors import DependencyError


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
    from app.wiring import engines, shelf

    return run_window(engines(), shelf(), paths, EXAMPLE_TRANSCRIPT)


def _refuse(reason: str) -> int:
    print(f"Error: {reason}", file=sys.stderr)
    return DependencyError.exit_code
