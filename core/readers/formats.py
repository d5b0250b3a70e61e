"""The forms that `--format` can name."""

FORMAT_NAMES = ("vtt", "srt", "plain")
