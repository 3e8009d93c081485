"""The supervisor loop: START -> supervisor -> member -> supervisor -> ... -> (closer ->) END.

The model proposes who speaks. Code guarantees that the turn ends, that somebody is asked, and that the team's
speaking order holds.
"""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import Annotated, Any, NotRequired, TypedDict

from langchain_core.messages import AIMessage, AnyMessage
from langgraph.graph import END, START, StateGraph, add_messages
from langgraph.graph.state import CompiledStateGraph
from langgraph.runtime import Runtime
from langgraph.types import Checkpointer

from coach.engine.context.turn import FINISH, OWN_PART, Conversation, Decision, Turn
from coach.engine.members import small_model, specialist
from coach.engine.members.conclusion import answer_alone, conclude
from coach.engine.routing import head_start, router, speaking_order
from coach.engine.routing.announcing import announce
from coach.engine.routing.veto import plugins_allow
from coach.engine.teams.team import MOST_HOPS, Member, Team
from coach.errors import ModelFailure

Route = Callable[..., Awaitable[Decision]]
"""`router.decide`, or something that wraps it."""


class State(TypedDict):
    messages: Annotated[list[AnyMessage], add_messages]
    next_agent: NotRequired[str]
    task: NotRequired[str]
    last: NotRequired[bool]


def build_graph(team: Team, checkpointer: Checkpointer = None) -> CompiledStateGraph[State, Turn, State, State]:
    """The team's graph. Run it with `context=Turn(...)`."""
    graph = StateGraph(State, context_schema=Turn)
    graph.add_node("supervisor", supervise)
    graph.add_edge(START, "supervisor")
    for member in team.members.values():
        graph.add_node(member.id, partial(speak, member))
        graph.add_edge(member.id, END if member.id == team.closer else "supervisor")
    graph.add_conditional_edges("supervisor", next_agent, {**{id_: id_ for id_ in team.members}, FINISH: END})
    return graph.compile(checkpointer, name=team.id).with_config(recursion_limit=2 * MOST_HOPS + 4)


async def supervise(state: State, runtime: Runtime[Turn]) -> dict[str, Any]:
    """Limits and route, then the plug-ins' veto, then announce. The member's own node speaks."""
    turn = runtime.context
    talk = Conversation.of(turn.team, state["messages"])
    if turn.router_trouble and talk.answered:  # If the members fail too, their sentence says enough.
        turn.emit("notice", turn.router_trouble)
    decision = await decide(turn, talk, state.get("last", False), route=partial(head_start.decide, specialist.answer))
    if not await plugins_allow(turn, talk, decision):
        decision = Decision(FINISH, written=decision.written)
    announce(turn, decision)
    turn.begun = decision.begun
    return {"next_agent": decision.next_agent, "task": decision.task, "last": decision.last}


async def decide(turn: Turn, talk: Conversation, said_last: bool, route: Route = router.decide) -> Decision:
    """The limits come first. Only within them is anybody asked who speaks."""
    owed = [] if turn.addressed else speaking_order.owed(talk)
    allowed = speaking_order.allowed(turn, talk)
    last_has_answered = said_last and bool(talk.remarks and talk.remarks[-1].text)
    if not allowed or (last_has_answered and not owed and not turn.team.always_review):
        return finish(turn, talk, "Everybody who had a part has spoken.")
    if limit := speaking_order.limit_reached(turn, talk):
        return finish(turn, talk, f"The team stopped at its limit of {limit}.", at_limit=True)

    if not turn.abilities.follows_instructions:
        decision = await small_model.decide(turn, talk, allowed)
        return finish(turn, talk, "Everybody has spoken.") if decision.next_agent == FINISH else decision
    try:
        decision = await route(turn, talk, allowed, may_finish=speaking_order.may_finish(turn, talk))
    except ModelFailure as failure:
        if not talk.answered:
            raise
        turn.emit("error", str(failure), kind=failure.kind)
        return finish(turn, talk, f"The debate broke off because {failure.in_brief}.")
    if decision.next_agent == FINISH and turn.team.closer and talk.follows_a_conclusion:
        return replace(decision, next_agent=turn.team.closer)
    if decision.next_agent == FINISH:
        ending = finish(turn, talk, f"The debate ended because {turn.team.chair} was satisfied.")
        return replace(ending, extra=decision.extra, written=decision.written)
    if turn.keeps_from(turn.team.members[decision.next_agent]):
        return replace(decision, task=OWN_PART)
    return decision


def finish(turn: Turn, talk: Conversation, why: str, *, at_limit: bool = False) -> Decision:
    """End the turn, by way of the team's closing speaker if it has one."""
    if at_limit:
        turn.status = "limit"
    has_debated = any(remark.text for remark in talk.debate)
    if turn.team.closer and has_debated and not turn.addressed and turn.abilities.speaks_for_itself:
        return Decision(turn.team.closer, task=why, reasoning="It is time to conclude.")
    if at_limit:
        turn.emit("notice", why)
    return Decision(FINISH)


async def speak(member: Member, state: State, runtime: Runtime[Turn]) -> dict[str, Any]:
    turn = runtime.context
    talk, task = Conversation.of(turn.team, state["messages"]), state["task"]
    if turn.begun:
        text = await turn.begun()
    elif member.id == turn.team.closer and talk.follows_a_conclusion:
        text = await answer_alone(turn, talk, member)
    elif member.id == turn.team.closer:
        text = await conclude(turn, talk, member, task)
    elif turn.abilities.follows_instructions:
        text = await specialist.answer(turn, talk, member, task)
    else:
        text = await small_model.answer(turn, talk, member, task)
    return {"messages": [AIMessage(text, name=member.id, response_metadata={"task": task})]}


async def next_agent(state: State) -> str:
    return state["next_agent"]
