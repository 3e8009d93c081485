"""What a coaching turn learns of the person from their message, and its last word on what was and was not saved."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from coach.engine import Conversation, Member, Turn
from coach.kit.basics import Event
from coach.kit.models import paragraphs, quote
from coach.plugins.wellness.claims import Place, claims
from coach.plugins.wellness.payloads import message_data
from coach.plugins.wellness.person import Offers, Person, coaches, known_to_model, said_in
from coach.plugins.wellness.profile.disclosures import read_message, without_facts
from coach.plugins.wellness.profile.saving import remember, suggest
from coach.plugins.wellness.profile.suggestions import show_suggestions
from coach.plugins.wellness.records.change import Change, as_one
from coach.plugins.wellness.records.profile import UNITS, Profile, title
from coach.plugins.wellness.records.receipts import change_of

_UNNAMED = {
    "allergies": "an allergy, and I could not tell to what",
    "conditions": "a health condition, and I could not tell which",
}
_NOT_SAVED = {
    "journal": "nothing was added to your journal. Ask again, or add it on the **Journal** tab.",
    "plan": "your plan was not changed. Ask again, or change it on the **Plan** tab.",
    "recipes": "no recipe was saved. Ask again, or add it under **Journal**, **Recipes**.",
    "anywhere": "nothing new was saved. Ask again, or add it under **Profile**, **Journal** or **Plan**.",
}
_SAVE_THE_REST = (
    "Before you reply, check their latest message, in whatever language, for lasting facts that the profile lacks: "
    "their own measures, allergies, health, diet, goal, barriers, likes. Save those with save_profile. "
    "Where they contradict a memory, forget it there."
)
_ASKED_TO_REMOVE = "They take back a fact of their profile. A card under your reply lets them remove it: you cannot."


@dataclass
class _Claimed:
    places: set[Place] = field(default_factory=set)
    """Where the turn's replies say that something went."""


async def catch_up(turn: Turn, talk: Conversation) -> None:
    """A graph that runs alone may be handed a history that this chat has never seen. Its facts hold too."""
    seen = tuple(event.text for event in turn.earlier if event.type == "message" and event.turn != turn.id)
    missed = takewhile(lambda text: not text.strip().startswith(seen), (asked for asked, _ in reversed(talk.earlier)))
    for asked in reversed(list(missed)):
        await learn(turn, asked[: turn.settings.message_chars], with_hints=False)


async def learn(turn: Turn, message: str, *, with_hints: bool) -> None:
    """Save what the message plainly states, and keep the rest to offer at the end of the turn.

    Leave out hints beside a sign of risk: distress reads like illness, and to ask about that would be tactless.
    """
    person = turn.state(Person)
    if "misread" not in message_data(turn.message):  # Or the turn before has read it.
        read = await turn.in_thread(read_message, message, person.profile, turn.embed if with_hints else None)
        offers = turn.state(Offers)
        offers.unnamed = read.unnamed
        offers.denied = read.denied.common(person.saved).known() if person.remembered else {}
        if read.stated or read.denied.known():
            person.assumed = person.assumed.without(read.denied)
            await remember(turn, read.stated)
        if read.possible:
            await suggest(turn, read.possible)
    if "summary" in turn.chat.notes:
        turn.chat.notes["summary"] = without_facts(turn.chat.notes["summary"], withdrawn_from(turn))


def as_prompt(turn: Turn, member: Member) -> str:
    """The profile as far as the model may know it, and what is doubtful or withdrawn."""
    person = turn.state(Person)
    told = known_to_model(turn, confirmed=True)
    doubtful = person.assumed.learn(turn.state(Offers).facts).changed(hide_calories=False).without(person.saved)
    withdrawn = ", ".join(title(name).lower() for name in withdrawn_from(turn).known())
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
        _ASKED_TO_REMOVE if turn.state(Offers).denied else "",
        _SAVE_THE_REST if "save_profile" in member.tools else "",
    )


def withdrawn_from(turn: Turn) -> Profile:
    """What was learnt in this chat and has since left the profile."""
    person, said = turn.state(Person), said_in(turn.chat).changed(**dict.fromkeys(UNITS), hide_calories=False)
    return said.without(person.saved) if person.remembered and not person.records.is_sample else Profile()


def note_claims(turn: Turn, reply: Event) -> None:
    """As each reply comes, since a long one then is in a thread."""
    if coaches(turn.team) and reply.reply.get("by") != "code":
        turn.state(_Claimed).places |= claims(reply.text)


def close(turn: Turn, events: Sequence[Event]) -> None:
    """Say what the person might wrongly believe to be saved, and offer what can be."""
    saved = as_one(map(change_of, events))
    if place := _falsely_claimed(turn, events, saved):
        turn.emit("card", f"**Not saved**\n\nWhatever the reply says, {_NOT_SAVED[place]}", kind="unsaved")
    for name in turn.state(Offers).unnamed:
        if not any(row.key.startswith(f"{name}:") for row in saved.facts):
            text = (
                f"You may have mentioned {_UNNAMED[name]}. For the team to go by it, name it here or under **Profile**."
            )
            turn.emit("card", f"**Not saved**\n\n{text}", kind="unsaved")
    show_suggestions(turn)


def _falsely_claimed(turn: Turn, events: Sequence[Event], change: Change) -> str | None:
    """Where a reply says that something went, although nothing did."""
    if any(event.kind == "unsaved" for event in events):
        return None
    places = {"journal": change.entries, "plan": change.items, "profile": change.facts, "own": change.reusables}
    saved = {place for place, rows in places.items() if rows} | turn.state(Person).already_saved
    if any(row.after and row.after.kind == "recipe" for row in change.reusables):
        saved.add("recipes")
    if saved or any(event.type == "file" or "saved" in event.card for event in events):
        saved.add("anywhere")
    claimed = turn.state(_Claimed).places
    return next((place for place in _NOT_SAVED if place in claimed and place not in saved), None)
