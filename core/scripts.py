"""Scripts in which spaces do not mark words, as ranges for a pattern's character class."""

# Thai, Lao, Tibetan, Burmese, Khmer, Chinese and Japanese.
UNSPACED = (
    "\u0e00-\u109f\u1780-\u17ff\u3005\u3041-\u30fa\u30fc-\u30ff\u3400-\u9fff\uf900-\ufaff"
    "\U00020000-\U0003ffff"
)
# Korean has spaces, but joins its particles to a word, so a search looks inside its words too.
RUN_TOGETHER = f"{UNSPACED}\uac00-\ud7af"
