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
from typing import Any, ClassVar
from weakref import WeakSet

import httpx2
from pydantic_core import from_json

_REST_SHARE, _REST_SECONDS = 0.3, 0.15
"""Of the time since the text began, up to this long. So the first words and the router's first fields hardly wait."""
_BUSY_REST_SECONDS, _SECONDS_PER_STREAM = 0.4, 0.01
"""The more streams are open, the longer each rests between batches, up to this long."""
_BACKLOG_BYTES = 16_000
"""A read of this size has probably left more waiting."""
_EVENT_END = re.compile(rb"\r\n\r\n|\n\n|\r\r")
_ONE_LINE_EVENT = re.compile(rb"((?:event:[^\r\n]*\r?\n)?data: ?)(\{[^\r\n]*)")
_VARYING = ("created", "obfuscation", "sequence_number")


def http_client(kind: type[httpx2.AsyncClient]) -> httpx2.AsyncClient:
    """`kind` is an SDK's client on aiohttp, whose one read gives all that has arrived.

    Each model has its own: the libraries' is shared by the whole process, although it works on one loop only.
    """
    hooks: dict[str, Any] = {"request": [_drop_login], "response": [_batch]}
    return kind(timeout=None, limits=httpx2.Limits(max_connections=10_000), event_hooks=hooks)


async def _drop_login(request: httpx2.Request) -> None:
    """A name and password in the address are in a header by now, and aiohttp refuses to be given both."""
    if request.url.userinfo:
        request.url = request.url.copy_with(userinfo=b"")


async def _batch(response: httpx2.Response) -> None:
    plain_events = "text/event-stream" in response.headers.get("content-type", "")
    if plain_events and "content-encoding" not in response.headers:
        assert isinstance(response.stream, httpx2.AsyncByteStream)
        response.stream = Batched(response.stream)


class Batched(httpx2.AsyncByteStream):
    _open: ClassVar[WeakSet["Batched"]] = WeakSet()

    def __init__(self, source: httpx2.AsyncByteStream) -> None:
        self._source = source
        self._open.add(self)

    async def __aiter__(self) -> AsyncIterator[bytes]:
        began, unfinished = 0.0, b""
        async for data in self._source:
            unfinished += data
            if b"\n" not in data and b"\r" not in data:  # A very long event is not searched again and again.
                continue
            *events, unfinished = _EVENT_END.split(unfinished)
            batch, ends_in_text = joined(events)
            yield batch
            if ends_in_text and len(data) < _BACKLOG_BYTES:
                began = began or time.monotonic()
                usual = min(_REST_SHARE * (time.monotonic() - began), _REST_SECONDS)
                await asyncio.sleep(max(usual, min(_SECONDS_PER_STREAM * (len(self._open) - 2), _BUSY_REST_SECONDS)))
        yield unfinished

    async def aclose(self) -> None:
        self._open.discard(self)
        await self._source.aclose()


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
    """The events, with neighbours that differ only in their text made into one; and whether the last is text."""
    kept: list[bytes | _Text] = []
    for event in events:
        text = _as_text(event)
        last = kept[-1] if kept else None
        if text and isinstance(last, _Text) and _alike(last, text):
            last.pieces += text.pieces
        else:
            kept.append(text or event)
    return b"".join(bytes(each) + b"\n\n" for each in kept), bool(kept) and isinstance(kept[-1], _Text)


def _alike(first: _Text, second: _Text) -> bool:
    second.shape[1].update({name: first.shape[1][name] for name in _VARYING if name in first.shape[1]})
    return first.shape == second.shape


def _as_text(event: bytes) -> _Text | None:
    try:
        head, body = _ONE_LINE_EVENT.fullmatch(event).groups()  # type: ignore[union-attr]
        data = from_json(body)  # Three times as fast as `json`, and this runs for every token.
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
