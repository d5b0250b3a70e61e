"""The user's standing choices."""

from pathlib import Path

from msgspec import Struct

from core.home import home
from core.options import ModelOptions, Options, Profile, SpeechOptions
from core.storage.files import read_stamped, write_stamped


class Settings(Struct, frozen=True):
    profile: Profile | None = None
    domain: str = "general"
    language: str | None = None
    vocabulary: str = ""
    library: str | None = None
    inbox: str | None = None
    allowed_hosts: tuple[str, ...] = ()  # `host` or `host:port`, fetched from though not public
    watch_inbox: bool = False  # while the window is open
    whisper_model: str | None = None  # for runs that name no model and no profile
    backend: str | None = None
    thorough_threshold: float | None = None  # seconds, above which `read` listens thoroughly

    def models(self, profile: Profile | None = None, asr: str | None = None) -> ModelOptions:
        """What a run names comes before the standing choices."""
        return ModelOptions(
            profile or self.profile, asr or (None if profile else self.whisper_model)
        )

    @property
    def options(self) -> Options:
        speech = SpeechOptions(self.language, initial_prompt=self.vocabulary or None)
        return Options(self.models(), speech, domain=self.domain)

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
