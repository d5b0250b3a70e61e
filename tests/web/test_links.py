"""Links given to the commands."""

import av
import pytest

from core.control import Control
from core.web.download import download
from tests.support.cli import EXAMPLES, minutebook
from tests.support.site import serving
from tests.support.tones import write_tones
from tests.support.videos import counter, write_video

PAGE = """<html><title>All: hands</title><video src="talk.mp4?sig=hunter2">
<track kind="subtitles" srclang="en" src="talk.vtt"></video></html>"""


@pytest.fixture
def site():
    with serving() as site:
        site.put("talk.vtt", (EXAMPLES / "launch-meeting.vtt").read_bytes())
        yield site


@pytest.fixture
def page(site, tmp_path):
    site.put("talk.mp4", write_video(tmp_path / "v.mp4", 20, counter, sound=True).read_bytes())
    return site.put("talk.html", PAGE)


def secrets_in(folder):
    return [
        file for file in folder.rglob("*.*") if file.is_file() and b"hunter2" in file.read_bytes()
    ]


def test_process_takes_links_and_goes_on_after_a_bad_one(site, page, tmp_path):
    links = [site.url("talk.vtt?sig=hunter2"), site.url("gone.mp3?sig=hunter2"), page]
    ran = minutebook("process", *links, "--output-dir", tmp_path / "out", "--json")
    first, gone, played = ran.envelope["data"]["results"]
    assert (ran.code, first["source"], gone["ok"]) == (3, site.url("talk.vtt"), False)
    assert "transcript-talk-" in first["packet"]
    assert "transcript-all-hands-" in played["packet"]
    assert "hunter2" not in ran.out + ran.err
    assert not secrets_in(tmp_path)


def test_a_playlist_becomes_one_file_and_the_same_each_time(site, tmp_path):
    (folder := tmp_path / "site").mkdir()
    write_tones(folder / "a.m3u8", 9, hls_list_size="0", hls_flags="single_file")
    for file in folder.iterdir():
        site.put(file.name, file.read_bytes())
    saved = download(site.url("a.m3u8"), Control())
    with av.open(str(saved)) as container:
        assert sum(frame.samples for frame in container.decode(audio=0)) // 16_000 == 9
    assert download(site.url("a.m3u8"), Control()) == saved
