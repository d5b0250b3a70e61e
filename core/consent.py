"""The refusal that names what a download would fetch."""

from collections.abc import Sequence

from core.engines import Download
from core.errors import ApprovalRequired
from core.sizes import size_text


def consent_needed(downloads: Sequence[Download]) -> ApprovalRequired:
    wanted = "".join(
        f"{', or else' if each.instead_of else ';'} "
        f"{each.name} ({size_text(each.size_bytes)}, {each.licence})"
        for each in downloads
    )
    return ApprovalRequired(
        f"This needs a download:{wanted[1:]}. Add --allow-model-download to allow it."
    )
