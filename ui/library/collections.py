"""Chooses the collection that scopes the list, search, questions and new meetings."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMenu, QWidget

from ui.library.listing import Listing
from ui.widgets.basics import across, button, choice, field, fill_choice, label, literal, set_look
from ui.widgets.dialogs import Dialog, form, text_box

if TYPE_CHECKING:
    from core.library.library import Library
    from core.library.types import Collection

EVERY = ("All meetings", None)


class CollectionPicker(QWidget):
    def __init__(self, listing: Listing) -> None:
        super().__init__()
        self._listing = listing
        self.box = choice("Collection", [EVERY])
        set_look(self.box, "quiet")
        self._edit = button("Edit the collection", self._edit_chosen, "icon", "edit")
        self._edit.hide()
        self.new = button("New collection", lambda: self.edit(None), "icon", "plus")
        self.setLayout(across(self.box, self._edit, self.new, gap=0, grow=self.box))
        self.box.activated.connect(lambda: listing.choose(self.box.currentData()))
        listing.changed.connect(self._fill)

    def edit(self, old: "Collection | None", first_meeting: Path | None = None) -> None:
        """With None, makes a new one."""
        dialog = Dialog(self, "Edit the collection" if old else "New collection", "Save")
        name = field("Name", "A client, a team or a project", old.name if old else "")
        hint = "Names and jargon to listen for in its recordings"
        vocabulary = text_box("Vocabulary", old.vocabulary if old else "", hint)
        vocabulary.setFixedHeight(84)
        remove = button("Remove (its meetings stay)", dialog.reject, "quiet")
        note = "While a collection is chosen, search, questions and open actions keep to it."
        rows = form(("Name", name), ("Vocabulary", vocabulary))
        dialog.hold(rows, label(note, "small", wrap=True), aside=(remove,) if old else ())
        dialog.confirm.setEnabled(old is not None)
        name.textChanged.connect(lambda typed: dialog.confirm.setEnabled(bool(typed.strip())))

        def save() -> None:
            typed, words = " ".join(name.text().split()), vocabulary.toPlainText().strip()

            def store(library: "Library") -> None:
                if old:
                    library.collections.rename(old.name, typed)
                    library.collections.set_vocabulary(typed, words)
                else:
                    library.collections.create(typed, words)
                if first_meeting:
                    library.collections.assign(first_meeting, typed)

            self._listing.change(store, None if first_meeting else typed)

        dialog.accepted.connect(save)
        if old:
            remove.clicked.connect(
                lambda: self._listing.change(lambda library: library.collections.remove(old.name))
            )
        dialog.open()

    def offer_moves(self, menu: QMenu, packet: Path) -> None:
        listing = self._listing

        def assign(name: str | None) -> None:
            listing.change(lambda library: library.collections.assign(packet, name))

        menu.clear()
        now = next((each.collection for each in listing.entries if each.packet == packet), None)
        for name in (None, *(each.name for each in listing.collections)):
            move = menu.addAction(literal(name or "None"), partial(assign, name))
            move.setCheckable(True)
            move.setChecked(name == now)
        menu.addAction("New collection…", lambda: self.edit(None, packet))

    def _edit_chosen(self) -> None:
        listing = self._listing
        self.edit(next(each for each in listing.collections if each.name == listing.collection))

    def _fill(self) -> None:
        names = [(each.name, each.name) for each in self._listing.collections]
        fill_choice(self.box, [EVERY, *names], self._listing.collection)
        self._edit.setVisible(self._listing.collection is not None)
