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
CHATS = ("whatsapp", "zoom-chat", "chat", "slack", "chatgpt", "claude-code")
PAGE_SUFFIXES = (".html", ".htm")
FEED_SUFFIXES = (".xml", ".rss", ".atom")
FORMAT_NAMES = (*CUES, *HEADED, *JSON, "table", "plain", "notes")
