"""Saves facts to the profile, for code and for the model alike."""

from dataclasses import dataclass, field
from functools import partial
from typing import Any

from coach.engine import Turn, is_live, run_to_end
from coach.kit.basics import Event, literal
from coach.kit.models import paragraphs
from coach.kit.storage import Chat, Store
from coach.plugins.wellness.person import Offers, Person, assumed_in, change_records, day_sent, note_facts, said_in
from coach.plugins.wellness.receipts import show_receipt
from coach.plugins.wellness.records.change import NOTHING, Change, as_one
from coach.plugins.wellness.records.facts import flat, unflat
from coach.plugins.wellness.records.profile import LISTS, UNITS, Profile, hard_to_believe, protective
from coach.plugins.wellness.records.receipts import change_of
from coach.plugins.wellness.records.store import Records
from coach.plugins.wellness.records.wording import describe
from coach.plugins.wellness.safety.cautions import as_cleared


@dataclass
class Learnt:
    """What the turn has saved to the profile, by code and by its members. It all goes on one receipt."""

    change: Change = NOTHING
    remarks: list[str] = field(default_factory=list)


async def remember(turn: Turn, facts: dict[str, Any]) -> list[str]:
    """Learn these facts, for `show_learnt` to report. Returns the names of those that are only suggested."""
    person, offers = turn.state(Person), turn.state(Offers)
    facts, outdated = await _apart_from_outdated(turn, _with_joints(facts, person.profile))
    if outdated and not turn.repeats:  # In an edit it may be meant afresh, or only have been left standing.
        await suggest(turn, outdated)
    doubted = hard_to_believe(person.saved, facts)
    believed = {name: value for name, value in facts.items() if name not in doubted}
    if doubted and believed.keys() <= set(UNITS):
        believed = {}

    async def save() -> None:
        learn = partial(with_facts, facts=believed)
        if person.remembered:
            again = restated(turn.chat, believed, is_new_version=bool(turn.replaced))
            done = await change_records(turn, lambda draft: draft.set_profile(learn, again, day_sent(turn)))
            turn.state(Learnt).change = turn.state(Learnt).change.then(done.change)
        else:
            person.saved = learn(person.saved)
        # What is now certain is no longer assumed or suggested, whatever value was guessed.
        person.assumed = unsettled(person.assumed, believed)
        offers.facts = unsettled(Profile(**offers.facts), believed).known()
        await note_facts(turn.store, turn.chat, said=learn(said_in(turn.chat)), assumed=person.assumed)
        if believed and not doubted:
            person.already_saved.add("profile")

    await run_to_end(save())
    if doubted:
        await suggest(turn, {name: facts[name] for name in (*doubted, *UNITS) if name in facts})
    return doubted


def with_facts(profile: Profile, facts: dict[str, Any]) -> Profile:
    """Quoting a measure in other units is no change of preference."""
    if profile.units and not facts.keys() <= set(UNITS):
        facts = facts | {"units": profile.units}
    if profile.weight_kg and "weight_kg" in facts:
        facts = facts | {"body_unit": profile.body_unit}
    return profile.learn(facts)


def restated(chat: Chat, facts: dict[str, Any], *, is_new_version: bool = False) -> list[str]:
    """A fact that another chat states too must outlast this one's Undo. One that is only repeated here need not."""
    stated = Profile().changed(**facts)
    return list(flat(stated if is_new_version else stated.without(said_in(chat))))


def show_learnt(turn: Turn) -> Event | None:
    """The turn's receipt for the profile, if anything is new."""
    learnt = turn.state(Learnt)
    change, learnt.change = learnt.change, NOTHING
    lines = facts_in_words(change, turn.state(Person).saved)
    return (
        show_receipt(turn, paragraphs("**Saved to your profile**", lines, *learnt.remarks), change) if lines else None
    )


def facts_in_words(change: Change, profile: Profile) -> str:
    """A line for each field that the change has touched, as the field now is."""
    touched = {row.key.partition(":")[0] for row in change.facts if row.before != row.after}
    lines = [profile.line(name) for name in Profile.model_fields if name in touched]
    lines += [f"{describe(weigh_in, profile)} (a weigh-in, in your journal)" for weigh_in in change.added.values()]
    return "\n".join(f"- {literal(line)}" for line in lines)


