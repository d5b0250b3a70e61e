"""Reading from the web: stream, stream again from the place reached, and only then download."""

from collections.abc import Callable
from pathlib import Path

from core.errors import Cancelled, MinutebookError, NetworkFault
from core.media.probe import Medium
from core.tracks.records import Transfer
from core.web.remote_file import Patience
from core.web.stream import WebMedia, save_tracks

STREAM_ATTEMPTS = 2


def read_recovering(
    media: WebMedia,
    read_on: Callable[[Medium, int], None],
    reached_ms: Callable[[], int],
    transfer: Transfer,
    download: Path | None,
) -> None:
    """`read_on` goes on from `reached_ms` in a medium that starts at the given source time."""
    try:
        for transfer.stream_attempt in range(1, STREAM_ATTEMPTS + 1):
            try:
                media.patience = Patience()
                read_on(media, 0)
                break
            except NetworkFault as fault:
                media.web.control.check()
                transfer.reason, transfer.resume_at = str(fault), reached_ms() / 1000
                if download is None and transfer.stream_attempt == STREAM_ATTEMPTS:
                    raise
        else:
            assert download
            transfer.mode, transfer.file = "download_fallback", str(download)
            media.patience = Patience(downloading=True)
            read_on(download, save_tracks([media], download))
    except MinutebookError as error:
        transfer.status = "stopped" if isinstance(error, Cancelled) else "error"
        raise
    transfer.status = "complete"
