"""The one way to a model: every call of a turn is made, timed, retried and counted here."""

import asyncio
import json
import logging
import re
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import AbstractAsyncContextManager, AbstractContextManager, nullcontext
from dataclasses import replace
from operator import add
from typing import Any

from langchain_core.messages import AIMessage

from coach.errors import AllowanceSpent, CoachError, ModelFailure
from coach.events import Emit
from coach.models.failures import (
    LONGEST_WAIT_SECONDS,
    ClientError,
    Failure,
    Unfinished,
    classify,
    was_blocked,
)
from coach.models.form_requests import FormRequest, OnFields
from coach.models.pool import ModelPool
from coach.models.prompt import Prompt, count_tokens, paragraphs
from coach.models.providers import Model, provider_of
from coach.models.reply_text import ReplyText, without_thinking
from coach.models.requests import Listener, messages_for, unsigned
from coach.models.silence import Silence
from coach.models.structured_output import Form, Unreadable, read_form
from coach.settings import Settings

log = logging.getLogger(__name__)

# With the default settings, two pauses for a rate limit that names no delay add up to a minute.
_RATE_LIMIT_PAUSES = 40
# A tool call that arrives in one piece may hold a whole web page, and take this many stalls' time to write.
_WHOLE_CALL_STALLS = 3


