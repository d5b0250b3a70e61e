"""The forms that `--format` can name."""

CUES = ("vtt", "srt", "sbv")
JSON = ("json", "slack", "chatgpt", "claude-code")
HEADED = (
    "teams",
    "otter",
    "webex",
    "fireflies",
    "name-and-time",
    "rev",
    "fathom",
    "zoom-captions",
    "zoom-chat",
    "whatsapp",
    "chat",
)
FORMAT_NAMES = (*CUES, *HEADED, *JSON, "table", "plain", "notes")
