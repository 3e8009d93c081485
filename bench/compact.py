"""`python -m bench.compact`: the compact path on SmolLM2-1.7B, against a bare call to the same model."""

import asyncio
import time
import uuid
from contextlib import suppress
from tempfile import TemporaryDirectory

from coach import Coach, ModelFailure, Settings
from coach.models.caller import Caller
from coach.models.embedded import SECOND
from coach.models.prompt import Prompt

PERSON = "I'm a 34-year-old woman, 168 cm and 72 kg, and allergic to peanuts"
TWO_COACHES = "I want to build lean muscle, what should I eat and how should I train?"


async def bare_call(coach):
    """Its first words differ each time, so that the server reuses none of them."""
    times, began = [], time.perf_counter()
    prompt = Prompt(f"{uuid.uuid4().hex[:4]} You are a coach.", "What should I eat on a long day? " * 8 + "Be brief.")
    caller = Caller(coach.models, lambda *_, **__: None)
    with suppress(ModelFailure):  # Only its first text matters, so it is cut off at once.
        await caller.stream(
            coach.models.main, prompt, lambda _: times.append(time.perf_counter() - began), max_tokens=1
        )
    return times[0], caller.tokens - 1


async def turn(coach, message):
    first, began = None, time.perf_counter()
    async for event in coach.stream(message, thread_id=uuid.uuid4().hex):
        first = first or (event.type == "token" and time.perf_counter() - began)
    return first, time.perf_counter() - began


async def main():
    with TemporaryDirectory() as home:
        async with Coach(Settings(model=f"local:{SECOND}", home=home, database_url=None)) as coach:
            for message in (PERSON, "How can I sleep better?"):  # Loads the models and the examples.
                await turn(coach, message)
            bare, tokens = await bare_call(coach)
            first, whole = await turn(coach, TWO_COACHES)
    print(f"Bare call, {tokens} tokens: first text after {bare:.1f} s")
    print(f"Two coaches: first text after {first:.1f} s ({first / bare:.1f}x), whole after {whole:.0f} s")


if __name__ == "__main__":
    asyncio.run(main())
