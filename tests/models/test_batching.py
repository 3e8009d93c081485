import asyncio
import json

import httpx2
import pytest
from hypothesis import given
from hypothesis import strategies as st

from coach.models.batching import Batched, joined
from tests.server import route, say
from tests.turns import ask, only

SHAPES = (
    lambda text, n: {"created": n, "choices": [{"delta": {"content": text}, "finish_reason": None}]},
    lambda text, n: {"type": "response.output_text.delta", "delta": text, "sequence_number": n},
    lambda text, n: {"type": "content_block_delta", "index": 0, "delta": {"type": "text_delta", "text": text}},
)
OTHERS = (
    ": ping",
    "data: [DONE]",
    "data: {broken",
    'data: {"choices": []}',
    'data: {"choices": [{"delta": null}]}',
    'data: {"error": {"message": "No"}}',
    'data: {"choices": [{"delta": {"content": "a", "tool_calls": [{"index": 0}]}}]}',
)


class Source(httpx2.AsyncByteStream):
    def __init__(self, pieces, error=None):
        self.pieces, self.error = pieces, error

    async def __aiter__(self):
        for piece in self.pieces:
            yield piece
            await asyncio.sleep(0)
        if self.error:
            raise self.error


def meaning(events):
    """Each letter of text, and each other event, in order."""
    for event in events:
        if event in OTHERS:
            yield event
        else:
            data = json.loads(event.removeprefix("data: "))
            delta = data.get("delta") or data["choices"][0]["delta"]
            yield from delta if isinstance(delta, str) else delta.get("text") or delta["content"]


@given(
    st.sampled_from(SHAPES),
    st.lists(st.one_of(st.text(min_size=1, max_size=5).map(lambda text: [text]), st.sampled_from(OTHERS))),
    st.sampled_from(["\n\n", "\r\n\r\n"]),
    st.integers(1, 400),
)
def test_nothing_is_lost_or_moved_wherever_the_bytes_are_cut(shape, items, end, size):
    events = [
        each if each in OTHERS else f"data: {json.dumps(shape(each[0], n), ensure_ascii=False)}"
        for n, each in enumerate(items)
    ]
    sent = "".join(event + end for event in events).encode()

    async def read():
        source = Source([sent[at : at + size] for at in range(0, len(sent), size)])
        return b"".join([each async for each in Batched(source)])

    assert list(meaning(asyncio.run(read()).decode().split("\n\n")[:-1])) == list(meaning(events))


@pytest.mark.parametrize("shape", SHAPES)
def test_neighbours_become_one_event(shape):
    batch, _ = joined(f"data: {json.dumps(shape(text, n))}".encode() for n, text in enumerate("abc"))
    assert json.loads(batch.removeprefix(b"data: ")) == shape("abc", 0)


async def test_what_came_before_a_break_is_read_first():
    read = []
    with pytest.raises(httpx2.ReadError):
        async for each in Batched(Source([b": ping\n\n"], httpx2.ReadError("gone"))):
            read.append(each)
    assert b"".join(read) == b": ping\n\n"


@pytest.mark.parametrize("api", ["responses", "chat"], indirect=True)
async def test_a_fast_reply_comes_whole_in_fewer_tokens(api, server, open_coach):
    text = " ".join(map(str, range(500)))
    server.script(route("sleep", last=True), say(text))
    tokens = [event.text for event in only(await ask(await open_coach()), "token")]
    assert "".join(tokens) == text and len(tokens) < 250
