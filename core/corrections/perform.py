"""What each edit does to a draft."""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import TypeVar

from msgspec.structs import replace

from core.corrections import edits
from core.corrections.draft import Draft, reworded
from core.corrections.wording import Rewording, name_swapper, reworded_words
from core.errors import UsageError
from core.findings import ENTITY_PREFIX, ID_PREFIXES, Citation, Item, Sentence
from core.packet.markup import ELLIPSIS, one_line, shorten
from core.transcript import Segment, number_of, numbered

T = TypeVar("T")


def perform(draft: Draft, edit: edits.Edit) -> None:
    """Raises a UsageError, with the draft untouched, for an edit that makes no sense there."""
    match edit:
        case edits.RenameSpeaker():
            _rename_speaker(draft, edit.old, _required(edit.new, "name"))
        case edits.SetSpeaker():
            _set_speaker(draft, _lines(draft, edit.segment_ids), _optional(edit.speaker))
        case edits.EditLine():
            _edit_line(draft, _known(draft.lines, edit.segment_id), _required(edit.text, "line"))
        case edits.Replace():
            _replace(draft, edit)
        case edits.TakeOffRecord():
            draft.off_record |= {line.id for line in _lines(draft, edit.segment_ids)}
        case edits.PutBackOnRecord():
            draft.off_record -= {line.id for line in _lines(draft, edit.segment_ids)}
        case edits.AddItem():
            _add_item(draft, edit)
        case edits.RenameTopic():
            topic = _known(draft.topics, edit.topic_id)
            draft.topics[topic.id] = replace(topic, title=_required(edit.title, "title"))
            draft.typed.add((topic.id, "title"))
        case edits.RenameMeeting():
            draft.record = replace(draft.record, title=_required(edit.title, "title"))
            draft.source = replace(draft.source, title=draft.record.title)
        case edits.SetDate():
            draft.record = replace(draft.record, date=edit.date)
            draft.source = replace(draft.source, date=edit.date)
        case _:
            _edit_item(draft, _known(draft.items, edit.item_id), edit)


def free_id(draft: Draft, kind: str) -> str:
    prefix = ID_PREFIXES.get(kind, ENTITY_PREFIX)
    taken = (number_of(name) for name in draft.items if name.startswith(f"{prefix}-"))
    return numbered(prefix, max(taken, default=0) + 1)


def _known(things: Mapping[str, T], name: str) -> T:
    if name not in things:
        raise UsageError(f"This meeting has no {name}. Open it again to see it as it is now.")
    return things[name]


def _lines(draft: Draft, names: Iterable[str]) -> list[Segment]:
    lines = [_known(draft.lines, name) for name in set(names)]
    if not lines:
        raise UsageError("No line is selected. Select one or more first.")
    return sorted(lines, key=lambda line: number_of(line.id))


def _optional(text: str | None) -> str | None:
    # A shell may hand over bytes that are no text, and those could not be stored.
    return one_line((text or "").encode(errors="replace").decode()) or None


def _required(text: str, what: str) -> str:
    if tidy := _optional(text):
        return tidy
    cure = "Take it off the record instead." if what == "line" else "Type one."
    raise UsageError(f"A {what} cannot be empty. {cure}")


def _rename_speaker(draft: Draft, old: str, new: str) -> None:
    if old not in (speakers := draft.speakers):
        near = get_close_matches(old, speakers, 5) or speakers[:10]
        cure = f"Choose from: {', '.join(near)}." if near else "It names no speakers."
        raise UsageError(f"Nobody in this meeting is called '{old}'. {cure}")
    for line in draft.lines.values():
        if line.speaker == old:
            draft.put_line(replace(line, speaker=new))
    everywhere = name_swapper(old, new)
    others = [name for name in speakers if old in name and name not in (old, new)]
    # A name such as "Will" or "A" is a word too, so in prose only a longer label is replaced.
    is_label = " " in old or not old.isalpha()

    def rename(text: str, *, own: bool = False) -> str:
        plain = (is_label or own) and not any(name in text for name in others)
        return everywhere(text) if plain or text == old else text

    def in_item(item: Item) -> Item:
        person = item.person and rename(item.person, own=True)
        return replace(reworded(item, rename), person=person)

    draft.change_items(in_item)
    draft.change_sentences(lambda sentence: replace(sentence, text=rename(sentence.text)))
    suggestions = tuple(s for s in draft.source.name_suggestions if s.speaker != old)
    notices = tuple(replace(n, message=rename(n.message)) for n in draft.source.notices)
    draft.source = replace(draft.source, name_suggestions=suggestions, notices=notices)
    draft.typed.add((new, "speaker"))


def _set_speaker(draft: Draft, lines: list[Segment], speaker: str | None) -> None:
    """An "I will" belongs to whoever said it, so its item goes with the line."""
    before = {line.id: line.speaker for line in lines}
    for line in lines:
        draft.put_line(replace(line, speaker=speaker))
    for item in list(draft.items.values()):
        said_by = before.get(item.citation.segment_id)
        if said_by and item.person == said_by and (item.id, "person") not in draft.typed:
            draft.items[item.id] = replace(item, person=speaker)


