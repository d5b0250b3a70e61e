"""Every `sh` block of the manual runs as written, page by page, from a copy of the root."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from app.main import COMMANDS
from tests.support.cli import EXAMPLES, minutebook

ROOT = EXAMPLES.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
NOT_RUN = re.compile(r"packaging/bootstrap\.py|\.ci/run|--allow-model-download")
PROGRAMS = ("minutebook", ".venv/bin/minutebook")


def commands_in(page):
    blocks = re.findall(r"^```sh\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE)
    lines = "".join(blocks).replace("\\\n", "").splitlines()
    return [line for line in lines if shlex.split(line, comments=True) and not NOT_RUN.search(line)]


def shell(line):
    script = f'PATH="$PWD/.venv/bin:$PATH"; {line}'
    ran = subprocess.run(["bash", "-o", "pipefail", "-c", script], capture_output=True, timeout=600)
    assert ran.returncode == 0, f"{line}\n{ran.stderr.decode()}"
    return ran.stdout.decode()


@pytest.mark.skipif(sys.platform == "win32", reason="the manual's commands are for a POSIX shell")
@pytest.mark.parametrize("page", [*filter(commands_in, PAGES)], ids=lambda page: page.name)
def test_the_commands_run(page, small_models, home, tmp_path, monkeypatch):
    (home / "models").mkdir(parents=True)
    (home / "models" / "base").symlink_to(small_models / "tiny")  # a quicker stand-in
    root = shutil.copytree(EXAMPLES, tmp_path / "root" / "examples").parent
    (root / ".venv").symlink_to(Path(sys.prefix))
    monkeypatch.chdir(root)
    for line in commands_in(page):
        words = shlex.split(line, comments=True)
        if words[0] in PROGRAMS and not {"|", ">", "<", "&&"} & set(words):
            # The shell expands the words; running them here keeps the engine warm.
            ran = minutebook(*shell(f"printf '%s\\0' {line}").split("\0")[1:-1])
            assert ran.code == 0, f"{line}\n{ran.err}{ran.out}"
        else:
            shell(line)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_between_pages_lead_somewhere(page):
    prose = re.sub(r"(`+).*?\1", "", page.read_text("utf-8"), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!\w+:)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_index_names_every_command():
    index = (ROOT / "docs" / "command-line.md").read_text("utf-8")
    assert [name for names in COMMANDS.values() for name in names if f"`{name}`" not in index] == []
