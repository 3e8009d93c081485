"""Paces a running turn for the page."""

import asyncio
import itertools
import json
import time
from collections.abc import AsyncIterator, Mapping
from contextlib import suppress
from typing import Any

from coach.events import Event
from coach.web.plugin_page import Card
from coach.web.turn_view import TurnView

_FRAME_SECONDS = 0.2  # A frame for every token nearly triples the server's CPU use.
_IDLE_FRAMES = 10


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
    try:
        for tick in itertools.count(1):
            with suppress(TimeoutError):
                async with asyncio.timeout(_FRAME_SECONDS):
                    await urgent.wait()
            urgent.clear()
            ended = reader.done()
            if changed or tick % _IDLE_FRAMES == 0:
                changed = False
                yield frame(chat, turn=view.to_json() if view.id else None)
            if ended:
                reader.result()
                return
    finally:
        reader.cancel()
