"""Links between items, of the types that the domain names."""

from bisect import bisect_left

from core.domains.schema import Domain
from core.extraction.drafts import Draft
from core.extraction.passages import Talk
from core.findings import Relationship

REACH = 25  # passages
RELATED = 0.3


def relationships(
    ids: dict[Draft, str], domain: Domain, talk: Talk
) -> dict[Draft, tuple[Relationship, ...]]:
    """Each link goes to the item of its target kind that is near and about the same thing."""
    rules = domain.entity_definitions
    kinds = {name: rule.same_as or name for name, rule in rules.items()}
    ordered = sorted((draft for draft in ids if draft.sure), key=lambda draft: draft.main)
    places = [draft.main for draft in ordered]
    found: dict[Draft, tuple[Relationship, ...]] = {}
    for draft in ordered:
        near = ordered[
            bisect_left(places, draft.main - REACH) : bisect_left(places, draft.main + REACH)
        ]
        links = [
            link for n, r in rules.items() if kinds[n] == draft.kind for link in r.relationships
        ]
        for link in links:
            kind = kinds.get(link.target, link.target)
            fits = {d: _fit(draft, d, talk) for d in near if d.kind == kind and d is not draft}
            if fits and max(fits.values()) >= RELATED:
                target = ids[max(fits, key=fits.__getitem__)]
                found[draft] = (*found.get(draft, ()), Relationship(link.type, target))
    return found


def _fit(one: Draft, other: Draft, talk: Talk) -> float:
    shared = talk.overlap(talk.content_of(one.lines), talk.content_of(other.lines))
    return shared + 0.2 * (1 - abs(one.main - other.main) / REACH)
