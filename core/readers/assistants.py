"""Conversations with an assistant. Speech is the visible text of the thread that was kept."""

import re

from core.readers.draft import Draft, Turn
from core.readers.titles import date_of_stamp, only_day
from core.readers.values import Record, at, records, text_at

_ROLES = ("user", "assistant")
_CITATION = re.compile("\ue200[^\ue200\ue201]{0,500}\ue201|【\\d[^【】]{0,100}】")
_NOT_TYPED = re.compile(
    r"\s*(?:<(?:local-command-|bash-std|task-notification|system-reminder|ide_)"
    r"|\[Request interrupted by user)"
)
_HIDDEN = ("isSidechain", "isMeta", "isCompactSummary", "isApiErrorMessage")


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
        text_at(message, "author", "role") not in _ROLES
        or text_at(message, "recipient") not in ("", "all")
        or at(message, "metadata", "is_visually_hidden_from_conversation")
        or not isinstance(parts, list)
    ):
        return ""
    texts = (part if isinstance(part, str) else text_at(part, "text") for part in parts)
    return _CITATION.sub("", "\n".join(texts)).strip()


def read_claude_code(document: object) -> Draft | None:
    lines = records(document if isinstance(document, list) else [document])
    if not any(line.get("type") in _ROLES and at(line, "message", "role") for line in lines):
        return None
    draft = Draft("claude-code")
    draft.title = next(filter(None, (text_at(line, "summary") for line in lines)), None)
    # A sub-agent's own file has nothing but its side chain.
    is_agent = all(line.get("isSidechain") for line in lines if "message" in line)
    hidden = _HIDDEN[1:] if is_agent else _HIDDEN
    unique: dict[str | int, Record] = {
        text_at(line, "uuid") or place: line for place, line in enumerate(lines)
    }
    said = {
        key: text
        for key, line in unique.items()
        if line.get("type") in _ROLES and not any(line.get(flag) for flag in hidden)
        if (text := _typed(line))
    }
    abandoned = _rewound(unique, [key for key in said if unique[key]["type"] == "user"])
    replies: dict[str | int, list[str]] = {}
    roles, days = {}, set()
    for key, text in said.items():
        if key in abandoned:
            draft.skip(text, "Abandoned branch")
            continue
        reply = text_at(unique[key], "message", "id") or key
        replies.setdefault(reply, []).append(text)
        roles[reply] = unique[key]["type"]
        days.add(date_of_stamp(unique[key].get("timestamp")))
    draft.turns = [Turn("\n".join(texts), roles[reply]) for reply, texts in replies.items()]
    draft.date = only_day(days)
    return draft


def _typed(line: Record) -> str:
    content = at(line, "message", "content")
    blocks = [text_at(block, "text") for block in records(content) if block.get("type") == "text"]
    texts = [content] if isinstance(content, str) else blocks
    text = "\n".join(text for text in texts if not _NOT_TYPED.match(text))
    if text.lstrip().startswith("<command-"):
        return " ".join(re.findall(r"<command-(?:name|args)>([^<]*)", text))
    return text.strip()


def _rewound(lines: dict[str | int, Record], prompts: list[str | int]) -> set[str | int]:
    """The prompts that were taken back and typed again, and all that followed from them."""
    parents = {key: text_at(line, "parentUuid") for key, line in lines.items()}
    latest = {parents[key]: key for key in prompts}
    abandoned = {key for key in prompts if parents[key] and latest[parents[key]] != key}
    for key, parent in parents.items():
        if parent in abandoned:
            abandoned.add(key)
    return abandoned
