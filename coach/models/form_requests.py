"""Asks a model to fill in a form, in the best way that its server takes."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from typing import Any

from langchain_core.messages import AIMessage
from pydantic import BaseModel

from coach.models.failures import ClientError, classify, from_client
from coach.models.prompt import Prompt, paragraphs
from coach.models.requests import Listener
from coach.models.structured_output import fields_so_far, held_to, schema_in_words

_STREAMED_FORM = "a streamed form"
_WATCHED_CHARACTERS = 2_000

OnFields = Callable[[dict[str, Any]], Awaitable[None]]


@dataclass
class FormRequest:
    form: type[BaseModel]
    brief: bool
    on_fields: OnFields | None
    insist: bool = False
    """Whether the prompt spells out the schema even where the server is given it."""

    async def send(self, listener: Listener, prompt: Prompt) -> AIMessage:
        """A server that refuses one way of asking for a form is asked in the next, which is then kept to."""
        methods = list(listener.model.form_methods)
        for method in methods:
            told = self.insist or method in ("json_mode", "prompt")
            asked = replace(prompt, ask=paragraphs(prompt.ask, schema_in_words(self.form))) if told else prompt
            try:
                # A brief form that takes as long as a silent stream has stalled.
                async with asyncio.timeout(listener.stall_seconds if self.brief else None):
                    answer: AIMessage = await self._send_by(method, listener, asked)
                break
            except ClientError as raised:
                if method == methods[-1] or not classify(raised.error).refuses_form(method):
                    raise
        listener.model.form_methods[:] = methods[methods.index(method) :]
        return answer

    async def _send_by(self, method: str, listener: Listener, prompt: Prompt) -> Any:
        model = listener.model
        client, written = held_to(model, self.form, method), ""
        # A small model only copies words into a form, and at its server's default it strays.
        options = model.sampled({"temperature": 0}) if model.abilities.sampling else {}

        async def hear(piece: str) -> None:
            nonlocal written
            written += piece
            if piece and self.on_fields and len(written) < _WATCHED_CHARACTERS:
                await self.on_fields(fields_so_far(written))

        if self.on_fields and method == "json_schema" and _STREAMED_FORM not in model.refused:
            try:
                return await listener.read(client.astream(prompt.messages(), **options), hear)
            except ClientError as raised:
                failure = classify(raised.error)
                if failure.kind != "rejected" or "stream" not in failure.said.lower():
                    raise
                model.refused.add(_STREAMED_FORM)
        with listener.silence():
            return await from_client(client.ainvoke(prompt.messages(), **options))
