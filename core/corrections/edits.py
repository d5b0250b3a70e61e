"""Every correction that a user can make. Ids are those of the meeting as it is shown."""

import datetime as dt
import re
from typing import ClassVar

from msgspec import Struct


class _Edit(Struct, frozen=True, tag=True):
    label: ClassVar[str]  # as in "Undo Rename speaker"


class RenameSpeaker(_Edit, frozen=True):
    """Merges the two where `new` is a speaker already."""

    label: ClassVar[str] = "Rename speaker"
    old: str
    new: str


class SetSpeaker(_Edit, frozen=True):
    label: ClassVar[str] = "Change speaker"
    segment_ids: tuple[str, ...]
    speaker: str | None


class EditLine(_Edit, frozen=True):
    label: ClassVar[str] = "Edit line"
    segment_id: str
    text: str


class Replace(_Edit, frozen=True):
    """In lines, names, items, topics, the summary and the title. Both texts are literal."""

    label: ClassVar[str] = "Replace"
    find: str
    replacement: str
    match_case: bool = False
    whole_words: bool = False

    @property
    def pattern(self) -> re.Pattern[str]:
        literal = re.escape(self.find)
        bounded = rf"(?<!\w){literal}(?!\w)" if self.whole_words else literal
        return re.compile(bounded, 0 if self.match_case else re.IGNORECASE)


class TakeOffRecord(_Edit, frozen=True):
    label: ClassVar[str] = "Take off the record"
    segment_ids: tuple[str, ...]


class PutBackOnRecord(_Edit, frozen=True):
    label: ClassVar[str] = "Put back on the record"
    segment_ids: tuple[str, ...]


class ItemEdit(_Edit, frozen=True):
    """Each of these but a rejection also confirms the item, and brings a rejected one back."""

    item_id: str


class AcceptItem(ItemEdit, frozen=True):
    label: ClassVar[str] = "Accept item"


class RejectItem(ItemEdit, frozen=True):
    label: ClassVar[str] = "Reject item"


class RewordItem(ItemEdit, frozen=True):
    label: ClassVar[str] = "Reword item"
    text: str


class AssignItem(ItemEdit, frozen=True):
    label: ClassVar[str] = "Reassign item"
    person: str | None


class SetDue(ItemEdit, frozen=True):
    label: ClassVar[str] = "Set due date"
    due: str | None  # a phrase, or a day as YYYY-MM-DD


class TickItem(ItemEdit, frozen=True):
    label: ClassVar[str] = "Tick item"
    done: bool = True


class AddItem(_Edit, frozen=True):
    label: ClassVar[str] = "Add item"
    kind: str  # ACTION, DECISION, QUESTION, or a kind of the domain's own
    segment_ids: tuple[str, ...]
    text: str = ""  # empty: the words of the lines
    person: str | None = None
    due: str | None = None


class RenameTopic(_Edit, frozen=True):
    label: ClassVar[str] = "Rename topic"
    topic_id: str
    title: str


class RenameMeeting(_Edit, frozen=True):
    label: ClassVar[str] = "Rename meeting"
    title: str


class SetDate(_Edit, frozen=True):
    label: ClassVar[str] = "Set date"
    date: dt.date | None


Edit = (
    RenameSpeaker
    | SetSpeaker
    | EditLine
    | Replace
    | TakeOffRecord
    | PutBackOnRecord
    | AcceptItem
    | RejectItem
    | RewordItem
    | AssignItem
    | SetDue
    | TickItem
    | AddItem
    | RenameTopic
    | RenameMeeting
    | SetDate
)
