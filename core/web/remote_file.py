"""A URL as a file that can be read and sought in, and that reconnects where it broke off."""

import os
import re
import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import httpx2

from core.errors import NetworkFault, OperationFailed
from core.web.client import Web
from core.web.links import redact

RECONNECTS = 2
PAUSE_SECONDS = 0.25
NEAR_BYTES = 256 * 1024  # reading over this much is quicker than a new request


@dataclass
class Patience:
    """A stream gets two reconnects in all. A download gets two after each bit of progress."""

    downloading: bool = False
    used: int = 0

    def bear(self, fault: NetworkFault) -> None:
        self.used += 1
        if self.used > RECONNECTS:
            raise fault
        time.sleep(PAUSE_SECONDS * self.used)


class RemoteFile:
    def __init__(
        self, web: Web, url: str, headers: Mapping[str, str], patience: Patience, position: int = 0
    ) -> None:
        self.url = url  # after redirects, once something was read
        self.size: int | None = None
        self.has_ranges = False
        self.position = position
        self._web, self._asked, self._headers, self._patience = web, url, headers, patience
        self._version: tuple[int | None, str | None] | None = None
        self._response: httpx2.Response | None = None
        self._chunks: Iterator[bytes] = iter(())
        self._chunk, self._chunk_at, self._furthest = b"", 0, 0

    def read(self, count: int) -> bytes:
        while self.size is None or self.position < self.size:
            offset = self.position - self._chunk_at
            if 0 <= offset < len(self._chunk):
                data = self._chunk[offset : offset + count]
                self.position += len(data)
                return data
            try:
                self._advance(offset)
            except NetworkFault as fault:
                self.close()
                self._patience.bear(fault)
        return b""

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        self.position = offset + (0, self.position, self.size or 0)[whence]
        return self.position

    def close(self) -> None:
        if self._response:
            self._response.close()
        self._response = None

    def _advance(self, offset: int) -> None:
        far = self.has_ranges and offset > len(self._chunk) + NEAR_BYTES
        if fresh := self._response is None or offset < 0 or far:
            self._connect()
        self._chunk_at += len(self._chunk)
        self._chunk = b""
        self._chunk = next(self._chunks, b"")
        if self._chunk_at + len(self._chunk) > self._furthest and self._patience.downloading:
            self._furthest, self._patience.used = self._chunk_at + len(self._chunk), 0
        if self._chunk:
            return
        self.close()  # a server may send less than the range that was asked for
        if self.size is None:
            self.size = self._chunk_at
        elif fresh and self.position < self.size:
            raise NetworkFault(f"{redact(self._asked)} stopped sending. Try again later.")

    def _connect(self) -> None:
        self.close()
        headers = httpx2.Headers(self._headers)
        headers["Accept-Encoding"] = "identity"
        if self.position or not self._patience.downloading:
            headers["Range"] = f"bytes={self.position}-"
        self._response = response = self._web.get(self._asked, headers)
        self.url, self._chunks = str(response.url), self._web.chunks(response)
        part = re.match(r"bytes (\d+)-\d+/(\d+)?", response.headers.get("Content-Range", ""))
        length = (
            ""
            if "Content-Encoding" in response.headers
            else response.headers.get("Content-Length", "")
        )
        start, size = (int(part[1]), part[2] or "") if part else (0, length)
        version = (int(size) if size.isdecimal() else None, response.headers.get("ETag"))
        if start > self.position or any(
            before and now and before != now
            for before, now in zip(self._version or version, version, strict=True)
        ):
            raise OperationFailed(
                f"{redact(self._asked)} changed while it was read. Open it again."
            )
        self._version, self.size, self.has_ranges = version, version[0] or self.size, bool(part)
        self._chunk, self._chunk_at = b"", start
