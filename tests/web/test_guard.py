"""Names resolve through a stand-in, and only ever to this test's own server."""

import pytest

from core.control import Control
from core.errors import InputError, OperationFailed
from core.settings import Settings, save_settings
from core.web import client, guard
from core.web.client import Web
from core.web.download import download
from core.web.guard import Refused, is_public
from core.web.links import redact, redact_within
from core.web.resolve import direct
from tests.support.site import serving
from tests.support.tones import write_tones


@pytest.fixture
def lookups(monkeypatch):
    asked = []
    monkeypatch.setattr(guard, "resolve", lambda host: asked.append(host) or ["127.0.0.1"])
    return asked


@pytest.fixture
def site(lookups):
    with serving() as site:
        yield site


def inner(site, name):
    return f"http://intranet.test:{site.server_port}/{name}"


def reached_inner(site):
    return any("intranet" in request.headers["Host"] for request in site.requests)


def fetch(url, limit=1000, **options):
    with Web(Control(), **options) as web:
        return web.body(web.get(url), limit)


@pytest.mark.parametrize(
    "address",
    [
        "127.0.0.1",
        "10.1.2.3",
        "192.168.0.9",
        "100.64.0.1",
        "0.0.0.0",
        "224.0.0.9",
        "::1",
        "fe80::1",
        "fc00::1",
        "fec0::1",
        "::ffff:10.1.2.3",
        "64:ff9b::a01:203",
        "2002:a01:203::",
        "::10.1.2.3",
    ],
)
def test_addresses_that_are_not_public(address):
    assert not is_public(address)


def test_public_addresses():
    assert all(map(is_public, ["11.22.33.44", "2a00::1", "64:ff9b::b16:212c"]))


def test_a_private_host_is_refused_before_any_request(site):
    with pytest.raises(Refused, match=r"--allow-host intranet\.test"):
        fetch(inner(site, "notes.txt"))
    assert not site.requests


def test_the_checked_address_is_the_one_connected_to(site, lookups):
    site.put("notes.txt", "hello")
    save_settings(Settings(allowed_hosts=("Intranet.test",)))
    assert fetch(inner(site, "notes.txt")) == b"hello"
    assert lookups == ["intranet.test"]
    assert reached_inner(site)


def test_every_redirect_is_checked(site, tmp_path):
    site.redirects = {"a": site.url("b"), "b": inner(site, "c"), "loop": "/loop"}
    with pytest.raises(Refused):
        fetch(site.url("a"))
    assert not reached_inner(site)
    with pytest.raises(InputError, match="more than 5"):
        fetch(site.url("loop"))
    site.redirects["a"] = (tmp_path / "secret").as_uri()
    with pytest.raises(InputError):
        fetch(site.url("a"))


def test_documents_come_only_from_the_usual_ports(site):
    with pytest.raises(Refused, match="port 80 or 443"):
        fetch(inner(site, "notes.txt"), any_port=False)


PLAYLIST = "#EXTM3U\n#EXT-X-TARGETDURATION:2\n#EXTINF:2,\n{}\n#EXT-X-ENDLIST\n"
MANIFEST = """<MPD xmlns="urn:mpeg:dash:schema:mpd:2011" type="static"
mediaPresentationDuration="PT2S"
profiles="urn:mpeg:dash:profile:isoff-on-demand:2011"><Period><AdaptationSet contentType="audio">
<Representation id="1" mimeType="audio/mp4" bandwidth="1"><BaseURL>{}</BaseURL></Representation>
</AdaptationSet></Period></MPD>"""


@pytest.mark.parametrize(
    ("name", "text"),
    [("a.m3u8", PLAYLIST), ("a.html", "<html><title>T</title><audio src='{}'></audio></html>")],
)
def test_what_a_playlist_or_page_points_to_is_checked(site, name, text):
    with pytest.raises(Refused):
        download(site.put(name, text.format(inner(site, "part.mp3"))), Control())
    assert not reached_inner(site)


def test_requests_of_the_page_reader_are_checked(site):
    page = f"<html><meta http-equiv='refresh' content='0;URL={inner(site, 'b.html')}'></html>"
    with pytest.raises(Refused):
        download(site.put("a.html", page.replace("'", '"')), Control())
    assert not reached_inner(site)


@pytest.mark.parametrize("text", [MANIFEST, "ffconcat version 1.0\nfile {}\n"])
def test_ffmpeg_fetches_nothing_by_itself(site, tmp_path, text):
    part = site.put("part.m4a", write_tones(tmp_path / "part.m4a", 2).read_bytes())
    url = site.put("list", text.format(part if text is MANIFEST else "part.m4a"))
    with Web(Control()) as web, pytest.raises(InputError, match="can be streamed"):
        direct(url).facts(web, "audio")
    assert {request.path for request in site.requests} == {"/list"}


def test_a_playlist_cannot_name_a_local_file(site, tmp_path):
    local = write_tones(tmp_path / "private.mp3", 2)
    with pytest.raises(Refused):
        download(site.put("a.m3u8", PLAYLIST.format(f"file:{local}")), Control())


def test_sizes_are_bounded(site, monkeypatch):
    url = site.put("big.txt", "x" * 2000)
    with pytest.raises(InputError, match="larger than"):
        fetch(url)
    monkeypatch.setattr(client, "TASK_BYTES", 1500)
    with pytest.raises(OperationFailed, match="limit"):
        fetch(url, 5000)


def test_secrets_stay_out_of_messages_and_do_not_follow_a_redirect(site):
    site.redirects["a"] = inner(site, "gone?token=hunter2")
    save_settings(Settings(allowed_hosts=(site.place, "intranet.test")))
    with pytest.raises(InputError, match="404") as refusal, Web(Control()) as web:
        web.get(f"http://ana:hunter2@{site.place}/a?sig=hunter2")
    assert "hunter2" not in str(refusal.value)
    assert ["Authorization" in request.headers for request in site.requests] == [True, False]
    assert redact("ftp://a:b@d.test/my talk.mp3?sig=1") == "ftp://d.test/my talk.mp3"
    assert redact_within("at HTTPS://a:b@c@d.test/e;s=1?f#g now") == "at HTTPS://d.test/e now"
