"""Which words of a line carry its meaning."""

import re
from collections.abc import Iterable
from functools import lru_cache

_WORD = re.compile(r"[^\W_]+(?:['’-][^\W_]+|\.\d+)*")
FUNCTION_WORDS = frozenset(
    """
    a about above after again against all also am an and another any anybody anyone anything are
    aren't around as at back be because been before being between both but by can can't cannot
    cause could couldn't did didn't do does doesn't doing don't done down during each either
    else even ever every everybody everyone everything few for from had hadn't has hasn't have
    haven't having he he'd he'll he's her here here's hers him his how how's i i'd i'll i'm i've
    if in into is isn't it it'd it'll it's its itself just let let's many may me might mine more
    most much must my myself neither no nobody none nor not nothing now of off on once one ones
    only onto or other others our ours out over own same shall she she'd she'll she's should
    shouldn't since so some somebody someone something still such than that that'd that'll
    that's the their theirs them then there there's these they they'd they'll they're they've
    this those though through till to too under until up upon us very was wasn't we we'd we'll
    we're we've were weren't what what's whatever when where where's whether which while who
    who's whose why will with within without won't would wouldn't yet you you'd you'll you're
    you've your yours yourself
    """.split()
)
CHATTER = frozenset(
    """
    absolutely actually ah alright already always anyway anyways awesome basically bit bye come
    comes coming cool course definitely er erm exactly feel fine get gets getting go goes going
    gonna good got gotta great guess guys hello hey hi hm hmm honestly huh kind kinda know like
    literally little look looks lot make makes maybe mean means mm mm-hmm need needs next nice
    nope obviously oh ok okay people perfect please point pretty probably put quite really right
    said say saying says see seems sense sorry sort sounds stuff sure take talk talking thank
    thanks thing things think thinking thought totally try trying uh uh-huh uhm um use wanna
    want wanted wants way well yeah yep yes yup
    """.split()
)
DENIAL = re.compile(
    r"(?:\b(?:not|no|never|without|cannot|nobody|none|neither)|n['’]t)\b", re.IGNORECASE
)
_POINTS_AWAY = re.compile(r"[…“]|\b(?:it|th[ai][st]|the[ys]e?|them|those|ones?|I|me|your?)\b", re.I)
ENGLISH_SHARE = 0.17  # of function words that other languages do not have; English talk has 0.4
_ALSO_FOREIGN = frozenset("a also am an as do he her i in is me no of on so was we will".split())
_FOREIGN = frozenset(
    """
    und der die das ich wir nicht ist ein eine zu mit el la los las que de en un una por para y
    es le les et je nous pas une des pour il che di non per het een niet van dat ik nie na se
    jest och att det jag yang dan
    """.split()
)


def words(text: str) -> list[str]:
    return _WORD.findall(text.casefold().replace("’", "'"))


def spelled_words(text: str) -> list[re.Match[str]]:
    return list(_WORD.finditer(text))


def is_content(word: str) -> bool:
    return len(word) > 1 and word not in FUNCTION_WORDS and word not in CHATTER


@lru_cache(maxsize=65_536)
def stem(word: str) -> str:
    """Rough, but the same for "invoice", "invoices" and "invoicing"."""
    root = re.sub(r"(?<=\w{3})(?:'s|ies|ied|ing|ed|es|s|y)$", "", word)
    return re.sub(r"(?<=\w{2})(\w)\1$", r"\1", root.removesuffix("e"))[:8]


def content(text: str) -> set[str]:
    return set(_stems(text))


@lru_cache(maxsize=512)  # naming one item asks about the same few runs hundreds of times
def _stems(text: str) -> frozenset[str]:
    return frozenset(stem(word) for word in words(text) if is_content(word))


def points_away(text: str) -> bool:
    """It still sounds like talk, and leans on what was said around it."""
    return bool(_POINTS_AWAY.search(text))


def is_english(texts: Iterable[str]) -> bool:
    said = [word for text in texts for word in words(text)]
    telling = sum(word in FUNCTION_WORDS and word not in _ALSO_FOREIGN for word in said)
    # Terse English notes have few function words, and no accents or foreign ones either.
    foreign = sum(not word.isascii() or word in _FOREIGN for word in said)
    return telling >= ENGLISH_SHARE * len(said) or foreign <= max(telling, 0.03 * len(said))
