"""A document as HTML. Styles are inline and few, so that mail programs and Qt follow them too."""

import html
from base64 import b64encode
from typing import assert_never

from core.exports.document import (
    ACCENT,
    INK,
    MUTED,
    RULE,
    WASH,
    Block,
    Bullets,
    Document,
    Entry,
    Heading,
    Paragraph,
    Picture,
    Source,
    Table,
    plain,
)

PICTURE_WIDTH = 340
_CELL = f"padding:6px 9px;border-bottom:1px solid #{RULE};vertical-align:top"
_HEADINGS = {
    1: "font-size:22pt;margin:0 0 6px",
    2: f"font-size:14pt;margin:22px 0 8px;color:#{ACCENT}",
    3: "font-size:11pt;margin:14px 0 5px",
}
_SMALL = f"font-size:9.5pt;color:#{MUTED}"
_PAGE = f"""<!doctype html>
<html>
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; \
img-src data:">
<title>%s</title>
<style>
body {{ max-width: 46rem; margin: 3rem auto; padding: 0 1.25rem; background: #fff; color: #{INK};
  font: 11pt/1.5 system-ui, sans-serif; overflow-wrap: anywhere }}
h1, h2, h3 {{ line-height: 1.25; break-after: avoid }}
li, tr {{ break-inside: avoid }}
ul {{ padding-inline-start: 1.3rem }}
@media print {{ body {{ margin: 0 auto }} }}
</style>
</head>
<body>
%s
</body>
</html>
"""


def to_page(document: Document) -> str:
    """A whole file, which loads nothing and runs nothing."""
    return _PAGE % (_text(document.title), to_html(document))


def to_html(document: Document, *, linked: bool = False) -> str:
    """Rich text. With `linked`, each time is a link to `#seg-…`, for a view that follows them."""
    writer = _Writer(linked)
    byline = "<br>".join(map(_text, document.byline))
    head = [writer.block(Heading(document.title, 1))]
    head += [f'<p style="margin:0 0 8px;color:#{MUTED}">{byline}</p>'] if byline else []
    return "\n".join([*head, *map(writer.block, document.blocks)])


def _text(text: str) -> str:
    return html.escape(plain(text))


class _Writer:
    def __init__(self, linked: bool) -> None:
        self._linked = linked

    def block(self, block: Block) -> str:
        match block:
            case Heading(text, level):
                return f'<h{level} dir="auto" style="{_HEADINGS[level]}">{_text(text)}</h{level}>'
            case Paragraph(entry, muted):
                style = "margin:0 0 7px" + f";color:#{MUTED}" * muted
                return f'<p dir="auto" style="{style}">{self._entry(entry)}</p>'
            case Bullets(entries):
                items = (
                    f'<li dir="auto" style="margin-bottom:7px">{self._entry(entry)}</li>\n'
                    for entry in entries
                )
                return f'<ul style="margin:0">\n{"".join(items)}</ul>'
            case Table():
                return self._table(block)
            case Picture():
                return self._picture(block)
            case _:
                assert_never(block)

    def _table(self, table: Table) -> str:
        style = f"{_CELL};background-color:#{WASH};color:#{INK};font-size:9.5pt"
        titles = "".join(
            f'<th align="left" width="{width}%" style="{style}">{_text(title)}</th>'
            for title, width in table.columns
        )
        rows = (
            "".join(f'<td dir="auto" style="{_CELL}">{self._entry(cell)}</td>' for cell in row)
            for row in table.rows
        )
        body = "".join(f"<tr>{row}</tr>\n" for row in rows)
        return (
            '<table width="100%" cellspacing="0" style="border-collapse:collapse">\n'
            f"<thead><tr>{titles}</tr></thead>\n{body}</table>"
        )

    def _picture(self, picture: Picture) -> str:
        caption, data = _text(picture.caption), b64encode(picture.jpeg).decode()
        said = "".join(self.block(Paragraph(entry)) for entry in picture.entries)
        return (
            '<table width="100%" cellspacing="0" '
            'style="border-collapse:collapse;margin-bottom:7px">'
            f'<tr><td width="{PICTURE_WIDTH}" style="{_CELL};background-color:#{WASH}">'
            f'<img width="{PICTURE_WIDTH}" alt="{caption}" '
            f'src="data:image/jpeg;base64,{data}"><br><span style="{_SMALL}">{caption}</span></td>'
            f'<td style="{_CELL}">{said}</td></tr></table>'
        )

    def _entry(self, entry: Entry) -> str:
        lead = entry.lead and f"<b>{_text(entry.lead)}{':' * bool(entry.text)}</b>"
        first = " ".join(filter(None, (lead, _text(entry.text), *map(self._time, entry.marks))))
        details = [
            " · ".join(f"<b>{_text(label)}:</b> {_text(value)}" for label, value in entry.facts),
            *(
                f"<i>“{_text(q.quote or '')}”</i> {_text(q.credit)} {self._time(q)}"
                for q in entry.quotes
            ),
        ]
        small = (f'<span style="{_SMALL}">{line}</span>' for line in details if line)
        return "<br>".join(filter(None, (first, *small)))

    def _time(self, source: Source) -> str:
        style = f"font-size:9.5pt;color:#{ACCENT};text-decoration:none;white-space:nowrap"
        if self._linked:
            return f'<a href="#{_text(source.segment_id)}" style="{style}">[{source.moment}]</a>'
        return f'<span style="{style}">[{source.moment}]</span>'
