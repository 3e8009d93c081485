"""Saves facts to the profile, for code and for the model alike.

A chat's notes hold two sets of facts. `said` is what was learnt there, which its model may know even when the profile
is kept back. `assumed` is what was only suggested there, and what its checks go by meanwhile.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import BaseModel, Field

from coach.store import Store
from coach.store.chats import Chat
from coach.tools.tool import Context, Result, Tool, unbroken
from coach.wellness.plan import literal
from coach.wellness.profile import CM_PER_INCH, KG_PER_LB, LISTS, Activity, Profile, hard_to_believe, protective, title

ACTIVITY_LEVELS = (
    "sedentary: mostly sitting; light: exercise on 1-3 days a week; moderate: 3-5; active: 6-7; very_active: a "
    "physical job as well."
)


class Facts(BaseModel):
    age: int | None = None
    under_18: bool | None = Field(default=None, description="Only if they are a minor and give no age.")
    sex: Literal["female", "male", "other"] | None = None
    height_cm: float | None = None
    height_inches: float | None = Field(default=None, description="The whole height, instead of height_cm.")
    weight_kg: float | None = Field(default=None, description="Their weight now, never a goal.")
    weight_lb: float | None = None
    activity: Activity | None = Field(default=None, description=ACTIVITY_LEVELS)
    goal: str | None = Field(default=None, description="In English, such as lose fat. It replaces their earlier goal.")
    diet: str | None = Field(default=None, description="Such as vegetarian or halal.")
    allergies: list[str] | None = Field(default=None, description="To add, in English. Likewise the next two.")
    injuries: list[str] | None = None
    conditions: list[str] | None = None
    pregnant: bool | None = None
    breastfeeding: bool | None = None
    equipment: str | None = None
    units: Literal["metric", "imperial"] | None = None
    country: str | None = Field(default=None, description="Two-letter ISO code.")
    time_zone: str | None = Field(default=None, description="Such as Europe/London.")
    note: str | None = Field(default=None, description="Another lasting fact, such as their shifts, in a few words.")


@dataclass(frozen=True)
class Step:
    before: Profile
    after: Profile
    assumed: Profile
    """What the chat still only assumes."""

    @property
    def changed(self) -> list[str]:
        return [name for name, value in self.after if value != getattr(self.before, name)]

    def to_json(self) -> dict[str, Any]:
        """What a receipt needs for Undo."""
        sides = {"before": self.before, "after": self.after}
        return {side: profile.model_dump(mode="json", include=set(self.changed)) for side, profile in sides.items()}


def said_in(chat: Chat) -> Profile:
    return Profile(**chat.notes.get("said", {}))


def assumed_in(chat: Chat) -> Profile:
    return Profile(**chat.notes.get("assumed", {}))


def known_to_model(context: Context, *, confirmed: bool = False) -> Profile:
    """The profile if it is shared. Otherwise what was said in this chat, as far as the profile still holds it."""
    person = context.person
    known = person.saved if person.shared else said_in(context.chat).common(person.saved)
    return known if confirmed else known.learn(person.assumed.known())


async def remember(context: Context, facts: dict[str, Any], note: str | None = None) -> list[str]:
    """Learn these facts, with a receipt for whatever is new. Returns the names of those that are only suggested."""
    person = context.person
    doubted = hard_to_believe(person.saved, facts)
    believed = {name: value for name, value in facts.items() if name not in doubted}
    if doubted and believed.keys() == {"units"}:
        believed = {}

    async def save() -> None:
        step = await store_facts(context.store, context.chat, person.owner, person.assumed, believed, note)
        person.saved, person.assumed = (
            step.after.changed(country=step.after.country or person.saved.country),
            step.assumed,
        )
        # What is now certain is no longer suggested, whatever value was guessed.
        context.suggested = _less(context.suggested, believed)
        context.profile_is_current |= bool(believed or note) and not doubted
        if step.changed and person.remembered:
            lines = "\n".join(f"- {literal(step.after.line(name))}" for name in step.changed)
            context.receipt(f"**Saved to your profile**\n\n{lines}", profile=step.to_json())

    await unbroken(save())
    if doubted:
        await suggest(context, {name: facts[name] for name in (*doubted, "units") if name in facts})
    return doubted


async def suggest(context: Context, facts: dict[str, Any]) -> None:
    """Keep facts to offer at the end of the turn. Those that protect the person hold in this chat from now on."""
    person = context.person
    context.suggested = context.suggested.learn(facts)
    person.assumed = person.assumed.learn(protective(context.suggested.without(person.saved)))
    await _note(context.store, context.chat, assumed=person.assumed)


async def store_facts(
    store: Store, chat: Chat, owner: str, assumed: Profile, facts: dict[str, Any], note: str | None = None
) -> Step:
    """Add facts to the chat's notes and, if the chat uses the profile, to that."""

    def learn(profile: Profile) -> Profile:
        # Quoting a measure in other units is no change of preference.
        learnt = profile.learn(facts | ({"units": profile.units} if profile.units and len(facts) > 1 else {}))
        notes = learnt.notes or ""
        return learnt.changed(notes=f"{notes}\n{note}") if note and note not in notes else learnt

    said = said_in(chat)
    before, after = (
        await store.profiles.change(owner, learn) if chat.notes.get("profile", True) else (said, learn(said))
    )
    step = Step(before, after, _less(assumed, facts))
    await _note(store, chat, said=learn(said), assumed=step.assumed)
    return step


