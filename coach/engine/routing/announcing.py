"""The events that say who speaks next, and why."""

from coach.engine.context.turn import FINISH, Decision, Turn
from coach.payloads import RouteData


def announce(turn: Turn, decision: Decision) -> None:
    if decision.next_agent == FINISH:
        turn.last_decision = decision.written
        return
    if decision.announced and not decision.reasoning:
        return
    about = RouteData(task=decision.task)
    if decision.written:
        about["decision"] = decision.written
    if turn.team.ask_aloud and decision.next_agent != turn.team.closer:
        about["asked_by"] = turn.team.chair
    if decision.guessed:
        about["head_start"] = True
    turn.emit("reason" if decision.announced else "route", decision.reasoning, speaker=decision.next_agent, **about)
