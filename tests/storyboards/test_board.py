from types import SimpleNamespace

import pytest
from PIL import Image

from core.options import ModelOptions
from core.storyboards.board import Board, Style, film
from core.tracks.job import Link
from core.tracks.records import Asked, Span
from core.tracks.workspace import Workspace
from core.web import remote_file
from tests.support.site import serving
from tests.support.videos import counter, head, second_shown, slide, with_camera, write_video


def filmed(source, tmp_path, style):
    workspace = Workspace(tmp_path / "jobs", SimpleNamespace(), ModelOptions())
    job = workspace.open(source, Asked(), lambda job, control: film(Board(job), style, control))
    job.work[0].thread.join()
    assert (job.record.status, job.record.error) == ("complete", None)
    return Board(job)


def times(board):
    return [frame.t for sheet in board.sheets for frame in sheet.frames]


def bullets(second):
    return slide("Plan", *["Ship the importer in March"] * (1 + int(second) // 5))


def fade(second):
    return Image.new("RGB", (64, 36), (int(second * 4),) * 3)


@pytest.mark.parametrize(
    ("draw", "seconds", "pace", "expected"),
    [
        (lambda _: slide("Still"), 45, "normal", [0, 20, 40]),
        (bullets, 15, "normal", [0, 5, 10]),
        (bullets, 15, "calm", [0]),
        (lambda second: with_camera(bullets(second), second), 15, "normal", [0, 5, 10]),
    ],
)
def test_which_frames_are_chosen(tmp_path, draw, seconds, pace, expected):
    video = write_video(tmp_path / "a.mp4", seconds, draw)
    assert times(filmed(video, tmp_path, Style(pace=pace))) == expected


@pytest.mark.parametrize("draw", [head, fade])
def test_steady_motion_gives_a_few_frames(tmp_path, draw):
    video = write_video(tmp_path / "a.mp4", 10, draw, fps=6)
    assert 2 <= len(times(filmed(video, tmp_path, Style()))) <= 4


def test_a_broken_stream_falls_back_and_keeps_source_times(tmp_path, monkeypatch):
    monkeypatch.setattr(remote_file, "PAUSE_SECONDS", 0)
    video = write_video(tmp_path / "a.mkv", 120, lambda second: counter(second // 10 * 10))
    with serving() as site:
        at = len(data := video.read_bytes()) // 2
        site.drop_at = lambda r: (
            at if int(r.headers.get("Range", f"bytes={at + 1}-")[6:-1]) <= at else None
        )
        board = filmed(Link(site.put("a.mkv", data)), tmp_path, Style(scene=True))
    assert board.coverage.video_transfer.mode == "download_fallback"
    assert board.coverage.processed_ranges == [Span(0, 120)]
    assert times(board) == [*range(0, 120, 10)]
    sheets = (Image.open(board.job.folder / f"sheet-{s.index}.png") for s in board.sheets)
    assert [second_shown(sheet.crop((16, 0, 784, 400))) for sheet in sheets] == times(board)
