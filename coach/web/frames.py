"""Paces a running turn for the page."""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Mapping
from contextlib import suppress
from typing import Any

from coach.events import Event
from coach.web.plugin_page import Card
from coach.web.turn_view import TurnView

_FRAME_SECONDS = 0.2  # A frame for every token nearly triples the server's CPU use.
_SLOWEST_FRAME_SECONDS = 0.5
_SECONDS_PER_WATCHER = 0.01
"""With many people watching, each gets fewer frames with more words in them."""
_IDLE_SECONDS = 2
_DRAWING_SHARE = 0.1
"""The most of the server's time that one turn's frames may take."""

_watchers: set[asyncio.Task[None]] = set()


def frame(chat: str, **content: Any) -> str:
    """Text, because Gradio patches an object in place and the page then misses the change."""
    return json.dumps({"chat": chat, "at": time.time(), **content})


async def frames(events: AsyncIterator[Event], chat: str, cards: Mapping[str, Card]) -> AsyncIterator[str]:
    """Each frame holds the whole turn and names its chat, so the page can skip any and misplace none.

    A turn that is quiet, or has yet to begin, still sends one every two seconds: silence tells the page that it
    has lost the server.
    """
    view, urgent, changed = TurnView(cards), asyncio.Event(), False

    async def read() -> None:
        nonlocal changed
        try:
            async for event in events:
                changed = True
                if view.add(event):
                    urgent.set()
        finally:
            urgent.set()

    reader = asyncio.create_task(read())
    _watchers.add(reader)
    sent, cost = time.monotonic(), 0.0
    try:
        while True:
            usual = min(max(_FRAME_SECONDS, len(_watchers) * _SECONDS_PER_WATCHER), _SLOWEST_FRAME_SECONDS)
            with suppress(TimeoutError):
                async with asyncio.timeout(min(max(usual, cost / _DRAWING_SHARE), _IDLE_SECONDS)):
                    await urgent.wait()
            urgent.clear()
            ended = reader.done()
            if changed or time.monotonic() - sent >= _IDLE_SECONDS:
                changed, began = False, time.thread_time()
                drawn = frame(chat, turn=view.to_json() if view.id else None)
                sent, cost = time.monotonic(), time.thread_time() - began
                yield drawn
            if ended:
                reader.result()
                return
    finally:
        _watchers.discard(reader)
        reader.cancel()
