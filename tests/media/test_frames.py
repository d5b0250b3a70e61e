import struct

import av
import pytest

from app.examples import EXAMPLE_RECORDING
from core.errors import InputError
from core.media.frames import frames_at
from core.media.probe import probe
from tests.support.videos import counter, second_shown, write_video

TIMES = [0, 700, 1000, 7200, 7400, 24_900, 25_000, 91_000, 150_500, 199_900]


@pytest.mark.parametrize(
    ("name", "codec"),
    [("a.mp4", "libx264"), ("a.mkv", "libx264"), ("a.ts", "libx264"), ("a.webm", "libvpx"),
     ("a.avi", "mpeg4")],
)  # fmt: skip
def test_each_frame_is_the_one_on_screen(tmp_path, name, codec):
    video = write_video(tmp_path / name, 200, counter, codec=codec, gop=25, size=(80, 48))
    shown = {f.asked_ms: second_shown(f.image(320)) for f in frames_at(video, TIMES)}
    assert shown == {time: time // 1000 for time in TIMES}


def test_slack_takes_a_key_frame_and_says_so(tmp_path):
    video = write_video(tmp_path / "a.mp4", 30, counter, gop=20, size=(80, 48))
    frames = frames_at(video, [2000, 6000, 12_000, 19_000], slack_ms=3000)
    assert [(f.taken_ms, second_shown(f.image(320))) for f in frames] == [
        (0, 0), (6000, 6), (10_000, 10), (19_000, 19),
    ]  # fmt: skip


def test_times_past_a_cut_are_left_out(tmp_path):
    video = write_video(tmp_path / "a.mkv", 200, counter, size=(80, 48))
    video.write_bytes(video.read_bytes()[: video.stat().st_size // 2])
    assert [frame.asked_ms for frame in frames_at(video, [5000, 190_000])] == [5000]


def test_audio_has_no_frames():
    with pytest.raises(InputError, match="no picture"):
        list(frames_at(EXAMPLE_RECORDING, [0]))


def test_a_phone_video_stands_upright(tmp_path):
    video = write_video(tmp_path / "a.mp4", 2, lambda _: counter(1), size=(80, 48))
    level, quarter = (0x10000, 0, 0, 0, 0x10000), (0, 0x10000, 0, -0x10000, 0)
    head, _, tail = video.read_bytes().rpartition(struct.pack(">5i", *level))
    video.write_bytes(head + struct.pack(">5i", *quarter) + tail)
    [frame] = frames_at(video, [500])
    picture = frame.image(48)  # turned clockwise, so the bar at the left is now at the top
    assert picture.size == (48, 80) and picture.getpixel((24, 2))[0] > 200


def test_a_browser_recording_without_a_length_is_measured(tmp_path):
    whole = write_video(tmp_path / "a.webm", 60, counter, codec="libvpx", size=(80, 48))
    live = tmp_path / "live.webm"
    with av.open(str(whole)) as source, av.open(str(live), "w", options={"live": "1"}) as target:
        track = target.add_stream_from_template(source.streams.video[0])
        for packet in (packet for packet in source.demux() if packet.size):
            packet.stream = track
            target.mux(packet)
    assert probe(live).duration_ms == pytest.approx(60_000, abs=600)
    assert [second_shown(frame.image(320)) for frame in frames_at(live, [55_000])] == [55]
