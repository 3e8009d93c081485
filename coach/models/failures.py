"""Turns whatever a model client raises into one kind of failure and one plain sentence."""

import re
import traceback
from collections.abc import Awaitable, Mapping
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from langchain_core import exceptions

from coach.models.providers import Model, provider_of
from coach.settings import variable_of

T = TypeVar("T")

_RETRY, _ANOTHER = "press Retry in a moment", "choose another under Model"
# For each kind: what happened, what to do about it, and what to do on the page if that differs.
_SENTENCES = {
    "bad_key": ("The key for {model} was refused", "check {key} in .env and restart", "paste it again under Model"),
    "leaked_key": (
        "The key for {model} was blocked because it has leaked",
        "make a new one and put it in {key}",
        "make a new one and enter it under Model",
    ),
    "no_endpoint": (
        "There is no model server at that address for {model}",
        "check the address, which usually ends in /v1",
        "check the address under Model: it usually ends in /v1",
    ),
    "forbidden": (
        "Your account may not use {model}",
        "check its access or set COACH_MODEL to another model",
        f"check its access or {_ANOTHER}",
    ),
    "unknown_model": (
        "The model {model} was not found",
        "check its name in .env and restart",
        "check its name under Model",
    ),
    "no_credit": (
        "The account behind {model} has no quota or credit left",
        "check its billing or use another key",
        "check its billing or enter another key under Model",
    ),
    "spending_limit": (
        "The account behind {model} has reached its spending limit",
        "raise the limit in the provider's console or use another key",
        "raise the limit in the provider's console or enter another key under Model",
    ),
    "no_workspace": (
        "The key for {model} needs a workspace",
        "put that workspace's id in ANTHROPIC_WORKSPACE_ID and restart",
        "enter that workspace's id under Model",
    ),
    "no_memory": (
        "There is too little memory to run {model}",
        "close other programs or choose a smaller model",
        "",
    ),
    "rate_day": (
        "Today's quota for {model} is used up",
        "come back tomorrow or use another key",
        "come back tomorrow or enter another key under Model",
    ),
    "rate_minute": ("{model} is getting too many requests", "wait a little and try again", _RETRY),
    "outage": ("{model} is having trouble right now", "try again in a moment", _RETRY),
    "unreachable": (
        "{model} cannot be reached",
        "check the connection and the server's address, then try again",
        "check the connection and the address under Model, then press Retry",
    ),
    "stall": ("{model} took too long to answer", "try again in a moment", _RETRY),
    "cut": ("The connection to {model} broke before the reply was finished", "try again", "press Retry"),
    "blocked": ("{model} declined to answer this", "try putting it another way", ""),
    "empty": ("{model} sent an empty reply", "try again or put it another way", "press Retry or put it another way"),
    "garbled": ("{model} sent a reply that could not be read", "try again", "press Retry"),
    "length": ("{model} reached its length limit", "ask it to go on or ask for less at once", ""),
    "overflow": ("This is too long for {model}", "shorten your message or start a new session", ""),
    "blind": ("{model} cannot see pictures", "", ""),
    "rejected": ("{model} rejected the request", "run `coach doctor` or try another model", f"test it or {_ANOTHER}"),
}
_WORTH_RETRYING = {"rate_minute", "outage", "unreachable", "stall", "cut", "empty", "garbled"}
_DOWN = {"outage", "unreachable", "stall", "cut"}
LONGEST_WAIT_SECONDS = 90
_BLIND = (
    r"image input|support (images?|vision|multimodal)|not a multimodal|unknown variant .{0,2}image_url"
    r"|image_url is only supported|content must be a string"
)
_BY_WORDING = {
    "leaked_key": r"reported as leaked",
    "spending_limit": r"reached your specified (workspace )?api usage limits",
    "no_workspace": r"anthropic-workspace-id",
    "no_memory": r"requires more (system )?memory|cudamalloc failed|out of memory",
}
_TOO_LONG = (
    r"contextoverflow|context_length_exceeded|exceed_context_size|context (length|size|window)|prompt is too long"
)


@dataclass(frozen=True)
class Failure:
    kind: str
    wait: float | None = None
    """Seconds that the service asked us to wait."""
    said: str = ""
    """The service's own words. They may quote a key or a message."""

    @property
    def worth_retrying(self) -> bool:
        return self.kind in _WORTH_RETRYING and (self.wait or 0) <= LONGEST_WAIT_SECONDS

    @property
    def service_is_down(self) -> bool:
        return self.kind in _DOWN

    def refuses_form(self, method: str) -> bool:
        """Whether the server objects to this way of being asked for a form."""
        words = "tool" if method == "tool" else "format|json|schema|structured"
        return self.kind == "rejected" and bool(re.search(f"(?i){words}|requested parameters", self.said))

    def sentence(self, model: Model, *, on_page: bool = False, has_model_screen: bool = False) -> str:
        what, remedy, remedy_on_page = _SENTENCES[self.kind]
        if on_page and remedy_on_page and (has_model_screen or "under Model" not in remedy_on_page):
            remedy = remedy_on_page
        provider = provider_of(model.name)
        remedy = provider.remedies.get(self.kind, remedy)
        text = f"{what}, so {remedy}." if remedy else f"{what}."
        key = provider.key and variable_of(provider.key)
        return text.format(model=model.label, name=model.name.partition(":")[2], key=key)


