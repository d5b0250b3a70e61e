"""Other locales and layouts of the products, and text that only looks like them."""

import datetime as dt
import json

import pytest

from core.errors import InputError, UsageError
from core.readers import read_text
from core.readers.formats import FORMAT_NAMES
from core.readers.layouts import LAYOUTS

A, B = "Ana Ruiz", "Bo Li"
X, Y = "We ship on Friday.", "I will tell the shop."
TIMED = [(A, 3000, X), (B, 65_000, Y)]
FROM_FIRST = [(A, 0, X), (B, 62_000, Y)]
UNTIMED = [(A, None, X), (B, None, Y)]


def said(text, format=None):
    return [(s.speaker, s.start_ms, s.text) for s in read_text(text, "t.txt", format).segments]


@pytest.mark.parametrize(
    "template",
    [
        "{a}\n0:03\n{x}\n{b}\n1:05\n{y}",
        "AR\n{a}\n0:03\n{x}\nBL\n{b}\n1:05\n{y}",
        "0:03\n{a}\n{x}\n1:05\n{b}\n{y}",
        "0:03 - {a}\n  {x}\n\n1:05 - {b}\n  {y}",
        "{a} - 00:03\n{x}\n{b} - 01:05\n{y}",
        "{a} | 00:03\n{x}\n{b} | 01:05\n{y}",
        "{a}: 00:03\n{x}\n{b}: 01:05\n{y}",
        "{a} 00:00:03\n{x}\n{b} 00:01:05\n{y}",
        "{a} (00:00:03): {x}\n{b} (00:01:05): {y}",
        "{a}: (00:03)\n{x}\n{b}: (01:05)\n{y}",
        "{a}: [00:00:03] {x}\n{b}: [00:01:05] {y}",
        "{a} [00:03]\n{x}\n{b} [01:05]\n{y}",
        "{a} ([00:03](https://example.org/1)):\n{x}\n\n{b} ([01:05](https://example.org/2)):\n{y}",
        "**{a}** 0:03\n{x}\n\n**{b}** 1:05\n{y}",
        "**{a}** (00:03): {x}\n\n**{b}** (01:05): {y}",
        "[00:00:03] {a}: {x}\n[00:01:05] {b}: {y}",
        "[00:03] **{a}:** {x}\n[01:05] **{b}:** {y}",
        "00:03 {a}: {x}\n01:05 {b}: {y}",
        "00:00:03 - 00:00:09\n{a}: {x}\n00:01:05 - 00:01:09\n{b}: {y}",
        '00:00:03\t{a}:\t{x}\n00:00:09\t{b}:\tReacted to "We ship" with 👍\n00:01:05\t{b}:\t{y}',
        "[00:03.000 --> 00:09.000]  {a}: {x}\n[01:05.000 --> 01:09.000]  {b}: {y}",
        "WEBVTT\n\n00:00:03,000 --> 00:00:09,000\n{a}: {x}\n\n01:05 --> 01:09\n{b}: {y}",
        "1\n00:00:03,000 --> 00:00:09,000\n>> {a}: {x}\n\n"
        "2\n00:01:05,000 -> 00:01:09,000\n[{b}] {y}",
        "{a}\n0 Minuten 3 Sekunden0:03\n{a} 0 Minuten 3 Sekunden\n{x}\n"
        "BL\n{b}\n1 Minute 5 Sekunden1:05\n{b} 1 Minute 5 Sekunden\n{y}",
        "Plan\n12. März 2026, 10:02\n2 Min.\n{a} hat die Transkription gestartet\n"
        "{a}   0:03\n{x}\n{b}   1:05\n{y}\n{a} hat die Transkription beendet",
        "Plan\nTue, Mar 03, 2026 9:00AM • 2:00\nSUMMARY KEYWORDS\nship, shop\nSPEAKERS\n{a}, {b}\n"
        "{a}  00:03\n{x}\n{b}  01:05\n{y}",
        'sentence,startTime,endTime,speaker_name\n"{x}",00:03,00:09,{a}\n"{y}",01:05,01:09,{b}',
        "Start;End;Speaker;Text\n3,0;9,5;{a};{x}\n;;;\n65,0;69,5;{b};{y}",
        "| Time | Speaker | Text |\n|---|---|---|\n| 0:03 | {a} | {x} |\n| 1:05 | {b} | {y} |",
    ],
)
def test_timed_layouts(template):
    assert said(template.format(a=A, b=B, x=X, y=Y)) == TIMED


