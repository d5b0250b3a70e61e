"""The text of an article or of a feed's entries, without the page around it."""

import io
import time
import warnings
from collections.abc import Mapping
from pathlib import PurePath
from typing import Any
from urllib.parse import urlsplit
from xml.sax import SAXParseException

from msgspec import Struct

from core.errors import InputError
from core.readers import markdown
from core.readers.draft import Draft, clean
from core.readers.formats import FEED_SUFFIXES, PAGE_SUFFIXES
from core.readers.recognise import recognise
from core.readers.text import decode
from core.readers.titles import find_date, only_day

_BLOCKS = ("p", "div", "li", "tr", "br", "pre", "blockquote", *(f"h{n}" for n in range(1, 7)))


class Article(Struct, frozen=True):
    title: str
    text: str
    link: str | None = None
    published: str | None = None  # an ISO date, or date and time


class Articles(Struct, frozen=True):
    title: str
    articles: tuple[Article, ...]
    is_feed: bool = False
    skipped: tuple[tuple[str, str], ...] = ()  # a title, and why
    damage: str | None = None


def read_articles(data: bytes, name: str) -> Articles:
    """The ending of `name` says whether it is a page, a feed or plain text."""
    suffix, stem = PurePath(name).suffix.lower(), clean(PurePath(name).stem)
    if suffix in FEED_SUFFIXES:
        return _feed(data, name)
    article = _page(data, stem) if suffix in PAGE_SUFFIXES else _plain(data, name, stem)
    if not article.text:
        raise InputError(f"{name} has no text in it. Save it again, or copy its text into a file.")
    return Articles(article.title, (article,))


def read_as_draft(data: bytes, name: str, format: str | None) -> Draft:
    """For a packet. A page may hold a transcript, so its text is read like any other."""
    found = read_articles(data, name)
    texts = [f"{a.title}\n\n{a.text}" if found.is_feed else a.text for a in found.articles]
    draft = recognise("\n\n".join(texts), name, format or ("notes" if found.is_feed else None))
    draft.title = found.title
    draft.date = draft.date or only_day({find_date(a.published or "") for a in found.articles})
    if found.damage:
        draft.repair("ERR-003", found.damage, "", "Read the entries that are whole")
    return draft


def public_link(link: str) -> str | None:
    """Without credentials, query and fragment, which may hold secrets."""
    try:
        parts = urlsplit(clean(link))
    except ValueError:
        return None
    if parts.scheme not in ("http", "https"):
        return None
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"


def _plain(data: bytes, name: str, stem: str) -> Article:
    lines = decode(data, name).text.strip().splitlines()
    heading = next(filter(markdown.is_heading, lines[:20]), "")
    return Article(clean(markdown.without_marks(heading)) or stem, "\n".join(lines))


def _page(data: bytes, stem: str) -> Article:
    with warnings.catch_warnings(action="ignore"):  # about a proxy library that is never used
        import trafilatura
    from trafilatura.settings import Document

    # A wide search for the date would settle for the year of a copyright line.
    dates = {"original_date": True, "extensive_search": False}
    page = trafilatura.bare_extraction(
        data, include_comments=False, with_metadata=True, date_extraction_params=dates
    )
    if not isinstance(page, Document):
        return Article(stem, "")
    title, link = clean(page.title or "") or stem, public_link(page.url or "")
    return Article(title, _paragraphs(page.text or ""), link, page.date)


def _feed(data: bytes, name: str) -> Articles:
    import feedparser

    feed = feedparser.parse(io.BytesIO(data))  # given anything but a stream, it may open it
    if not feed.get("version"):
        raise InputError(f"{name} is not an RSS or Atom feed. Choose a feed, a page or a text.")
    articles, skipped, seen = [], [], set()
    for entry in feed.entries:
        article = _entry(entry)
        key = entry.get("id") or entry.get("link") or (article.title, article.published)
        if not article.text or key in seen:
            skipped.append((article.title, "repeated" if article.text else "empty"))
        else:
            articles.append(article)
            seen.add(key)
    if not articles:
        raise InputError(f"{name} is a feed without an entry that has text. Save it again.")
    is_broken = isinstance(feed.get("bozo_exception"), SAXParseException)
    damage = f"{name} is damaged or cut short, so entries may be missing." if is_broken else None
    title = clean(_text(feed.feed.get("title_detail"))) or clean(PurePath(name).stem)
    return Articles(title, tuple(articles), True, tuple(skipped), damage)


def _entry(entry: Mapping[str, Any]) -> Article:
    bodies = map(_text, (*entry.get("content", ()), entry.get("summary_detail")))
    moments = (entry[key] for key in ("published_parsed", "updated_parsed") if key in entry)
    moment = next(filter(None, moments), None)
    return Article(
        clean(_text(entry.get("title_detail"))) or "Untitled",
        max(bodies, key=len),
        public_link(entry.get("link", "")),
        time.strftime("%Y-%m-%dT%H:%M:%SZ", moment) if moment else None,
    )


def _text(detail: Mapping[str, str] | None) -> str:
    """All of an entry is wanted, so nothing is pruned as it is from a page."""
    from lxml import html

    value = "\n".join(map(clean, detail["value"].splitlines())) if detail else ""
    if not detail or "html" not in detail["type"]:
        return _paragraphs(value)
    tree = html.fragment_fromstring(value, create_parent="div")
    for element in tree.iter(*_BLOCKS, "td", "th"):
        gap = "\u2029" if element.tag in _BLOCKS else " "
        element.text, element.tail = gap + (element.text or ""), gap + (element.tail or "")
    return _paragraphs(tree.text_content().replace("\n", " "))


def _paragraphs(text: str) -> str:
    return "\n\n".join(filter(None, map(clean, text.splitlines())))
