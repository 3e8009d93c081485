"""Plays one step over HTTP, with its pace, pauses and breaks."""

import asyncio
import json
import time

from aiohttp import web

from tests.server import anthropic, chat, gemini, ollama, responses
from tests.server.script import Failure, Reply

WIRES = {"gemini": gemini, "chat": chat, "responses": responses, "anthropic": anthropic, "ollama": ollama}
BEFORE_THE_ERROR = "Let me think "


def refusal(wire, failure, model):
    status, body, headers = wire.error(failure, model)
    return web.json_response(body, status=status, headers=headers)


async def send_failure(http, request, failure):
    wire = WIRES[request.api]
    late = failure.kind in ("error_in_200", "error_mid_stream")
    status, body, headers = wire.error(Failure("server_error") if late else failure, request.model)
    if failure.kind == "error_in_200" or (late and request.stream):
        status = 200
    if status != 200 or not request.stream:
        return web.json_response(body, status=status, headers=headers)
    response = await _open_stream(http)
    if failure.kind == "error_mid_stream":
        reply = Reply(BEFORE_THE_ERROR)
        answer = wire.Answer(request, reply)
        await response.write(_frames(answer.opening()))
        await response.write(_frames(answer.token(token, n) for n, token in enumerate(reply.tokens, 1)))
    await response.write_eof(_frames([wire.error_event(body)]))
    return response


async def send_reply(http, request, reply, first_token_s, tokens_per_s):
    if reply.stall_after == 0:
        await hang()
    answer = WIRES[request.api].Answer(request, reply)
    if reply.first_token_s is not None:
        first_token_s = reply.first_token_s
    tokens = _paced(reply, request.received_at + first_token_s, reply.tokens_per_s or tokens_per_s)
    if not request.stream:
        async for _ in tokens:
            pass
        if reply.cut_after is not None:
            http.transport.close()
        return web.json_response(answer.whole())
    response = await _open_stream(http)
    await response.write(_frames(answer.opening()))
    async for count, token in tokens:
        await response.write(_frames([answer.token(token, count)]))
    await response.write_eof(_frames(answer.closing()) if reply.cut_after is None else b"")
    return response


async def hang():
    """Until the client disconnects or the server stops: both cancel the handler."""
    await asyncio.Event().wait()


async def _paced(reply, due, tokens_per_s):
    # Each token has a time on the clock, so that late wake-ups do not add up.
    await _sleep_until(due)
    for count, token in enumerate(reply.tokens[: reply.cut_after][: reply.stall_after], 1):
        await _sleep_until(due)
        yield count, token
        if count == 1 and reply.hold:
            while not reply.hold.is_set():  # noqa: ASYNC110 - a waiting thread could not be cancelled.
                await asyncio.sleep(0.005)
            due = time.monotonic()
        due += 1 / tokens_per_s if tokens_per_s else 0
    if reply.stall_after is not None:
        await hang()


async def _sleep_until(due):
    if (delay := due - time.monotonic()) > 0:
        await asyncio.sleep(delay)


async def _open_stream(http):
    response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
    await response.prepare(http)
    return response


def _frames(events):
    return "".join(_frame(event) for event in events).encode()


def _frame(event):
    if isinstance(event, bytes):
        return event.decode()
    if isinstance(event, str):
        return f"data: {event}\n\n"
    name = f"event: {event['type']}\n" if "type" in event else ""
    return f"{name}data: {json.dumps(event)}\n\n"
