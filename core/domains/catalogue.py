"""Finds domains by name or path, and folds in what each extends."""

from difflib import get_close_matches
from functools import cache
from pathlib import Path

from msgspec.structs import replace

import contexts
from core.domains.reader import DomainFile
from core.domains.schema import Domain
from core.errors import InputError, UsageError
from core.findings import ID_PREFIXES
from core.home import home

SUFFIXES = (".yaml", ".yml")


def domain_names() -> list[str]:
    return sorted(_files(), key=lambda name: (name != "general", name))


def load_domain(name_or_path: str) -> Domain:
    if _is_path(name_or_path):
        return _load(Path(name_or_path), ())
    name = anchored(name_or_path)
    if name not in (files := _files()):
        raise UsageError(f"There is no domain called '{name_or_path}'. {_advice(name)}")
    return _load(files[name], ())


def anchored(name_or_path: str) -> str:
    """What finds the same domain later, from any folder."""
    if _is_path(name_or_path):
        return str(Path(name_or_path).absolute())
    return name_or_path.strip().lower()


def _is_path(name_or_path: str) -> bool:
    return name_or_path.lower().endswith(SUFFIXES)


def _files() -> dict[str, Path]:
    folders = (Path(contexts.__path__[0]), home() / "domains")
    found = (path for folder in folders for path in sorted(folder.glob("*")))
    return {path.stem.lower(): path for path in found if path.suffix.lower() in SUFFIXES}


def _advice(name: str) -> str:
    names = domain_names()
    near = [known for known in names if name and name in known] or get_close_matches(name, names)
    return f"Did you mean {' or '.join(near)}?" if near else f"Choose from {', '.join(names)}."


def _load(path: Path, extended_by: tuple[Path, ...]) -> Domain:
    file = DomainFile(path)
    own = domain = file.read()
    if own.extends:
        beside = [path.with_name(own.extends + suffix) for suffix in SUFFIXES]
        source = next(filter(Path.is_file, beside), None) or _files().get(own.extends)
        if source is None:
            raise file.fault(f"no domain is called '{own.extends}'", "extends")
        if source in (path, *extended_by):
            raise file.fault(f"'{own.extends}' extends this domain in turn", "extends")
        base = _load(source, (*extended_by, path))
        domain = replace(
            own,
            entity_definitions=base.entity_definitions | own.entity_definitions,
            extraction_rules=base.extraction_rules + own.extraction_rules,
        )
    if fault := _unknown_kind(own, {*domain.entity_definitions, *ID_PREFIXES}, file):
        raise fault
    for kind, rule in own.entity_definitions.items():
        if rule.like and rule.like not in _built_in_kinds():
            problem = f"no built-in entity is called '{rule.like}'"
            raise file.fault(problem, "entity_definitions", kind, "like")
    return domain


@cache
def _built_in_kinds() -> set[str]:
    files = Path(contexts.__path__[0]).glob("*.yaml")
    return {*ID_PREFIXES}.union(*(DomainFile(path).read().entity_definitions for path in files))


def _unknown_kind(domain: Domain, kinds: set[str], file: DomainFile) -> InputError | None:
    named: list[tuple[str, tuple[str, ...]]] = [
        (rule.entity_type, ("extraction_rules", str(i)))
        for i, rule in enumerate(domain.extraction_rules)
    ]
    named += [
        (target, ("entity_definitions", kind, "attributes", str(i), "kinds"))
        for kind, rule in domain.entity_definitions.items()
        for i, attribute in enumerate(rule.attributes)
        for target in attribute.kinds
    ]
    named += [
        (link.target, ("entity_definitions", kind, "relationships", str(i)))
        for kind, rule in domain.entity_definitions.items()
        for i, link in enumerate(rule.relationships)
    ]
    faults = (
        file.fault(f"no entity is called '{k}'", *keys) for k, keys in named if k not in kinds
    )
    return next(faults, None)
