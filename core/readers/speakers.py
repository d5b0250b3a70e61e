"""Which labels are people. One line cannot tell, so the whole file is asked."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from core.readers.words import HEADINGS, PARTICLES, SENTENCE_WORDS
from core.transcript import Detection

_LABEL = re.compile(
    r"(?:>>+ ?|- ?)?(?:\[(?P<bracket>[^\[\]\n]{1,60})\](?::\s*|\s+(?![(\[]))"
    r"|(?P<prefix>[^:：\n]{1,80})(?::(?:\s+|$)|：\s*))"
)
# Pronouns, a firm or a team may follow the name itself.
_SUFFIX = re.compile(r" ?[(\[|@/（].*| [-–] .*")
_NUMBERING = re.compile(r"[\d\W_]+$")


class Label(NamedTuple):
    name: str
    rest: str
    detection: Detection = "prefix_pattern"


def split_label(text: str) -> Label | None:
    """`Name: words` or `[Name] words`, whether or not the name is a person's."""
    found = _LABEL.match(text)
    if not found:
        return None
    if found["bracket"]:
        return Label(found["bracket"].strip(), text[found.end() :], "bracket_pattern")
    return Label(found["prefix"].strip(), text[found.end() :])


def name_key(name: str) -> str:
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())


def spellings(names: Iterable[str]) -> dict[str, str]:
    """For each spelling, the one that the file uses most for that person."""
    usual: dict[str, str] = {}
    return {
        name: usual.setdefault(name_key(name), name) for name, _ in Counter(names).most_common()
    }


def looks_like_name(label: str) -> bool:
    """Capitalised, or in a script without capitals, and short."""
    words = _words(label)
    return (
        0 < len(words) <= 5
        and not _is_ruled_out(label)
        and not (label.isupper() and _reads_as_sentence(label))
        and all(not word[0].islower() or word in PARTICLES for word in words)
        and not words[0][0].islower()
        and words[-1].casefold() not in SENTENCE_WORDS - {"i", "a", "an", "so", "do", "he", "to"}
        and max(map(len, words)) <= (24 if words[0][0].isupper() else 12)
    )


def people(labels: Sequence[Label | None]) -> set[str]:
    """The names among `labels`, which has an entry for each cue or paragraph of a file."""
    found = [label for label in labels if label]
    names = Counter(label.name for label in found)
    counts: Counter[str] = Counter()
    for name, count in names.items():
        counts[name_key(name)] += count
    possible = {name for name in names if not _is_ruled_out(name)}
    is_usual = sum(names[name] for name in possible) >= 0.6 * len(labels)
    asides = _asides(found, counts)

    def is_person(name: str) -> bool:
        count = counts[name_key(name)]
        if name in asides or looks_like_name(name):
            return name not in asides
        if _reads_as_sentence(name):
            return is_usual and count >= 3
        return is_usual or count >= 3 or (count == 2 and len(_words(name)) <= 2)

    chosen = {name for name in possible if is_person(name)}
    labelled = sum(names[name] for name in chosen)
    opens = bool(labels and labels[0] and labels[0].name in chosen)
    # A lone "Paris: ..." in a file that names nobody else is part of what was said.
    return chosen if labelled > 1 or opens else set()


def _asides(labels: list[Label], counts: Counter[str]) -> set[str]:
    """Labels used once that run on in lower case, such as "Heads up: the door is locked"."""
    regular = [label.rest[:1].islower() for label in labels if counts[name_key(label.name)] > 1]
    if not regular or any(regular):
        return set()  # here people's turns may start in lower case too
    return {
        name
        for name, rest, _ in labels
        if rest[:1].islower() and counts[name_key(name)] == 1
        if " " not in name or not looks_like_name(name)
    }


def _words(label: str) -> list[str]:
    name = _SUFFIX.sub("", label) or label
    return re.findall(r"[^\W\d_][^\s,]*", name)


def _is_ruled_out(label: str) -> bool:
    if re.fullmatch(r"\+\d[\d ()*\u2011-]{6,20}|\d[\d*]{8,14}", label):
        return False  # a caller, known by the number
    words = _words(label)
    return (
        not words
        or len(words) > 8
        or _NUMBERING.sub("", " ".join(words)).casefold() in HEADINGS
        or re.search(r"[?!;，。、]|^[\"“]|,$|^[*#•>]|^\d+[.)] |\w{5}\. ", label) is not None
        or len(re.findall('["“”]', label)) % 2 == 1
        or label.count("(") != label.count(")")
    )


def _reads_as_sentence(label: str) -> bool:
    words = _words(label)
    return len(words) > 5 or any(word.casefold() in SENTENCE_WORDS for word in words if word[1:])
