"""One message of a log, whole."""

import html

from PySide6.QtWidgets import QFrame

from core.agent_logs.overview import Opened
from core.packet.markup import counted
from ui.agent_log.rows import local_time
from ui.widgets.basics import down, label, set_look
from ui.widgets.reader import Reader
from ui.wording import spaced


class MessagePane(QFrame):
    def __init__(self) -> None:
        super().__init__()
        set_look(self, "side")
        self.heading, self.facts = label("", "heading"), label("", "small", wrap=True)
        self.body = Reader("The message")
        self.body.document().setDocumentMargin(20)
        self.body.setAcceptDrops(False)
        self.setMinimumWidth(260)
        head = down(self.heading, self.facts, gap=2, margins=(20, 14, 20, 0))
        self.setLayout(down(head, self.body, gap=0, grow=self.body))

    def clear(self) -> None:
        self.heading.setText("Message")
        self.facts.setText("Choose a point of the chart or a row to read its message.")
        self.body.say("")

    def show_message(self, message: Opened) -> None:
        row = message.row
        self.heading.setText(spaced(row.kind).replace("Api", "API"))
        facts = (
            local_time(row.time),
            counted(row.size, "character"),
            f"{row.context:,} tokens of context" if row.context else "",
            f"line {row.line:,} of {row.file.name}",
        )
        self.facts.setText(" · ".join(filter(None, facts)))
        pieces = [
            f"<p><b>{html.escape(heading)}</b></p>"
            f'<pre style="white-space: pre-wrap; font-size: 12px">{html.escape(text)}</pre>'
            for heading, text in message.parts
        ]
        self.body.show_pieces(pieces or [""], 0)
