"""Dialogs. None of them blocks: each takes what to do with its answer."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import (
    QDialog,
    QFileDialog,
    QFormLayout,
    QLayout,
    QLineEdit,
    QPlainTextEdit,
    QWidget,
)

from ui.widgets.basics import Handler, Part, across, action, button, down, field, label


class Dialog(QDialog):
    def __init__(self, parent: QWidget, title: str, verb: str, width: int = 480) -> None:
        super().__init__(parent.window())
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self.setMinimumWidth(width)
        self.heading = label(title, "heading", wrap=True)
        self.confirm = button(verb, self.accept, "primary")
        self.confirm.setDefault(True)
        self.dismiss = button("Cancel", self.reject)
        self.fault = label("", "danger", wrap=True)
        self.fault.hide()
        action(self, verb, self.confirm.click, "Ctrl+Return")

    def hold(
        self,
        *parts: Part,
        grow: Part = None,
        aside: tuple[Part, ...] = (),
        beside: tuple[Part, ...] = (),
    ) -> None:
        """Among the buttons, `aside` is at the far left and `beside` next to the last."""
        buttons = across(*aside, None, self.dismiss, *beside, self.confirm)
        everything = (self.heading, *parts, self.fault, 4, buttons)
        self.setLayout(down(*everything, gap=12, margins=22, grow=grow))

    def event(self, event: QEvent) -> bool:
        handled = super().event(event)
        if event.type() == QEvent.Type.LayoutRequest and self.isVisible():
            # Qt lets a window be too low for its wrapped text.
            self.resize(self.width(), max(self.height(), self.heightForWidth(self.width())))
        return handled

    def complain(self, text: str) -> None:
        self.fault.setText(text)
        self.fault.setVisible(bool(text))


def form(*rows: tuple[str, QWidget | QLayout]) -> QFormLayout:
    layout = QFormLayout()
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setHorizontalSpacing(14)
    layout.setVerticalSpacing(10)
    layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    for name, part in rows:
        caption = label(name, "muted")
        caption.setMinimumWidth(76)
        caption.setFixedHeight(30 if name else 0)
        layout.addRow(caption, part)
    return layout


def text_box(name: str, text: str = "", placeholder: str = "") -> QPlainTextEdit:
    box = QPlainTextEdit()
    box.setPlainText(text)
    box.setAccessibleName(name)
    box.setPlaceholderText(placeholder)
    box.setTabChangesFocus(True)
    box.setAcceptDrops(False)
    return box


def path_field(
    name: str, placeholder: str, path: str | None, *, folder: bool = False
) -> tuple[QLineEdit, QLayout]:
    line = field(name, placeholder, path or "")
    pick = pick_folder if folder else pick_file
    browse = button("Choose…", lambda: pick(line, name, lambda chosen: line.setText(str(chosen))))
    return line, across(line, browse)


def ask_text(
    parent: QWidget, title: str, text: str, then: Callable[[str], object], advice: str = ""
) -> None:
    dialog = Dialog(parent, title, "OK", 420)
    line = field(title, text=text)
    line.selectAll()
    dialog.hold(line, *([label(advice, "small", wrap=True)] if advice else []))
    dialog.confirm.setEnabled(bool(text))
    line.textChanged.connect(lambda typed: dialog.confirm.setEnabled(bool(typed.strip())))
    dialog.accepted.connect(lambda: then(line.text().strip()))
    dialog.open()


def ask_consent(parent: QWidget, title: str, detail: str, verb: str, then: Handler) -> None:
    dialog = Dialog(parent, title, verb, 440)
    dialog.hold(label(detail, wrap=True))
    dialog.accepted.connect(then)
    dialog.open()


def _picker(parent: QWidget, title: str, mode: QFileDialog.FileMode) -> QFileDialog:
    picker = QFileDialog(parent.window(), title)
    picker.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    picker.setFileMode(mode)
    return picker


def pick_files(parent: QWidget, title: str, then: Callable[[list[Path]], object]) -> None:
    picker = _picker(parent, title, QFileDialog.FileMode.ExistingFiles)
    picker.filesSelected.connect(lambda names: then([Path(name) for name in names]))
    picker.open()


def pick_file(parent: QWidget, title: str, then: Callable[[Path], object]) -> None:
    _open(_picker(parent, title, QFileDialog.FileMode.ExistingFile), then)


def pick_folder(parent: QWidget, title: str, then: Callable[[Path], object]) -> None:
    picker = _picker(parent, title, QFileDialog.FileMode.Directory)
    picker.setOption(QFileDialog.Option.ShowDirsOnly)
    _open(picker, then)


def pick_target(parent: QWidget, name: str, then: Callable[[Path], object]) -> None:
    picker = _picker(parent, "Save as", QFileDialog.FileMode.AnyFile)
    picker.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    picker.setDefaultSuffix(Path(name).suffix)
    picker.selectFile(name)
    _open(picker, then)


def _open(picker: QFileDialog, then: Callable[[Path], object]) -> None:
    picker.fileSelected.connect(lambda name: then(Path(name)))
    picker.open()
