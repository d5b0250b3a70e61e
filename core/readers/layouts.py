"""Products whose exports put a heading before each turn. A new one is a few lines here.

Patterns see the file without blank lines and indentation, and ignore case. A heading starts a
line and captures `speaker`, and may capture `time`, `end`, and `date` or `day`. The words run to
the next heading.
"""

from dataclasses import dataclass
from typing import Literal

from core.readers.times import CLOCK, OFFSET, SPELLED
from core.readers.titles import NUMERIC_DATE


@dataclass(frozen=True)
class Layout:
    name: str
    heading: str
    clock: Literal["offset", "time of day", "none"] = "offset"
    # Nothing else looks like this heading, so whatever stands for the speaker is one.
    unmistakable: bool = False
    notice: str | None = None  # a whole message that nobody said
    clutter: str | None = None  # what the product adds inside a message
    products: tuple[str, ...] = ()  # other names that `--format` takes for it


_SPEAKER = r"(?P<speaker>[^\n]{1,80}?)"
_NO_COLON = r"(?P<speaker>[^\n:]{1,80}?)"
_TIME = rf"(?P<time>{OFFSET})(?: ?[-–] ?(?P<end>{OFFSET}))?"
# Where there is no picture, the initials of the name on the next line are copied in its place.
_INITIALS = (
    r"(?:(?P<first>\w)(?P<last>\w)?\n(?=(?:[^\n]{0,60}[ (])?(?P=first))"
    r"(?(last)(?=(?:[^\n]{0,60}[ (])?(?P=last))))?"
)
_GAP = r"[ \t]{1,40}"
_FROM = "(?P<english>from)|von|de|da|van|från|od"
_TO = "(?(english)to|(?:an|à|a|para|aan|naar|till|do))"  # in English, "An" is part of a name
_ATTACHMENT = r"[^\n]{1,100}\.(?:jpe?g|png|webp|gif|mp[34]|opus|m4a|pdf|docx?|xlsx?|pptx?|vcf|zip)"
_REACTION = r"(?:reacted to|removed an? \S+ reaction from) [\"“].*"
_QUOTED = r"\Areplying to [\"“][^\n]*"

