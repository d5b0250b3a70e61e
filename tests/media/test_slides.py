import json

from PIL import Image

from core.control import Control
from core.corrections.desk import Desk
from core.corrections.edits import TakeOffRecord
from core.media.slides import find_slides
from core.slides import slides_by_line
from core.storage.folder import PacketFolder
from tests.support.cli import minutebook
from tests.support.videos import head, slide, write_shared_screen, write_video


def shown(video, seconds):
    slides, pictures = find_slides(video, 0, seconds * 1000, Control())
    assert set(pictures) == {each.number for each in slides}
    return [(each.number, each.start_ms // 1000, each.end_ms // 1000) for each in slides]


def test_distinct_slides_are_found_beside_a_moving_camera(tmp_path):
    video = write_shared_screen(tmp_path)
    assert shown(video, 50) == [(1, 10, 20), (2, 20, 30), (3, 30, 40), (1, 40, 50)]


def test_a_talking_head_and_a_blank_screen_are_no_slides(tmp_path):
    blank = Image.new("RGB", (640, 360))
    video = write_video(
        tmp_path / "a.mp4", 30, lambda second: head(second) if second < 22 else blank
    )
    assert shown(video, 30) == []


def test_in_a_long_video_times_are_still_to_the_second(tmp_path):
    deck = [slide(*words).resize((192, 108)) for words in (("Budget", "Rent"), ("Hiring", "Two"))]
    video = write_video(
        tmp_path / "a.mp4", 1200, lambda s: deck[s >= 613], fps=1, gop=7, size=(192, 108)
    )
    assert shown(video, 1200) == [(1, 0, 613), (2, 613, 1200)]


def test_a_packet_keeps_slides_until_their_lines_go_off_the_record(tmp_path):
    ran = minutebook("process", write_shared_screen(tmp_path), "--output", tmp_path / "o", "--json")
    assert ran.envelope["data"]["results"][0]["passed"]
    desk = Desk(PacketFolder(ran.packet))

    def kept():
        desk.publish()
        listed = json.loads((ran.packet / "slides/slides.json").read_text("utf-8"))["slides"]
        files = {f"slides/{path.name}" for path in ran.packet.glob("slides/*.jpg")}
        assert files == {each["file"] for each in listed}
        return [each["number"] for each in listed]

    placed = slides_by_line(desk.meeting.slides, desk.meeting.transcript.segments)
    assert list(placed) == ["seg-002", "seg-003", "seg-004", "seg-005"]
    assert kept() == [1, 2, 3, 1]
    desk.apply(TakeOffRecord(("seg-003",)))
    assert kept() == [1, 3, 1]
    desk.undo()
    assert kept() == [1, 2, 3, 1]
    minutebook("resume", ran.packet, "--from", "extraction")
    assert kept() == [1, 2, 3, 1]
    minutebook("process", tmp_path / "review.mp4", "--output", tmp_path / "o", "--no-slides")
    assert not (ran.packet / "slides").exists()
