"""The files of a packet."""

import re

from core.canonical import INDEX_FILE, TRANSCRIPT_FILE
from core.slides import SLIDES_FOLDER

INDEX = "00-index"
SUMMARY = "01-summary"
TRANSCRIPT = "02-transcript"
SPEAKERS = "03-speakers"
ACTIONS = "04-action-items"
DECISIONS = "05-decisions"
QUESTIONS = "06-questions"
TOPICS = "07-topics"
PAGE_TITLES = {
    INDEX: "Index",
    SUMMARY: "Summary",
    TRANSCRIPT: "Transcript",
    SPEAKERS: "Speakers",
    ACTIONS: "Action Items",
    DECISIONS: "Decisions",
    QUESTIONS: "Questions",
    TOPICS: "Topics",
}
PAGE_FILE = re.compile(rf"({'|'.join(PAGE_TITLES)})(?:-part-\d{{3,}})?\.md")

ANCHORS = "_anchors.json"
REPORT = "extraction-report.json"
REVIEW = "quality-review.md"
WORDS = "words.json"
SLIDES = f"{SLIDES_FOLDER}/slides.json"
CANONICAL = TRANSCRIPT_FILE
CHUNK_INDEX = INDEX_FILE
MERMAID = "08-mindmap/mindmap.mmd"
ASCII = "08-mindmap/mindmap.ascii.txt"

SOFT_TOKENS = 31_500
HARD_TOKENS = 35_000


def part_file(page: str, number: int) -> str:
    return f"{page}-part-{number:03d}.md"


def neighbours(page: str) -> tuple[str, str]:
    """The pages before and after: they run from 00 to 07, then back to 00."""
    order = list(PAGE_TITLES)
    at = order.index(page)
    return order[at - 1], order[(at + 1) % len(order)]