def _put_wordings(draft: Draft, texts: Mapping[str, str]) -> dict[str, Rewording]:
    """Gives lines new words, and keeps their quotes true."""
    changes = {name: Rewording(draft.lines[name].text, text) for name, text in texts.items()}
    for name, text in texts.items():
        line = draft.lines[name]
        draft.put_line(replace(line, text=text, words=reworded_words(line.words, text)))
    draft.change_citations(
        lambda c: (
            Citation(c.segment_id, changes[c.segment_id].quote(c.quote))
            if c.segment_id in changes
            else c
        )
    )
    return changes


def _edit_line(draft: Draft, line: Segment, text: str) -> None:
    if text == line.text:
        return
    follow = _put_wordings(draft, {line.id: text})[line.id].follow
    speakers = draft.speakers

    def in_item(item: Item) -> Item:
        if all(citation.segment_id != line.id for citation in item.citations):
            return item
        person = follow(item.person) if item.person and item.person not in speakers else item.person
        followed = replace(reworded(item, follow), person=person or None)
        typed = (name for name in ("text", "person", "due") if (item.id, name) in draft.typed)
        return replace(followed, **{name: getattr(item, name) for name in typed})

    def in_sentence(sentence: Sentence) -> Sentence:
        cites = any(citation.segment_id == line.id for citation in sentence.citations)
        return replace(sentence, text=follow(sentence.text) or text) if cites else sentence

    draft.change_items(in_item)
    draft.change_sentences(in_sentence)


def _replace(draft: Draft, edit: edits.Replace) -> None:
    if not edit.find.strip():
        raise UsageError("There is nothing to find. Type the words to replace.")
    pattern = edit.pattern

    def reword(text: str) -> str:
        replaced, count = pattern.subn(lambda _: edit.replacement, text)
        return (_optional(replaced) or "") if count else text

    hit = (line for line in draft.lines.values() if pattern.search(line.text))
    _put_wordings(draft, {line.id: reword(line.text) or ELLIPSIS for line in hit})
    renamed = {name: reword(name) for name in draft.speakers if pattern.search(name)}
    for line in draft.lines.values():
        if line.speaker in renamed:
            draft.put_line(replace(line, speaker=renamed[line.speaker] or None))
    draft.change_items(
        lambda i: replace(reworded(i, reword), person=(i.person and reword(i.person)) or None)
    )
    draft.change_sentences(lambda s: replace(s, text=reword(s.text) or ELLIPSIS))
    for topic in draft.topics.values():
        draft.topics[topic.id] = replace(topic, title=reword(topic.title) or ELLIPSIS)
    source = draft.source
    draft.record = replace(draft.record, title=reword(draft.record.title) or ELLIPSIS)
    draft.source = replace(
        source,
        title=source.title and reword(source.title),
        notices=tuple(
            replace(n, message=reword(n.message), raw_value=n.raw_value and reword(n.raw_value))
            for n in source.notices
        ),
        name_suggestions=tuple(
            replace(s, speaker=reword(s.speaker), name=reword(s.name))
            for s in source.name_suggestions
        ),
    )


def _edit_item(draft: Draft, item: Item, edit: edits.ItemEdit) -> None:
    changes: dict[str, str | None] = {}
    match edit:
        case edits.RejectItem():
            draft.rejected.add(item.id)
            return
        case edits.RewordItem():
            changes["text"] = _required(edit.text, "text")
        case edits.AssignItem():
            changes["person"] = _optional(edit.person)
        case edits.SetDue():
            changes["due"] = _optional(edit.due)
        case edits.TickItem():
            item = replace(item, done=edit.done)
    attributes = item.attributes
    for name, new in changes.items():
        draft.typed.add((item.id, name))
        if old := getattr(item, name):
            # A domain's item repeats its text, owner and date among its attributes.
            swapped = ((key, new if value == old else value) for key, value in attributes.items())
            attributes = {key: value for key, value in swapped if value is not None}
    draft.rejected.discard(item.id)
    item = replace(item, context=()) if "text" in changes else item  # the user has now said it
    draft.items[item.id] = replace(item, confirmed=True, attributes=attributes, **changes)


def _add_item(draft: Draft, edit: edits.AddItem) -> None:
    lines = _lines(draft, edit.segment_ids)
    name = free_id(draft, _required(edit.kind, "kind"))
    citations = tuple(Citation(line.id, line.text) for line in lines)
    text = _optional(edit.text) or shorten(" ".join(line.text for line in lines), 300)
    draft.items[name] = Item(
        name,
        edit.kind,
        text,
        1.0,
        citations[0],
        citations[1:],
        tier=1,
        person=_optional(edit.person),
        due=_optional(edit.due),
        confirmed=True,
    )
    draft.typed |= {(name, "person"), (name, "due"), *([(name, "text")] if edit.text else [])}
