"""Line icons on a 24-unit grid, drawn in any colour."""

from functools import cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

NEUTRAL = "#7b8490"  # reads on both the light and the dark page
_RING = "M3 12a9 9 0 1 0 18 0a9 9 0 1 0-18 0"
_BOX = "M8 4h8a4 4 0 0 1 4 4v8a4 4 0 0 1-4 4H8a4 4 0 0 1-4-4V8a4 4 0 0 1 4-4z"
_PATHS = {
    "ask": "M6 4h12a3 3 0 0 1 3 3v7a3 3 0 0 1-3 3h-7l-5 4v-4a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3z",
    "back": "M11 7l-5 5 5 5M18 7l-5 5 5 5",
    "box": _BOX,
    "calendar": "M6 5h12a2 2 0 0 1 2 2v11a2 2 0 0 1-2 2H6a2 2 0 0 1-2-2V7a2 2 0 0 1 2-2z"
    "M4 10h16M8 3v4M16 3v4",
    "check": "M5 12.5l4.5 4.5L19 7",
    "close": "M6 6l12 12M18 6L6 18",
    "decision": "M5 21V4M5 4h13l-3 4.5 3 4.5H5",
    "down": "M6 9l6 6 6-6",
    "download": "M12 4v11M7 11l5 5 5-5M5 20h14",
    "edit": "M4 20l1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5",
    "entity": "M12 3l9 9-9 9-9-9z",
    "file": "M7 3h7l5 5v11a2 2 0 0 1-2 2H7a2 2 0 0 1-2-2V5a2 2 0 0 1 2-2zM9 13h6M9 17h4",
    "fit": "M4 9V4h5M20 9V4h-5M4 15v5h5M20 15v5h-5",
    "forward": "M13 7l5 5-5 5M6 7l5 5-5 5",
    "left": "M15 6l-6 6 6 6",
    "lock": "M7 11h10a2 2 0 0 1 2 2v6a2 2 0 0 1-2 2H7a2 2 0 0 1-2-2v-6a2 2 0 0 1 2-2z"
    "M8 11V7a4 4 0 0 1 8 0v4",
    "minus": "M5 12h14",
    "more": "M4.5 12h1M11.5 12h1M18.5 12h1",
    "passed": _RING + "M8 12.5l3 3 5-6",
    "pause": "M9 5v14M15 5v14",
    "person": "M8 8a4 4 0 1 0 8 0a4 4 0 1 0-8 0M5 21a7 6 0 0 1 14 0",
    "play": "M8 5l11 7-11 7z",
    "plus": "M12 5v14M5 12h14",
    "question": _RING + "M9.5 9.5a2.5 2.5 0 1 1 3.7 2.2c-.8.5-1.2 1-1.2 1.8M12 16.8v.1",
    "queue": _RING + "M12 7v5l3.5 2",
    "redo": "M15 5l5 5-5 5M20 10H10a5 5 0 0 0 0 10h3",
    "right": "M9 6l6 6-6 6",
    "search": "M4 11a7 7 0 1 0 14 0a7 7 0 1 0-14 0M16 16l4.5 4.5",
    "send": "M12 15V4M7.5 8L12 3.5 16.5 8M5 13v5a2 2 0 0 0 2 2h10a2 2 0 0 0 2-2v-5",
    "settings": "M4 7h9M19 7h1M4 17h1M11 17h9M13 7a3 3 0 1 0 6 0a3 3 0 1 0-6 0"
    "M5 17a3 3 0 1 0 6 0a3 3 0 1 0-6 0",
    "sound": "M4 10v4M8 7v10M12 4v16M16 8v8M20 11v2",
    "ticked": _BOX + "M8.5 12l2.5 2.5 4.5-5",
    "undo": "M9 5l-5 5 5 5M4 10h10a5 5 0 0 1 0 10h-3",
    "up": "M6 15l6-6 6 6",
    "warning": "M12 4l9.5 16h-19zM12 10v4M12 17v.1",
}


@cache
def drawing(name: str, colour: str) -> QSvgRenderer:
    fill = colour if name == "play" else "none"
    width = 3 if name in ("pause", "more") else 1.9
    return QSvgRenderer(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24"><path d="{_PATHS[name]}" '
        f'fill="{fill}" stroke="{colour}" stroke-width="{width}" stroke-linecap="round" '
        'stroke-linejoin="round"/></svg>'.encode()
    )


@cache
def icon(name: str, colour: str = NEUTRAL) -> QIcon:
    result = QIcon()
    for side in (16, 32, 96):
        pixmap = QPixmap(side, side)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            drawing(name, colour).render(painter)
        result.addPixmap(pixmap)
    return result
