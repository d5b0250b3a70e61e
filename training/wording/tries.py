"""Prints the adapter's own tries at each request of a set of lines, to be graded."""

from collections import defaultdict
from typing import NamedTuple

import torch

from core.extraction.scenes import REPLY_TOKENS
from training.wording.examples import Lesson, lessons
from training.wording.reader import Reader
from training.wording.replies import Said
from training.wording.train import arguments, start

TEMPERATURES = (0.01, 0.7, 0.7, 0.8, 0.9)  # the first try is the one that a user would get


class Try(NamedTuple):
    scene: int
    request: int
    temperature: float
    said: Said = ()
    log_chance: float = 0


@torch.no_grad()
def tries(reader: Reader, batch: list[Lesson]) -> list[Try]:
    """Several scenes at once, since a step with few tokens costs nearly as much as a full one."""
    scenes = [reader.read([request.prompt for request in lesson]) for lesson in batch]
    going = [
        Try(scene, request, temperature)
        for scene, lesson in enumerate(batch)
        for request in range(len(lesson))
        for temperature in TEMPERATURES
    ]
    finished = []
    while going:
        rows = [scenes[one.scene].row(one.request, one.said) for one in going]
        live = sorted({one.scene for one in going})
        answers = dict(zip(live, reader.network([scenes[at] for at in live]), strict=True))
        longer = []
        for one, row in zip(going, rows, strict=True):
            chances = answers[one.scene][row]
            token = int((chances / one.temperature).softmax(0).multinomial(1))
            if token == reader.ending:
                finished.append(one._replace(log_chance=one.log_chance + float(chances[token])))
            elif len(one.said) < REPLY_TOKENS:
                log_chance = one.log_chance + float(chances[token])
                longer.append(one._replace(said=(*one.said, token), log_chance=log_chance))
        going = longer
    return finished


def main() -> None:
    given = arguments(__doc__).parse_args()
    reader, found = start(given), list(lessons(given.lines, given.data))
    for batch in (found[at : at + 4] for at in range(0, len(found), 4)):
        lines = defaultdict(set)
        for one in tries(reader, batch):
            lines[batch[one.scene][one.request].key].add(reader.chat.text(one.said))
        for key, texts in lines.items():
            print(*("\t".join((*key, text)) for text in sorted(texts)), sep="\n", flush=True)


if __name__ == "__main__":
    main()
