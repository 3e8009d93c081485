"""Asks the model who speaks next, and falls back on the local matcher when its answer is of no use."""

import json
import re
from collections.abc import Awaitable, Callable
from functools import lru_cache
from typing import Annotated, Any

from pydantic import AliasChoices, BaseModel, BeforeValidator, Field, create_model

from coach.engine.context.turn import FINISH, Conversation, Decision, Remark, Turn
from coach.engine.routing import speaking_order
from coach.engine.routing.matcher import first_waiting, match
from coach.engine.teams.team import Team
from coach.errors import ModelFailure
from coach.events import storable
from coach.models.prompt import Prompt, clip, paragraphs, quote
from coach.models.structured_output import one_of

# Choosing a speaker needs only the thread of the last few turns.
_HISTORY_TOKENS = 1_000
_EARLIER_TURNS = 3
_WRITTEN_CHARACTERS = 2_000
# After these the members would only fail in the same way, or a setting needs mending first.
_ENDS_THE_TURN = ("bad_key", "leaked_key", "no_credit", "spending_limit", "no_workspace", "setup")
# These may be about the router's request alone, so the same model can still write a reply.
_ROUTERS_OWN = ("rejected", "outage", "overflow")
# A field that is asked for as "reasoning" can draw a refusal from Anthropic. A model may still call it that.
_REASON_NAMES = ("why", "reasoning")
_REASON: Any = Annotated[str, Field(validation_alias=AliasChoices(*_REASON_NAMES))]

_BRIEF = """\
You supervise a team. You never answer the person yourself: you choose who speaks next, one member at a time,
until their latest message has a full answer. Use as few members as that takes. Where their order does not matter,
take that of the list.

Answer in JSON with these fields:
{more}- next_agent: one of the choices that you are given.
- task: one line telling that member what is wanted from them.
- last: true if that member's reply will complete the answer.
- why: your choice explained, in one short line for the person to read, in their language."""


async def decide(
    turn: Turn,
    talk: Conversation,
    allowed: list[str],
    *,
    may_finish: bool,
    on_choice: Callable[[Decision], Awaitable[None]] | None = None,
) -> Decision:
    """`on_choice` hears the decision as it streams, from when it has a member and all the plug-ins' fields."""
    if turn.router_trouble:
        return await _by_matcher(turn, talk, allowed)
    choices = (*allowed, FINISH) if may_finish else tuple(allowed)
    pool, cause = turn.caller.pool, ""
    more = {name: each for plugin in turn.plugins for name, each in plugin.router_fields.items()}
    form = decision_form(choices, tuple((name, tuple(values)) for name, (values, _) in more.items()), turn.team.closer)
    prompt = _prompt(turn, talk, choices, "".join(f"- {name}: {meaning}\n" for name, (_, meaning) in more.items()))

    async def hear(fields: dict[str, Any]) -> None:
        needed = {"next_agent": allowed} | {name: values for name, (values, _) in more.items()}
        is_whole = fields.keys() >= {*needed, "task", "last"} and not fields.keys().isdisjoint(_REASON_NAMES)
        if on_choice and not is_whole and all(fields.get(name) in values for name, values in needed.items()):
            extra = {name: fields[name] for name in more}
            task, written = str(fields.get("task", "")), _as_recorded(json.dumps(fields, ensure_ascii=False))
            await on_choice(Decision(fields["next_agent"], task, extra=extra, written=written))

    try:
        if filled := await turn.caller.structured(pool.router, prompt, form, brief=True, on_fields=on_choice and hear):
            extra, written = filled.model_dump(include=set(more)), _as_recorded(turn.caller.last_form)
            return Decision(**filled.model_dump(exclude=set(more)), extra=extra, written=written)
    except ModelFailure as failure:
        if failure.kind in _ENDS_THE_TURN or (pool.router == pool.main and failure.kind not in _ROUTERS_OWN):
            raise
        cause = f" {failure}" if pool.router != pool.main else ""
    turn.router_trouble = f"The supervisor gave no usable decision, so the local matcher decided.{cause}"
    return await _by_matcher(turn, talk, allowed)


