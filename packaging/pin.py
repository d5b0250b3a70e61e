"""Writes constraints.txt: the version installed here of all that Minutebook depends on.

Run it after changing a dependency: .venv/bin/python packaging/pin.py
"""

import tomllib
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

HERE = Path(__file__).resolve().parent
HEADER = "# Written by packaging/pin.py. The direct dependencies are pinned in pyproject.toml."


def reached(lines: Iterable[str], extra: str, seen: set[tuple[str, str]]) -> None:
    for requirement in map(Requirement, lines):
        if requirement.marker and not requirement.marker.evaluate({"extra": extra}):
            continue
        name = canonicalize_name(requirement.name)
        for wanted in ("", *requirement.extras):
            if (name, wanted) not in seen:
                seen.add((name, wanted))
                reached(metadata.requires(name) or (), wanted, seen)


def main() -> None:
    project = tomllib.loads((HERE.parent / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    extras = project["optional-dependencies"]
    direct = [*project["dependencies"], *extras["llm"], *extras["dev"]]
    seen: set[tuple[str, str]] = set()
    reached(direct, "", seen)
    pinned = {canonicalize_name(Requirement(line).name) for line in direct}
    names = sorted({name for name, _ in seen} - pinned)
    lines = [HEADER, *(f"{name}=={metadata.version(name)}" for name in names)]
    (HERE / "constraints.txt").write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
