"""Where Minutebook keeps things. The window needs it before its first paint, so it stands alone."""

import os
from pathlib import Path

import platformdirs


def home() -> Path:
    """The local data folder, which neither syncs nor roams."""
    chosen = os.environ.get("MINUTEBOOK_HOME")
    default = platformdirs.user_data_path("Minutebook", appauthor=False, roaming=False)
    return Path(chosen).expanduser().absolute() if chosen else default