@pytest.mark.parametrize(
    "template",
    [
        "[{a}] 23:59:30\n{x}\n\n[{b}] 00:00:32\n{y}",
        "[{a}] 12:59:30 PM\n{x}\n\n[{b}] 1:00:32 PM\n{y}",
        "10:00:00\t From  {a} : {x}\n10:01:02\t From  {b}  to  {a}(Privately) : {y}",
        "10:00:00 Von {a} an Alle:\n\t{x}\n10:01:02 Von {b} an Alle:\n\t{y}",
        "2026-03-12 10:00:00 From {a} to Everyone:\n\t{x}\n"
        '2026-03-12 10:01:02 From {b} to Everyone:\n\tReplying to "We ship..."\n\t\n\t{y}',
    ],
)
def test_times_of_day_count_from_the_first(template):
    assert said(template.format(a=A, b=B, x=X, y=Y)) == FROM_FIRST


@pytest.mark.parametrize(
    "stamp",
    [
        "14/03/2026, 18:05 - ",
        "14.03.26, 18:05 - ",
        "14/3/26 6:05 p. m. - ",
        "14/03/2026 à 18:05 - ",
        "2026-03-14, 6:05 p.m. - ",
        "14.3.2026 klo 18.05 - ",
        "2026/3/14 下午6:05 - ",
        "2026. 3. 14. 오후 6:05 - ",
        "[3/14/26, 6:05:09\u202fPM] ",
        "[14-03-2026 18:05:09] ~\u202f",
        "[18:05, 14/03/2026] ",
    ],
)
def test_whatsapp_locales(stamp):
    messages = (f"{A}: {X}", f"{B}: <Medien ausgeschlossen>", f"{B}: {Y} <This message was edited>")
    text = "\n".join(stamp + message for message in messages)
    assert said(text) == UNTIMED
    assert read_text(text, "t.txt").date == dt.date(2026, 3, 14)


@pytest.mark.parametrize(
    "template",
    [
        "{a}:\n{x}\n\n{b}:\n{y}",
        "{a} : {x}\n{b} : {y}",
        "{a}：{x}\n{b}：{y}",
        "**{a}** - {x}\n\n**{b}** - {y}",
        "# Plan\n\nDate: 2026-03-14\n\n**{a}**\n{x}\n\n## Shop\n\n**{b}**\n{y}",
        "- **{a}:** {x}\n- **{b}:** {y}",
        "{a}  10:02 AM\n{x}\n{b}  10:03 AM\n{y}",
        "[3/14 10:02 AM] {a}\n{x}\n[3/14 10:03 AM] {b}\n{y}",
    ],
)
def test_untimed_layouts(template):
    assert said(template.format(a=A, b=B, x=X, y=Y)) == UNTIMED


@pytest.mark.parametrize(
    "shape",
    [
        lambda who, s, text: {
            "speaker": who,
            "start": s * 1000,
            "end": s * 1000 + 900,
            "text": text,
        },
        lambda who, s, text: {"speaker": who, "timestamp": [s, None], "text": text},
        lambda who, s, text: {"speaker": who, "offsets": {"from": s * 1000}, "text": text},
        lambda who, s, text: {"speaker_name": who, "elements": [{"value": text, "ts": s}]},
        lambda who, s, text: {
            "speakerDisplayName": who,
            "startOffset": f"00:{s // 60:02d}:{s % 60:02d}.0000000",
            "text": text,
        },
    ],
)
def test_records(shape):
    rows = [shape(A, 3, X), shape(B, 65, Y)]
    assert said(json.dumps({"results": {"entries": rows}})) == TIMED
    assert said("\n".join(map(json.dumps, rows))) == TIMED


def test_notes_are_a_segment_a_line_bullet_or_paragraph():
    notes = (
        "# Fair planning\n3 March 2026\n\nBudget: approved\nCatering: still open\n"
        "- Ana: book the hall\n- [ ] Print the flyers\n\n"
        "We talked for a long while about whether the stalls should be\nindoors or out.\n"
        "Doors open 10:30\nLunch is at noon."
    )
    transcript = read_text(notes, "notes.md")
    assert [s.text for s in transcript.segments] == [
        "3 March 2026",
        "Budget: approved",
        "Catering: still open",
        "Ana: book the hall",
        "Print the flyers",
        "We talked for a long while about whether the stalls should be indoors or out.",
        "Doors open 10:30",
        "Lunch is at noon.",
    ]
    assert (transcript.title, transcript.date) == ("Fair planning", dt.date(2026, 3, 3))
    assert (transcript.speakers, transcript.duration_ms) == ([], None)


@pytest.mark.parametrize(
    "notes",
    [
        "Welcome 9:00\nBudget Review 9:15\nClose 9:45",
        "Tea break 10:30\nThe urn is broken, so bring a flask.\nWe also need cups.",
        "The move: done\nOur worry is this: the van\nNothing else came up.",
        "Sprint Review\nAll went well.\nNext Sprint\nWe start on the search.",
        "10:00 -> 10:30 is too short.\nMake it an hour.",
    ],
)
def test_notes_that_look_like_more_keep_every_word(notes):
    assert said(notes) == [(None, None, line) for line in notes.split("\n")]


