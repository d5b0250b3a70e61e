"""Reads one domain file, and points at the line of any fault in it."""

import re
from pathlib import Path
from typing import TypeVar

import msgspec
import yaml

from core.domains.schema import Domain, EntityRule
from core.errors import InputError, reading
from core.readers.text import decode

T = TypeVar("T")
LARGEST_FILE = 1_000_000


class DomainFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        with reading(path):
            if path.stat().st_size > LARGEST_FILE:
                raise InputError(f"{path.name} is over 1 MB, too large for a domain. Shorten it.")
            self._text = decode(path.read_bytes(), path.name).text

    def read(self) -> Domain:
        try:
            data = yaml.load(self._text, yaml.CSafeLoader)
        except (yaml.YAMLError, ValueError) as error:  # the latter for a day such as 2026-13-01
            mark, problem = getattr(error, "problem_mark", None), getattr(error, "problem", error)
            raise self._error(mark.line + 1 if mark else 1, str(problem)) from error
        if isinstance(data, dict):
            data["schema_version"] = str(data.get("schema_version", "1.0"))  # YAML reads a float
            definitions = data.get("entity_definitions")
            # One by one, since an error's path leaves out a mapping's keys.
            for kind, rule in definitions.items() if isinstance(definitions, dict) else ():
                self._convert(rule, EntityRule, "entity_definitions", str(kind))
        return self._convert(data, Domain)

    def fault(self, problem: str, *keys: str) -> InputError:
        node = yaml.compose(self._text, yaml.CSafeLoader)
        line = 1
        for key in keys:
            if isinstance(node, yaml.MappingNode):
                found = [pair for pair in node.value if pair[0].value == key]
            else:
                rows = node.value if isinstance(node, yaml.SequenceNode) else []
                found = [(row, row) for i, row in enumerate(rows) if str(i) == key]
            if found:
                line, node = found[0][0].start_mark.line + 1, found[0][1]
        return self._error(line, problem)

    def _convert(self, data: object, kind: type[T], *keys: str) -> T:
        try:
            return msgspec.convert(data, kind)
        except msgspec.ValidationError as error:
            problem, _, where = str(error).partition(" - at ")
            unknown = re.findall(r"unknown field `(.+)`", problem)
            raise self.fault(problem, *keys, *re.findall(r"\w+", where), *unknown) from error

    def _error(self, line: int, problem: str) -> InputError:
        return InputError(f"{self.path.name}, line {line}: {problem}. Mend it and try again.")
