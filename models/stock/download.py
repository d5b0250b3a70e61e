"""Fetches one source's files from the hub. It runs in a child process, so Cancel is immediate.

The hub's client deletes a partial file when it fails, so the transfer is ours: what has arrived
stays on disk under the name of the hash that it must reach, and the next try asks for the rest.
"""

import hashlib
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path

import httpx2
from huggingface_hub import constants, get_hf_file_metadata, get_session, hf_hub_url
from huggingface_hub.errors import OfflineModeIsEnabled

from core.errors import DependencyError, NetworkFault, OperationFailed, writing
from core.sizes import size_text
from core.storage.files import make_folder
from models.stock.catalogue import Source
from models.stock.refusal import Refused

# To a caller without an account, the hub says 401 where it means 403 or 404.
REFUSALS = (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND)
REPORT_BYTES = 1 << 21
GIT_HASH_LENGTH = 40
# A checkpoint lies beside its conversion for a moment, which is at most this share of its size.
CONVERSION_SHARE = 0.55


@dataclass(frozen=True)
class _Remote:
    name: str
    url: str
    size: int
    digest: str

    def part_in(self, folder: Path) -> Path:
        return folder / f"{self.digest}.part"


def download(source: Source, folder: Path) -> Iterator[tuple[int, int]]:
    """Fills `folder`, and yields the bytes that are there and the bytes in all."""
    with writing(folder):
        try:
            yield from _download(source, folder)
        except OfflineModeIsEnabled as error:
            raise DependencyError(
                "HF_HUB_OFFLINE is set, so nothing can be downloaded. "
                "Unset it, or use `minutebook models add`."
            ) from error
        except httpx2.HTTPError as error:
            raise _explained(source, error) from error


def _explained(source: Source, error: httpx2.HTTPError) -> Refused | NetworkFault:
    response: httpx2.Response | None = getattr(error, "response", None)
    if response is not None and response.status_code in REFUSALS:
        return Refused(f"{source.repo} was refused (HTTP {response.status_code})")
    cause = f"HTTP {response.status_code}" if response else str(error) or type(error).__name__
    return NetworkFault(
        f"Could not download {source.repo} ({cause}). "
        "Check the connection and run it again; it goes on from where it stopped."
    )


def _download(source: Source, folder: Path) -> Iterator[tuple[int, int]]:
    remotes = list(_look_up(source))
    make_folder(folder)
    _keep_usable(remotes, folder)
    total = sum(remote.size for remote in remotes)
    arrived = sum(_size(remote.part_in(folder)) for remote in remotes)
    _check_room(folder, int(total * (1 + CONVERSION_SHARE * source.is_checkpoint)) - arrived)
    done = 0
    for remote in remotes:
        part = remote.part_in(folder)
        for size in _transfer(remote, part):
            yield done + size, total
        if _digest(part, remote) != remote.digest:
            part.unlink()
            raise NetworkFault(
                f"{remote.name} from {source.repo} failed its hash check and was discarded. "
                "Run it again; if it fails again, something on the network is altering it."
            )
        part.replace(folder / remote.name)
        done += remote.size
    yield total, total


def _look_up(source: Source) -> Iterator[_Remote]:
    revision = source.revision
    for name in source.files:
        facts = get_hf_file_metadata(hf_hub_url(source.repo, name, revision=revision), token=False)
        digest = source.sha256.get(name, facts.etag)
        if not (facts.size and digest and digest.isalnum()):
            raise NetworkFault(
                f"The answer about {source.repo} did not come from the model hub. "
                "Sign in to the network or check its proxy, and run it again."
            )
        revision = facts.commit_hash or revision  # a branch may move while we fetch
        yield _Remote(name, hf_hub_url(source.repo, name, revision=revision), facts.size, digest)


def _keep_usable(remotes: list[_Remote], folder: Path) -> None:
    """What an earlier try left is checked again, and what no longer belongs goes."""
    for remote in remotes:
        if _size(folder / remote.name) == remote.size:
            (folder / remote.name).replace(remote.part_in(folder))
    for stale in set(folder.iterdir()) - {remote.part_in(folder) for remote in remotes}:
        stale.unlink()


def _check_room(folder: Path, needed: int) -> None:
    if (free := shutil.disk_usage(folder).free) < needed:
        raise OperationFailed(
            f"This model needs {size_text(needed)} of disk space in {folder.parents[2]}, and "
            f"{size_text(free)} is free. Free some space and try again."
        )


def _transfer(remote: _Remote, part: Path) -> Iterator[int]:
    """Connects again for as long as each try gets further."""
    while (before := _size(part)) < remote.size:
        try:
            yield from _receive(remote, part, before)
        except httpx2.TransportError:
            if _size(part) <= before:
                raise
        if _size(part) <= before:
            raise httpx2.ReadError("the file ended early")


def _receive(remote: _Remote, part: Path, offset: int) -> Iterator[int]:
    headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={offset}-"} if offset else {})
    timeout = constants.HF_HUB_DOWNLOAD_TIMEOUT
    with get_session().stream("GET", remote.url, headers=headers, timeout=timeout) as response:
        response.raise_for_status()
        resumed = response.status_code == HTTPStatus.PARTIAL_CONTENT
        with part.open("ab" if resumed else "wb") as file:
            reported = -REPORT_BYTES
            for chunk in response.iter_bytes():
                file.write(chunk)
                if file.tell() > remote.size:  # the hash check will discard it
                    return
                if file.tell() - reported >= REPORT_BYTES:
                    yield (reported := file.tell())


def _digest(part: Path, remote: _Remote) -> str:
    """The hub knows a large file by its SHA-256, and a small one by git's hash of it."""
    is_git = len(remote.digest) == GIT_HASH_LENGTH
    hasher = hashlib.sha1(b"blob %d\0" % remote.size) if is_git else hashlib.sha256()
    with part.open("rb") as file:
        return hashlib.file_digest(file, lambda: hasher).hexdigest()


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0
