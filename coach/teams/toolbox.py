"""Offers a member its tools, and runs the calls that it makes."""

import logging
from functools import cache
from typing import Any

from langchain_core.messages import AIMessage, ToolMessage
from pydantic import BaseModel, ValidationError

from coach.errors import CoachError
from coach.models.forms import complaint, plain_schema
from coach.teams.team import Member
from coach.teams.turn import Turn
from coach.tools.catalogue import TOOLS
from coach.tools.tool import Result

log = logging.getLogger(__name__)

_CALLS_AT_ONCE = 12


@cache
def offer(name: str) -> dict[str, Any]:
    tool = TOOLS[name]
    function = {"name": name, "description": tool.description, "parameters": plain_schema(tool.form)}
    # Under `strict`, which the Responses API assumes, a model must invent a value for every optional field.
    return {"type": "function", "function": function | {"strict": False}}


async def run_calls(turn: Turn, member: Member, reply: AIMessage) -> list[ToolMessage]:
    """An answer for every call in `reply`: providers refuse a request that leaves one open."""
    answers = []
    for number, call in enumerate([*reply.tool_calls, *reply.invalid_tool_calls]):
        name = call["name"] or ""
        if number < _CALLS_AT_ONCE:
            result = await run_tool(turn, member, name, call["args"])
        else:
            result = Result(f"Not run: make at most {_CALLS_AT_ONCE} calls at once.", name, failed=True)
        answers.append(ToolMessage(result.text, tool_call_id=call["id"] or "", name=name))
    return answers


async def run_tool(turn: Turn, member: Member, name: str, arguments: object) -> Result:
    """Run one tool and show it as a step. A failure is a result that the model can act on."""
    try:
        if name not in member.tools:
            raise CoachError(f"You have no tool named {name}. Yours: {', '.join(member.tools) or 'none'}.")
        turn.context.speaker = member.id
        result = await TOOLS[name].run(turn.context, _checked(TOOLS[name].form, arguments))
    except CoachError as error:
        result = _failure(name, turn.context.settings.redact(str(error)))
    except Exception:  # A fault in one tool should not cost the person the whole answer.
        log.exception("tool failed", extra={"tool": name})
        result = _failure(name, "The tool broke. Go on without it, and say so.")
    details = {"input": result.input, "output": result.output, "failed": result.failed}
    turn.emit("step", result.title, speaker=member.id, tool=name, **details)
    return result


def _checked(form: type[BaseModel], arguments: object) -> BaseModel:
    try:
        return form.model_validate(arguments)
    except ValidationError as error:
        raise CoachError(f"Wrong arguments: {complaint(error)}") from None


def _failure(name: str, why: str) -> Result:
    return Result(f"Error: {why}", f"{name} failed", output=why, failed=True)