class Unfinished(Exception):
    """A reply that came without an error and is of no use all the same. Its argument is the kind."""


class ClientError(Exception):
    """Carries what a model's client raised, so that it is never confused with a fault in our own code."""

    def __init__(self, error: Exception) -> None:
        self.error = error


async def from_client(call: Awaitable[T]) -> T:
    """Await a call into a model's client, and raise its errors as ClientError."""
    try:
        return await call
    except Exception as error:  # The clients raise errors of half a dozen libraries.
        *_, (origin, _line) = traceback.walk_tb(error.__traceback__)
        if origin.f_globals.get("__name__", "").startswith("coach.") and origin.f_code is not from_client.__code__:
            raise  # From our own code that the client called.
        raise ClientError(error) from error


def classify(error: BaseException) -> Failure:
    return replace(_classify(error), said="" if isinstance(error, Unfinished) else str(error))


def _classify(error: BaseException) -> Failure:
    """Clients disagree on types, so this also reads statuses and the wording of the whole chain of causes."""
    if isinstance(error, Unfinished):
        return Failure(error.args[0])
    # Gemini's stream for a blocked prompt has no finish signal, and so looks cut.
    partial = getattr(error, "raw_message", None)
    if partial and was_blocked(partial.response_metadata):
        return Failure("blocked")
    chain = [error]
    cause = error.__cause__
    while cause and cause not in chain:
        chain.append(cause)
        cause = cause.__cause__
    said = " ".join(
        f"{type(link).__name__} {link} {getattr(link, 'details', '')} {getattr(link, 'body', '')}" for link in chain
    ).lower()
    codes = (getattr(link, name, None) for link in chain for name in ("status_code", "code"))
    status = next((code for code in codes if isinstance(code, int)), 0)

    if status == 401 or re.search(r"api key not valid|api_key_invalid|api key expired", said):
        return Failure("bad_key")
    if known := next((kind for kind, words in _BY_WORDING.items() if re.search(words, said)), None):
        return Failure(known)
    if status == 413 or re.search(_TOO_LONG, said):
        return Failure("overflow")
    if re.search(_BLIND, said):
        return Failure("blind")
    if re.search(r"support tool use|handle the requested parameters", said):  # OpenRouter's, with a 404.
        return Failure("rejected")
    if "unexpected endpoint" in said or (
        status in (404, 405) and not re.search("model|deployment", str(chain[-1]).lower())
    ):
        return Failure("no_endpoint")
    if status == 402 or re.search(
        r"credit balance is too low|insufficient_quota|limit: 0\b|credits are depleted", said
    ):
        return Failure("no_credit")
    if status == 429 or (not status and "rate_limit_exceeded" in said):  # Inside a stream, an error has no status.
        return Failure("rate_day") if re.search(r"per[ _-]?day", said) else Failure("rate_minute", _delay(chain, said))
    if isinstance(error, exceptions.ModelRefusalError) or re.search(r"contentfilter|content_filter|flagged as", said):
        return Failure("blocked")
    if "lengthfinishreason" in said:
        return Failure("length")
    if 400 <= status < 500 and status != 408:
        return Failure({403: "forbidden", 404: "unknown_model"}.get(status, "rejected"))
    if status:
        return Failure("outage")
    # The SDKs report any broken connection of aiohttp's as a timeout, although they are given no time limit.
    if isinstance(error, TimeoutError | exceptions.ModelTimeoutError) and "connecttimeout" not in said:
        return Failure("stall")
    if re.search(r"incompletestream|no generation|payloaderror|remoteprotocol|readerror|disconnected", said):
        return Failure("cut")
    return Failure("unreachable" if "connect" in said else "outage")


def was_blocked(about: Mapping[str, Any]) -> bool:
    """Whether a reply's metadata tells of a safety block."""
    refused = about.get("normalized_finish_reason") in ("refusal", "content_filter")
    return refused or bool((about.get("prompt_feedback") or {}).get("block_reason"))


def _delay(chain: list[BaseException], said: str) -> float | None:
    """Gemini names the delay in its error's body, and OpenAI in a header or, inside a stream, in words."""
    headers = (getattr(getattr(link, "response", None), "headers", None) or {} for link in chain)
    header = next((found["retry-after"] for found in headers if "retry-after" in found), "")
    seconds = r"(\d+(?:\.\d+)?)"
    named = re.fullmatch(seconds, header) or re.search(rf"(?:retrydelay\W+|retry in |try again in ){seconds}s", said)
    return float(named[1]) if named else None
