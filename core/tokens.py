"""Token counts by tiktoken's `p50k_base`, from ranks that ship here, so nothing is downloaded."""

from binascii import a2b_base64
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tiktoken import Encoding

# GPT-2's vocabulary (OpenAI, MIT licence) and 24 runs of spaces: tiktoken's file, byte for byte.
RANKS = Path(__file__).with_name("p50k_base.tiktoken")
# tiktoken's pattern overflows its stack on a very long run of one kind of character.
_LONGEST_PIECE = 200_000


@cache
def _encoding() -> "Encoding":
    from tiktoken import Encoding
    from tiktoken_ext.openai_public import r50k_pat_str  # type: ignore[import-untyped]

    fields = RANKS.read_bytes().split()
    ranks = dict(zip(map(a2b_base64, fields[::2]), map(int, fields[1::2]), strict=True))
    return Encoding("p50k_base", pat_str=r50k_pat_str, mergeable_ranks=ranks, special_tokens={})


def count_tokens(text: str) -> int:
    encode = _encoding().encode_ordinary
    return sum(
        len(encode(text[start : start + _LONGEST_PIECE]))
        for start in range(0, len(text), _LONGEST_PIECE)
    )


def looks_like_a_name(word: str) -> bool:
    """Written text has it more often with a capital than without, or hardly at all."""
    capital, small = (_encoding().encode_ordinary(f" {w}") for w in (word.title(), word.lower()))
    return len(small) > 1 or (len(capital) == 1 and capital < small)


def rarity(word: str) -> float:
    """From 0.3 for the commonest English words to 1 for names and jargon: ranks follow use."""
    first, *rest = _encoding().encode_ordinary(f" {word.lower()}")
    return 1.0 if rest else min(1.0, max(0.3, (first / 12_000) ** 0.4))
