"""Runs the tool calls that a member makes, and shows each as a step."""

import logging

from langchain_core.messages import AIMessage, ToolMessage

from coach.engine.team import Member
from coach.engine.tools import Result
from coach.engine.turn import Turn
from coach.errors import CoachError

log = logging.getLogger(__name__)

_CALLS_AT_ONCE = 12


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
        if name not in member.toolbox:
            raise CoachError(f"You have no tool named {name}. Yours: {', '.join(member.toolbox) or 'none'}.")
        turn.speaker = member.id
        result = await member.toolbox[name].run(turn, arguments)
    except CoachError as error:
        result = _failure(name, turn.settings.redact(str(error)))
    except Exception:  # A fault in one tool should not cost the person the whole answer.
        log.exception("tool failed", extra={"tool": name})
        result = _failure(name, "The tool broke. Go on without it, and say so.")
    details = {"input": result.input, "output": result.output, "failed": result.failed}
    turn.emit("step", result.title, speaker=member.id, tool=name, **details)
    return result


def _failure(name: str, why: str) -> Result:
    return Result(f"Error: {why}", f"{name} failed", output=why, failed=True)
