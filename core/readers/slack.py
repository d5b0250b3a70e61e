"""Slack's export: a list of messages for each day of each channel, and `users.json`."""

import re
from collections.abc import Sequence

from core.readers.captions import unescape
from core.readers.draft import Draft, Turn
from core.readers.titles import date_of_stamp, only_day
from core.readers.values import Record, at, records, text_at

# Any other subtype is Slack's own notice: a join, a new topic, a pin.
_WRITTEN = ("", "thread_broadcast", "file_share", "me_message", "bot_message", "file_comment")
_REFERENCE = re.compile(r"<((?:[@#!]|\w{2,20}:)[^<>|]{1,2000})(?:\|([^<>]{0,500}))?>")


def slack_messages(document: object) -> list[Record]:
    """Empty unless the document is Slack's."""
    messages = records(at(document, "messages") or document)
    return messages if any("ts" in m and m.get("type") == "message" for m in messages) else []


def read_slack(channels: Sequence[list[Record]], users: object = None) -> Draft:
    names = {text_at(user, "id"): _name(at(user, "profile"), user) for user in records(users)}
    for message in (message for channel in channels for message in channel):
        if (user := text_at(message, "user")) and not names.get(user):
            names[user] = _name(message.get("user_profile"))
    draft = Draft("slack")
    days = set()
    for channel in channels:
        for message in sorted(channel, key=lambda message: str(message.get("ts")).zfill(17)):
            raw, user = text_at(message, "text"), text_at(message, "user")
            if text_at(message, "subtype") not in _WRITTEN or not raw.strip():
                draft.skip(raw)
                continue
            text = unescape(_REFERENCE.sub(lambda found: _shown(found, names), raw))
            bot = text_at(message, "username") or text_at(message, "bot_profile", "name")
            draft.turns.append(Turn(text, names.get(user) or bot or user or "Bot", raw_text=raw))
            days.add(date_of_stamp(message.get("ts")))
    draft.date = only_day(days)
    return draft


def _name(*profiles: object) -> str:
    keys = ("real_name", "display_name", "name")
    return next(filter(None, (text_at(profile, key) for key in keys for profile in profiles)), "")


def _shown(reference: re.Match[str], names: dict[str, str]) -> str:
    target, label = reference.groups()
    match target[0]:
        case "@":
            return f"@{names.get(target[1:]) or label or target[1:]}"
        case "#":
            return f"#{label or target[1:]}"
        case "!":
            return label or f"@{target[1:]}"
    return label or target