async def revise(store: Store, user: str, owner: str, how: Callable[[Profile], Profile]) -> None:
    """The person's own change to their profile. It overrules what any of their chats has only assumed."""
    before, after = await store.profiles.change(owner, how)
    settled = before.without(after).known() | {
        name: True for name in after.without(before).known() if name not in LISTS
    }
    for chat in await store.chats.of(user):
        if chat.notes.get("assumed") and chat.notes.get("profile", True):
            await _note(store, chat, assumed=_less(assumed_in(chat), settled) if after.known() else Profile())


async def hide_calories(context: Context, hidden: bool) -> None:
    """With no receipt, so that neither Retry nor a stray Undo brings them back."""
    await _note(context.store, context.chat, said=said_in(context.chat).changed(hide_calories=hidden))
    context.person.saved = context.person.saved.changed(hide_calories=hidden)
    for owner in {context.chat.user, context.person.owner} if context.person.remembered else ():
        await context.store.profiles.change(owner, lambda profile: profile.changed(hide_calories=hidden))


def _less(guessed: Profile, settled: dict[str, Any]) -> Profile:
    """`guessed` without the items, and the single facts, that `settled` speaks of."""
    names = {*settled, *(["under_18"] if "age" in settled else [])} - set(LISTS)
    rest = Profile(**{name: value for name, value in guessed.known().items() if name not in names})
    return rest.without(Profile(**{name: settled[name] for name in LISTS if name in settled}))


async def _note(store: Store, chat: Chat, **facts: Profile) -> None:
    if new := {name: each.known() for name, each in facts.items() if each.known() != chat.notes.get(name, {})}:
        await store.chats.note(chat, **new)


async def _save_profile(context: Context, form: Facts) -> Result:
    facts = {name: value for name, value in form.model_dump(exclude_none=True).items() if value not in ("", [])}
    if inches := facts.pop("height_inches", None):
        facts["height_cm"] = round(inches * CM_PER_INCH, 1)
    if pounds := facts.pop("weight_lb", None):
        facts["weight_kg"] = round(pounds * KG_PER_LB, 2)
    if doubted := await remember(context, facts, facts.pop("note", None)):
        names = ", ".join(title(name).lower() for name in doubted)
        told = (
            f"Not saved, because it is a surprising value: {names}. A card asks them to confirm it. Any other "
            "fact is saved."
        )
        return Result(told, f"Asked you to confirm your {names}")
    if context.person.remembered:
        return Result("Saved. The person sees a receipt, so do not repeat it.", "Updated the profile")
    return Result("This chat runs without the profile, so that holds only here.", "Noted for this chat only")


SAVE_PROFILE = Tool(
    "save_profile",
    "Remember lasting facts that the person has just stated about themselves, in any language, and that their "
    "profile lacks. "
    "Give only those fields. Never guess, and never save facts about somebody else. It cannot remove an allergy, "
    "injury or condition: they do that on the Profile tab.",
    Facts,
    _save_profile,
)
