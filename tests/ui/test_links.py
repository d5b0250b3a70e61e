from PySide6.QtCore import QMimeData, QUrl

from tests.support.cli import EXAMPLES
from tests.support.site import serving


def test_a_dropped_link_is_fetched_and_previewed(user):
    with serving() as site:
        data = QMimeData()
        data.setUrls([QUrl(site.url("gone.vtt?sig=hunter2"))])
        user.window.intake.take(data)
        user.until(lambda: "404" in user.toast)
        assert "hunter2" not in user.toast

        user.drop(text=site.put("launch.vtt", (EXAMPLES / "launch-meeting.vtt").read_bytes()))
        assert "VTT transcript" in user.dialog().cards[0].description.text()
