"""Pasted text lies in a file only until it has become a packet, or is given up."""

import shutil
from pathlib import Path

from core.home import home
from core.jobs.queue import Backlog
from core.sources.pasted import remove_abandoned_pastes, save_pasted
from core.sources.source import Source


def keep_pasted(text: str) -> Path:
    return save_pasted(text.encode(errors="replace"), home() / "pasted")


def forget_pasted(source: Source, backlog: Backlog) -> None:
    """Unless a job still needs it, such as a failed one whose new try was called off."""
    folder = Path(source.path).parent
    if folder.parent == home() / "pasted" and all(e.job.source != source for e in backlog.entries):
        shutil.rmtree(folder, ignore_errors=True)


def forget_unqueued(backlog: Backlog) -> Backlog:
    remove_abandoned_pastes(home() / "pasted", [entry.job.source.path for entry in backlog.entries])
    return backlog
