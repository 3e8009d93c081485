"""Tries a model as a turn would use it, so that a fault shows before anybody chats."""

from typing import Literal

from pydantic import BaseModel

from coach.errors import ModelFailure, SetupError
from coach.models.caller import Caller
from coach.models.pool import ModelPool
from coach.models.prompt import Prompt

_TOOL = {
    "type": "function",
    "function": {
        "name": "greet",
        "description": "Greet somebody.",
        "parameters": {"type": "object", "properties": {"name": {"type": "string"}}, "required": ["name"]},
    },
}


class Decision(BaseModel):
    next_agent: Literal["sleep", "nutrition"]


async def probe(pool: ModelPool, name: str, *, form: bool = True, tools: bool = True) -> str:
    """What works, in words. A failure raises SetupError with what to do, and with the service's own words."""
    model, caller = await pool.get(name), Caller(pool, lambda *_, **__: None, stand_ins=False)
    found = [f"{model.label} answers."]
    try:
        if not model.abilities.follows_instructions:
            await caller.stream(name, Prompt("Be brief.", "Say hello."), lambda _: None)
            return " ".join([*found, model.abilities.warning])
        routing = Prompt("You choose who answers. Reply in JSON, with next_agent.", "Who helps with insomnia?")
        if form and not await caller.structured(name, routing, Decision, brief=True):
            found.append("It gave no usable decision, so the matcher may have to route. Try COACH_COMPACT=true.")
        if tools:
            found += await _try_tools(caller, name)
    except ModelFailure as failure:
        if failure.kind != "length":
            raise SetupError(f"{failure} {_quoted(failure)}".strip()) from None
    return " ".join(found)


async def _try_tools(caller: Caller, name: str) -> list[str]:
    prompt = Prompt("Use your tool.", "Greet Alex.")
    try:
        called = (await caller.stream(name, prompt, lambda _: None, [_TOOL])).tool_calls
    except ModelFailure as failure:
        if failure.kind != "rejected":
            raise
        await caller.stream(name, prompt, lambda _: None)
        return [f"It takes no tools, so it cannot log, plan or search. {_quoted(failure)}"]
    return [] if called else ["It did not call the tool that it was offered."]


def _quoted(failure: ModelFailure) -> str:
    return f"The service said: {' '.join(failure.said.split())}" if failure.said else ""
