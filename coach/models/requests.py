"""One request to a model: the messages that it is sent, and reading its stream."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import aclosing
from dataclasses import dataclass
from typing import Any

from langchain_core.messages import AIMessage, AIMessageChunk, BaseMessage, SystemMessage
from langchain_core.messages.ai import add_ai_message_chunks

from coach.events import Emit
from coach.models.failures import Unfinished, from_client
from coach.models.prompt import Prompt
from coach.models.providers import Model, provider_of
from coach.models.silence import Silence

_WORD_AFTER_SECONDS = 15


@dataclass(frozen=True)
class Listener:
    """Waits for a model, and tells the person when that takes long."""

    model: Model
    stall_seconds: float
    emit: Emit

    def silence(self) -> Silence:
        waited = f"{self.model.label} has said nothing for {_WORD_AFTER_SECONDS} seconds"
        text = f"{waited}, and the team is still waiting for it."
        return Silence(_WORD_AFTER_SECONDS, lambda: self.emit("notice", text, until=None, passing=True))

    async def read(self, source: Any, on_piece: Callable[[str], Awaitable[None]], stalls: int = 1) -> AIMessageChunk:
        """A whole stream, which may be silent for this many stalls' time."""
        chunks: list[AIMessageChunk] = []
        gap, loop = self.stall_seconds * stalls, asyncio.get_running_loop()
        with self.silence() as silence:
            async with asyncio.timeout(gap) as stall, aclosing(source):
                while (chunk := await from_client(anext(source, None))) is not None:
                    stall.reschedule(loop.time() + gap)
                    if chunk.text:
                        silence.restart()
                    chunks.append(chunk)
                    await on_piece(chunk.text)
        whole = add_ai_message_chunks(*chunks)
        end_mark = provider_of(self.model.name).end_mark
        if end_mark and not whole.response_metadata.get(end_mark):
            raise Unfinished("cut")
        return whole


def messages_for(model: Model, prompt: Prompt) -> list[BaseMessage]:
    """A stand-in gets another model's tool calls without that one's signatures, which it would refuse."""
    messages = [
        message if message.response_metadata.get("answered_by", model.name) == model.name else unsigned(message)
        for message in prompt.messages()
    ]
    if mark := provider_of(model.name).cache_mark:
        brief = [{"type": "text", "text": prompt.brief}] if prompt.brief else []
        messages[0] = SystemMessage([{"type": "text", "text": prompt.system, **mark}, *brief])
    return messages


def unsigned(message: BaseMessage) -> BaseMessage:
    """Without the model's thinking, which is valid only in the very request that it was made for."""
    return AIMessage(message.text, tool_calls=message.tool_calls) if isinstance(message, AIMessage) else message
