"""The phrases that set a stretch of talk apart from the rest of its meeting."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from math import log

from core.extraction.grounding import is_figure
from core.extraction.passages import Talk
from core.extraction.words import content, is_content, spelled_words, stem
from core.tokens import rarity

_BEFORE_A_NOUN = frozenset("the a an our your their this that about on of for with my its".split())


def key_phrases(talk: Talk, stretch: range, most: int) -> list[str]:
    names = {word for speaker in talk.speakers for word in content(speaker)}
    counts = Counter(word for index in stretch for word in talk[index].content)
    scores: defaultdict[tuple[str, ...], float] = defaultdict(float)
    spellings: defaultdict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
    for index in stretch:
        for phrase, nounlike in _candidates(talk[index].text, 3 if talk.english else 1):
            key = tuple(stem(word.casefold()) for word in phrase)
            if not names.intersection(key):
                scores[key] += nounlike * (2.5 if index - stretch.start < 3 else 1)
                spellings[key][" ".join(phrase)] += 1

    def worth(key: tuple[str, ...]) -> float:
        spelled = spellings[key].most_common(1)[0][0].split()
        pairs = zip(key, spelled, strict=True)
        each = [log(1 + counts[s]) * talk.weight({s}) * rarity(word) for s, word in pairs]
        return log(1 + scores[key]) * float(sum(each) / len(each) ** 0.55)

    chosen: list[tuple[str, ...]] = []
    for key in sorted(scores, key=worth, reverse=True):
        if len(chosen) < most and not any(set(key) & set(other) for other in chosen):
            chosen.append(key)
    return [spellings[key].most_common(1)[0][0] for key in chosen]


def telling_lines(talk: Talk, stretch: range, phrases: list[str]) -> list[int]:
    """The stretch's passages, those with the most of its key phrases first."""
    subject = content(" ".join(phrases))
    return sorted(stretch, key=lambda index: -talk.weight(talk[index].content & subject))


def _candidates(text: str, longest: int) -> Iterator[tuple[list[str], float]]:
    """Runs of up to `longest` content words, with how much each looks like a noun phrase."""
    said = spelled_words(text)
    for first, word in enumerate(said):
        opens_sentence = first == 0 or text[said[first - 1].end()] in ".?!…"
        named = any(c.isupper() for c in word[0][opens_sentence:])
        nounlike = named or (first > 0 and said[first - 1][0].casefold() in _BEFORE_A_NOUN)
        if word[0][0].isdigit() and len(word[0]) < 4:
            continue
        for last in range(first, min(first + longest, len(said))):
            joined = last == first or text[said[last - 1].end() : said[last].start()] == " "
            spelling = said[last][0].casefold()
            plain = is_content(spelling) and not is_figure(spelling)
            if not joined or not plain or spelling.endswith(("ly", "ed", "'s")):
                break
            yield [match[0] for match in said[first : last + 1]], 1.0 if nounlike else 0.15