async def carried_over(turn: Turn) -> dict[str, Any]:
    """What earlier versions learnt from this very message. It holds whether or not this one's model sees it."""
    alike = [version for version in turn.replaced if version.events[0].text == turn.message.text]
    rows = as_one(change_of(event) for version in alike for event in version.events if is_live(event)).facts
    if not rows:
        return {}
    facts = unflat({row.key: row.after for row in rows}).common(await _as_stored(turn))
    return facts.changed(memories=()).known()  # A memory would come again in other words.


async def _as_stored(turn: Turn) -> Profile:
    """The profile with what the turn's earlier versions gave it."""
    return await Records(turn.store.database, turn.state(Person).records.owner).profile()


async def _apart_from_outdated(turn: Turn, facts: dict[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """A new version must not save again what this chat told before, and what has since been undone or changed."""
    person = turn.state(Person)
    if not (turn.replaced and person.remembered):
        return facts, {}
    said, held = flat(said_in(turn.chat)), flat(await _as_stored(turn))
    # For each fact that an earlier version saved: whether it was a new version that took it back, and not the person.
    only_taken_back: dict[str, bool] = {}
    for event in (event for version in turn.replaced for event in version.events):
        change = change_of(event)
        by_version = bool(event.card.get("by_version") and event.card["gone"])
        only_taken_back |= {row.key: by_version for row in change.facts}
        if any(entry.weight_kg for entry in change.added.values()):
            said.pop("weight_kg", None)  # A weigh-in has its date, so no later one outdates it.

    def is_outdated(key: str, value: Any) -> bool:
        if key not in said or only_taken_back.get(key):
            return False
        if held.get(key) in (value, said[key]):  # The profile agrees with this version, or has not changed since.
            return False
        # An edit that gives another value is news. A retry of the same message never is.
        return turn.repeats or said[key] == value

    new = flat(Profile().changed(**facts))
    outdated = unflat({key: value for key, value in new.items() if is_outdated(key, value)}).known()
    return _leaving_out(facts, outdated), outdated


def _leaving_out(facts: dict[str, Any], unwanted: dict[str, Any]) -> dict[str, Any]:
    """`facts` without the unwanted single facts and list items. A list that ends up empty is left out too."""
    rest = {}
    for name, value in facts.items():
        if name in LISTS:
            value = [item for item in value if item.strip().lower() not in unwanted.get(name, ())]
        elif name in unwanted:
            continue
        if value != []:
            rest[name] = value
    return rest


async def suggest(turn: Turn, facts: dict[str, Any]) -> None:
    """Keep facts to offer at the end of the turn. Those that protect the person hold in this chat from now on."""
    person, offers = turn.state(Person), turn.state(Offers)
    offers.add(_with_joints(facts, person.profile))
    person.assumed = person.assumed.learn(protective(Profile(**offers.facts).without(person.saved)))
    await note_facts(turn.store, turn.chat, assumed=person.assumed)


async def overrule_assumed(store: Store, user: str, change: Change, profile: Profile) -> None:
    """The person's own change to their profile overrules what any of their chats has only assumed."""
    removed = unflat({row.key: row.before for row in change.facts})
    given = unflat({row.key: row.after for row in change.facts})
    settled = removed.known() | {name: True for name in given.known() if name not in LISTS}
    is_erased = not profile.changed(weight_kg=None).known()
    for chat in await store.chats.of(user):
        if chat.notes.get("assumed") and chat.notes.get("profile", True):
            await note_facts(store, chat, assumed=Profile() if is_erased else unsettled(assumed_in(chat), settled))


def _with_joints(facts: dict[str, Any], profile: Profile) -> dict[str, Any]:
    if "cleared" not in facts:
        return facts
    injured = profile.learn({"injuries": facts.get("injuries", [])})
    return facts | {"cleared": [as_cleared(exercise, injured) for exercise in facts["cleared"]]}


def unsettled(guessed: Profile, settled: dict[str, Any]) -> Profile:
    """`guessed` without the items, and the single facts, that `settled` speaks of."""
    names = {*settled, *(["under_18"] if "age" in settled else [])} - set(LISTS)
    rest = Profile(**{name: value for name, value in guessed.known().items() if name not in names})
    return rest.without(Profile(**{name: settled[name] for name in LISTS if name in settled}))
