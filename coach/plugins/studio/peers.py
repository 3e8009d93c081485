"""What every stage shares: the state, and asking the peers."""

import asyncio
from collections.abc import Callable, Iterable
from typing import Annotated, Any, TypedDict, TypeVar

from langchain_core.messages import AnyMessage
from langgraph.graph import add_messages
from pydantic import BaseModel

from coach.engine import Member, Turn
from coach.kit.basics import ModelFailure
from coach.kit.models import Prompt, clip, count_tokens, paragraphs, quote
from coach.plugins.studio.site.files import extension, listing

Form = TypeVar("Form", bound=BaseModel)

_NOTES_SHOWN = 6
_NOTE_TOKENS = 500
_SITE_TOKENS = 16_000


class State(TypedDict, total=False):
    messages: Annotated[list[AnyMessage], add_messages]
    brief: str
    material: str
    """The pictures and texts that the person attached."""
    is_change: bool
    """Whether the turn goes on with a site that was planned before."""
    stage: str
    """The node that runs next."""

    round: int
    plans: dict[str, dict[str, Any]]
    """By author: the plan's `text`, the member who goes `first`, and the `reflection` that led to it."""
    critiques: dict[str, str]
    best: dict[str, Any]
    """The plan with the highest `rank` so far."""

    actor: str
    task: str
    """What the actor is asked to do."""
    notes: list[str]
    """What the members have told each other, quoted."""
    steps: int
    failed: bool
    """Whether a model call ended the work. Its error says what to do next."""
    idle: int
    versions: list[str]
    declared: list[str]
    """Who has called the site done since it last changed."""
    unfinished: str
    """Why the work stopped early."""


def prompt_for(turn: Turn, member: Member, state: State, *parts: str) -> Prompt:
    profiles = "\n".join(
        f"- {peer.id} ({peer.label}): {peer.description} Tools: {', '.join(peer.tools) or 'none'}."
        for peer in turn.team.members.values()
    )
    system = paragraphs(
        f"You are {member.label}. {member.prompt}",
        turn.team.prompt,
        f"Everyone, you included:\n{profiles}",
        turn.date_line,
    )
    return Prompt(system, paragraphs(quote("brief", state["brief"]), state.get("material", ""), *parts))


def note(by: str, text: str) -> str:
    return quote("note", clip(text, _NOTE_TOKENS), by=by)


def situation(state: State, site: dict[str, bytes]) -> str:
    """The site's files and the latest notes."""
    return paragraphs(quote("files", listing(site) or "None yet."), *state.get("notes", [])[-_NOTES_SHOWN:])


def source_of(site: dict[str, bytes]) -> list[str]:
    """The pages, styles and scripts. The short ones leave their share of the room to the long ones."""
    names = sorted((name for name in site if extension(name) in ("html", "css", "js")), key=lambda n: len(site[n]))
    files, left = [], _SITE_TOKENS
    for done, name in enumerate(names):
        whole = site[name].decode(errors="replace")
        text = clip(whole, left // (len(names) - done))
        left -= count_tokens(text)
        cut = {} if text == whole else {"shown": "without its middle, which is there in the site"}
        files.append(quote("file", text, name=name, **cut))
    return files


async def ask_each(
    turn: Turn, members: Iterable[Member], question: Callable[[Member], tuple[Prompt, type[Form]]]
) -> dict[str, Form | None]:
    """Ask side by side. An unreadable answer or a failed call gives None. If all calls fail, this raises."""
    asked = list(members)
    calls = (turn.caller.structured(turn.model_of(member), *question(member)) for member in asked)
    answers = await asyncio.gather(*calls, return_exceptions=True)
    errors = [(who, each) for who, each in zip(asked, answers, strict=True) if isinstance(each, BaseException)]
    for member, error in errors:
        if len(errors) == len(asked) or not isinstance(error, ModelFailure):
            raise error
        turn.emit("notice", f"{member.label} could not answer. {error}")
    return {
        member.id: None if isinstance(answer, BaseException) else answer
        for member, answer in zip(asked, answers, strict=True)
    }
