"""Jobs, tracks and reviews as the protocol shows them."""

import msgspec
from msgspec.structs import replace

from app.mcp.session import Session
from core.storyboards.review import Review
from core.tracks.job import MediaJob
from core.tracks.records import Event, Track

View = dict[str, object]


def _without(value: object, *names: str) -> View:
    return {key: item for key, item in msgspec.to_builtins(value).items() if key not in names}


def track_view(track: Track) -> View:
    view = _without(replace(track, events=[]), "events", "cacheKey")
    count = len(track.events)
    return view | {"speechStatus": track.speech_status, "segmentCount": count, "eventCount": count}


def event_view(event: Event, words: bool = False) -> View:
    return _without(event, "" if words else "words", "" if event.speaker else "speaker")


def job_view(session: Session, job: MediaJob) -> View:
    record, tracks = job.record, list(job.tracks.values())
    view, facts = _without(record, "facts", "name", "trackIds"), record.facts
    view["metadata"] = facts and {
        "name": record.name,
        "duration": facts.duration_ms and facts.duration_ms / 1000,
        "hasAudio": bool(facts.audio_tracks),
        "width": facts.width,
        "height": facts.height,
        "fps": facts.fps,
    }
    view["statuses"] = {
        "source" if record.kind == "audio" else "visual": view["status"],
        "transcript": tracks[-1].status if tracks else "not_enabled",
    }
    view["transcriptTracks"] = [track_view(track) for track in tracks]
    view["textCoverage"] = [
        {"trackId": track.id, "status": track.status, "processedRanges": track.processed_ranges}
        for track in tracks
    ]
    if record.kind != "audio":
        review = session.review(job)
        view["visualCoverage"] = review.board.coverage
        view["visualDelivery"] = {
            "totalSheets": len(review.board.sheets),
            "sentIndices": sorted(review.account.sent),
        }
        view["visualReview"] = review_view(review)
    return view


def review_view(review: Review) -> View:
    account, reasons = review.account, review.reasons()
    batch = account.pending
    return {
        "reviewId": account.review_id,
        "state": account.state,
        "plan": {"visual": account.visual, "indices": account.chosen},
        "generatedSheets": len(review.board.sheets),
        "sentSheets": len(account.sent),
        "acknowledgedIndices": sorted(account.seen),
        "missingChosenIndices": review.missing(),
        "pendingBatch": batch and {"batchId": batch.batch_id, "indices": batch.indices},
        "mechanicallyReady": not reasons,
        "reasons": reasons,
        "nextAction": _next_action(review) if account.state == "reading" else None,
    }


def _next_action(review: Review) -> View:
    account, record, missing = review.account, review.board.job.record, review.missing()
    arguments: View
    if account.pending:
        tool, arguments = "video_review", {"action": "ack", "batchId": account.pending.batch_id}
    elif not review.reasons():
        tool, arguments = "video_review", {"action": "finish"}
    elif missing and missing[0] < len(review.board.sheets):
        tool, arguments = (
            "video_read",
            {"after": missing[0] - 1, "limit": 1 if account.chosen else 12},
        )
    elif record.is_active and account.visual != "undecided":
        tool, arguments = "video_status", {"waitSeconds": 20}
    else:
        tool, arguments = "video_review", {"action": "plan"}
    return {"tool": tool, "arguments": {"id": record.id, **arguments}}
