"""From what the user names to the files of a session or a project."""

import os
import re
from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path

from core.agent_logs.records import ROLES, Line, decode_line
from core.errors import InputError, reading

MAX_LINE_BYTES = 50_000_000
_HEAD_LINES = 200  # titles and snapshots come before the first message


def raw_lines(path: Path) -> Iterator[bytes]:
    with reading(path):
        if path.is_fifo() or path.is_char_device():
            raise InputError(f"{path} is a pipe or a device. Save the log to a file first.")
    with reading(path), path.open("rb", buffering=1 << 18) as file:
        if file.read(2) in (b"\xff\xfe", b"\xfe\xff"):
            raise InputError(f"{path.name} was saved as UTF-16. Save it again as UTF-8.")
        file.seek(0)
        for raw in iter(partial(file.readline, MAX_LINE_BYTES), b""):
            if len(raw) == MAX_LINE_BYTES:
                raise InputError(
                    f"{path.name} has a line of over {MAX_LINE_BYTES // 1_000_000} MB. "
                    "Choose a log with one JSON record a line, or remove that line."
                )
            yield raw


def is_agent_log(path: Path) -> bool:
    try:
        with reading(path):
            is_jsonl = path.suffix.lower() == ".jsonl" and path.is_file()
        return is_jsonl and _first_message(path) is not None
    except InputError:
        return False


def find_logs(path: Path, *, latest: bool = False) -> list[Path]:
    """A session with its sub-agents' files; for a folder, all its sessions, oldest first."""
    with reading(path):
        if not path.is_dir():
            return _with_agents(path)
        kept = _kept_for(path)
        folder = kept if kept.is_dir() else path
        found = sorted(filter(is_agent_log, folder.iterdir()), key=_age)
        sessions = [file for file in found if not file.name.startswith("agent-")] or found
        if not sessions:
            raise InputError(
                f"There are no Claude Code logs in {path}, nor in {kept}. "
                "Name a .jsonl file, its folder, or the folder that the agent worked in."
            )
        if latest:
            return _with_agents(sessions[-1])
        return [*found, *(agent for file in sessions for agent in _agents_under(file))]


def _kept_for(project: Path) -> Path:
    home = Path(os.environ.get("CLAUDE_CONFIG_DIR") or Path.home() / ".claude")
    return home / "projects" / re.sub("[^A-Za-z0-9]", "-", str(project.resolve()))


def _age(path: Path) -> tuple[float, str]:
    return path.stat().st_mtime, path.name


def _with_agents(session: Path) -> list[Path]:
    first = _first_message(session)
    if first is None or first.is_sidechain:
        return [session]
    beside = [  # where older versions put them
        file
        for file in sorted(session.parent.glob("agent-*.jsonl"))
        if file != session and first.session_id
        if (line := _first_message(file)) and line.is_sidechain
        if line.session_id == first.session_id
    ]
    return [session, *beside, *_agents_under(session)]


def _agents_under(session: Path) -> list[Path]:
    return sorted((session.parent / session.stem / "subagents").rglob("agent-*.jsonl"))


def _first_message(path: Path) -> Line | None:
    lines = map(decode_line, islice(raw_lines(path), _HEAD_LINES))
    return next((line for line in lines if line and line.type in ROLES and line.message), None)
