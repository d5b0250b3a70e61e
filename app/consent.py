"""Asks before a download, where there is a terminal to ask on."""

import sys
from collections.abc import Callable
from typing import TypeVar

import typer

from core.errors import ApprovalRequired, FetchRefused

T = TypeVar("T")


def with_consent(work: Callable[[bool], T], allowed: bool) -> T:
    """`work` is told whether it may download, and is run again if the user then says yes."""
    try:
        return work(allowed)
    except FetchRefused:
        raise  # a yes here would be one to models
    except ApprovalRequired as gate:
        on_terminal = sys.stdin.isatty() and sys.stderr.isatty()
        if not (on_terminal and typer.confirm(f"{gate}\nDownload now?", err=True)):
            raise
    return work(True)
