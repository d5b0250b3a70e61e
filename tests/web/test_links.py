"""Links given to the commands."""

import sys

import av
import pytest
from PIL import Image

from core.control import Control
from core.web.download import download
from tests.support.cli import EXAMPLES, minutebook
from tests.support.site import serving
from tests.support.tones import write_tones
from tests.support.videos import counter, second_shown, write_video

PROSE = "We moved the regatta to June, because the river is too high in May. " * 8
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


def test_a_page_is_inspected_previewed_and_read(site, page, tmp_path):
    facts = minutebook("inspect", f"{page}?sig=hunter2", "--json").envelope["data"]
    assert (facts["source"], facts["input"], facts["reader"]) == ("url", page, "video")
    assert (round(facts["duration_s"]), facts["captions_available"]) == (20, True)
    estimate = minutebook("preview", page, "--json").envelope["data"]
    assert (estimate["backend"], estimate["gate"]) == ("captions", None)

    out = tmp_path / "out"
    ran = minutebook("read", f"{page}?sig=hunter2", "--timestamps", 7, "--workdir", out, "--json")
    manifest = ran.envelope["data"]
    pinned = next(frame for frame in manifest["frames"] if frame["pinned"])
    assert second_shown(Image.open(out / pinned["file"])) == 7
    assert "acquire" in manifest["stages_completed"]
    assert (manifest["transcript_chars"] > 1000, manifest["sidecar_transcript"]) == (True, None)
    assert not secrets_in(tmp_path)


def test_a_missing_model_stops_a_read_before_anything_is_stored(site, page, tmp_path):
    ran = minutebook("read", site.url("talk.mp4"), "--workdir", tmp_path / "out", "--json")
    assert (ran.code, ran.envelope["error"]["gate"]["type"]) == (4, "model_download")
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("post.html", f"<html><title>Plans</title><article><p>{PROSE}</p></article></html>"),
        ("feed", f"<rss><channel><item><description>{PROSE}</description></item></channel></rss>"),
    ],
)
def test_a_document_is_read_only_with_consent(site, tmp_path, name, text):
    url, out = site.put(name, text), tmp_path / "out"
    estimate = minutebook("preview", url, "--json").envelope["data"]
    assert (estimate["reader"], estimate["gate"]) == ("article", {"type": "cloud_approval"})
    assert minutebook("read", url, "--workdir", out, "--allow-model-download").code == 4
    ran = minutebook("read", url, "--workdir", out, "--allow-fetch", "--json")
    (entry,) = ran.envelope["data"]["entries"]
    assert "the regatta" in (out / entry["file"]).read_text("utf-8")


def test_without_yt_dlp_a_player_is_not_taken_for_an_article(page, monkeypatch):
    monkeypatch.setitem(sys.modules, "yt_dlp", None)
    ran = minutebook("inspect", page)
    assert (ran.code, "yt-dlp" in ran.err) == (5, True)


def test_the_cure_for_a_refused_host_works():
    with serving(allowed=False) as site:
        url = site.put("talk.vtt", (EXAMPLES / "launch-meeting.vtt").read_bytes())
        refused = minutebook("inspect", url)
        assert (refused.code, site.requests) == (3, [])
        minutebook(*refused.err.split("`")[1].split()[1:])
        assert minutebook("inspect", url).code == 0
        minutebook("customize", "--allow-host", "", "--yes")
        assert minutebook("inspect", url).code == 3
