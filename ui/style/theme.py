"""The light and the dark look, following the system."""

import sys
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QGuiApplication, QIcon, QPalette
from PySide6.QtWidgets import QApplication

FOLDER = Path(__file__).parent
BODY, SMALL = 14, 12  # type sizes, in logical pixels


@dataclass(frozen=True)
class Colours:
    page: str
    panel: str
    raised: str
    hover: str
    line: str
    border: str
    text: str
    muted: str
    accent: str  # for text and icons
    solid: str  # under white text
    wash: str
    warning: str
    warning_wash: str
    danger: str
    match: str
    speakers: tuple[str, ...]

    def speaker(self, index: int) -> str:
        return self.speakers[index % len(self.speakers)]


LIGHT = Colours(
    page="#ffffff",
    panel="#f6f7f8",
    raised="#ffffff",
    hover="#eceef0",
    line="#e4e7ea",
    border="#cfd4da",
    text="#1b2026",
    muted="#636c77",
    accent="#0d7a72",
    solid="#0d7a72",
    wash="#e2f2f0",
    warning="#96590a",
    warning_wash="#fdf3df",
    danger="#bf3535",
    match="#ffe79c",
    speakers=(
        *("#2b66c4", "#b8501a", "#7c4bc4", "#2c7d3a", "#bd3a74"),
        *("#0f7794", "#8a6a0a", "#4f58c9", "#a03fa8", "#5f7418"),
    ),
)
DARK = Colours(
    page="#181b1f",
    panel="#121417",
    raised="#22262b",
    hover="#282d33",
    line="#2a2f35",
    border="#3d444c",
    text="#e7eaed",
    muted="#98a1ac",
    accent="#4fd1c0",
    solid="#11837a",
    wash="#173532",
    warning="#eeb45a",
    warning_wash="#352a17",
    danger="#f2857f",
    match="#5e4c12",
    speakers=(
        *("#7eb0f7", "#f3a06c", "#bb9bf3", "#7bcf8b", "#f28fb8"),
        *("#62c6e0", "#dcc064", "#9fa6f7", "#dd93e3", "#b1c968"),
    ),
)
_current = LIGHT


def colours() -> Colours:
    return _current


@cache
def font(size: int = BODY, weight: int = 400) -> QFont:
    chosen = QFont(QGuiApplication.font().families())
    chosen.setPixelSize(size)
    chosen.setWeight(QFont.Weight(weight))
    return chosen


def app_icon() -> QIcon:
    return QIcon(str(FOLDER / "minutebook.svg"))


def follow_system(app: QApplication) -> None:
    """Dresses the application, now and whenever the system turns light or dark."""
    base = app.font()
    if sys.platform == "linux":  # the other systems have a good face of their own
        base.setFamilies(["Inter", *base.families()])
    base.setPixelSize(BODY - 1)
    app.setFont(base)
    app.styleHints().colorSchemeChanged.connect(wear)
    wear(app.styleHints().colorScheme())


def wear(scheme: Qt.ColorScheme) -> None:
    global _current
    _current = DARK if scheme == Qt.ColorScheme.Dark else LIGHT
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    app.setPalette(_palette(_current))
    sheet = Template((FOLDER / "sheet.qss").read_text(encoding="utf-8"))
    app.setStyleSheet(sheet.substitute(asdict(_current), folder=FOLDER.as_posix()))


def _palette(look: Colours) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(look.raised), QColor(look.page))
    for colour, roles in (
        (look.text, (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)),
        (look.page, (role.Base,)),
        (look.panel, (role.AlternateBase,)),
        (look.muted, (role.PlaceholderText,)),
        (look.accent, (role.Link, role.LinkVisited)),
        (look.solid, (role.Highlight, role.Accent)),
        ("#ffffff", (role.HighlightedText,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(look.muted))
    return palette