def _as_recorded(written: str) -> str:
    """In an event, the reason has the same name whatever the model was asked for."""
    return storable(re.sub(r'"why"(?=\s*:)', '"reasoning"', written[:_WRITTEN_CHARACTERS], count=1))


@lru_cache(maxsize=128)
def decision_form(
    choices: tuple[str, ...], more: tuple[tuple[str, tuple[str, ...]], ...] = (), closer: str | None = None
) -> type[BaseModel]:
    """A model that is not held to the choices may name the `closer`, which comes to the same as finishing."""
    chosen: Any = Annotated[
        one_of(*choices), BeforeValidator(lambda name: FINISH if closer and name == closer else name)
    ]
    first = {name: one_of(*values) for name, values in more}
    return create_model("Decision", **first, next_agent=chosen, task=str, last=bool, reasoning=_REASON)


def _prompt(turn: Turn, talk: Conversation, choices: tuple[str, ...], more_fields: str) -> Prompt:
    team = talk.team
    roster = "\n".join(
        f"- {member.id} ({member.label}): {member.description}"
        for member in map(team.members.__getitem__, team.speakers)
    )
    earlier = [_recap(team, asked, remarks) for asked, remarks in talk.settled[-_EARLIER_TURNS:]]
    failed = [remark.speaker for remark in talk.remarks if not remark.text]
    return Prompt(
        system=paragraphs(_BRIEF.format(more=more_fields), f"The team: {team.description}\n{roster}", team.routing),
        ask=paragraphs(
            quote("earlier", paragraphs(*earlier)) if earlier else "",
            talk.resumption(),
            quote("message", talk.question),
            *(plugin.router_prompt(turn) for plugin in turn.plugins),
            talk.quoted(talk.remarks),
            f"These could not answer, and nobody else should do their part: {', '.join(failed)}." if failed else "",
            _rounds(talk),
            f"Who speaks next? Your choices: {', '.join(choices)}.",
            f"Choose {FINISH} if {_when_to_finish(talk)}." if FINISH in choices else "",
        ),
    )


def _when_to_finish(talk: Conversation) -> str:
    if not talk.team.closer:
        return "no part of the message is left for another member"
    if not talk.follows_a_conclusion:
        return "the debate is ready for its conclusion"
    return (
        "the message needs no new debate, as when it asks to shorten, reword, translate or explain what was concluded, "
        f"or only says thanks. The {talk.team.label_of(talk.team.closer)} then answers it alone. A new question or a "
        "fact that could change the conclusion goes to a member"
    )


def _recap(team: Team, asked: str, remarks: list[Remark]) -> str:
    """An earlier turn in brief. Where it has a conclusion, that stands for its debate."""
    tokens = _HISTORY_TOKENS // _EARLIER_TURNS
    said = [f"{each.speaker}: {clip(each.text, tokens)}" for each in remarks if each.speaker == team.closer] or [
        f"{each.speaker}: {clip(each.text, tokens // (len(remarks) + 1))}" for each in remarks
    ]
    return "\n".join([f"Person: {clip(asked, tokens // 3)}", *said])


def _rounds(talk: Conversation) -> str:
    if not (left := speaking_order.rounds_left(talk)):
        return ""
    return f"One round is: {', then '.join(talk.team.must_speak)}. Rounds left: {left}."


async def _by_matcher(turn: Turn, talk: Conversation, allowed: list[str]) -> Decision:
    if not turn.addressed and (owed := speaking_order.owed(talk)):
        called = {remark.speaker for remark in talk.debate}
        return Decision(next(id_ for id_ in allowed if id_ in owed or id_ not in called), reasoning="It is their turn.")
    if turn.team.closer and talk.debate and not turn.addressed:
        return Decision(FINISH)
    matches = await turn.in_thread(match, turn.team, talk.question, talk.last_speaker, turn.embed)
    if decision := first_waiting(matches, talk, allowed, 100):
        return decision
    if talk.remarks:
        return Decision(FINISH)
    anyone = turn.team.host if turn.team.host in allowed else allowed[0]
    return Decision(anyone, "Answer the message.", True, "No member's subject fits this message.")
