import shutil

from app.examples import EXAMPLE_TRANSCRIPT
from core import inbox
from tests.support.meetings import write_packet_with_slides
from tests.support.window import rows_of
from ui.intake import watcher
from ui.meeting.transcript_tab import TranscriptTab


def test_slides_stand_beside_their_lines_until_those_go_off_the_record(user, home):
    user.open(write_packet_with_slides(home / "library"))
    user.keys("Ctrl+3")
    lines = user.page.findChild(TranscriptTab).lines

    def shown():
        return {row.key: row.pictures[0].caption[:7] for row in rows_of(lines) if row.pictures}

    assert shown() == {"seg-001": "Slide 1", "seg-004": "Slide 2", "seg-005": "Slide 3"}
    assert lines.laid_out(3).height > lines.laid_out(2).height + 50
    user.click_row(lines, lines.row(3).text)
    user.keys("O")
    assert shown() == {"seg-001": "Slide 1", "seg-005": "Slide 3"}


def test_the_inbox_is_watched_only_when_asked_and_each_file_once(user, home, monkeypatch, qtbot):
    monkeypatch.setattr(inbox, "SETTLE_SECONDS", 0)
    monkeypatch.setattr(watcher, "LOOK_MS", 20)
    (home / "inbox").mkdir(parents=True)
    shutil.copy(EXAMPLE_TRANSCRIPT, home / "inbox")
    user.restart()
    qtbot.wait(100)
    assert not (home / "inbox.json").exists()
    user.keys("Ctrl+,")
    user.dialog().watch.setChecked(True)
    user.confirm()
    user.until(lambda: list(home.glob("library/transcript-*")))
    user.finish_jobs()
    shutil.rmtree(next(home.glob("library/transcript-*")))
    user.restart()
    qtbot.wait(200)
    assert not (user.window.runner.backlog.entries or list(home.glob("library/transcript-*")))
