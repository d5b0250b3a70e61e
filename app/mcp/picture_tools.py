"""Storyboards, single frames and their review. Docstrings are the tools' descriptions."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from mcp.types import CallToolResult
from pydantic import Field

from app.mcp.calls import (
    UNTRUSTED,
    End,
    File,
    Id,
    ImageFormat,
    Item,
    LinkKind,
    Start,
    Url,
    Wait,
    reply,
    wait_until,
)
from app.mcp.session import Session
from app.mcp.views import View, event_view, job_view, review_view, track_view
from core.errors import InputError
from core.media.frames import frames_at
from core.media.probe import probe
from core.storyboards.board import MAX_SHEETS, Sheet, Style, film
from core.storyboards.choose import Pace
from core.storyboards.draw import SIZES, Format, Quality, encode, fitted
from core.storyboards.review import Delivery, Review, Visual
from core.tracks.job import Link, span_within
from core.tracks.records import Asked, Fallback

FIRST_IMAGE_SECONDS = 5
Size = Annotated[
    Quality, Field(description="Image size: 800×450, 1066×600, 1280×720 or 1600×900, in order.")
]
Cuts = Annotated[Pace, Field(description="How small a change counts as a cut; dense takes most.")]
Scene = Annotated[bool, Field(description="One frame a sheet, not four.")]
After = Annotated[int, Field(ge=-1, description="The nextAfter of the call before; -1 at first.")]
SheetWait = Annotated[Wait, Field(description="Seconds to wait for the first new sheet.")]
Index = Annotated[int, Field(ge=0, lt=MAX_SHEETS, description="A sheet's index, from 0.")]


@dataclass
class PictureTools:
    session: Session

    def video_start(
        self,
        file: File,
        start: Start = None,
        end: End = None,
        quality: Size = "low",
        pace: Cuts = "normal",
        scene: Scene = False,
    ) -> CallToolResult:
        """Start storyboards of a local video (up to 2 hours). Returns a job at once; fetch sheets
        with video_read, and text with transcript_start."""
        review = self._start(
            self.session.file(file), Asked(start, end), Style(quality, pace, scene)
        )
        return reply(job_view(self.session, review.board.job))

    def video_url_start(
        self,
        url: Url,
        start: Start = None,
        end: End = None,
        quality: Size = "low",
        pace: Cuts = "normal",
        scene: Scene = False,
        sourceType: LinkKind = "auto",
        videoIndex: Item = 1,
        analysis: Annotated[
            Literal["continuous", "overview"],
            Field(description="continuous sees all (up to 1800 s); overview only short windows."),
        ] = "continuous",
        samples: Annotated[int, Field(ge=2, le=16, description="Windows in an overview.")] = 8,
        videoFallback: Annotated[
            Fallback,
            Field(description="on_failure downloads the picture after two streams have failed."),
        ] = "on_failure",
        firstImage: Annotated[
            bool, Field(description="Wait up to 5 s for the first sheet, and return it.")
        ] = False,
        format: ImageFormat = "jpeg",
    ) -> CallToolResult:
        """Start storyboards of a video on the web. Returns a job at once; fetch sheets with
        video_read, and text with transcript_start."""
        style = Style(quality, pace, scene, analysis, samples, videoFallback)
        review = self._start(Link(url, sourceType, videoIndex), Asked(start, end), style)
        job = review.board.job
        if not firstImage:
            return reply(job_view(self.session, job))
        try:
            _await_sheet(review, 0, FIRST_IMAGE_SECONDS)
        except BaseException:  # the caller left without the id, so nobody else could stop it
            job.stop("stopped")
            raise
        delivery = _send(review, review.board.sheets[:1], format)
        return _pictures(review, delivery, format, job_view(self.session, job))

    def video_status(self, id: Id, waitSeconds: Wait = 0) -> CallToolResult:
        """Show a video job, what its storyboards cover, and what was sent and seen."""
        job = self._review(id).board.job
        wait_until(lambda: not job.record.is_active, waitSeconds)
        return reply(job_view(self.session, job))

    def video_read(
        self,
        id: Id,
        after: After = -1,
        limit: Annotated[int, Field(ge=1, le=12, description="The most sheets to return.")] = 12,
        format: ImageFormat = "jpeg",
        waitSeconds: SheetWait = 20,
    ) -> CallToolResult:
        """Fetch the next sheets as one batch. Look at them, then ack with video_review before
        fetching more."""
        review = self._review(id)
        review.require_no_batch()
        _await_sheet(review, after + 1, waitSeconds)
        record, sheets = review.board.job.record, review.board.sheets
        ended = not record.is_active
        delivery = _send(review, sheets[after + 1 : after + 1 + limit], format)
        last = after + len(delivery)
        more = len(sheets) > last + 1
        fields: View = {
            "newImage": bool(delivery),
            "nextAfter": last,
            "hasMore": more,
            "exhausted": ended and not more,
            "totalSheets": len(sheets),
        }
        return _pictures(review, delivery, format, fields)

    def video_next(
        self, id: Id, after: After = -1, format: ImageFormat = "jpeg", waitSeconds: SheetWait = 20
    ) -> CallToolResult:
        """Fetch the one sheet after `after` as a batch, or get newImage false."""
        return self.video_read(id, after, 1, format, waitSeconds)

    def video_sheet(self, id: Id, index: Index, format: ImageFormat = "jpeg") -> CallToolResult:
        """Fetch one sheet by its index, as a batch."""
        review = self._review(id)
        sheets = review.board.sheets
        if index >= len(sheets):
            raise InputError(f"There are {len(sheets)} sheets so far, from index 0. Choose one.")
        return _pictures(review, _send(review, [sheets[index]], format), format, {})

    def video_frame(
        self,
        file: File,
        seconds: Annotated[float, Field(ge=0, le=1e7, description="The frame's source time.")],
        quality: Size = "high",
        format: ImageFormat = "jpeg",
    ) -> CallToolResult:
        """Get one frame of a local video, to read detail. It needs no job and no ack."""
        path = self.session.file(file)
        span_within(Asked(seconds, seconds + 0.001), probe(path).duration_ms)
        frames = list(frames_at(path, [round(seconds * 1000)]))
        if not frames:
            raise InputError(f"{path.name} has no picture at {seconds} s. Choose another time.")
        picture = fitted(frames[0], SIZES[quality])
        fields = {"t": seconds, "w": picture.width, "h": picture.height}
        return reply({**fields, **UNTRUSTED}, [encode(picture, format)], format)

    def video_evidence(
        self,
        id: Id,
        start: Annotated[float, Field(ge=0, description="First source second.")],
        end: Annotated[float, Field(gt=0, description="Source second to stop before.")],
        afterSheet: Annotated[
            int, Field(ge=0, description="The first sheet index to consider: the last nextSheet.")
        ] = 0,
        imageLimit: Annotated[int, Field(ge=0, le=12, description="The most sheets to send.")] = 2,
        textLimit: Annotated[
            int, Field(ge=1, le=500, description="The most segments from each track.")
        ] = 100,
        format: ImageFormat = "jpeg",
    ) -> CallToolResult:
        """Get the sheets and text of one time range, with the segments said at each frame. Any
        sheets form a batch."""
        if end <= start:
            raise InputError("`end` must be later than `start`. Choose another range.")
        review = self._review(id)
        sheets = [
            sheet
            for sheet in review.board.sheets[afterSheet:]
            if any(start <= frame.t < end for frame in sheet.frames)
        ]
        delivery = _send(review, sheets[:imageLimit], format) if imageLimit else []
        frames = [
            (sheet.index, frame)
            for sheet in (sheets[: len(delivery)] if imageLimit else sheets)
            for frame in sheet.frames
            if start <= frame.t < end
        ]
        said = [(t, t.within(Asked(start, end))) for t in list(review.board.job.tracks.values())]
        places = [{"sheetIndex": index, "number": f.number, "t": f.t} for index, f in frames]
        fields: View = {
            "frames": places,
            "transcripts": [
                track_view(track)
                | {
                    "segments": [event_view(event) for event in events[:textLimit]],
                    "more": len(events) > textLimit,
                }
                for track, events in said
            ],
            "relations": [
                {
                    **place,
                    "segments": [
                        {"trackId": track.id, "id": event.id}
                        for track, events in said
                        for event in events[:textLimit]
                        if event.start <= place["t"] < event.end
                    ],
                }
                for place in places
            ],
            "nextSheet": sheets[len(delivery)].index if len(sheets) > len(delivery) else None,
        }
        return _pictures(review, delivery, format, fields)

    def video_review(
        self,
        id: Id,
        action: Annotated[
            Literal["status", "plan", "ack", "replay", "finish"],
            Field(
                description="plan: choose what to see. ack: release the pending batch. "
                "replay: send it again. finish: check the plan."
            ),
        ] = "status",
        reviewId: Annotated[
            str | None, Field(description="An earlier review to resume, as after a restart.")
        ] = None,
        visual: Annotated[
            Visual | None, Field(description="For plan: which sheets the question needs.")
        ] = None,
        indices: Annotated[
            list[Index] | None, Field(description="For plan with selected: those sheets.")
        ] = None,
        batchId: Annotated[str | None, Field(description="For ack: the pending batch.")] = None,
        viewedIndices: Annotated[
            list[Index] | None, Field(description="For ack: the sheets that you saw; [] for none.")
        ] = None,
    ) -> CallToolResult:
        """Keep account of the sheets that you chose and saw. It checks pictures only, not text."""
        review = self._review(id)
        with review.board.job.lock:
            if reviewId:
                review.resume(reviewId)
            if action == "replay":
                return _pictures(review, *review.replay(), {"finished": False})
            if action == "plan":
                review.plan(visual, indices)
            elif action == "ack":
                review.acknowledge(batchId, viewedIndices)
            elif action == "finish":
                review.finish()
            finished = review.account.state == "finished"
            return reply({"finished": finished, "visualReview": review_view(review)})

    def _start(self, source: Path | Link, asked: Asked, style: Style) -> Review:
        session = self.session
        job = session.workspace.open(
            source, asked, lambda job, control: film(session.review(job).board, style, control)
        )
        return session.review(job)

    def _review(self, job_id: str) -> Review:
        return self.session.review(self.session.workspace.job(job_id))


def _await_sheet(review: Review, index: int, seconds: float) -> None:
    board = review.board
    wait_until(lambda: len(board.sheets) > index or not board.job.record.is_active, seconds)


def _send(review: Review, sheets: list[Sheet], format: Format) -> Delivery:
    with review.board.job.lock:
        return review.send(sheets, format)


def _pictures(review: Review, delivery: Delivery, format: Format, fields: View) -> CallToolResult:
    record, state = review.board.job.record, review_view(review)
    shown = {
        "id": record.id,
        "status": record.status,
        "error": record.error,
        "sheets": [sheet for sheet, _ in delivery],
        "pendingBatch": state["pendingBatch"],
        "visualReview": state,
    }
    return reply({**shown, **fields, **UNTRUSTED}, [image for _, image in delivery], format)
