"""The system's file dialogs. Each starts in the folder that was last used."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QStandardPaths, Qt
from PySide6.QtWidgets import QFileDialog, QLayout, QLineEdit, QWidget

from ui.memory import Key, recall, remember
from ui.widgets.basics import across, button, field

Then = Callable[[Path], object]


def pick_files(parent: QWidget, title: str, then: Callable[[list[Path]], object]) -> None:
    picker = _picker(parent, title, QFileDialog.FileMode.ExistingFiles, "opened_from")
    picker.filesSelected.connect(lambda names: then([Path(name) for name in names]))
    picker.open()


def pick_file(parent: QWidget, title: str, then: Then) -> None:
    _open(_picker(parent, title, QFileDialog.FileMode.ExistingFile, "opened_from"), then)


def pick_folder(parent: QWidget, title: str, then: Then, place: Key = "opened_from") -> None:
    picker = _picker(parent, title, QFileDialog.FileMode.Directory, place)
    picker.setOption(QFileDialog.Option.ShowDirsOnly)
    _open(picker, then)


def pick_target(parent: QWidget, name: str, then: Then) -> None:
    picker = _picker(parent, "Save as", QFileDialog.FileMode.AnyFile, "saved_to")
    picker.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    picker.setDefaultSuffix(Path(name).suffix)
    picker.selectFile(name)
    _open(picker, then)


def path_field(
    name: str, placeholder: str, path: str | None, *, folder: bool = False
) -> tuple[QLineEdit, QLayout]:
    line = field(name, placeholder, path or "")
    pick = pick_folder if folder else pick_file
    browse = button("Choose…", lambda: pick(line, name, lambda chosen: line.setText(str(chosen))))
    return line, across(line, browse)


def _picker(parent: QWidget, title: str, mode: QFileDialog.FileMode, place: Key) -> QFileDialog:
    picker = QFileDialog(parent.window(), title)
    picker.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    picker.setFileMode(mode)
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    if Path(start := recall(place) or documents).is_dir():
        picker.setDirectory(start)
    picker.filesSelected.connect(lambda names: remember(place, str(Path(names[0]).parent)))
    return picker


def _open(picker: QFileDialog, then: Then) -> None:
    picker.fileSelected.connect(lambda name: then(Path(name)))
    picker.open()
