"""An article, or the entries of a feed, each as a text file."""

from pathlib import Path

from core.control import Control
from core.engines import Engines, Shelf
from core.errors import reading
from core.evidence.bundle import Bundle, Json
from core.evidence.reader import Cost, word_tokens
from core.evidence.request import Request
from core.readers.articles import Article, read_articles
from core.readers.limits import check_size
from core.sources.identity import slug

MAX_ENTRIES = 100


class ArticleReader:
    def __init__(self, path: Path, request: Request) -> None:
        with reading(path):
            check_size(path.stat().st_size, path.name)
            self._found = read_articles(path.read_bytes(), path.name)
        self._entries = self._found.articles[:MAX_ENTRIES]
        self._beyond = self._found.articles[MAX_ENTRIES:]
        self._kind = "entry" if self._found.is_feed else "article"

    def facts(self) -> Json:
        beyond = [(each.title, "over the limit") for each in self._beyond]
        return {
            "entry_kind": self._kind,
            "feed_title": self._found.title if self._found.is_feed else None,
            "item_count": len(self._entries),
            "word_count": self._words(),
            "skipped": [{"title": t, "reason": why} for t, why in (*self._found.skipped, *beyond)],
        }

    def cost(self, shelf: Shelf) -> Cost:
        return Cost(text_tokens=word_tokens(self._words()))

    def write(self, bundle: Bundle, engines: Engines, control: Control) -> None:
        with bundle.stage("write_entries"):
            entries = [self._write(bundle, *each) for each in enumerate(self._entries, 1)]
            bundle.note(**self.facts(), entries=entries)
            if self._beyond:
                left = f"Only the first {MAX_ENTRIES} entries were read; {len(self._beyond)} more"
                bundle.warn("read_incomplete", f"{left} are listed as skipped.")
            if self._found.damage:
                bundle.warn("read_incomplete", self._found.damage)

    def _write(self, bundle: Bundle, index: int, article: Article) -> Json:
        citation = f"[{self._kind} {index}]"
        head = {
            "title": article.title,
            "citation": citation,
            "link": article.link,
            "published": article.published,
        }
        lines = [f"{name.title()}: {value}" for name, value in head.items() if value]
        name = f"entries/{index:03d}-{slug(article.title) or self._kind}.txt"
        bundle.add(name, "\n".join([*lines, "", article.text, ""]).encode())
        return {"index": index, **head, "file": name, "word_count": len(article.text.split())}

    def _words(self) -> int:
        return sum(len(article.text.split()) for article in self._entries)
