"""The domain whose vocabulary a meeting uses most."""

import re

from core.domains.catalogue import domain_names, load_domain
from core.errors import MinutebookError

SAMPLE_CHARACTERS = 200_000
LEAST_KEYWORDS = 3
LEAST_A_THOUSAND_WORDS = 3.0


def suggest_domain(text: str) -> str | None:
    sample = text[:SAMPLE_CHARACTERS]
    fits = {name: _fit(name, sample) for name in domain_names()}
    best = max(fits, key=fits.__getitem__)
    return best if fits[best] >= LEAST_A_THOUSAND_WORDS else None


def _fit(name: str, text: str) -> float:
    try:
        keywords = load_domain(name).keywords
    except MinutebookError:  # a faulty file is reported when it is chosen
        return 0.0
    pattern = rf"\b(?:{'|'.join(map(re.escape, keywords))})\b"
    hits = re.findall(pattern.lower(), text.lower()) if keywords else []
    return 1000 * len(hits) / len(text.split()) if len(set(hits)) >= LEAST_KEYWORDS else 0.0
