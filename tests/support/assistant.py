"""`minutebook mcp` over real stdio, driven by the protocol package's own client."""

import base64
import io
import json
import os
import sys
from contextlib import contextmanager
from pathlib import Path

from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters
from PIL import Image


class Assistant:
    def __init__(self, portal, client):
        self.portal, self.client, self.images = portal, client, []

    def tools(self):
        return self.portal.call(self.client.list_tools).tools

    def begin(self, tool, **arguments):
        """A future, whose `cancel` cancels the request."""
        plain = {name: str(v) if isinstance(v, Path) else v for name, v in arguments.items()}
        return self.portal.start_task_soon(self.client.call_tool, tool, plain)

    def raw(self, tool, **arguments):
        return self.begin(tool, **arguments).result()

    def __call__(self, tool, **arguments):
        result = self.raw(tool, **arguments)
        assert not result.is_error, result.content[0].text
        self.images = [Image.open(io.BytesIO(base64.b64decode(b.data))) for b in result.content[1:]]
        return json.loads(result.content[0].text)

    def refusal(self, tool, **arguments):
        result = self.raw(tool, **arguments)
        assert result.is_error, result.content[0].text
        return result.content[0].text

    def whole_track(self, job_id, **arguments):
        """The last page, with the segments of all of them."""
        after, segments = 0, []
        while True:
            page = self("transcript_read", id=job_id, after=after, waitSeconds=20, **arguments)
            after, segments = page["nextAfter"], segments + page["segments"]
            if page["status"] not in ("starting", "running") and not page["more"]:
                return page | {"segments": segments}


@contextmanager
def connected(*arguments):
    program = str(Path(sys.executable).with_name("minutebook"))
    server = StdioServerParameters(
        command=program, args=["mcp", *map(str, arguments)], env=dict(os.environ)
    )
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(Client(server)) as c:
        yield Assistant(portal, c)
