"""The `mcp` package's own client, talking to the real `kg mcp` over stdio."""

import json
import os
from contextlib import contextmanager
from functools import partial

from anyio.from_thread import start_blocking_portal
from conftest import command
from mcp import Client, StdioServerParameters


class Assistant:
    def __init__(self, portal, client):
        self.portal, self.client = portal, client

    def start(self, tool, **arguments):
        return self.portal.start_task_soon(partial(self.client.call_tool, tool, arguments))

    def call(self, tool, **arguments):
        result = self.start(tool, **arguments).result()
        (block,) = result.content
        assert not result.is_error, block.text
        assert json.loads(block.text) == result.structured_content
        assert len(block.text) <= 24_000
        return result.structured_content

    def error(self, tool, **arguments):
        result = self.start(tool, **arguments).result()
        assert result.is_error and "unexpectedly" not in result.content[0].text
        return result.content[0].text


@contextmanager
def assistant(graph, *options, mode="auto", **environment):
    program, *arguments = command("mcp", "--store", graph.folder, *options)
    server = StdioServerParameters(command=program, args=arguments, env=os.environ | environment)
    with (
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(Client(server, mode=mode)) as client,
    ):
        yield Assistant(portal, client)
