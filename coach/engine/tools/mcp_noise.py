"""Keeps what an MCP server prints beside its answers from filling the log, the disk or the memory."""

import asyncio
import logging
import os
import threading
import time
from concurrent.futures import Future

_QUIET_SECONDS = 60
_TAIL_BYTES = 65_536


class _OnceAMinute(logging.Filter):
    """The SDK logs each line that it cannot read, with a traceback that quotes it."""

    def __init__(self) -> None:
        super().__init__()
        self._quiet_until: dict[tuple[str, int], float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        if record.levelno < logging.WARNING:
            return True
        place, now = (record.pathname, record.lineno), time.monotonic()
        if now < self._quiet_until.get(place, now):
            return False
        self._quiet_until[place] = now + _QUIET_SECONDS
        record.exc_info = None
        return True


_ONCE_A_MINUTE = _OnceAMinute()


def quieten_sdk() -> None:
    """Call it once the SDK is imported: a filter holds only for the logger that it is on, and not for its children."""
    for name in list(logging.root.manager.loggerDict):
        if name == "client" or name.startswith(("mcp.client", "mcp.shared")):  # Its sessions log as "client".
            logging.getLogger(name).addFilter(_ONCE_A_MINUTE)


class StandardError:
    """A pipe for a server's standard error, of which only the end is kept."""

    def __init__(self) -> None:
        reading, writing = os.pipe()
        self.file = os.fdopen(writing, "w")
        self._tail = b""
        self._drained: Future[None] = Future()
        threading.Thread(target=self._drain, args=[reading], daemon=True).start()

    async def last_line(self) -> str:
        """Closes the pipe. A process that the server left behind may hold it open, so the wait is short."""
        self.file.close()
        await asyncio.wait([asyncio.wrap_future(self._drained)], timeout=1)
        return self._tail.decode(errors="replace").strip().rpartition("\n")[2]

    def _drain(self, reading: int) -> None:
        while chunk := os.read(reading, _TAIL_BYTES):
            self._tail = (self._tail + chunk)[-_TAIL_BYTES:]
        os.close(reading)
        self._drained.set_result(None)
