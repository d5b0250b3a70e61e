"""Work for the engine process, which must be able to import it by name."""

import importlib
import itertools
import os
import time

from core.errors import InputError
from models.child import resident


def count_to(last):
    yield from range(1, last + 1)


def count_for_ever():
    for number in itertools.count():
        yield number
        time.sleep(0.01)


def hang():
    yield "started"
    time.sleep(600)


def crash():
    yield "started"
    os._exit(139)


def refuse():
    raise InputError("That file has no sound.")


def divide_by_zero():
    yield 1 / 0


def load(key):
    yield resident(key, time.monotonic_ns)


def run_out_of_memory():
    raise MemoryError


class Broken:
    """It cannot be made again in the engine process, like work whose library does not load."""

    def __reduce__(self):
        return importlib.import_module, ("no_such_engine",)


def answer_at_length():
    yield "started"
    yield bytes(20_000_000)
