"""The second stage, one step at a time: a member works with its own tools, then names who goes next."""

import asyncio
import hashlib
from functools import cache
from typing import Any

from langgraph.runtime import Runtime
from pydantic import BaseModel, Field, create_model

from coach.engine import Conversation, Member, Turn, speaking_order, specialist
from coach.kit.basics import ModelFailure
from coach.kit.models import Prompt, one_of, paragraphs, quote
from coach.plugins.studio.peers import State, note, prompt_for, situation, source_of
from coach.plugins.studio.site.changes import is_small
from coach.plugins.studio.site.files import site_of
from coach.plugins.studio.site.versions import History, listed
from coach.plugins.studio.team import TeamFields

_WORK = (
    "Do the task with your tools. Read a file before you change it or judge it, and change nothing that is good "
    "enough. If the task needs nothing from you, say so. Then write a short note, with no code: what you did or found, "
    "and what is still open. The others see the files and your note, but not your tools' results. You will be asked "
    "afterwards who goes next."
)
_AT_HAND = "The files above are as they stand now, so edit them without reading again those that are shown whole."
_SMALL = (
    "That was your task, and the last note is yours. Answer as JSON. The change so far is small, and the checker "
    "finds nothing new. If it is all that the person now asks, call the site done, and it goes straight to them. "
    "Otherwise name who goes next."
)
_VERBS = {"continue": "", "send_back": "Sent back: ", "skip": "Skipping a step: "}


async def build(state: State, runtime: Runtime[Turn]) -> State:
    turn = runtime.context
    team, member, steps = turn.team, turn.team.members[state["actor"]], state.get("steps", 0)
    if limit := steps and speaking_order.spent(turn, steps, "steps"):
        return {"stage": "deliver", "unfinished": f"the studio reached its limit of {limit}"}
    if state.get("idle", 0) > len(team.members):
        return {"stage": "deliver", "unfinished": "the work was going to and fro without changing"}
    if not steps:
        turn.emit("route", "First in the plan.", speaker=member.id, task=state["task"])

    before = await site_of(turn)
    talk = Conversation.of(team, state["messages"])
    sources = paragraphs(*[await plugin.member_prompt(turn, talk, member) for plugin in turn.plugins])
    parts = [sources]
    if state.get("is_change"):
        parts.append(await listed(turn))
        if not steps:
            parts += [*source_of(before), _AT_HAND]
    said = await specialist.reply(turn, member, _prompt(turn, member, state, before, *parts, _WORK))
    site = await site_of(turn)
    if site != before and "index.html" in site:
        turn.emit("card", kind="preview", version=_version(site))

    notes = [*state.get("notes", []), note(member.id, said or "(Could not work.)")]
    declared = state.get("declared", []) if site == before else []
    after: State = {**state, "notes": notes, "declared": declared}
    small = await _is_small_change(turn, site)
    try:
        form = await _hand_over(turn, member, after, site, small=small)
    except ModelFailure as failure:
        turn.emit("error", str(failure), kind=failure.kind)
        return {"notes": notes, "stage": "deliver", "unfinished": failure.in_brief, "failed": True}

    done = bool(form and form.site_done and form.action != "send_back" and said and "index.html" in site)
    versions = [*state.get("versions", []), _version(before)]
    progress = _version(site) not in versions or (done and site == before and member.id not in declared)
    declared = [id_ for id_ in declared if id_ != member.id]
    if done:
        declared.append(member.id)
    update: State = {"notes": notes, "declared": declared, "versions": versions, "steps": steps + 1}
    update["idle"] = 0 if progress else state.get("idle", 0) + 1
    if done:
        turn.emit("step", f"{member.label} declares the site done", speaker=member.id)
    if done and small:
        turn.emit("step", "A small change needs no vote")
        return {**update, "stage": "deliver"}
    if len(declared) == len(team.members):
        return {**update, "stage": "approve" if team.fields(TeamFields).final_vote else "deliver"}

    order = list(team.members)
    waiting = [id_ for id_ in order[order.index(member.id) + 1 :] + order if id_ not in declared]
    # With nothing more to ask of anybody, the site goes to somebody who has yet to call it done.
    actor = form.next if form and not (done and form.next in declared) else waiting[0]
    task = _VERBS[form.action] + form.note if form else "No next member was named, so it is your turn."
    turn.emit("route", f"Named by {member.label}.", speaker=actor, task=task, asked_by=member.title)
    return {**update, "actor": actor, "task": task, "stage": "build"}


async def _is_small_change(turn: Turn, site: dict[str, bytes]) -> bool:
    history = turn.state(History)
    if history.settled is None or (site == history.settled and not history.restored):
        return False
    return await asyncio.to_thread(is_small, history.settled, site)


async def _hand_over(turn: Turn, member: Member, state: State, site: dict[str, bytes], *, small: bool) -> Any:
    others = tuple(id_ for id_ in turn.team.members if id_ != member.id)
    waiting = ", ".join(id_ for id_ in others if id_ not in state["declared"]) or "nobody else"
    ask = (
        "That was your task, and the last note is yours. Now name who goes next, as JSON. The site is finished "
        f"once everybody has called it done since its last change. Yet to do so: {waiting}."
    )
    prompt = _prompt(turn, member, state, site, _SMALL if small else ask)
    return await turn.caller.structured(turn.model_of(member), prompt, _form(others))


def _prompt(turn: Turn, member: Member, state: State, site: dict[str, bytes], *parts: str) -> Prompt:
    plan, task = quote("plan", state["best"]["text"]), quote("task", state["task"])
    return prompt_for(turn, member, state, plan, situation(state, site), task, *parts)


def _version(site: dict[str, bytes]) -> str:
    return hashlib.sha256(
        repr([(name, hashlib.sha256(site[name]).digest()) for name in sorted(site)]).encode()
    ).hexdigest()[:12]


@cache
def _form(others: tuple[str, ...]) -> type[BaseModel]:
    return create_model(
        "HandOver",
        site_done=(bool, Field(description="True if the whole site, as it stands, meets the brief.")),
        action=(
            one_of(*_VERBS),
            Field(description="Follow the plan, return faulty work, or pass over a step."),
        ),
        next=(one_of(*others), ...),
        note=(str, Field(description="What they should do, with the reason for sending back or skipping.")),
    )
