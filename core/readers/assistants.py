"""Conversations with an assistant. Speech is the visible text of the thread that was kept."""

import re

import msgspec

from core.agent_logs.records import ROLES, Line, slash_command
from core.readers.draft import Draft, Turn
from core.readers.titles import date_of_stamp, only_day
from core.readers.values import Record, at, records, text_at

_CITATION = re.compile("\ue200[^\ue200\ue201]{0,500}\ue201|【\\d[^【】]{0,100}】")


def read_chatgpt(document: object) -> Draft | None:
    conversations = [
        conversation
        for conversation in records(document if isinstance(document, list) else [document])
        if isinstance(conversation.get("mapping"), dict)
    ]
    if not conversations:
        return None
    draft = Draft("chatgpt")
    if len(conversations) == 1:
        draft.title = text_at(conversations[0], "title")
    else:
        message = f"The export holds {len(conversations)} conversations"
        draft.repair("WARN-005", message, "", "Read them one after another")
    draft.date = only_day({date_of_stamp(each.get("create_time")) for each in conversations})
    for conversation in conversations:
        for node in _kept_thread(conversation):
            if text := _visible(node.get("message")):
                draft.turns.append(Turn(text, text_at(node, "message", "author", "role")))
    return draft


def _kept_thread(conversation: Record) -> list[Record]:
    nodes = dict(conversation["mapping"])
    key = text_at(conversation, "current_node")
    if key not in nodes:
        key = next(reversed(nodes), "")
    thread = []
    while isinstance(node := nodes.pop(key, None), dict):  # popping ends a loop of parents
        thread.append(node)
        key = text_at(node, "parent")
    return thread[::-1]


def _visible(message: object) -> str:
    parts = at(message, "content", "parts")
    if (
        text_at(message, "author", "role") not in ROLES
        or text_at(message, "recipient") not in ("", "all")
        or at(message, "metadata", "is_visually_hidden_from_conversation")
        or not isinstance(parts, list)
    ):
        return ""
    texts = (part if isinstance(part, str) else text_at(part, "text") for part in parts)
    return _CITATION.sub("", "\n".join(texts)).strip()


def read_claude_code(document: object) -> Draft | None:
    found = records(document if isinstance(document, list) else [document])
    if not any(line.get("type") in ROLES and at(line, "message", "role") for line in found):
        return None
    draft = Draft("claude-code")
    lines = []
    for record in found:
        try:
            lines.append(msgspec.convert(record, Line))
        except (msgspec.ValidationError, UnicodeEncodeError) as error:
            if record.get("type") in ROLES:
                draft.repair("ERR-003", "Malformed message", str(error), "Skipped the line")
    draft.title = next(filter(None, (line.summary for line in lines)), None)
    # A sub-agent's own file has nothing but its side chain.
    is_agent = all(line.is_sidechain for line in lines if line.message)
    unique: dict[str | int, Line] = {line.uuid or place: line for place, line in enumerate(lines)}
    said = {
        key: text
        for key, line in unique.items()
        if line.type in ROLES and (is_agent or not line.is_sidechain)
        if (text := _typed(line))
    }
    abandoned = _rewound(unique, [key for key in said if unique[key].type == "user"])
    replies: dict[str | int, list[str]] = {}
    roles, days = {}, set()
    for key, text in said.items():
        if key in abandoned:
            draft.skip(text, "Abandoned branch")
            continue
        line = unique[key]
        reply = (line.message.id if line.message else None) or key
        replies.setdefault(reply, []).append(text)
        roles[reply] = line.type
        days.add(date_of_stamp(line.timestamp))
    draft.turns = [Turn("\n".join(texts), roles[reply]) for reply, texts in replies.items()]
    draft.date = only_day(days)
    return draft


def _typed(line: Line) -> str:
    if line.is_meta or line.is_compact_summary or line.is_api_error_message:
        return ""
    command = slash_command(line.said)
    return " ".join(command).strip() if command else line.said


def _rewound(lines: dict[str | int, Line], prompts: list[str | int]) -> set[str | int]:
    """The prompts that were taken back and typed again, and all that followed from them."""
    parents = {key: line.parent_uuid or "" for key, line in lines.items()}
    latest = {parents[key]: key for key in prompts}
    abandoned = {key for key in prompts if parents[key] and latest[parents[key]] != key}
    for key, parent in parents.items():
        if parent in abandoned:
            abandoned.add(key)
    return abandoned
