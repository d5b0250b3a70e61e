import html

import markdown
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from core.packet.markup import escape, escape_label, one_line, shorten, unescape

COMMONMARK = MarkdownIt("commonmark").enable(["table", "strikethrough"])
PIECES = [*"\\`*_{}[]()<>#+-.!|~$&;:= \n\0aé1", "&amp;", "&#65;", "<b>", "](x)", "---", "1. ", "~~"]
AWKWARD = st.lists(st.sampled_from(PIECES), min_size=1, max_size=8).map("".join).filter(one_line)
FRAMES = {
    "{}": "<p>{}</p>",
    "## {}": "<h2>{}</h2>",
    "- {}": "<ul><li>{}</li></ul>",
    "**{}:** x": "<p><strong>{}:</strong> x</p>",
    '> "{}"': '<blockquote><p>"{}"</p></blockquote>',
}


def shows(source, frame, text):
    before, after = frame.split("{}")
    for render in (COMMONMARK.render, markdown.markdown):
        page = render(source).replace("\n", "").replace("&quot;", '"')
        page = page.replace("<code>", "").replace("</code>", "")
        assert page.startswith(before) and page.endswith(after), (source, page)
        inside = page[len(before) : -len(after)]
        assert "<" not in inside and html.unescape(inside) == one_line(text), (source, page)


@settings(max_examples=250, derandomize=True, deadline=None, database=None)
@given(AWKWARD)
def test_any_text_is_shown_as_it_was_said(text):
    for source, frame in FRAMES.items():
        shows(source.format(escape(text)), frame, text)
    shows(f"[{escape_label(text)}](a.md)", '<p><a href="a.md">{}</a></p>', text)
    assert unescape(escape(text)) == unescape(escape_label(text)) == one_line(text)


@pytest.mark.parametrize(
    "text",
    [
        "It's 3.5% (or so) - see R&D, item #4! Really?",
        "[inaudible] max_gas_limit is 2 * 3, and a < b > c",
        "About $5 to $10, ~20 people, in C:\\Users",
    ],
)
def test_ordinary_speech_is_left_alone(text):
    assert escape(text) == text


def test_shortening_cuts_between_words():
    assert shorten("Send the cost sheet, then go", 22) == "Send the cost sheet…"
    assert shorten("会" * 30, 10) == "会" * 9 + "…"
