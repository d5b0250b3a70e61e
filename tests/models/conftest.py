from types import SimpleNamespace

import psutil
import pytest

from models.host import EngineHost
from models.shelf import ModelShelf


@pytest.fixture
def host():
    host = EngineHost()
    yield host
    host.close()


@pytest.fixture
def memory(monkeypatch):
    memory = SimpleNamespace(available=16_000_000_000)
    monkeypatch.setattr(psutil, "virtual_memory", lambda: memory)
    return memory


@pytest.fixture
def shelf(home, host, memory):
    return ModelShelf(home / "models", host)
