"""Five minutes after a meeting, from the drop to the export."""

from app.examples import EXAMPLE_TRANSCRIPT
from core.findings import Item
from core.review.review import review_packet
from tests.support.window import rows_of, sections_of


def test_drop_check_correct_restart_run_again_and_export(user, tmp_path):
    user.drop(EXAMPLE_TRANSCRIPT)
    user.confirm()
    user.finish_jobs()
    minutes, lines = user.page.tab.list, user.page.side.lines

    first = next(row.key for row in rows_of(minutes) if isinstance(row.key, Item))
    user.click_row(minutes, first.text)
    assert first.citation.quote in lines.row(lines.current).text

    user.keys("E")
    user.type("Ship the maps fix")
    user.confirm()
    user.click_row(lines, "bike shed")
    user.keys("O", "Ctrl+3")
    user.click_row(user.page.side.speakers, "Tom Okafor")
    user.keys("F2")
    user.type("Thomas Okafor")
    user.confirm()

    user.restart()
    user.click_row(user.window.sidebar.meetings, user.window.listing.entries[0].title)
    assert "Ship the maps fix" in sections_of(user.page.tab.list)["Action items"]

    user.choose(user.window.menuBar().actions()[2].menu(), "Find the items again")
    user.dialog().form.domain.setCurrentText("Product management")
    user.confirm()
    user.finish_jobs()
    assert user.meeting.record.domain == "product-management"

    (tmp_path / "out").mkdir()
    user.choose(user.page.send_menu, "Packet to a folder")
    user.pick(tmp_path / "out")
    (sent,) = (tmp_path / "out").iterdir()
    everything = b"".join(path.read_bytes() for path in sent.rglob("*") if path.is_file()).decode()
    assert "Ship the maps fix" in everything and "Thomas Okafor" in everything
    assert "bike shed" not in everything and str(tmp_path) not in everything
    assert review_packet(sent, 0.9).passed
