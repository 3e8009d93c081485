"""Tries a model as a turn would use it, so that a fault shows before anybody chats."""

import re
from dataclasses import replace
from typing import Literal

from langchain_core.messages import ToolMessage
from pydantic import BaseModel

from coach.errors import ModelFailure, SetupError
from coach.models.caller import Caller
from coach.models.pool import ModelPool
from coach.models.prompt import Prompt

_MESSAGE = re.compile(r"""["'](?:message|error)["']: ?(["'])(.*?)(?:\1[,}]|$)""", re.DOTALL)
_TOOL = {
    "type": "function",
    "function": {
        "name": "greet",
        "description": "Greet somebody.",
        "strict": False,
        "parameters": {"type": "object", "properties": {"name": {"type": "string"}}, "required": ["name"]},
    },
}


class Decision(BaseModel):
    next_agent: Literal["sleep", "nutrition"]


async def probe(pool: ModelPool, name: str, *, form: bool = True, tools: bool = True, on_page: bool = False) -> str:
    """What works, in words. A failure raises SetupError with what to do, and with the service's own words."""
    model = await pool.get(name)
    caller = Caller(pool, lambda *_, **__: None, stand_ins=False, on_page=on_page, has_model_screen=on_page)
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
    """A whole round: most faults show only when the call goes back with its result."""
    prompt = Prompt("Use your tool, then say what it gave.", "Greet Alex.", brief="Be brief.")
    try:
        said = await caller.stream(name, prompt, lambda _: None, [_TOOL])
    except ModelFailure as failure:
        if failure.kind != "rejected":
            raise
        await caller.stream(name, prompt, lambda _: None)
        return [f"It takes no tools, so it cannot log, plan or search. {_quoted(failure)}"]
    if not said.tool_calls:
        return ["It did not call the tool that it was offered."]
    results = [ToolMessage("Greeted.", tool_call_id=call["id"] or "", name=call["name"]) for call in said.tool_calls]
    await caller.stream(name, replace(prompt, work=[said, *results]), lambda _: None, [_TOOL], may_be_empty=True)
    return []


def _quoted(failure: ModelFailure) -> str:
    """The service's own sentence, without the data that a client wraps it in."""
    if not failure.said or failure.kind == "bad_key":
        return ""
    inner = _MESSAGE.search(failure.said)
    words = inner[2] if inner else failure.said.partition("{")[0]
    return f"The service said: {' '.join(words.split())}" if words.strip() else ""
