import json
import shutil
import zipfile
from pathlib import Path

import pytest
from PIL import Image

from tests.support.cli import minutebook

CHATS = Path(__file__).parents[1] / "readers/cases/chats"
PAGE = """<!doctype html><html><head><meta charset="windows-1252"><title>Café plans</title>
<link rel="canonical" href="https://me:secret@example.org/plans?token=abc#top">
<script>alert("tracker")</script></head><body><nav><a href="/">Subscribe now</a></nav><article>
<h1>Café plans</h1><p>The council met on Tuesday to talk about the café by the river, which has
stood empty since the flood of last spring, and heard from three people who want to run it.</p>
<p>Decision: we lease the café to the rowing club for five years, starting in the summer, provided
that the club repairs the roof and keeps the terrace open to the public.</p></article>
<footer>Copyright 2019</footer></body></html>"""
FEED = '<rss version="2.0"><channel><title>Club news</title>{}</channel></rss>'
ITEM = "<item><title>{}</title><guid isPermaLink='false'>{}</guid>{}</item>"


def feed(path, *items):
    path.write_text(FEED.format("".join(ITEM.format(*item) for item in items)), "utf-8")
    return path


def body(text):
    return f"<description><![CDATA[{text}]]></description>"


def test_a_folder_of_images_is_copied_in_natural_order(tmp_path, read, work):
    folder = tmp_path / "deck"
    (folder / "deeper").mkdir(parents=True)
    for name in ("slide10.webp", "Slide2.JPG", "slide1.png", "deeper/slide0.png"):
        Image.new("RGB", (64, 33), "red").save(folder / name)
    red, blue = (Image.new("RGB", (8, 8), colour) for colour in ("red", "blue"))
    red.save(folder / "moving.png", save_all=True, append_images=[blue])
    (folder / "cut.png").write_bytes((folder / "slide1.png").read_bytes()[:60])
    assert minutebook("preview", folder, "--json").envelope["data"]["tokens"]["frames"] == 12
    manifest = read(folder).envelope["data"]
    assert (manifest["kind"], manifest["item_count"]) == ("carousel", 3)
    assert [(image["citation"], image["file"]) for image in manifest["images"]] == [
        ("[image 1]", "images/001-slide1.png"),
        ("[image 2]", "images/002-slide2.jpg"),
        ("[image 3]", "images/003-slide10.webp"),
    ]
    assert (work / "images/002-slide2.jpg").read_bytes() == (folder / "Slide2.JPG").read_bytes()
    assert [each["name"] for each in manifest["skipped"]] == ["cut.png", "deeper", "moving.png"]


def test_too_many_images_are_refused(tmp_path, read):
    for number in range(101):
        (tmp_path / f"{number}.png").touch()
    assert "limit is 100" in read(tmp_path).envelope["error"]["message"]


def test_a_page_loses_its_furniture_and_its_link_its_secrets(tmp_path, read, work):
    page = tmp_path / "page.html"
    page.write_bytes(PAGE.encode("cp1252"))
    [entry] = read(page).envelope["data"]["entries"]
    assert (entry["file"], entry["published"]) == ("entries/001-cafe-plans.txt", None)
    text = (work / entry["file"]).read_text("utf-8")
    assert text.startswith("Title: Café plans\nCitation: [article 1]\n")
    assert "rowing club" in text
    assert not any(word in text for word in ("tracker", "Subscribe", "secret", "token"))


def test_markdown_is_kept_as_written(tmp_path, read, work):
    (tmp_path / "a.md").write_text("# Field notes\r\n\r\n- one *thing*\r\n", "utf-8")
    [entry] = read(tmp_path / "a.md").envelope["data"]["entries"]
    assert (work / entry["file"]).read_text("utf-8").endswith("- one *thing*\n")
    assert entry["title"] == "Field notes"


def test_a_feed_keeps_its_order_and_skips_repeats_and_blanks(tmp_path, read, work):
    dated = "<pubDate>Tue, 03 Mar 2026 10:00:00 +0100</pubDate><link>https://a.example/1?k=v</link>"
    news = feed(
        tmp_path / "news.xml",
        (
            "Regatta",
            1,
            body("<p>It is <b>on</b>.</p><p>Fish &amp; chips</p><script>x</script>") + dated,
        ),
        ("Regatta again", 1, body("The same")),
        ("Blank", 2, ""),
        ("../Roof", 3, body("Mended")),
    )
    manifest = read(news).envelope["data"]
    assert (manifest["entry_kind"], manifest["feed_title"]) == ("entry", "Club news")
    assert [each["reason"] for each in manifest["skipped"]] == ["repeated", "empty"]
    assert manifest["entries"][1]["file"] == "entries/002-roof.txt"
    assert (work / "entries/001-regatta.txt").read_text("utf-8") == (
        "Title: Regatta\nCitation: [entry 1]\nLink: https://a.example/1\n"
        "Published: 2026-03-03T09:00:00Z\n\nIt is on.\n\nFish & chips\n"
    )


