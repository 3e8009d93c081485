"""What a coaching turn learns of the person from their message, and its last word on what was and was not saved."""

import asyncio
from collections.abc import Sequence
from typing import Any

from coach.events import Event
from coach.models.prompt import paragraphs, quote
from coach.teams.team import Member
from coach.teams.turn import Turn
from coach.tools.remember import known_to_model, remember, said_in, suggest
from coach.tools.suggestions import show_suggestions
from coach.tools.tool import Context
from coach.wellness.claims import claims
from coach.wellness.disclosures import read_message
from coach.wellness.profile import Profile, title

_UNNAMED = {
    "allergies": "an allergy, and I could not tell to what",
    "conditions": "a health condition, and I could not tell which",
}
_NOT_SAVED = {
    "journal": "nothing was added to your journal. Ask again, or add it on the **Journal** tab.",
    "plan": "your plan was not changed. Ask again, or change it on the **Plan** tab.",
    "anywhere": "nothing new was saved. Ask again, or add it under **Profile**, **Journal** or **Plan**.",
}
_SAVE_THE_REST = (
    "Before you reply, check their latest message, in whatever language, for lasting facts about themselves that the "
    "profile lacks: measures, allergies, pregnancy, conditions, injuries, diet, goal. Save those with save_profile."
)


async def learn(turn: Turn, message: str) -> None:
    """Save what the message plainly states, and keep the rest to offer at the end of the turn."""
    context = turn.context
    if "misread" in context.message.data:  # The turn before has read it.
        return
    # Distress reads like a hint of illness, and a question about one would be tactless beside help lines.
    read = await asyncio.to_thread(read_message, message, context.person.profile, None if turn.signal else turn.embed)
    turn.unnamed = read.unnamed
    if read.stated or read.denied.known():
        context.person.assumed = context.person.assumed.without(read.denied)
        await remember(context, read.stated)
    if read.possible:
        await suggest(context, read.possible)


def as_prompt(context: Context, member: Member) -> str:
    """The profile as far as the model may know it, and what is doubtful or withdrawn."""
    person = context.person
    told = known_to_model(context, confirmed=True)
    doubtful = person.assumed.learn(context.suggested.known()).changed(hide_calories=False).without(person.saved)
    withdrawn = ", ".join(title(name).lower() for name in withdrawn_from(context).known())
    return paragraphs(
        quote("profile", "\n".join(told.lines())) if told.known() else "You have no profile of this person.",
        (
            "They may have said this of themselves. It is not saved, and the page asks them. Be as careful as if it "
            "were true.\n"
        )
        + quote("unconfirmed", "\n".join(doubtful.lines()))
        if doubtful.known()
        else "",
        (
            "They have since corrected or removed some of what they said in this chat. Go only by the profile for: "
            f"{withdrawn}."
        )
        if withdrawn
        else "",
        _SAVE_THE_REST if "save_profile" in member.tools else "",
    )


def withdrawn_from(context: Context) -> Profile:
    """What was learnt in this chat and has since left the profile."""
    said = said_in(context.chat).changed(units=None, hide_calories=False)
    return said.without(context.person.saved) if context.person.remembered else Profile()


def close(turn: Turn, events: Sequence[Event]) -> None:
    """Say what the person might wrongly believe to be saved, and offer what can be."""
    receipts = [event.data["saved"] for event in events if "saved" in event.data]
    if place := _falsely_claimed(turn.context, events, receipts):
        turn.emit("card", f"**Not saved**\n\nWhatever the reply says, {_NOT_SAVED[place]}", kind="unsaved")
    for name in turn.unnamed:
        if not any(name in receipt.get("profile", {}).get("after", ()) for receipt in receipts):
            text = (
                f"You may have mentioned {_UNNAMED[name]}. For the team to go by it, name it here or under **Profile**."
            )
            turn.emit("card", f"**Not saved**\n\n{text}", kind="unsaved")
    show_suggestions(turn.context)


def _falsely_claimed(context: Context, events: Sequence[Event], receipts: Sequence[dict[str, Any]]) -> str | None:
    """Where a reply says that something went, although nothing did."""
    if any(event.data.get("kind") == "unsaved" for event in events):
        return None
    saved = {"journal" if what == "entries" else what for receipt in receipts for what in receipt}
    if saved or context.profile_is_current or any(event.type == "file" for event in events):
        saved.add("anywhere")
    replies = [event.text for event in events if event.type == "reply" and event.data.get("by") != "code"]
    claimed = {place for reply in replies for place in claims(reply)}
    return next((place for place in _NOT_SAVED if place in claimed and place not in saved), None)
