"""What the wellness plug-in knows of the person during one turn.

A chat's notes hold two sets of facts. `said` is what was learnt there, which its model may know even when the profile
is kept back. `assumed` is what was only suggested there, and what its checks go by meanwhile.
"""

import datetime as dt
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from pydantic import BaseModel

from coach.engine import Team, Turn, is_live
from coach.kit.basics import local_day
from coach.kit.storage import Chat, Store
from coach.plugins.wellness.records.accepted import Taken
from coach.plugins.wellness.records.book import Versions
from coach.plugins.wellness.records.change import as_one
from coach.plugins.wellness.records.draft import Done, Draft
from coach.plugins.wellness.records.entries import NUTRIENTS, Entry
from coach.plugins.wellness.records.profile import Profile
from coach.plugins.wellness.records.receipts import change_of
from coach.plugins.wellness.records.recipes import Own, Recipe, id_in, is_own
from coach.plugins.wellness.records.store import Records


class TeamFields(BaseModel):
    coaching: bool = False
    """Members get the person's profile, figures and guidance, and a message that shows a risk gets no advice."""


@dataclass
class Person:
    records: Records = field(init=False)
    """Their own or their sample's, as this version of the turn sees them."""
    saved: Profile = field(default_factory=Profile)
    """The profile, as of the turn's latest change. It goes to a model only if `shared`."""
    assumed: Profile = field(default_factory=Profile)
    """The facts that this chat has suggested and the person has not confirmed."""
    recipes: Own = field(default_factory=dict)
    """Their own recipes and foods, as of the turn's latest change. A model gets only `recipes_for_model`."""
    shared: bool = False
    remembered: bool = False
    """Whether this chat reads and writes their stored data."""
    offered_foods: set[str] = field(default_factory=set)
    """The names of those that a photo's card offers, and that are therefore not for a member to log."""
    taken: Taken = field(default_factory=Taken)
    """What they have accepted from the turn's other versions."""
    unasked: Sequence[str] = ()
    """The recipients that they have yet to be asked about in this chat."""
    interviewed: bool = False
    """Whether the message answers a question of the interview, so that it gets one receipt and nothing else."""
    already_saved: set[str] = field(default_factory=set)
    """The places that were found to hold what this turn was to save, so that "noted" is true without a receipt."""

    @property
    def profile(self) -> Profile:
        """What cards and checks go by."""
        assumed = self.assumed.known()
        return self.saved.learn(assumed) if assumed else self.saved


@dataclass
class Offers:
    """What the end of the turn is to ask the person."""

    facts: dict[str, Any] = field(default_factory=dict)
    """To save."""
    denied: dict[str, Any] = field(default_factory=dict)
    """Saved facts that the message says are not so, to remove."""
    unnamed: Sequence[str] = ()
    """The lists of the profile that the message hints at without naming an item."""

    def add(self, facts: dict[str, Any]) -> None:
        self.facts = Profile(**self.facts).learn(facts).known()


def coaches(team: Team) -> bool:
    return team.fields(TeamFields).coaching


def versions_of(turn: Turn) -> Versions:
    receipts = [event for version in turn.replaced for event in version.events if event.kind == "receipt"]
    undone = [card for card in receipts if card.card.get("undone") and not card.card.get("by_version")]
    return Versions(
        stamps=[version.id for version in turn.replaced],
        saved=as_one(map(change_of, filter(is_live, receipts))),
        undone=as_one(map(change_of, undone)),
        repeats=turn.repeats,
    )


async def change_records(turn: Turn, how: Callable[[Draft], object]) -> Done:
    """Make a change as part of the turn."""
    person = turn.state(Person)
    done = await person.records.change(how, stamp=turn.id)
    person.saved = done.profile
    if done.change.reusables:
        person.recipes = await person.records.reusables(Recipe)
    return done


def day_sent(turn: Turn) -> dt.date:
    """The day that the message's "today" means. For a retry, that may be long ago."""
    return local_day(turn.state(Person).profile.time_zone, turn.sent_at)


def said_in(chat: Chat) -> Profile:
    return Profile(**chat.notes.get("said", {}))


def assumed_in(chat: Chat) -> Profile:
    return Profile(**chat.notes.get("assumed", {}))


async def note_facts(store: Store, chat: Chat, **facts: Profile) -> None:
    """Write to the chat's notes those sets of facts that have changed."""
    known = {name: profile.known() for name, profile in facts.items()}
    changed = {name: values for name, values in known.items() if values != chat.notes.get(name, {})}
    if changed:
        await store.chats.note(chat, **changed)


def known_to_model(turn: Turn, *, confirmed: bool = False) -> Profile:
    """The profile if it is shared. Otherwise what was said in this chat, as far as the profile still holds it."""
    person = turn.state(Person)
    known = person.saved if person.shared else said_in(turn.chat).common(person.saved)
    return known if confirmed else known.learn(person.assumed.known())


def entries_for_model(turn: Turn, entries: Mapping[int, Entry]) -> dict[int, Entry]:
    """All of them if the journal is shared. Otherwise those that this chat has put there, which its model has seen."""
    person = turn.state(Person)
    if person.shared:
        return dict(entries)
    changes = [*map(change_of, turn.earlier), person.records.versions.own]
    told = {(row.key, row.after) for change in changes for row in change.entries}
    heard = recipes_for_model(turn)
    return {id_: _as_heard(entry, heard) for id_, entry in entries.items() if (id_, entry) in told}


def _as_heard(entry: Entry, heard: Own) -> Entry:
    """Code logs a recipe that is kept back by the name that the model gave. Its figures stay kept back."""
    if not is_own(entry) or id_in(entry.food_id, heard):
        return entry
    return entry.model_copy(update=dict.fromkeys((*NUTRIENTS, "grams", "serving_g", "match", "food_id")))


def recipes_for_model(turn: Turn) -> Own:
    """Likewise: all of them if the profile is shared, and otherwise those that this chat has saved."""
    person = turn.state(Person)
    if person.shared or not person.recipes:
        return person.recipes
    changes = [*map(change_of, turn.earlier), person.records.versions.own]
    told = [(row.key, row.after) for change in changes for row in change.reusables]
    return {id_: recipe for id_, recipe in person.recipes.items() if (id_, recipe) in told}
