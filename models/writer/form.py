"""What the writer reads and writes. Its conversion and its training share this."""

from pathlib import Path

from tokenizers import Encoding, Tokenizer

ADAPTER = Path(__file__).parent / "adapter.safetensors"
START, END, UNKNOWN = "<pad>", "</s>", "<unk>"
# A line's last token says whether it stands alone, lacks its subject, or is of no real item.
ENDINGS = {"ok": END, "vague": "<extra_id_0>", "no": "<extra_id_1>"}


def open_tokenizer(folder: Path) -> Tokenizer:
    return Tokenizer.from_buffer((folder / "tokenizer.json").read_bytes())


def encoded(text: str, tokenizer: Tokenizer) -> Encoding:
    """Every control token starts with "<", which the vocabulary has for nothing else."""
    return tokenizer.encode(text.replace("<", " "))