def test_a_long_or_cut_feed_says_what_is_missing(tmp_path, read):
    news = feed(tmp_path / "news.rss", *((n, n, body("Words")) for n in range(1, 104)))
    news.write_bytes(news.read_bytes()[:-60])
    manifest = read(news).envelope["data"]
    assert manifest["item_count"] == 100
    assert [warning["code"] for warning in manifest["warnings"]] == ["read_incomplete"] * 2


@pytest.mark.parametrize("name", ["page.html", "news.rss"])
def test_text_goes_on_to_a_packet(tmp_path, name):
    (tmp_path / "page.html").write_bytes(PAGE.encode("cp1252"))
    feed(tmp_path / "news.rss", ("Lease", 1, body("<p>The rowing club takes the café.</p>")))
    ran = minutebook("process", tmp_path / name, "--output", tmp_path / "out", "--json")
    assert ran.envelope["data"]["results"][0]["passed"]
    text = (ran.packet / "02-transcript.md").read_text("utf-8")
    assert "rowing club" in text and "café" in text and "<p>" not in text


def test_a_chat_keeps_its_notices_and_attachments(tmp_path, read, work):
    chat = tmp_path / "WhatsApp Chat with Crew.txt"
    chat.write_text(
        "[1/2/26, 9:00:00 AM] Crew: \u200eMessages and calls are end-to-end encrypted.\n"
        "[1/2/26, 9:01:00 AM] Ana: Bring:\n[message 9] gloves\n"
        "\u200e[1/2/26, 9:02:00 AM] Ben: \u200e<attached: map.jpg>\n"
        "[1/2/26, 9:03:00 AM] Ben: <attached: ../map.jpg>\n",
        "utf-8",
    )
    (tmp_path / "map.jpg").touch()
    manifest = read(chat).envelope["data"]
    assert (manifest["chat_title"], manifest["participants"]) == ("Crew", ["Ana", "Ben"])
    assert manifest["kind_counts"] == {"text": 1, "media": 2, "system": 1}
    found = [entry["media_file"] for entry in manifest["entries"][2:]]
    assert found == [str(tmp_path / "map.jpg"), None]
    assert (work / "messages.txt").read_text("utf-8").splitlines()[1:3] == [
        "[message 2] [1/2/26, 9:01:00 AM] Ana: Bring:",
        "    [message 9] gloves",
    ]


@pytest.mark.parametrize(
    ("name", "counts"),
    [("whatsapp-android-us.txt", (7, 1, 3)), ("whatsapp-ios-german.txt", (6, 1, 1))],
)
def test_real_exports_and_their_zips(tmp_path, read, name, counts):
    with zipfile.ZipFile(tmp_path / "export.zip", "w") as archive:
        archive.write(CHATS / name, "_chat.txt")
    assert tuple(read(tmp_path / "export.zip").envelope["data"]["kind_counts"].values()) == counts


@pytest.mark.parametrize("name", ["slack-channel-day.json", "zoom-saved-chat.txt"])
def test_other_chats_are_numbered_too(read, name):
    manifest = read(CHATS / name).envelope["data"]
    assert manifest["entries"][1]["citation"] == "[message 2]"
    assert len(manifest["participants"]) > 1


def test_a_chat_past_the_limit_is_refused(tmp_path, read):
    (tmp_path / "a.txt").write_text("1/2/26, 9:01 AM - Ana: Hello\n" * 2001, "utf-8")
    assert "limit is 2,000" in read(tmp_path / "a.txt").envelope["error"]["message"]


@pytest.mark.parametrize("suffix", ["mp4", "png", "gif", "html", "xml", "txt", "zip", "pdf"])
@pytest.mark.parametrize("content", [b"", bytes(range(256)) * 8], ids=["empty", "noise"])
def test_a_bad_file_gets_its_typed_error(tmp_path, read, work, suffix, content):
    (tmp_path / f"bad.{suffix}").write_bytes(content)
    ran = read(tmp_path / f"bad.{suffix}")
    assert (ran.code, ran.envelope["meta"]["failed_stage"]) == (3, "probe")
    assert f"bad.{suffix}" in ran.envelope["error"]["message"]
    assert not work.exists()


def test_routing_can_be_overridden_and_looks_in_the_inbox(home):
    (home / "inbox").mkdir(parents=True)
    shutil.copy(CHATS / "whatsapp-android-us.txt", home / "inbox/crew.txt")
    assert minutebook("route", "crew.txt").out == "chat\n"
    facts = json.loads(minutebook("probe", "crew.txt", "--reader", "article").out)
    assert (facts["entry_kind"], facts["input"]) == ("article", str(home / "inbox/crew.txt"))
    assert minutebook("read", "crew.txt", "--stop-at", "probe").code == 3


def test_a_link_is_refused(tmp_path):
    (tmp_path / "link.txt").symlink_to(CHATS / "zoom-saved-chat.txt")
    assert "is a link" in minutebook("inspect", tmp_path / "link.txt").err
