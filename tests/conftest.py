import os

import pytest

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test gets its own settings, library and models folder."""
    folder = tmp_path / "home"
    monkeypatch.setenv("MINUTEBOOK_HOME", str(folder))
    return folder
