import shutil

import pytest

from tests.support.cli import minutebook
from tests.support.videos import counter, write_video

CAPTIONS = """WEBVTT

00:00:01.000 --> 00:00:04.000
<v Ana>Welcome to the quarterly review everyone.

00:00:21.000 --> 00:00:24.000
<v Ben>Revenue is up by forty percent in the north.

00:00:35.000 --> 00:00:39.000
<v Ana>Thanks, that is all for today.
"""


@pytest.fixture(scope="session")
def film(tmp_path_factory):
    path = tmp_path_factory.mktemp("film") / "talk.mp4"
    return write_video(path, 40, counter, sound=True, size=(160, 90))


@pytest.fixture
def bare_video(film, tmp_path):
    """40 seconds, each with another picture, and a silent audio track."""
    return shutil.copy(film, tmp_path / "talk.mp4")


@pytest.fixture
def video(bare_video):
    bare_video.with_suffix(".vtt").write_text(CAPTIONS, "utf-8")
    return bare_video


@pytest.fixture
def work(tmp_path):
    return tmp_path / "work"


@pytest.fixture
def read(work):
    return lambda *arguments: minutebook("read", *arguments, "--workdir", work, "--json")
