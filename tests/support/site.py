"""A web server on the loopback address that can stall, drop and redirect."""

import mimetypes
import re
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from core.settings import Settings, save_settings


class Site(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.place = f"127.0.0.1:{self.server_port}"
        self.files, self.redirects, self.requests = {}, {}, []
        self.ranges = True
        self.status = None  # answers everything with this
        # From a request, the byte of the file at which its answer breaks off or stalls.
        self.drop_at = self.stall_at = lambda request: None
        self.go_on = threading.Event()

    def url(self, name):
        return f"http://{self.place}/{name}"

    def put(self, name, data):
        self.files[name] = data.encode() if isinstance(data, str) else data
        return self.url(name)


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        site, name = self.server, self.path[1:].partition("?")[0]
        site.requests.append(self)
        if name in site.redirects:
            return self.answer(302, {"Location": site.redirects[name]})
        if site.status or name not in site.files:
            return self.answer(site.status or 404, {})
        data = site.files[name]
        headers = {"Content-Type": mimetypes.guess_type(name)[0] or "application/octet-stream"}
        asked = site.ranges and re.match(r"bytes=(\d+)-", self.headers.get("Range", ""))
        start = int(asked[1]) if asked else 0
        if asked:
            headers["Content-Range"] = f"bytes {start}-{len(data) - 1}/{len(data)}"
        self.answer(206 if asked else 200, headers | {"Content-Length": len(data) - start})
        stall, drop = site.stall_at(self), site.drop_at(self)
        with suppress(ConnectionError):
            if stall is not None and start <= stall:
                self.wfile.write(data[start:stall])
                site.go_on.wait()
                start = stall
            self.wfile.write(data[start:drop])
        return None

    def answer(self, status, headers):
        self.send_response(status)
        for name, value in ({"Content-Length": 0} | headers).items():
            self.send_header(name, str(value))
        self.end_headers()

    def log_message(self, *_):
        pass


@contextmanager
def serving(*, allowed=True):
    with Site() as site:
        threading.Thread(target=site.serve_forever, args=(0.01,), daemon=True).start()
        if allowed:
            save_settings(Settings(allowed_hosts=(site.place,)))
        try:
            yield site
        finally:
            site.go_on.set()
            site.shutdown()
