"""The account of which sheets the host chose, was sent and says that it saw."""

import re
from collections.abc import Sequence
from typing import Literal

from msgspec import field

from core.errors import InputError
from core.storage.files import digest
from core.storyboards.board import Board, Sheet
from core.storyboards.draw import Format
from core.tracks.job import stored
from core.tracks.records import Shown, new_id

Visual = Literal["all", "selected", "none"]
Delivery = list[tuple[Sheet, bytes]]
REPLY_BYTES = 8 * 2**20 * 3 // 4  # before base64


class Batch(Shown):
    indices: list[int]
    format: Format
    hashes: list[str]
    batch_id: str = field(default_factory=new_id)


class Account(Shown):
    review_id: str = field(default_factory=new_id)
    state: Literal["reading", "finished", "cancelled"] = "reading"
    visual: Visual | Literal["undecided"] = "undecided"
    chosen: list[int] = field(default_factory=list)
    sent: set[int] = field(default_factory=set)
    seen: set[int] = field(default_factory=set)
    pending: Batch | None = None


class Review:
    """Callers hold the job's lock."""

    def __init__(self, board: Board) -> None:
        self.board, self.account = board, Account()

    def resume(self, review_id: str) -> None:
        if review_id == self.account.review_id:
            return
        is_id = re.fullmatch(r"[0-9a-f-]{36}", review_id)
        found = stored(self.board.job.folder, f"review-{review_id}", Account) if is_id else None
        if found is None:
            raise InputError("This job has no such review. Leave `reviewId` out to go on afresh.")
        self.account = found

    def require_no_batch(self) -> None:
        if batch := self.account.pending:
            raise InputError(
                f"IMAGE_BATCH_PENDING: call video_review with action ack, batchId {batch.batch_id} "
                f"and the viewedIndices among {batch.indices}; or replay to get them again."
            )

    def send(self, sheets: Sequence[Sheet], format: Format) -> Delivery:
        """As many of `sheets` as fit in one reply."""
        self.require_no_batch()
        delivery: Delivery = []
        room = REPLY_BYTES
        for sheet in sheets:
            image = self.board.image(sheet.index, format)
            if (room := room - len(image)) < 0 and delivery:
                break
            delivery.append((sheet, image))
        if indices := [sheet.index for sheet, _ in delivery]:
            self.account.pending = Batch(indices, format, [digest(data) for _, data in delivery])
            self.account.sent.update(indices)
            self.settle("reading")
        return delivery

    def replay(self) -> tuple[Delivery, Format]:
        batch = self._pending()
        images = [self.board.image(index, batch.format) for index in batch.indices]
        if [digest(image) for image in images] != batch.hashes:
            raise InputError(
                "The batch was changed on disk. Release it with ack and viewedIndices []."
            )
        sheets = [self.board.sheets[index] for index in batch.indices]
        return list(zip(sheets, images, strict=True)), batch.format

    def plan(self, visual: Visual | None, indices: list[int] | None) -> None:
        if visual is None:
            raise InputError("A plan needs `visual`: all, selected or none.")
        if (visual == "selected") != bool(indices):
            raise InputError("Give `indices` with visual selected, and only then.")
        self.account.visual, self.account.chosen = visual, sorted(set(indices or ()))
        self.settle("reading")

    def acknowledge(self, batch_id: str | None, viewed: list[int] | None) -> None:
        batch = self._pending()
        if batch_id != batch.batch_id:
            raise InputError(f"The pending batch is {batch.batch_id}. Give that as `batchId`.")
        if viewed is None or not set(viewed) <= set(batch.indices):
            raise InputError(
                f"Give as `viewedIndices` those of {batch.indices} that you saw, or []."
            )
        self.account.seen.update(viewed)
        self.account.pending = None
        self.save()

    def finish(self) -> None:
        if not self.reasons() and self.account.state == "reading":
            self.settle("finished")

    def settle(self, state: Literal["reading", "finished", "cancelled"]) -> None:
        self.account.state = state
        self.save()

    def save(self) -> None:
        self.board.job.store(f"review-{self.account.review_id}", self.account)

    def missing(self) -> list[int]:
        account = self.account
        chosen = range(len(self.board.sheets)) if account.visual == "all" else account.chosen
        return [index for index in chosen if index not in account.seen]

    def reasons(self) -> list[str]:
        """What stands in the way of finishing."""
        account, record = self.account, self.board.job.record
        wants_all, ended = account.visual == "all", not record.is_active
        holds = {
            "host_must_choose_evidence_scope": account.visual == "undecided",
            "image_batch_awaits_acknowledgement": account.pending,
            "chosen_images_unread": self.missing(),
            "visual_production_running": wants_all and not ended,
            "visual_production_incomplete": wants_all and ended and record.status != "complete",
            "no_images": wants_all and ended and not self.board.sheets,
        }
        return [reason for reason, held in holds.items() if held]

    def _pending(self) -> Batch:
        if self.account.pending is None:
            raise InputError("No batch is pending. Fetch sheets with video_read.")
        return self.account.pending
