"""A real MCP server for the tests: over stdio, or with the argument `http` on a port that it prints."""

import asyncio
import os
import socket
import sys
import time
from pathlib import Path

import uvicorn
from mcp.server.mcpserver import Context, MCPServer
from mcp.types import ToolAnnotations

server = MCPServer("test")
reading = server.tool(annotations=ToolAnnotations(read_only_hint=True))


@reading
def pid() -> int:
    """The server's process."""
    return os.getpid()


@reading
def echo(text: str, times: int | None = None) -> str:
    """Repeats a text, with the variables in it filled in."""
    return os.path.expandvars(text) * (times or 1)


@reading
def header(context: Context) -> str:
    """The length of the request's key."""
    return str(len(context.request_context.request.headers["authorization"]))


@reading
async def misbehave(how: str) -> str:
    """Dies, hangs or fails."""
    if how == "die":
        os._exit(1)
    if how == "hang":
        await asyncio.sleep(600)
    if how == "freeze":
        time.sleep(600)  # noqa: ASYNC251
    raise ValueError(how)


@reading
async def wait_for(path: str) -> int:
    """Says that it has begun, and gives the server's process once the file is there."""
    Path(f"{path}.begun").touch()  # noqa: ASYNC240
    while not Path(path).exists():  # noqa: ASYNC110, ASYNC240
        await asyncio.sleep(0.01)
    return os.getpid()


@server.tool()
def wipe() -> str:
    """Changes something."""
    return "Wiped."


if sys.argv[1:] == ["http"]:
    listener = socket.create_server(("127.0.0.1", 0))
    print(listener.getsockname()[1], flush=True)
    uvicorn.Server(uvicorn.Config(server.streamable_http_app(), log_level="critical")).run([listener])
else:
    server.run()
