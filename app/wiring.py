"""Builds the real engines. Nothing heavy loads until one is used."""

from functools import cache

from core.engines import Engines
from core.home import home
from models.host import EngineHost
from models.labeller.hosted import HostedLabeller
from models.language.hosted import HostedLanguageModel
from models.shelf import ModelShelf
from models.speech.listener import HostedListener
from models.writer.hosted import HostedWriter


@cache
def host() -> EngineHost:
    return EngineHost()


def shelf() -> ModelShelf:
    return ModelShelf(home() / "models", host())


def engines() -> Engines:
    return Engines(
        shelf(),
        HostedListener(host()),
        HostedLabeller(host()),
        HostedLanguageModel(host()),
        HostedWriter(host()),
    )
