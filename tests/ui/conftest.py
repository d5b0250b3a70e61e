from contextlib import closing

import pytest

from core.engines import Engines
from models.host import EngineHost
from models.labeller.hosted import HostedLabeller
from models.language.hosted import HostedLanguageModel
from models.shelf import ModelShelf
from tests.support.meetings import write_packet
from tests.support.window import GatedLabeller, GatedListener, User
from ui.start import prepare


@pytest.fixture(scope="session")
def host(qapp):
    prepare(qapp)
    with closing(EngineHost()) as host:
        yield host


@pytest.fixture
def user(qtbot, host, home):
    """The trained labeller is the real one; only Whisper is a stand-in."""
    shelf = ModelShelf(home / "models", host)
    labeller = GatedLabeller(HostedLabeller(host))
    user = User(qtbot, Engines(shelf, GatedListener(), labeller, HostedLanguageModel(host), None))
    user.start()
    yield user
    user.quit()


@pytest.fixture
def packet(user, home):
    """The sample meeting, in the library and open."""
    folder = write_packet(home / "library")
    user.open(folder)
    return folder
