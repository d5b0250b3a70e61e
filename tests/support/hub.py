"""A model hub on the loopback address, which can be told to misbehave."""

import hashlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Hub(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.files = {}  # "owner/repo/name": bytes
        self.statuses = {}  # "owner/repo": the status that every request gets
        self.altered = {}  # what is sent instead of the file that was described
        self.cut_at = None  # no byte past this one is sent
        self.stalls = False  # at the cut, keep the connection open
        self.honours_ranges = True
        self.asked = []  # (repo, first byte) of each GET
        self.closing = threading.Event()

    def handle_error(self, request, client_address):
        """A client that was killed is what some tests are about."""


class _Handler(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self._answer(send=False)

    def do_GET(self):
        self._answer(send=True)

    def _answer(self, send):
        hub = self.server
        repo, _, rest = self.path[1:].partition("/resolve/")
        key = f"{repo}/{rest.partition('/')[2]}"
        if repo in hub.statuses or key not in hub.files:
            self.send_error(hub.statuses.get(repo, 404))
            return
        data = hub.files[key]
        asked = int(self.headers.get("Range", "bytes=0-")[6:-1])
        start = asked if hub.honours_ranges else 0
        self.send_response(206 if start else 200)
        self.send_header("Content-Length", str(len(data) - start))
        self.send_header("ETag", f'"{_etag(key, data)}"')
        self.send_header("X-Repo-Commit", "c" * 40)
        self.end_headers()
        if send:
            hub.asked.append((repo, asked))
            self.wfile.write(hub.altered.get(key, data)[start : hub.cut_at])
            if hub.stalls:
                hub.closing.wait()

    def log_message(self, *_):
        pass


def _etag(key, data):
    if key.endswith(".json"):
        return hashlib.sha1(b"blob %d\0" % len(data) + data).hexdigest()
    return hashlib.sha256(data).hexdigest()
