"""From a transcript to its findings: rules, the trained tier, then the language model."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from core.control import Control
from core.domains.schema import Domain
from core.domains.suggest import suggest_domain
from core.engines import Engines, Labeller, ModelPlan
from core.extraction.deadlines import due_of, without_deadline
from core.extraction.drafts import Draft
from core.extraction.entities import entities, own_kinds, without_names
from core.extraction.exchanges import exchanges
from core.extraction.labels import Line
from core.extraction.own_words import own_words, reason_in
from core.extraction.owners import owner_of
from core.extraction.passages import Talk, passages
from core.extraction.questions import marked_questions, questions
from core.extraction.relationships import relationships
from core.extraction.revisions import drop_cancelled, settle
from core.extraction.rules import addresses_a_model, apply_cues
from core.extraction.summary import summarise
from core.extraction.titles import topic_of
from core.extraction.topics import topic_ranges
from core.extraction.words import is_english
from core.findings import ACTION, DECISION, ENTITY_PREFIX, ID_PREFIXES, EntityKind, Findings, Item
from core.transcript import Transcript, numbered

EXTRACTION_VERSION = 1  # raise it when stored findings should be found again
UNREAD_LANGUAGE = (
    "This meeting is not in English and no language model read it, so only the transcript, the "
    "questions and the topics are to be relied on. The balanced profile reads other languages."
)


def extract(
    transcript: Transcript, domain: Domain, plan: ModelPlan, engines: Engines, control: Control
) -> Findings:
    everything = passages(transcript.segments)
    talk = Talk(passage for passage in everything if not addresses_a_model(passage))
    english = is_english(passage.text for passage in talk)
    if english:
        _label(talk, engines.labeller, control)
    for passage in talk:
        apply_cues(passage)
    drafts = find_items(talk, domain, labelled=english)
    stretches = topic_ranges(talk, labelled=english)
    for draft in drafts:
        if rule := own_kinds(domain).get(draft.kind):
            draft.text = without_names(draft.text, rule, talk)
    items = tuple(_items(drafts, domain, talk))
    topics = topic_of(stretches, talk, transcript)
    suggested = suggest_domain(talk.text_of(range(len(talk))))
    return Findings(
        items=items,
        topics=topics,
        summary=summarise([item for item in items if item.confidence >= 0.7], topics),
        entity_kinds=tuple(
            EntityKind(kind, rule.title or kind.replace("_", " ").capitalize(), rule.page)
            for kind, rule in own_kinds(domain).items()
        ),
        suggested_domain=suggested if suggested != domain.name else None,
        caveats=() if english else (UNREAD_LANGUAGE,),
    )


def find_items(talk: Talk, domain: Domain, *, labelled: bool) -> list[Draft]:
    actions, decisions = exchanges(talk, ACTION), exchanges(talk, DECISION)
    for draft in actions:
        draft.person, draft.due = owner_of(draft, talk), due_of(draft, talk)
        draft.text = without_deadline(own_words(draft, talk), draft.due)
    for draft in decisions:
        draft.person = talk[max(draft.lines, key=lambda i: talk[i].score("dec"))].speaker
        draft.rationale = reason_in(talk.text_of(draft.lines))
        draft.text = own_words(draft, talk)
    agreed = settle(actions, talk) + settle(decisions, talk)
    drop_cancelled(agreed, talk)
    asked = questions(talk) if labelled else marked_questions(talk)
    return agreed + asked + entities(talk, domain, names=labelled)


def _label(talk: Talk, labeller: Labeller, control: Control) -> None:
    control.report("extract", 0, "finding the items")
    lines = [Line(passage.speaker, passage.text) for passage in talk]
    for index, labels in enumerate(labeller.label(lines, control)):
        talk[index].labels = labels
        if index % 100 == 0:
            control.report("extract", index / len(talk), "finding the items")


def _items(drafts: list[Draft], domain: Domain, talk: Talk) -> Iterator[Item]:
    counts: Counter[str] = Counter()
    ids: dict[Draft, str] = {}
    for draft in sorted(drafts, key=lambda draft: (not draft.sure, draft.main)):
        prefix = ID_PREFIXES.get(draft.kind, ENTITY_PREFIX)
        counts[prefix] += 1
        ids[draft] = numbered(prefix, counts[prefix])
    links = relationships(ids, domain, talk)
    for draft, identifier in ids.items():
        yield replace(draft.item(identifier, talk), relationships=links.get(draft, ()))
