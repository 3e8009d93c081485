"""Joins the tokens of a model's stream before its client reads them.

The clients build several objects for each event, which is most of a turn's CPU. The page draws only a few frames a
second, so nobody sees the difference.
"""

import asyncio
import json
import re
import time
from collections.abc import AsyncIterator, Iterable
from dataclasses import dataclass
from typing import Any

import httpx2

_MOST_REST_SECONDS = 0.15
_REST_SHARE = 0.25
"""Of the time since the text began. So the first words, and the router's first fields, hardly wait."""
_EVENT_END = re.compile(rb"(\r\n\r\n|\n\n|\r\r)")
_ONE_LINE_EVENT = re.compile(rb"((?:event:[^\r\n]*\r?\n)?data: ?)(\{[^\r\n]*)")
_VARYING = ("created", "obfuscation", "sequence_number")


def http_client() -> httpx2.AsyncClient:
    """One for each model: the libraries' own is shared by the whole process, although it works on one loop only."""
    limits, hooks = httpx2.Limits(max_connections=None), {"response": [_batch]}
    return httpx2.AsyncClient(timeout=None, limits=limits, follow_redirects=True, event_hooks=hooks)


async def _batch(response: httpx2.Response) -> None:
    plain_events = "text/event-stream" in response.headers.get("content-type", "")
    if plain_events and "content-encoding" not in response.headers:
        assert isinstance(response.stream, httpx2.AsyncByteStream)
        response.stream = Batched(response.stream)


class Batched(httpx2.AsyncByteStream):
    def __init__(self, source: httpx2.AsyncByteStream) -> None:
        self._source = source
        self._unread = bytearray()
        self._arrived = asyncio.Event()
        self._reader = asyncio.create_task(self._read())

    async def __aiter__(self) -> AsyncIterator[bytes]:
        began = 0.0
        while not self._reader.done():
            await self._arrived.wait()
            self._arrived.clear()
            *events, rest = _EVENT_END.split(self._unread)
            self._unread[:] = rest
            batch, has_text = joined(map(bytes, events[::2]))
            yield batch
            if has_text:
                began = began or time.monotonic()
                seconds = min(_REST_SHARE * (time.monotonic() - began), _MOST_REST_SECONDS)
                await asyncio.wait([self._reader], timeout=seconds)
        *events, rest = _EVENT_END.split(self._unread)
        yield joined(map(bytes, events[::2]))[0] + rest
        self._reader.result()

    async def aclose(self) -> None:
        self._reader.cancel()
        await asyncio.gather(self._reader, return_exceptions=True)
        await self._source.aclose()

    async def _read(self) -> None:
        try:
            async for data in self._source:
                self._unread += data
                self._arrived.set()
        finally:
            self._arrived.set()


@dataclass
class _Text:
    """An event that brings only more text."""

    shape: tuple[bytes, dict[str, Any]]
    """Its first bytes and its data, without the text."""
    holder: dict[str, Any]
    key: str
    pieces: list[str]

    def __bytes__(self) -> bytes:
        self.holder[self.key] = "".join(self.pieces)
        return self.shape[0] + json.dumps(self.shape[1]).encode()


def joined(events: Iterable[bytes]) -> tuple[bytes, bool]:
    """The events, with neighbours that differ only in their text made into one; and whether any has text."""
    kept: list[bytes | _Text] = []
    for event in events:
        text = _as_text(event)
        if text and kept and isinstance(last := kept[-1], _Text) and _alike(last, text):
            last.pieces += text.pieces
        else:
            kept.append(text or event)
    return b"".join(bytes(each) + b"\n\n" for each in kept), any(isinstance(each, _Text) for each in kept)


def _alike(first: _Text, second: _Text) -> bool:
    second.shape[1].update({name: first.shape[1][name] for name in _VARYING if name in first.shape[1]})
    return first.shape == second.shape


def _as_text(event: bytes) -> _Text | None:
    try:
        head, body = _ONE_LINE_EVENT.fullmatch(event).groups()  # type: ignore[union-attr]
        data = json.loads(body)
        if data.get("type") == "response.output_text.delta":  # OpenAI's Responses
            holder, key = data, "delta"
        elif data.get("type") == "content_block_delta":  # Anthropic
            holder, key = data["delta"], "text"
        else:
            holder, key = data["choices"][0]["delta"], "content"
        text = holder.pop(key)
        only_text = text and isinstance(text, str) and not (holder.get("tool_calls") or holder.get("reasoning_content"))
    except (AttributeError, LookupError, TypeError, ValueError):  # Whatever else it is, the client judges it.
        return None
    return _Text((head, data), holder, key, [text]) if only_text else None
