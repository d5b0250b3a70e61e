"""The lines of a Claude Code log. The format is unofficial, so every field is optional."""

import json
import re
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

ROLES = ("user", "assistant")
_INTERRUPTED = "[Request interrupted by user"
_NOT_TYPED = re.compile(
    rf"\s*(?:<(?:local-command-|bash-std|task-notification|system-reminder|ide_)"
    rf"|{re.escape(_INTERRUPTED)})"
)
_COMMAND_PART = re.compile(r"<command-(name|args)>(.*?)(?:</command-\1>|\Z)", re.DOTALL)
Tokens = Annotated[int, Meta(ge=0, lt=2**32)] | None


class Usage(Struct, gc=False):
    input_tokens: Tokens = None
    output_tokens: Tokens = None
    cache_creation_input_tokens: Tokens = None
    cache_read_input_tokens: Tokens = None


class Block(Struct, gc=False):
    type: str | None = None
    text: str | None = None
    thinking: str | None = None
    id: str | None = None
    name: str | None = None
    input: object = None
    tool_use_id: str | None = None
    content: object = None
    is_error: bool | None = None

    @property
    def body(self) -> str:
        """What the block puts into the context, as far as that is text."""
        if self.type == "tool_use":
            return _as_text(self.input)
        if isinstance(self.content, list):
            parts = (part.get("text") if isinstance(part, dict) else part for part in self.content)
            return "".join(map(_as_text, parts))
        return self.text or self.thinking or _as_text(self.content)


class Message(Struct, gc=False):
    id: str | None = None
    role: str | None = None
    model: str | None = None
    content: str | list[Block] | None = None
    usage: Usage | None = None


class Typed(Struct, gc=False):
    type: str | None = None


class Line(Typed, rename="camel", gc=False):
    uuid: str | None = None
    parent_uuid: str | None = None
    session_id: str | None = None
    agent_id: str | None = None
    timestamp: str | None = None
    cwd: str | None = None
    is_sidechain: bool | None = None
    is_meta: bool | None = None
    is_compact_summary: bool | None = None
    is_api_error_message: bool | None = None
    message: Message | None = None
    summary: str | None = None
    subtype: str | None = None
    level: str | None = None
    content: object = None
    error: object = None

    @property
    def blocks(self) -> list[Block]:
        if self.type == "system":
            return [Block("text", _as_text(self.content or self.error or self.subtype))]
        content = self.message.content if self.message else None
        return [Block("text", content)] if isinstance(content, str) else content or []

    @property
    def texts(self) -> list[str]:
        return [block.text for block in self.blocks if block.type == "text" and block.text]

    @property
    def said(self) -> str:
        """The text without what the client put in."""
        return "\n".join(text for text in self.texts if not _NOT_TYPED.match(text)).strip()

    @property
    def is_interruption(self) -> bool:
        return any(text.startswith(_INTERRUPTED) for text in self.texts)


def slash_command(said: str) -> tuple[str, str] | None:
    """Its name and its arguments."""
    parts = dict(_COMMAND_PART.findall(said)) if said.startswith("<command-") else {}
    return (parts["name"].strip(), parts.get("args", "").strip()) if "name" in parts else None


_LINE = msgspec.json.Decoder(Line)


def decode_line(raw: bytes) -> Line | None:
    """None for a broken line."""
    try:
        return _LINE.decode(raw)
    except (ValueError, msgspec.DecodeError, RecursionError):
        mended = mend(raw)
    for shape in (Line, Typed):
        try:
            found = msgspec.json.decode(mended, type=shape)
        except (msgspec.DecodeError, RecursionError):
            continue
        if isinstance(found, Line):
            return found
        # A type that we do not know may use our fields' names for other things.
        return None if found.type in ROLES else Line(found.type)
    return None


def mend(raw: bytes) -> bytes:
    """Strict JSON, or nothing. The client cuts long output anywhere, even inside an emoji."""
    try:
        value = json.loads(raw.decode("utf-8-sig", "replace"))
        return json.dumps(value, ensure_ascii=False).encode("utf-8", "replace")
    except (ValueError, RecursionError):
        return b""


def _as_text(value: object) -> str:
    if isinstance(value, str):
        return value
    return "" if value is None else msgspec.json.encode(value).decode()
