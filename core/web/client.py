"""HTTP for one task: every hop is checked, and time and bytes are bounded."""

import time
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from typing import Self

import httpx2

from core.control import Control
from core.errors import InputError, NetworkFault, OperationFailed
from core.settings import load_settings
from core.sizes import size_text
from core.web.guard import checked_addresses
from core.web.links import redact

REDIRECTS = 5
STALL_SECONDS = 10.0
TASK_BYTES = 2**30
TASK_SECONDS = 1800
PASSING_STATUSES = (408, 425, 429)


class _PinnedTransport(httpx2.BaseTransport):
    def __init__(self, allowed: Collection[str], any_port: bool) -> None:
        self._allowed, self._any_port = allowed, any_port
        # A pool for each name, so that no connection serves a name that it was not verified for.
        self._pools: dict[str, httpx2.HTTPTransport] = defaultdict(httpx2.HTTPTransport)

    def handle_request(self, request: httpx2.Request) -> httpx2.Response:
        *others, last = checked_addresses(request.url, self._allowed, any_port=self._any_port)
        for address in others:
            with suppress(httpx2.ConnectError, httpx2.ConnectTimeout):
                return self._send(request, address)
        return self._send(request, last)

    def _send(self, request: httpx2.Request, address: str) -> httpx2.Response:
        name = request.url.raw_host.decode("ascii")
        pinned = httpx2.Request(
            request.method,
            request.url.copy_with(host=address),
            headers=request.headers,
            stream=request.stream,
            extensions={**request.extensions, "sni_hostname": name},
        )
        return self._pools[name].handle_request(pinned)

    def close(self) -> None:
        for pool in self._pools.values():
            pool.close()


class Web:
    def __init__(self, control: Control, *, any_port: bool = True) -> None:
        self.control = control
        self._received = 0
        self._deadline = time.monotonic() + TASK_SECONDS
        self._client = httpx2.Client(
            transport=_PinnedTransport(load_settings().allowed_hosts, any_port),
            headers={"User-Agent": "Minutebook"},
            timeout=STALL_SECONDS,
            trust_env=False,  # a proxy would resolve the name again, unchecked
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._client.close()

    def send(
        self,
        url: str,
        headers: Mapping[str, str] | None = None,
        method: str = "GET",
        body: bytes | None = None,
    ) -> httpx2.Response:
        """The answer at the end of the redirects, whatever its status. The caller closes it."""
        with _worded(url):
            request = self._client.build_request(method, url, headers=headers, content=body)
            for _ in range(REDIRECTS + 1):
                self._spend(0)
                response = self._client.send(request, stream=True)
                if response.next_request is None:
                    return response
                response.close()
                request = response.next_request
        raise InputError(f"{redact(url)} redirects more than {REDIRECTS} times. Check the link.")

    def get(self, url: str, headers: Mapping[str, str] | None = None) -> httpx2.Response:
        response = self.send(url, headers)
        if response.is_success:
            return response
        response.close()
        said = f"{redact(url)} answered with status {response.status_code}."
        if response.is_server_error or response.status_code in PASSING_STATUSES:
            raise NetworkFault(f"{said} Try again later.")
        raise InputError(
            f"{said} Check the link; if it needs a sign-in, download the file instead."
        )

    def chunks(self, response: httpx2.Response) -> Iterator[bytes]:
        with closing(response), _worded(str(response.url)):
            for chunk in response.iter_bytes():
                self._spend(len(chunk))
                yield chunk

    def body(self, response: httpx2.Response, limit: int) -> bytes:
        data = bytearray()
        with closing(response):
            for chunk in self.chunks(response):
                data += chunk
                if len(data) > limit:
                    raise InputError(
                        f"{redact(str(response.url))} is larger than {size_text(limit)}. "
                        "Download it and give the file."
                    )
        return bytes(data)

    def _spend(self, size: int) -> None:
        self.control.check()
        self._received += size
        self.require_room(self._received)

    def require_room(self, size: int) -> None:
        if size > TASK_BYTES or time.monotonic() > self._deadline:
            raise OperationFailed(
                "The transfer passed its limit of 1 GiB or 30 minutes. "
                "Download the file yourself and give that."
            )


@contextmanager
def _worded(url: str) -> Iterator[None]:
    """The library's own messages can hold the whole link, so only their kind is passed on."""
    try:
        yield
    except (httpx2.InvalidURL, UnicodeError) as error:
        raise InputError("That is not a well-formed link. Copy it again.") from error
    except httpx2.HTTPError as error:
        if "certificate verify failed" in str(error).lower():
            raise InputError(
                f"The certificate of {redact(url)} is not trusted. Check the link."
            ) from error
        raise NetworkFault(
            f"The connection to {redact(url)} failed ({type(error).__name__}). "
            "Check the network and try again."
        ) from error
