"""The labeller's vocabulary: its base's commonest pieces, so that the weights stay under 35 MB.

Text is lowered, so that capitals change nothing. A piece keeps the meaning of its commonest
spelling, such as "Monday" for "monday".
"""

import json
from functools import cache

from tokenizers import Tokenizer, models, normalizers, pre_tokenizers

from models.labeller.windows import END

BASE = "cross-encoder/nli-deberta-v3-xsmall"
SIZE = 28_500
# The base's rows for padding, the four turn markers, the start, the end and an unknown piece.
SPECIAL_ROWS = (0, 2, 2, 2, 2, 1, 2, 3)
UNKNOWN = END + 1
FIRST_PIECE = 260  # of the base's, after its special tokens and bytes


def tokenizer() -> Tokenizer:
    # With a space in its name, no text can spell a special token.
    special = [(f"<special {number}>", 0.0) for number in range(len(SPECIAL_ROWS))]
    pieces = [(piece, score) for piece, (_, score) in _pieces().items()]
    made = Tokenizer(models.Unigram(special + pieces, unk_id=UNKNOWN))
    made.normalizer = normalizers.Sequence(
        [normalizers.NFKC(), normalizers.Lowercase(), normalizers.Replace("’", "'")]
    )
    made.pre_tokenizer = pre_tokenizers.Sequence(
        [pre_tokenizers.WhitespaceSplit(), pre_tokenizers.Metaspace()]
    )
    return made


def base_rows() -> list[int]:
    """Where each token's embedding is in the base."""
    return [*SPECIAL_ROWS, *(row for row, _ in _pieces().values())]


@cache
def _pieces() -> dict[str, tuple[int, float]]:
    commonest_first = json.loads(Tokenizer.from_pretrained(BASE).to_str())["model"]["vocab"]
    kept: dict[str, tuple[int, float]] = {}
    for row, (piece, score) in list(enumerate(commonest_first))[FIRST_PIECE:]:
        if len(kept) < SIZE or (len(piece) == 1 and piece < "ſ"):  # every Latin letter
            kept.setdefault(piece.lower(), (row, score))
    return kept