LAYOUTS = (
    Layout(
        "whatsapp",
        rf"[\u200e\u200f]?\[?(?:(?P<date>{NUMERIC_DATE}),? (?:\w{{1,3}} )?{CLOCK}"
        rf"|{CLOCK}, (?P<day>{NUMERIC_DATE}))(?: \w{{2,12}})?(?:\] |\u200f? [-–] )"
        r'(?:(?:~ )?(?P<speaker>(?:[^\n:"“„«]|["“][^\n:"“”]{1,20}["”]){1,60}):(?: |$))?',
        clock="none",
        unmistakable=True,
        # iPhones put a direction mark before what the app wrote; Android uses angle brackets.
        notice=rf"\u200e.*|<[^<>]*>|null|{_ATTACHMENT} (?:\([^()]*\)|• .*)"
        r"|(?:image|video|audio|sticker|gif|document) omitted|missed (?:voice|video) call"
        r"|(?:this message was|you) deleted(?: this message)?\.?|diese nachricht wurde gelöscht\.?"
        r"|se eliminó este mensaje\.?|ce message a été supprimé\.?|mensagem apagada"
        r"|messages and calls are end-to-end encrypted.*",
        clutter=r"\u200e<[^<>\n]{1,200}>|\u200e\w+ (?:omitted|weggelassen|omitid[oa]|absente?)$"
        r"|<[^<>\n]{0,40}(?:edited|bearbeitet|editó|editada|modifi)[^<>\n]{0,40}>$"
        rf"|\A(?:<[^<>\n]{{1,40}}>|{_ATTACHMENT} \([^()\n]{{1,40}}\))\n",
    ),
    Layout(
        "zoom-chat",
        rf"(?:(?P<date>{NUMERIC_DATE}) )?(?P<time>{CLOCK}){_GAP}(?:{_FROM}){_GAP}{_NO_COLON}"
        rf"(?:{_GAP}(?:{_TO}){_GAP}[^\n:]{{1,80}})? ?:",
        clock="time of day",
        unmistakable=True,
        notice=_REACTION,
        clutter=_QUOTED,
    ),
    Layout(
        "zoom-chat",  # as saved with a cloud recording
        rf"{_TIME}\t ?{_NO_COLON} ?:(?:\t|$)",
        unmistakable=True,
        notice=_REACTION,
        clutter=_QUOTED,
    ),
    Layout(
        "zoom-captions",
        rf"\[{_SPEAKER}\] (?P<time>(?=\d+:\d\d:){CLOCK})$",
        clock="time of day",
        unmistakable=True,
    ),
    Layout(
        "teams",  # copied from the transcript pane, with the text meant for screen readers
        rf"(?:{_INITIALS}[^\n]{{1,80}}\n{SPELLED}\n?{OFFSET}\n)?"
        rf"(?!\d){_NO_COLON} (?P<time>{SPELLED})$",
    ),
    Layout("rev", rf"(?:{_NO_COLON}:? ?)?[(\[]{_TIME}[)\]](?: ?:|$)"),
    Layout("rev", rf"{_NO_COLON}: [(\[]{_TIME}[)\]]"),
    Layout(
        "name-and-time",
        rf"(?:{_NO_COLON}(?: [-–|•·]|:)?{_GAP})?{_TIME}$",
        products=("otter", "teams", "webex", "fireflies"),
    ),
    Layout(
        "name-and-time",
        rf"{_INITIALS}{_NO_COLON}\n{_TIME}$",
        products=("teams", "webex", "fireflies"),
    ),
    Layout(
        "name-and-time", rf"{_NO_COLON}(?: {{2,9}}|\t){_TIME}[ \t](?![ap]m\b)", products=("teams",)
    ),
    Layout("fathom", rf"@?{_TIME}(?:(?: [-–|])?{_GAP}|\n){_NO_COLON}$"),
    Layout(
        "chat",  # copied from the window of Slack, Teams or Meet
        rf"(?:{_NO_COLON}\s{{1,3}}\[?(?P<time>\d\d?:\d\d ?[ap]m)\]?$)",
        clock="none",
    ),
    Layout(
        "chat",
        rf"\[(?:[\d/.-]{{3,10}},? |\w{{3,12}} )?\d\d?:\d\d ?[ap]m\] {_NO_COLON}(?::|$)",
        clock="none",
    ),
)

# Lines that products add to any of their text exports.
BOILERPLATE = (
    r"transcribed by (?:https?://)?\S+\.\w+/?|ai-generated content may be incorrect\.?"
    r"|[^:\n]{1,80} (?:started|stopped) transcription"
    r"|(?!.*\b(?:i|we|you|s?he|they|who|ha[sd]|have|just|think|so|and|already)\b)"
    r"(?:[^\s:]+ ){1,5}(?:joined|left) the meeting|[^:\n]{1,60}\d\d:\d\d:\d\d[^:\n]{0,20}👋"
    r"|[^:\n]{1,80} hat die transkription \w+|[^:\n]{1,80} a \w+ la transcription"
    r"|[^:\n]{1,80} (?:ha )?(?:inició|detuvo|iniciado|detenido) la transcripción"
    r"|this editable transcript was computer[ -]generated.*|you should review gemini's notes.*"
    r"|dieses bearbeitbare transkript .*|cette transcription modifiable .*"
    r"|esta transcri\w+ edit\w+ .*"
    r"|(?:meeting|transcription|die \w+|la \w+|a \w+|fin de la \w+)(?: \w+){0,4} "
    r"(?:after|nach|après|después de|após|tras) \d\d:\d\d:\d\d(?: beendet)?\W{0,3}"
)
