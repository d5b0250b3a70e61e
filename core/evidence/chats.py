"""A chat as numbered messages. Unlike a packet, it keeps notices and attachments."""

import re
from collections import Counter
from functools import cached_property
from pathlib import Path
from typing import Literal

from msgspec import Struct

from core.control import Control
from core.engines import Engines, Shelf
from core.errors import InputError, reading
from core.evidence.bundle import Bundle, Json
from core.evidence.reader import Cost, word_tokens
from core.evidence.request import Request
from core.readers import read_draft
from core.readers.draft import Post, clean
from core.readers.titles import title_in_name
from core.transcript import clock

MAX_MESSAGES = 2000
# iPhones write `<attached: NAME>` and Android `NAME (file attached)`, in the user's language.
_FILE = r"[^\n<>]{1,200}\.\w{2,5}"
_ATTACHED = re.compile(rf"<[^<>:\n]{{1,30}}: ?({_FILE})>|\A({_FILE}) \([^()\n]{{1,40}}\)$", re.M)
_LEFT_OUT = re.compile(
    r"\W*(?:\w+ ){1,3}(?:omitted|weggelassen|ausgeschlossen|omitid[oa]|omis|absente?|ocult[oa])>?",
    re.IGNORECASE,
)


class Message(Struct, frozen=True):
    sender: str | None
    stamp: str | None
    kind: Literal["text", "media", "system"]
    text: str
    media: str | None = None


class ChatReader:
    def __init__(self, path: Path, request: Request) -> None:
        draft, _ = read_draft(path)
        posts = draft.posts or [
            Post(turn.speaker, None if turn.start_ms is None else clock(turn.start_ms), turn.text)
            for turn in draft.turns
        ]
        if not (draft.posts or any(post.sender for post in posts)):
            raise InputError(f"{path.name} has no messages. Export the chat again, as text.")
        if len(posts) > MAX_MESSAGES:
            raise InputError(
                f"{path.name} has {len(posts):,} messages, and the limit is {MAX_MESSAGES:,}. "
                "Split it, or use `minutebook process`, which takes more."
            )
        self._path = path
        self._title = clean(draft.title or title_in_name(path.stem) or path.stem)
        self._messages = list(map(_message, posts))

    def facts(self) -> Json:
        senders = (message.sender for message in self._messages if message.sender)
        return {
            "chat_title": self._title,
            "item_count": len(self._messages),
            "participants": list(dict.fromkeys(senders)),
            "kind_counts": dict.fromkeys(("text", "media", "system"), 0)
            | Counter(message.kind for message in self._messages),
        }

    def cost(self, shelf: Shelf) -> Cost:
        return Cost(text_tokens=word_tokens(len(self._text().split())))

    def write(self, bundle: Bundle, engines: Engines, control: Control) -> None:
        with bundle.stage("write_transcript"):
            entries = [
                {
                    "index": index,
                    "citation": f"[message {index}]",
                    "sender": message.sender,
                    "stamp": message.stamp,
                    "kind": message.kind,
                    "word_count": len(message.text.split()),
                    "media": message.media,
                    "media_file": self._beside(message.media),
                }
                for index, message in enumerate(self._messages, 1)
            ]
            transcript = bundle.add("messages.txt", self._text().encode())
            bundle.note(**self.facts(), transcript=transcript, entries=entries)

    def _text(self) -> str:
        """Further lines are indented, so that no message can pose as the next one."""
        lines = []
        for index, message in enumerate(self._messages, 1):
            stamp = f"[{message.stamp}] " if message.stamp else ""
            text = message.text.replace("\n", "\n    ")
            lines.append(f"[message {index}] {stamp}{message.sender or '(system)'}: {text}\n")
        return "".join(lines)

    def _beside(self, name: str | None) -> str | None:
        """An attachment that was exported with the chat. Its name cannot lead anywhere else."""
        if not name or name not in self._neighbours:
            return None
        return str(self._path.with_name(name))

    @cached_property
    def _neighbours(self) -> set[str]:
        with reading(self._path.parent):
            paths = self._path.parent.iterdir()
            return {path.name for path in paths if path.is_file() and not path.is_symlink()}


def _message(post: Post) -> Message:
    text = "\n".join(filter(None, map(clean, post.body.splitlines())))
    sender, stamp = clean(post.sender or "") or None, clean(post.stamp or "") or None
    if attached := _ATTACHED.search(text):
        return Message(sender, stamp, "media", text, attached[1] or attached[2])
    if post.is_notice and _LEFT_OUT.fullmatch(text):
        return Message(sender, stamp, "media", text)
    if post.is_notice:  # an iPhone files the app's own notices under the group's name
        return Message(None, stamp, "system", f"{sender}: {text}" if sender else text)
    return Message(sender, stamp, "text", text)
