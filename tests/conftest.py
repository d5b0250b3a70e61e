import os
from contextlib import closing

import platformdirs
import pytest

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")


@pytest.fixture(scope="session", autouse=True)
def _qt_first(qapp):
    """A process gets one Qt application, and the one that an export starts cannot show widgets."""


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test gets its own settings, library and models folder."""
    folder = tmp_path / "home"
    monkeypatch.setenv("MINUTEBOOK_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def small_models():
    """A folder with whisper tiny and SmolLM2-135M, which the product downloads once a machine."""
    from core.control import Control
    from models.host import EngineHost
    from models.shelf import ModelShelf

    folder = platformdirs.user_cache_path("Minutebook-tests", appauthor=False) / "models"
    with closing(EngineHost()) as host:
        ModelShelf(folder, host).get(Control(), ["tiny", "SmolLM2-135M-Instruct"])
    return folder


@pytest.fixture
def installed_models(small_models, home):
    """Links `small_models` into this test's home, and gives the options that select them."""
    from core.options import ModelOptions

    (home / "models").mkdir(parents=True, exist_ok=True)
    for name in ("tiny", "SmolLM2-135M-Instruct.gguf"):
        (home / "models" / name).symlink_to(small_models / name)
    return ModelOptions(asr="tiny", extractor="SmolLM2-135M-Instruct")
