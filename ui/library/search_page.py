"""Search over everything said."""

from functools import partial

from core.library.types import Hit
from core.packet.markup import counted
from ui.library.listing import Listing
from ui.library.results import ResultsPage, hit_row, meeting_name

MOST_HITS = 200


class SearchPage(ResultsPage):
    def __init__(self, listing: Listing) -> None:
        super().__init__(listing, "Search")
        self._query = ""
        self.list.empty.say("search", "Searching…", "New meetings take a moment to be indexed.")
        self.hold()

    def search(self, query: str) -> None:
        self._query = query
        self.list.rewind()
        self.fill()

    def fill(self) -> None:
        listing = self.listing
        work = partial(listing.library.search, self._query, listing.scope, MOST_HITS)
        listing.services.lookups.submit(self, work, self._show, latest="search")

    def _show(self, hits: list[Hit]) -> None:
        rows = [
            hit_row(
                hit, "" if n and hits[n - 1].meeting == hit.meeting else meeting_name(hit.meeting)
            )
            for n, hit in enumerate(hits)
        ]
        found = (
            f"The newest {MOST_HITS} lines"
            if len(hits) == MOST_HITS
            else counted(len(hits), "line")
        )
        self.status.setText(f"{found} in {self.place}")
        self.list.empty.say("search", "Nobody said that", "Try fewer words, or other ones.")
        self.list.show_rows(rows)
