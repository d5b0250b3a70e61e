"""The three steps that every kind of source goes through."""

import datetime as dt
import uuid
from pathlib import Path

from core.consent import consent_needed
from core.control import Control
from core.engines import Engines, Shelf
from core.errors import ApprovalRequired, FetchRefused
from core.evidence.bundle import Bundle, Json
from core.evidence.reader import word_tokens
from core.evidence.request import Request
from core.evidence.routes import open_reader
from core.home import home

OVERHEAD_TOKENS = 2000
PLAIN_MEMORY_BYTES = 200_000_000  # of Minutebook itself, without an engine


def inspect(request: Request) -> Json:
    reader, origin = open_reader(request)
    return origin | reader.facts()


def preview(request: Request, shelf: Shelf) -> Json:
    reader, origin = open_reader(request)
    cost = reader.cost(shelf)
    plan = cost.plan
    downloads = plan.downloads if plan else ()
    tokens = {
        "frames": cost.picture_tokens,
        "transcript": cost.text_tokens,
        "output": word_tokens(request.out_words),
        "overhead": OVERHEAD_TOKENS,
    }
    gate = FetchRefused if cost.needs_fetch else ApprovalRequired
    model = plan.speech.name if plan and plan.speech else None
    return {
        **origin,
        **reader.facts(),
        **cost.details,
        "seconds": round(cost.seconds, 1),
        "memory_bytes": PLAIN_MEMORY_BYTES + (plan.memory_bytes if plan else 0),
        "download_bytes": sum(each.size_bytes for each in downloads if not each.instead_of),
        "tokens": tokens | {"read_total": sum(tokens.values()) - tokens["output"]},
        "dominant_cost": max(tokens, key=tokens.__getitem__),
        "free": True,
        "requires_cloud_approval": cost.needs_fetch,
        "needs_install": False,  # every reader's libraries come with Minutebook
        "needs_model_download": bool(downloads),
        "model_download": {
            "status": "required" if downloads else "cached" if model else "not_needed",
            "model": model,
            "downloads": downloads,
        },
        "gate": {"type": gate.gate} if downloads or cost.needs_fetch else None,
    }


def read(
    request: Request,
    bundle: Bundle,
    engines: Engines,
    control: Control,
    *,
    allow_download: bool,
    allow_fetch: bool = False,
) -> None:
    """`bundle` tells how far it came, whether or not this raises."""
    with bundle.stage("probe"):
        reader, origin = open_reader(request)
    with bundle.stage("validate"):
        cost = reader.cost(engines.shelf)
        if cost.needs_fetch and not allow_fetch:
            raise FetchRefused(f"This fetches {origin['input']}. Add --allow-fetch to allow it.")
        if (plan := cost.plan) and plan.downloads and not allow_download:
            raise consent_needed(plan.downloads)
    with bundle.filling():
        bundle.note(**origin)
        reader.write(bundle, engines, control)


def new_workdir() -> Path:
    moment = dt.datetime.now().strftime("%Y%m%d-%H%M%S")
    return home() / "evidence" / f"{moment}-{uuid.uuid4().hex[:6]}"
