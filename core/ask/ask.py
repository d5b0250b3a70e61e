"""Finds the passages that bear on a question. A language model may word an answer from them."""

import re

from msgspec import Struct

from core.control import Control
from core.engines import Engines, Prompt
from core.errors import InputError
from core.extraction.grounding import borrowed_share, is_grounded
from core.extraction.words import DENIAL, FUNCTION_WORDS, content
from core.library.library import Library
from core.library.types import EVERYTHING, Hit, Line, Passage, Scope
from core.options import ModelOptions
from core.scripts import RUN_TOGETHER

NOTHING_FOUND = "Nothing was found about that."
_PASSAGES = 5
_READ = 2  # passages that the model sees; more only distract a small one
_LINE_CHARACTERS = 500
_MOST_WORDS = 24
_BORROWED = 0.75  # of the words that a reply adds to the question, the share that must be cited
# They frame a question, and the answer need not use them.
_FRAMING = re.compile(
    r"says?|said|tell|told|talk(?:ed)?|mention(?:ed)?|discuss(?:ed|ion)?|meetings?|happen(?:ed)?"
    r"|think|thought|regarding|long|whom|please|list|show|made|going"
)
_INSTRUCTION = (
    "Answer the question in one short sentence, using only the lines from the meeting. "
    "If they do not hold the answer, reply: Not said."
)
_EXAMPLES = (
    (
        "Ida: The kiln is booked solid.\nOmar: Then we fire the mugs on the ninth.\n\n"
        "Question: When will the mugs be fired?",
        "The mugs will be fired on the ninth.",
    ),
    ("Ida: The glaze looks patchy.\n\nQuestion: Who bought the glaze?", "Not said."),
)


class Answer(Struct, frozen=True):
    """`text` always comes with citations. With no passages, nothing was found."""

    text: str | None = None  # worded by the language model
    citations: tuple[Hit, ...] = ()
    passages: tuple[Passage, ...] = ()  # best first
    remark: str | None = None  # why there is no text


def ask(
    library: Library,
    question: str,
    engines: Engines,
    options: ModelOptions,
    control: Control,
    scope: Scope = EVERYTHING,
) -> Answer:
    if not question.strip():
        raise InputError("The question is empty. Type one.")
    passages = tuple(library.passages(_key_words(question), scope, _PASSAGES))
    if not passages:
        return Answer(remark=NOTHING_FOUND)
    plan = engines.shelf.plan(options, speech=False)
    if not plan.extractor or plan.downloads:
        remark = "No language model is in use, so here are the best passages."
        return Answer(passages=passages, remark=remark)
    read = passages[:_READ]
    lines = "\n\n".join(_spoken(*passage.lines) for passage in read)
    prompt = Prompt(
        _INSTRUCTION, f"{lines}\n\nQuestion: {question[:500]}", _EXAMPLES, max_tokens=64
    )
    reply = engines.language_model.reply(plan.extractor, prompt, control).strip()
    if citations := _support(reply, question, read):
        return Answer(reply, citations, passages)
    return Answer(
        passages=passages, remark="No sure answer was found. These passages come closest."
    )


def _key_words(question: str) -> dict[str, float]:
    """Each with how much it matters if it was never said."""
    words: dict[str, float] = {}
    # In a script without spaces, pairs of characters stand in for words, and many pairs are none.
    for run in re.findall(f"[{RUN_TOGETHER}]+", question):
        words |= {run[place : place + 2]: 0.1 for place in range(max(len(run) - 1, 1))}
    for typed in re.sub(f"[{RUN_TOGETHER}]", " ", question).lower().replace("’", "'").split():
        word = typed.strip("?!.,;:()\"'“”¿¡？，。、").removesuffix("'s")
        if re.search(r"\w", word) and word not in FUNCTION_WORDS and not _FRAMING.fullmatch(word):
            words[word] = 0.8
    return dict(list(words.items())[:_MOST_WORDS])


def _spoken(*lines: Line) -> str:
    return "\n".join(
        f"{line.speaker or 'Someone'}: {line.text[:_LINE_CHARACTERS]}" for line in lines
    )


def _support(reply: str, question: str, passages: tuple[Passage, ...]) -> tuple[Hit, ...]:
    """The lines of one passage that the reply rests on; none if it goes beyond them."""
    new = content(reply) - content(question)
    if not new or reply.lower().startswith("not said"):
        return ()
    passage = max(passages, key=lambda each: borrowed_share(reply, _spoken(*each.lines)))
    cited, wanted = [], content(reply)
    for line in sorted(passage.lines, key=lambda line: -len(wanted & content(_spoken(line)))):
        if wanted & content(_spoken(line)):
            cited.append(line)
            wanted -= content(_spoken(line))
    said = _spoken(*cited)
    # With a word before it, the reply's first word is checked as a name too.
    if not is_grounded(f"so {reply}", said) or len(new & content(said)) < _BORROWED * len(new):
        return ()
    if DENIAL.search(reply) and not DENIAL.search(said):
        return ()
    return tuple(Hit(passage.meeting, line) for line in passage.lines if line in cited)