class Caller:
    def __init__(
        self,
        pool: ModelPool,
        emit: Emit,
        *,
        stand_ins: bool = True,
        on_page: bool = False,
        has_model_screen: bool = False,
    ) -> None:
        """Without `stand_ins`, no other model ever answers for the one that is named."""
        self.pool = pool
        self.calls = 0
        self.tokens = 0
        self.usage: dict[str, list[int]] = {}
        """By model: the tokens in, those out, and those of the first that came from the vendor's cache."""
        self.last_form = ""
        """The latest form, as its model wrote it."""
        self.allowance: int | None = None
        """No call starts once this many tokens are `spent`."""
        self._sent = 0
        self._emit = emit
        self._on_page = on_page
        self._has_model_screen = has_model_screen
        self._stand_ins = stand_ins
        self._fallback: str | None = None
        self._gate: AbstractAsyncContextManager[Any] = nullcontext()

    @property
    def spent(self) -> int:
        """A stopped call costs money and reports no tokens, so what was sent counts where it is more."""
        return max(self.tokens, self._sent)

    @property
    def _settings(self) -> Settings:
        return self.pool.settings

    def waiting_for_model(self) -> AbstractContextManager[object]:
        """On the page, says what a turn waits for while its model loads."""
        text = "Waiting for the AI model to be ready."
        return (
            Silence(1, lambda: self._emit("notice", text, until=None, passing=True)) if self._on_page else nullcontext()
        )

    def _listener(self, model: Model) -> Listener:
        return Listener(model, self._settings.stall_seconds * model.patience, self._emit)

    async def stream(
        self,
        name: str,
        prompt: Prompt,
        on_text: Callable[[str], None],
        tools: Sequence[Any] = (),
        *,
        may_be_empty: bool = False,
        **sampling: float,
    ) -> AIMessage:
        """Stream a reply to `on_text`. Once any of it has been shown, a failure is not retried."""
        shown = False

        async def attempt(model: Model, prompt: Prompt) -> AIMessage:
            nonlocal shown
            provider = provider_of(model.name)
            client = model.client.bind_tools([*map(provider.offer, tools)]) if tools else model.client
            # Only a request that may have another round is worth the price of caching whole.
            options = self._options(model, sampling) | dict(provider.cache_mark if tools else {})
            source = client.astream(messages_for(model, prompt), **options)
            reply = ReplyText([tool["function"]["name"] for tool in tools])

            async def show(piece: str) -> None:
                nonlocal shown
                if text := reply.add(piece):
                    shown = True
                    on_text(text)

            try:
                whole = await self._listener(model).read(
                    source, show, _WHOLE_CALL_STALLS if tools and model.whole_calls else 1
                )
            except asyncio.CancelledError:  # It is paid for all the same, and no count will come.
                sent = paragraphs(*(message.text for message in prompt.messages()), json.dumps(tools) if tools else "")
                self._count(model, count_tokens(sent), count_tokens(reply.shown), 0)
                raise
            try:
                rest, written_calls = reply.end()
            except ValueError:
                raise Unfinished("garbled") from None
            if rest:
                shown = True
                on_text(rest)
            whole.response_metadata["answered_by"] = model.name
            if isinstance(whole.content, str) or written_calls:
                whole = whole.model_copy(
                    update={"content": reply.shown, "tool_calls": [*whole.tool_calls, *written_calls]}
                )
            return self._checked(model, whole, may_be_empty=may_be_empty)

        return await self._call(name, prompt, attempt, is_silent=lambda: not shown)

    async def structured(
        self, name: str, prompt: Prompt, form: type[Form], *, brief: bool = False, on_fields: OnFields | None = None
    ) -> Form | None:
        """Have the model fill in `form`. An unusable answer is asked for once more; then there is None.

        Where the server can stream a form, `on_fields` hears the unchecked fields as they are finished.
        """
        request = FormRequest(form, brief, on_fields)

        async def attempt(model: Model, prompt: Prompt) -> AIMessage:
            return self._checked(model, await request.send(self._listener(model), prompt), may_be_empty=True)

        for _ in range(2):
            try:
                said = await self._call(name, prompt, attempt)
                written = json.dumps(said.tool_calls[0]["args"]) if said.tool_calls else without_thinking(said.text)
                self.last_form = written
                return read_form(written, form)
            except Unreadable as problem:
                complaint = str(problem)
            except ModelFailure as failure:
                if failure.kind not in ("blocked", "length", "garbled"):
                    raise
                complaint = "it was not completed"
            request.insist = True  # Some servers take a schema and ignore it.
            prompt = replace(
                prompt, ask=f"{prompt.ask}\n\nYour last answer was unusable: {complaint}. Send only the JSON."
            )
        return None

    async def _call(
        self,
        name: str,
        prompt: Prompt,
        attempt: Callable[[Model, Prompt], Awaitable[AIMessage]],
        is_silent: Callable[[], bool] = lambda: True,
    ) -> AIMessage:
        """The only layer of retries. Each way round the loop uses up a retry, an API, the history or a stand-in."""
        model = await self._model(name)
        retries = 0
        while True:
            if self.allowance is not None and self.spent >= self.allowance:
                raise AllowanceSpent(
                    "You have used this server's allowance for one day, so come back tomorrow.", "no_credit"
                )
            self.calls += 1
            self._sent += sum(count_tokens(message.text) for message in prompt.messages())
            try:
                async with self._gate, asyncio.timeout(self._settings.call_seconds * model.patience):
                    return await attempt(model, prompt)
            except (ClientError, Unfinished, TimeoutError) as raised:  # Anything else is a fault of ours.
                error = raised.error if isinstance(raised, ClientError) else raised
                failure = classify(error)
                about = {"model": model.name, "kind": failure.kind, "error": type(error).__name__}
                # The server's log leaves `said` out, since a service may quote the message.
                log.info("model call failed", extra=about | {"said": self._settings.redact(str(error))})
            if failure.kind in ("rate_minute", "rate_day"):
                self.pool.rate_limited_at = time.time()
            if not is_silent():
                break
            if failure.worth_retrying and retries < self._settings.retries:
                await self._pause(model, failure, retries)
                retries += 1
            elif _needs_responses(model, failure):
                model = self.pool.switch_to_responses(model)
            elif failure.kind == "overflow" and prompt.history:
                self._emit("notice", f"This chat is too long for {model.label}, so its earlier turns are left out.")
                prompt = replace(prompt, history=(), work=[unsigned(message) for message in prompt.work])
            elif self._stand_ins and (other := await self._stand_in(model, failure)):
                model, retries = other, 0
            else:
                break
        raise ModelFailure(
            failure.sentence(model, on_page=self._on_page, has_model_screen=self._has_model_screen),
            failure.kind,
            self._settings.redact(failure.said)[:400],
        )

    def _options(self, model: Model, sampling: dict[str, float]) -> dict[str, Any]:
        chosen = {} if self._settings.temperature is None else {"temperature": self._settings.temperature}
        return model.sampled(model.abilities.sampling | chosen | sampling) if model.abilities.sampling else {}

    async def _model(self, name: str) -> Model:
        try:
            return await self.pool.get(self.pool.in_use(self._fallback or name) if self._stand_ins else name)
        except CoachError as error:
            raise ModelFailure(self._settings.redact(str(error)), "setup") from error

    async def _pause(self, model: Model, failure: Failure, retries: int) -> None:
        seconds = self._settings.retry_seconds * 2**retries
        if failure.kind == "rate_minute":
            if not isinstance(self._gate, asyncio.Lock):
                self._gate = asyncio.Lock()  # From here on, this turn's calls go one at a time.
            # Services round their delay down, so the usual pause goes on top.
            seconds = seconds * _RATE_LIMIT_PAUSES if failure.wait is None else seconds + failure.wait
            seconds = min(seconds, LONGEST_WAIT_SECONDS)
            text = f"{model.label} has reached its limit of requests a minute, so the team is waiting."
            self._emit("notice", text, until=time.time() + seconds)
        elif failure.kind == "stall":
            again = f"try {retries + 2} of {self._settings.retries + 1}"
            self._emit(
                "notice", f"{model.label} was silent for too long, so the team is asking again ({again}).", until=None
            )
        await asyncio.sleep(seconds)

    async def _stand_in(self, model: Model, failure: Failure) -> Model | None:
        """The model that takes over after this failure, if any does."""
        if failure.kind == "rate_day" and (until := self.pool.retire_for_today(model.name)):
            other = await self._model(model.name)
            news = f"Today's quota for {model.label} is used up, so {other.label} answers until {until}."
        elif failure.service_is_down and (name := self._fallback_for(model, failure)):
            other = await self._model(name)
            self._fallback = name
            news = f"{model.label} is not answering, so {other.label} takes over for the rest of this turn."
        else:
            return None
        self._emit("notice", news)
        return other

    def _fallback_for(self, model: Model, failure: Failure) -> str | None:
        spare = provider_of(model.name).spare
        name = self._settings.fallback_model or (spare.name if spare and re.search(r"\b503\b", failure.said) else None)
        return None if self._fallback or not model.abilities.interchangeable or name == model.name else name

    def _checked(self, model: Model, reply: AIMessage, *, may_be_empty: bool = False) -> AIMessage:
        """Count the reply's tokens. Safety blocks and token limits raise nothing by themselves."""
        if used := reply.usage_metadata:
            cached = used.get("input_token_details", {}).get("cache_read") or 0
            self._count(model, used["input_tokens"], used["total_tokens"] - used["input_tokens"], cached)
        if was_blocked(reply.response_metadata):
            raise Unfinished("blocked")
        finish = reply.response_metadata.get("normalized_finish_reason") or reply.response_metadata.get("done_reason")
        if finish == "length":
            raise Unfinished("length")
        if finish == "error" or reply.response_metadata.get("finish_reason") in provider_of(model.name).garbled:
            raise Unfinished("garbled")
        if not (may_be_empty or reply.text.strip() or reply.tool_calls or reply.invalid_tool_calls):
            raise Unfinished("empty")
        return reply

    def _count(self, model: Model, read: int, written: int, cached: int) -> None:
        self.tokens += read + written
        before = self.usage.get(model.billed_as, (0, 0, 0))
        self.usage[model.billed_as] = [*map(add, before, (read, written, cached))]


def _needs_responses(model: Model, failure: Failure) -> bool:
    """Behind Azure or a proxy, OpenAI's newer models take tools only through the Responses API, and say so."""
    on_chat = getattr(model.client, "use_responses_api", None) is False
    return on_chat and failure.kind == "rejected" and "/responses" in failure.said