def test_a_sentence_that_ends_in_a_time_is_not_a_heading():
    text = f"{A}  0:03\nLet us meet at 10:30\n{X}\n{B}  1:05\n{Y}"
    assert said(text) == [(A, 3000, f"Let us meet at 10:30 {X}"), TIMED[1]]


def test_a_time_alone_goes_on_with_the_same_speaker():
    assert said(f"{A} (00:03):\n{X}\n\n(01:05):\n{Y}") == [(A, 3000, X), (A, 65_000, Y)]


def test_one_person_spelled_two_ways_is_one_speaker():
    text = "Ana Ruiz: One.\nANA  RUIZ: Two.\nFelix (Geth): Three.\nspencer: Four.\nAna Ruiz: Five."
    assert read_text(text, "t").speakers == ["Ana Ruiz", "Felix (Geth)", "spencer"]


def test_damaged_cues_keep_their_words_and_are_counted():
    transcript = read_text(
        "WEBVTT\n\n00:09.000 --> 00:03.000\n<v Ana>One\n\ntwo --> <script>\n\n"
        "00:xx.000 --> 00:12.000\n42\n\n00:13.000 --> 00:14.000\n\n"
        "00:15.000 --> 00:16.000\n<v Bo>Three</v><v Ana>Four",
        "t.vtt",
    )
    assert [(s.speaker, s.start_ms, s.text) for s in transcript.segments] == [
        ("Ana", 3000, "One two --> <script>"),
        ("Ana", 3000, "42"),
        ("Bo", 15_000, "Three"),
        ("Ana", 15_000, "Four"),
    ]
    assert [n.code for n in transcript.notices] == ["WARN-002", "WARN-001", "SKIP-001"]


def test_a_prompt_that_was_taken_back_is_not_speech():
    def line(uuid, parent, role, text):
        message = {"role": role, "content": text}
        return json.dumps({"uuid": uuid, "parentUuid": parent, "type": role, "message": message})

    log = [
        line("1", None, "user", "Hello"),
        line("2", "1", "user", "Wrong"),
        line("3", "2", "assistant", "Lost"),
        line("4", "1", "user", "Right"),
        '{"type": "assis',
    ]
    transcript = read_text("\n".join(log), "log.jsonl")
    assert [s.text for s in transcript.segments] == ["Hello", "Right"]
    assert transcript.notices[-1].code == "ERR-003"


@pytest.mark.parametrize(
    ("name", "title", "date"),
    [
        ("GMT20260312-100204_Recording.transcript.vtt", None, dt.date(2026, 3, 12)),
        ("Plan-20260312_100204-Meeting Recording.vtt", "Plan", dt.date(2026, 3, 12)),
        ("WhatsApp Chat with Trail crew.txt", "Trail crew", None),
        ("board 25.03.2026.txt", None, dt.date(2026, 3, 25)),
        ("board 04-03-2026.txt", None, None),
    ],
)
def test_title_and_date_come_from_the_name(name, title, date):
    transcript = read_text(f"{A}: {X}", name)
    assert (transcript.title, transcript.date) == (title, date)


def test_format_overrides_what_is_recognised():
    assert said(f"{A}: {X}", "notes") == [(None, None, f"{A}: {X}")]
    assert {name for one in LAYOUTS for name in (one.name, *one.products)} <= set(FORMAT_NAMES)
    with pytest.raises(InputError, match="not in the srt format"):
        said(X, "srt")
    with pytest.raises(UsageError, match="vtt, srt"):
        said(X, "pdf")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            f'{A}: One.\nRob "Bob" Day: Two.\n\nHeads up: it rains.\n{A}: Three.',
            [
                (A, "One."),
                ('Rob "Bob" Day', "Two."),
                ('Rob "Bob" Day', "Heads up: it rains."),
                (A, "Three."),
            ],
        ),
        (f"10:02:13 From Li An Wu to Everyone:\n\t{X}", [("Li An Wu", X)]),
        (f"14/03/2026, 18:07 - {B}: example.com (our site)", [(B, "example.com (our site)")]),
        (
            f"{A}  0:19\nI think Bob left the meeting\n{B} left the meeting",
            [(A, "I think Bob left the meeting")],
        ),
        (f"{A}  0:19\nCall Bo 10:30\n{B}  0:25\n{Y}", [(A, "Call Bo 10:30"), (B, Y)]),
        (f"March 12, 2026, 10:02AM\n{A}   0:04 {X}\n{B}   0:09 {Y}", [(A, X), (B, Y)]),
    ],
)
def test_speech_and_names_that_resemble_each_other(text, expected):
    assert [(speaker, words) for speaker, _, words in said(text)] == expected
