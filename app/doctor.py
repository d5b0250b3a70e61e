"""Whether this machine is ready, found without loading an engine or changing anything."""

import os
import shutil
from collections.abc import Iterator
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from msgspec import Struct

from core.engines import Shelf
from core.errors import MinutebookError
from core.home import home
from core.settings import Settings, load_settings
from core.sizes import size_text

REINSTALL = "Install Minutebook again; in a clone, run python3 packaging/bootstrap.py"
LOW_DISK_BYTES = 1_000_000_000
PACKAGES = {
    "faster_whisper": "speech",
    "ctranslate2": "speech",
    "onnxruntime": "finding items",
    "tokenizers": "finding items",
    "PIL": "images",
    "trafilatura": "articles",
    "feedparser": "feeds",
}
# Importing these shows a broken library or a missing system one. None of them is an engine.
LOADED = {
    "av": ("decoding audio and video, with the FFmpeg inside it", True),
    "PySide6.QtWidgets": ("the window", False),
    "PySide6.QtMultimedia": ("playback", False),
}


class Check(Struct, frozen=True):
    name: str
    finding: str
    cure: str | None = None  # None: all is well
    required: bool = True  # whether Minutebook is of no use until it is cured


def check_packages() -> Iterator[Check]:
    os.environ.setdefault("QT_LOGGING_RULES", "qt.multimedia.*=false")  # it lists what it tried
    for name, (purpose, required) in LOADED.items():
        try:
            import_module(name)
            yield Check(name, f"Ready for {purpose}.", None, required)
        except ImportError as error:
            yield Check(name, f"Cannot be loaded for {purpose} ({error}).", REINSTALL, required)
    for name, purpose in PACKAGES.items():
        if find_spec(name):
            yield Check(name, f"Installed, for {purpose}.")
        else:
            yield Check(name, f"Missing, and needed for {purpose}.", REINSTALL)
    if find_spec("llama_cpp"):
        yield Check("llama_cpp", "Installed, for the language model.", required=False)
    else:
        finding = "Missing, so the balanced and quality profiles cannot run."
        yield Check("llama_cpp", finding, f"Install a C++ compiler. {REINSTALL}", required=False)


def check_workspace(shelf: Shelf) -> Iterator[Check]:
    try:
        settings = load_settings()
        yield Check("settings", "Sound.")
    except MinutebookError as error:
        settings = Settings()
        yield Check("settings", str(error), f"Mend or delete {home() / 'settings.json'}.")
    yield _folder("home", home(), "Set MINUTEBOOK_HOME to a folder that you can write to.")
    for name, folder in (("library", settings.library_folder), ("inbox", settings.inbox_folder)):
        yield _folder(name, folder, f"minutebook customize --{name} FOLDER --create-dirs --yes")
    yield _models(settings, shelf)


def _folder(name: str, folder: Path, cure: str) -> Check:
    required = name != "inbox"
    nearest = next(path for path in (folder, *folder.parents) if os.path.exists(path))  # noqa: PTH110 - it never raises
    if not (nearest.is_dir() and os.access(nearest, os.W_OK | os.X_OK)):
        return Check(name, f"{folder} cannot be written to.", cure, required)
    if (free := shutil.disk_usage(nearest).free) < LOW_DISK_BYTES:
        return Check(
            name, f"Only {size_text(free)} is free for {folder}.", "Free some space.", False
        )
    return Check(
        name,
        f"{folder}{'' if nearest == folder else ' will be made on first use'}.",
        None,
        required,
    )


def _models(settings: Settings, shelf: Shelf) -> Check:
    try:
        plan = shelf.plan(settings.models(), speech=True)
    except MinutebookError as error:
        cause, _, cure = str(error).partition(". ")
        return Check("models", f"{cause}.", cure, required=False)
    if wanted := [each.name for each in plan.downloads if not each.instead_of]:
        choice = settings.whisper_model or f"--profile {plan.profile}"
        cure = f"minutebook models get {choice} --allow-model-download"
        return Check("models", f"Recordings need {', '.join(wanted)}.", cure, required=False)
    models = [m.name for m in (plan.speech, plan.speakers, plan.extractor, plan.writer) if m]
    for name, role, lacks in (
        ("campplus", "speaker model", not plan.speakers),
        ("writer", "writer", plan.extractor and not plan.writer),
    ):
        if lacks:
            cure = f"minutebook models get {name} --allow-model-download"
            return Check("models", f"{', '.join(models)}, but no {role}.", cure, required=False)
    return Check("models", f"The {plan.profile} profile: {', '.join(models)}.", required=False)
