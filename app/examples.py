"""The example meetings, which a wheel holds inside this package and a clone beside it."""

from pathlib import Path

_SHIPPED = Path(__file__).parent / "example_files"
_FOLDER = _SHIPPED if _SHIPPED.is_dir() else Path(__file__).parents[1] / "examples"

EXAMPLE_TRANSCRIPT = _FOLDER / "launch-meeting.vtt"
EXAMPLE_RECORDING = _FOLDER / "stand-up.ogg"
