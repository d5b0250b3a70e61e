"""The bundle, on any system: pyinstaller packaging/minutebook.spec"""

import sys
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_dynamic_libs, copy_metadata

ROOT = Path(SPECPATH).parent
PACKAGES = ("app", "contexts", "core", "models", "ui")
OURS = [
    path.relative_to(ROOT)
    for package in PACKAGES
    for path in (ROOT / package).rglob("*")
    if path.is_file() and "__pycache__" not in path.parts
]
# Commands and pages are imported by name, where the analysis cannot see them.
MODULES = [".".join(path.with_suffix("").parts) for path in OURS if path.suffix == ".py"]
DATA = [  # all that is not code: domains, ranks, icons, and the shipped weights
    *((ROOT / path, path.parent) for path in OURS if path.suffix != ".py"),
    (ROOT / "examples/launch-meeting.vtt", "app/example_files"),
    (ROOT / "examples/stand-up.ogg", "app/example_files"),
    (ROOT / "LICENSE", "."),
    (ROOT / "docs/credits.md", "."),
    *copy_metadata("minutebook", recursive=True),  # the version, and each library's licence
    *(file for name in ("faster_whisper", "trafilatura") for file in collect_data_files(name)),
]
# The converters of ctranslate2 and gguf would draw these in, where they are installed.
UNUSED = ["torch", "transformers", "tensorflow", "onnx", "tkinter", "mypy", "pytest", "hypothesis"]


def icon():
    """PyInstaller turns a PNG into the system's own kind of icon."""
    if sys.platform == "linux":
        return None
    from PySide6.QtCore import QSize
    from PySide6.QtGui import QImageReader

    reader = QImageReader(str(ROOT / "ui/style/minutebook.svg"))
    reader.setScaledSize(QSize(1024, 1024))
    path = str(Path(workpath) / "minutebook.png")
    reader.read().save(path)
    return path


found = Analysis(
    [str(ROOT / "packaging/launch.py")],
    pathex=[str(ROOT)],
    binaries=collect_dynamic_libs("llama_cpp") if find_spec("llama_cpp") else [],
    datas=[(str(source), str(folder)) for source, folder in DATA],
    hiddenimports=[name.removesuffix(".__init__") for name in MODULES],
    excludes=UNUSED,
    module_collection_mode={"docx": "pyz+py"},  # it finds its templates through docx/parts/..
)
code = PYZ(found.pure)
# On Windows and macOS a program has either a terminal or none, so the window gets its own.
CONSOLES = {"minutebook": True} | ({} if sys.platform == "linux" else {"minutebook-window": False})
programs = [
    EXE(code, found.scripts, exclude_binaries=True, name=name, console=console, icon=icon(), upx=False)
    for name, console in CONSOLES.items()
]
folder = COLLECT(*programs, found.binaries, found.datas, name="Minutebook", upx=False)

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Minutebook.app",
        icon=icon(),
        bundle_identifier="app.minutebook.Minutebook",
        version=version("minutebook"),
        info_plist={
            "CFBundleExecutable": "minutebook-window",
            "LSBackgroundOnly": False,
            "CFBundleDocumentTypes": [
                {"CFBundleTypeRole": "Viewer", "LSHandlerRank": "Alternate"} | kinds
                for kinds in (
                    {"CFBundleTypeName": "Recording", "LSItemContentTypes": ["public.audio", "public.movie"]},
                    {"CFBundleTypeName": "Transcript", "CFBundleTypeExtensions": ["vtt", "srt", "sbv", "txt", "docx"]},
                )
            ],
        },
    )
