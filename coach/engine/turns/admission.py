"""Whether a message gets a turn, and what its writer must be told when it does not."""

import asyncio
import logging
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from functools import partial

from coach.engine.context.plugin import Plugin
from coach.errors import CoachError, InputError, check_name
from coach.events import storable
from coach.models.prompt import paragraphs
from coach.threads import in_background, one_at_a_time, result_of

log = logging.getLogger(__name__)

_REFUSAL_SECONDS = 20
READ_AT_EACH_END = 20_000
"""Of a refused message, which may be of any length."""


def checked(message: str, limit: int, thread_id: str, user: str) -> str:
    """The message as it will be stored. Raises InputError."""
    if len(message) > limit:
        raise InputError(f"The message has {len(message):,} characters and the limit is {limit:,}. Please shorten it.")
    check_name(thread_id, "thread_id")
    check_name(user, "user")
    if not (text := storable(message).strip()):
        raise InputError("The message is empty.")
    return text


async def must_hear(plugins: Sequence[Plugin], message: str) -> str:
    """What the plug-ins have to say to a message that nobody will answer. It needs no database and no model."""
    if len(message) > 2 * READ_AT_EACH_END:
        message = f"{message[:READ_AT_EACH_END]}\n{message[-READ_AT_EACH_END:]}"
    said = []
    for on_refusal in filter(None, (plugin.safety.on_refusal for plugin in plugins)):
        try:
            async with one_at_a_time("refusals"), asyncio.timeout(_REFUSAL_SECONDS):
                said.append(await result_of(in_background(partial(on_refusal, message))))
        except Exception:  # The refusal, and the other plug-ins' words, must still reach the person.
            log.exception("plug-in failed")
    return paragraphs(*said)


@asynccontextmanager
async def telling_on_refusal(plugins: Sequence[Plugin], message: str) -> AsyncIterator[None]:
    """Whatever the reason for refusing the message, the error starts with what they must hear."""
    try:
        yield
    except CoachError as error:
        if first := await must_hear(plugins, message):
            raise type(error)(paragraphs(first, str(error))) from None
        raise
