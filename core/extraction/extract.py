"""From a transcript to its findings: rules, the trained tier, then the language model."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from core.control import Control
from core.domains.schema import Domain, EntityRule
from core.domains.suggest import suggest_domain
from core.engines import Engines, ModelPlan
from core.extraction.adviser import Adviser, Phase
from core.extraction.borrowing import borrow
from core.extraction.deadlines import due_of, without_deadline
from core.extraction.drafts import THRESHOLD, Draft
from core.extraction.entities import entities, own_kinds, without_names
from core.extraction.exchanges import exchanges
from core.extraction.labels import Line, LineLabels
from core.extraction.naming import Pointer, name_items
from core.extraction.own_words import own_words, reason_in, without_owner
from core.extraction.owners import owner_of
from core.extraction.passages import Talk, passages
from core.extraction.questions import marked_questions, questions
from core.extraction.reading import judge, overlooked, translate
from core.extraction.relationships import relationships
from core.extraction.revisions import drop_cancelled, settle
from core.extraction.rules import addresses_a_model, apply_cues
from core.extraction.summary import purpose, summarise
from core.extraction.titles import Subject, subjects_of, topics_of, word_titles, write_titles
from core.extraction.topics import topic_ranges
from core.extraction.wording import in_wording_order, word_in_their_language, word_items
from core.extraction.words import content, points_away
from core.extraction.writing import Write, write_items
from core.findings import ACTION, DECISION, ENTITY_PREFIX, ID_PREFIXES, EntityKind, Findings, Item
from core.transcript import Transcript, numbered

EXTRACTION_VERSION = 6  # raise it when stored findings should be found again
FINDING, NAMING, READING = "finding the items", "naming the items", "reading the meeting"
WORDING = "wording the items"
UNREAD_LANGUAGE = (
    "This meeting is not in English and no language model read it, so only the transcript, the "
    "questions and the topics are to be relied on. The balanced profile reads other languages."
)


def extract(
    transcript: Transcript, domain: Domain, plan: ModelPlan, engines: Engines, control: Control
) -> Findings:
    talk = Talk(p for p in passages(transcript.segments) if not addresses_a_model(p))
    adviser = Adviser(engines.language_model, plan.extractor, control) if plan.extractor else None
    labelled = talk.english or adviser is not None
    read = _read(talk, engines, adviser, plan, control) if labelled else 0
    for passage in talk:
        apply_cues(passage)
    pointer = partial(engines.labeller.point, control=control) if talk.english else None
    named = read + (1 - read) * (0.05 if adviser else 0.8)
    drafts = find_items(
        talk, domain, _watched(pointer, Phase(control, NAMING, read, named)), labelled=labelled
    )
    subjects = subjects_of(topic_ranges(talk, labelled=labelled), talk, pointer)
    if adviser:
        write = partial(engines.writer.write, plan.writer, control=control) if plan.writer else None
        _word(drafts, subjects, talk, domain, write, adviser, Phase(control, WORDING, named, 1))
    _without_blame(drafts, talk, domain)
    topics = topics_of(subjects, talk, transcript)
    borrow(drafts, domain, talk, topics)
    items = tuple(_items(drafts, domain, talk))
    suggested = suggest_domain(talk.text_of(range(len(talk))))
    return Findings(
        items=items,
        topics=topics,
        summary=purpose(talk) + summarise([i for i in items if i.confidence >= THRESHOLD], topics),
        entity_kinds=tuple(
            EntityKind(kind, rule.title or kind.replace("_", " ").capitalize(), rule.page)
            for kind, rule in own_kinds(domain).items()
        ),
        suggested_domain=suggested if suggested != domain.name else None,
        caveats=() if labelled else (UNREAD_LANGUAGE,),
    )


def find_items(
    talk: Talk, domain: Domain, pointer: Pointer | None, *, labelled: bool
) -> list[Draft]:
    actions, decisions = exchanges(talk, ACTION), exchanges(talk, DECISION)
    asked = questions(talk) if labelled else marked_questions(talk)
    own = entities(talk, domain, names=talk.english)
    doubtful = overlooked(talk, actions + decisions)
    for draft in actions + decisions + doubtful:
        draft.text = own_words(draft, talk)
    if pointer:
        as_said = {k for k, r in own_kinds(domain).items() if r.verbatim or r.found_in == "names"}
        found = (d for d in actions + decisions + doubtful + asked + own if d.kind not in as_said)
        name_items([d for d in found if d.tier != 1 or _is_bare(d.text)], talk, pointer)
    for draft in actions + decisions + doubtful:
        _add_details(draft, talk)
    agreed = settle(actions, talk) + settle(decisions, talk)
    drop_cancelled(agreed, talk)
    return agreed + doubtful + asked + own


def _add_details(draft: Draft, talk: Talk) -> None:
    if draft.kind == ACTION:
        draft.person, draft.due = owner_of(draft, talk), due_of(draft, talk)
        draft.text = without_deadline(without_owner(draft.text, draft.person), draft.due)
    else:
        draft.person = talk[max(draft.lines, key=lambda i: talk[i].score("dec"))].speaker
        draft.rationale = reason_in(talk.text_of(draft.lines))


def _watched(pointer: Pointer | None, phase: Phase) -> Pointer | None:
    if not pointer:
        return None
    return lambda views: (each for _, each in zip(phase.over(views), pointer(views), strict=True))


def _is_bare(text: str) -> bool:
    """An explicit cue's words stay as they are, unless they are little more than "do it"."""
    return points_away(text) and len(content(text)) < 2


