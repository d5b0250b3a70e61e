import datetime as dt
import shutil

import pytest

from core.library.library import Library
from tests.support.meetings import meeting_of, write_packet

WORLD = (
    ("森川", "日本語版は来週の金曜日に完成します"),
    ("Иван", "Отчёт будет готов в ПЯТНИЦУ"),
    ("Zoë", 'The café said "NEAR OR NOT" costs 5* more 👍'),
    ("Asha", "हिन्दी अनुवाद तैयार है"),
    ("Niran", "ประชุมวันศุกร์"),
    ("Zoë", "We launch the quokka edition later."),
)


@pytest.fixture
def library(monkeypatch, tmp_path):
    """The sample meeting, and a later one in many scripts."""
    monkeypatch.setattr("send2trash.send2trash", lambda path: shutil.move(path, tmp_path / "trash"))
    library = Library()
    write_packet(library.folder)
    later = meeting_of(WORLD, packet_id="world", title="World", date=dt.date(2026, 4, 1))
    write_packet(library.folder, later)
    return library
