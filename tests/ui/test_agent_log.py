import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.support.agent_logs import reply, result, session, use, write_log
from tests.support.window import rows_of


@pytest.fixture
def log(tmp_path):
    return write_log(tmp_path / "s1.jsonl", session())


@pytest.fixture
def page(user, log):
    user.drop(log)
    user.until(user.window.log_page.chart.isVisible)
    return user.window.log_page


def shown(user, page):
    user.until(lambda: not page.message.body.is_loading)
    return page.message.body.toPlainText()


def test_a_dropped_log_leads_from_every_view_to_its_message(user, page):
    assert page.title.text() == "Penny hunt"
    assert [point.context for point in page.chart.points] == [1104, 404]
    QTest.mouseClick(page.chart, Qt.LeftButton, pos=page.chart.spot(1).toPoint())
    user.settle()
    assert "I will round at the end." in shown(user, page)
    user.keys("Left")
    assert "Floats." in shown(user, page)
    user.click_row(page.tools, "Read")
    assert "money.py" in shown(user, page) and "x" * 12_000 in shown(user, page)
    page.tabs.setCurrentIndex(1)
    user.click_row(page.results, "pytest")
    assert "No such file" in shown(user, page) and "line 8 of" in page.message.facts.text()
    page.tabs.setCurrentIndex(2)
    user.click_row(page.errors, "529")
    assert page.message.heading.text() == "API error"


def test_sub_agents_have_a_view_of_their_own(user, page):
    page.side.setFocus()
    user.keys("Down")
    assert [row.text for row in rows_of(page.tools)] == ["Grep"]
    assert [point.context for point in page.chart.points] == [70_104]


def test_a_log_still_becomes_a_packet(user, page):
    user.press_button("Make minutes")
    user.confirm()
    user.finish_jobs()
    assert user.meeting.transcript.segments[0].text == "Why are the totals a penny out?"
    user.press_button("Agent log")
    assert page.isVisible()


def test_a_log_is_read_again_and_its_markup_stays_text(user, page, log):
    write_log(log, [reply("m", use("t", "<b>Odd</b>")), result("t", "<img src=x> &amp;")])
    user.press_button("Read again")
    user.click_row(page.tools, "<b>Odd</b>")
    assert "Call of <b>Odd</b>" in shown(user, page) and "<img src=x> &amp;" in shown(user, page)
    log.unlink()
    user.press_button("Read again")
    assert "Cannot read" in page.facts.text()


def test_a_long_session_keeps_its_peak_in_the_chart(user, page, log):
    write_log(log, (reply(f"m{n}", cached=90_000 if n == 1_234 else 10) for n in range(2_500)))
    user.press_button("Read again")
    assert len(page.chart.points) <= 1_000
    assert max(page.chart.points, key=lambda point: point.context).message == 1_235