def _read(
    talk: Talk, engines: Engines, adviser: Adviser | None, plan: ModelPlan, control: Control
) -> float:
    """Scores every passage. Returns the fraction of the stage that is then done."""
    if adviser and not talk.english:
        for passage in Phase(control, READING, 0, 0.75).over(talk):
            passage.in_english = translate(passage, adviser)
        _label(talk, [p.in_english for p in talk], engines, Phase(control, FINDING, 0.75, 0.8))
        return 0.8
    done = 0.05 if adviser else 0.45
    _label(talk, [passage.text for passage in talk], engines, Phase(control, FINDING, 0, done))
    if adviser and plan.profile == "quality":
        judge(talk, Phase(control, READING, done, 0.8).over(range(len(talk))), adviser)
        return 0.8
    return done


def _label(talk: Talk, texts: list[str], engines: Engines, phase: Phase) -> None:
    lines = [Line(passage.speaker, text) for passage, text in zip(talk, texts, strict=True)]
    results = engines.labeller.label(lines, phase.control)
    for passage, line, labels in zip(phase.over(talk), lines, results, strict=True):
        # Marks point into the text that was labelled, which may be a translation.
        passage.labels = labels if line.text == passage.text else LineLabels(labels.scores)


def _word(
    drafts: list[Draft],
    subjects: list[Subject],
    talk: Talk,
    domain: Domain,
    write: Write | None,
    adviser: Adviser,
    phase: Phase,
) -> None:
    """The writer goes first and all at once, since only one large engine is loaded at a time."""
    sure = [draft for draft in drafts if draft.sure]
    wanted = in_wording_order(sure)
    if write and talk.english:
        written, phase = phase.split(0.5)
        items, titles = written.split(0.8)
        wanted = write_items(wanted, talk, write, items)
        write_titles(subjects, talk, write, titles)
    items, titles = phase.split(0.8)
    if talk.english:
        word_items(items.over(wanted), talk, adviser, domain.prompt_guidance)
    else:
        agreed = [d for d in sure if d.kind in (ACTION, DECISION) and d.tier != 1]
        word_in_their_language(items.over(agreed), talk, adviser)
    word_titles(subjects, talk, adviser, titles)


def _without_blame(drafts: list[Draft], talk: Talk, domain: Domain) -> None:
    rules = own_kinds(domain)
    for draft in drafts:
        if rule := rules.get(draft.kind):
            draft.text = without_names(draft.text, rule, talk)
        for each in rules.values():  # where causes blame nobody, a task's context does not either
            draft.context = [c for c in draft.context if _names_nobody(c.quote, each, talk)]


def _names_nobody(text: str, rule: EntityRule, talk: Talk) -> bool:
    return without_names(text, rule, talk).casefold() == text.casefold()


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
