"""Times as transcripts write them."""

import re
from itertools import pairwise

# The patterns are for use inside others, without regard to case.
OFFSET = r"\d{1,4}:\d\d(?::\d\d)?(?:[.,]\d{1,7})?"
_MORNING = r"a\.?\s?m\.?|vorm\.|上午|凌晨|早上|午前|오전|ص"
_AFTERNOON = r"p\.?\s?m\.?|nachm\.|下午|中午|晚上|午後|오후|م"
_HALF = f"(?:{_MORNING}|{_AFTERNOON})"
CLOCK = rf"(?:{_HALF}\s?)?\d{{1,2}}[:.h]\d\d(?:[:.]\d\d)?(?:\s?{_HALF})?"
_UNITS = {
    3_600_000: r"h(?:ours?|eures?|oras?|rs?)?|stunden?|std|or[ae]|uur|timm(?:e|ar)|時間|小时|시간",
    60_000: r"m(?:in\w{0,5})?|минут\w?|分钟?|분",
    1000: r"s(?:e[ckg]\w{0,6})?|секунд\w?|秒钟?|초",
}
SPELLED = rf"(?:\d{{1,2}} ?(?:{'|'.join(_UNITS.values())})\.? ?){{1,3}}"
DAY_MS = 86_400_000


def offset_ms(text: str) -> int:
    """`1:02:05.5`, `02:05` or `1 minute 6 seconds`."""
    if ":" not in text:
        return sum(
            int(count) * size
            for count, unit in re.findall(r"(\d+) ?([^\W\d]+)", text)
            for size, names in _UNITS.items()
            if re.fullmatch(names, unit, re.IGNORECASE)
        )
    whole, _, fraction = text.replace(",", ".").partition(".")
    seconds = 0
    for field in whole.split(":"):
        seconds = seconds * 60 + int(field)
    return seconds * 1000 + int(fraction[:3].ljust(3, "0"))


def clock_ms(text: str) -> int:
    """A time of day, counted from midnight."""
    hours, minutes, seconds, *_ = [*map(int, re.findall(r"\d+", text)), 0]
    if re.search(_AFTERNOON, text, re.IGNORECASE):
        hours = hours % 12 + 12
    elif re.search(_MORNING, text, re.IGNORECASE):
        hours %= 12
    return ((hours * 60 + minutes) * 60 + seconds) * 1000


def since_first(times_of_day: list[int]) -> list[int]:
    """Offsets from the first time, across midnight. A small step back is not a new day."""
    offsets = [0]
    for before, after in pairwise(times_of_day):
        step = (after - before + DAY_MS // 24) % DAY_MS - DAY_MS // 24
        offsets.append(offsets[-1] + step)
    return [max(offset, 0) for offset in offsets]
