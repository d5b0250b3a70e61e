"""Where Minutebook keeps things, and the user's standing choices."""

import os
from pathlib import Path

import platformdirs
from msgspec import Struct

from core.options import Profile
from core.storage.files import read_stamped, write_stamped


def home() -> Path:
    """The local data folder, which neither syncs nor roams."""
    chosen = os.environ.get("MINUTEBOOK_HOME")
    default = platformdirs.user_data_path("Minutebook", appauthor=False, roaming=False)
    return Path(chosen).expanduser().absolute() if chosen else default


class Settings(Struct, frozen=True):
    profile: Profile | None = None
    domain: str = "general"
    language: str | None = None
    vocabulary: str = ""
    library: str | None = None
    inbox: str | None = None

    @property
    def library_folder(self) -> Path:
        return Path(self.library) if self.library else home() / "library"

    @property
    def inbox_folder(self) -> Path:
        return Path(self.inbox) if self.inbox else home() / "inbox"


def load_settings() -> Settings:
    cure = "Mend it, or delete it to go back to the defaults."
    return read_stamped(home() / "settings.json", Settings, cure) or Settings()


def save_settings(settings: Settings) -> None:
    write_stamped(home() / "settings.json", settings)
