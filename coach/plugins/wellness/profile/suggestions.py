"""A suggestion is a card that offers to save something. Nothing is stored until the person accepts it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from coach.engine import Turn
from coach.kit.basics import Event, InputError, for_its_user, literal
from coach.kit.models import paragraphs
from coach.kit.storage import Chat, Store, amend_in
from coach.plugins.wellness.calculators.targets import targets_in_words
from coach.plugins.wellness.payloads import card_data
from coach.plugins.wellness.person import Offers, Person, assumed_in, note_facts, said_in
from coach.plugins.wellness.profile.saving import restated, unsettled, with_facts
from coach.plugins.wellness.receipts import already_there, journal_receipt, versions_around
from coach.plugins.wellness.records.accepted import Taken, accepted_in
from coach.plugins.wellness.records.draft import Draft
from coach.plugins.wellness.records.entries import Entry
from coach.plugins.wellness.records.profile import LISTS, UNITS, Profile
from coach.plugins.wellness.records.receipts import as_saved
from coach.plugins.wellness.records.recipes import Recipe
from coach.plugins.wellness.records.store import Records
from coach.plugins.wellness.safety.cautions import as_cleared

_MOST_CARDS = 6
_HIDE = (
    "**Hide calories?**\n\nIf numbers make food harder, the app can leave out calories, weight charts and "
    "weight-loss targets."
)
_MEANWHILE = "This chat goes by it for now. If it is wrong, say so or start a new session."


def show_suggestions(turn: Turn) -> None:
    """A card for each health fact, so that one can be right and another wrong, and one card for the measures."""
    person, denied = turn.state(Person), turn.state(Offers).denied
    new = Profile(**turn.state(Offers).facts).without(person.saved).known()
    units = {name: new.pop(name) for name in UNITS if name in new}
    measures = {
        name: new.pop(name)
        for name in list(new)
        if name not in person.assumed.known() and name not in (*LISTS, "hide_calories")
    }
    if not person.saved.units and measures.keys() & {"height_cm", "weight_kg"}:
        measures |= units
    offers = [{name: [item]} for name in LISTS for item in new.pop(name, ())]
    if len(offers) > _MOST_CARDS:
        offers = [
            {name: [item for offer in offers for item in offer.get(name, ())]}
            for name in LISTS
            if any(name in offer for offer in offers)
        ]
    for facts in filter(None, [*offers, *({name: value} for name, value in new.items()), measures]):
        text, action = (_HIDE, "Hide calories") if "hide_calories" in facts else _offer(turn, facts)
        turn.emit("card", text, kind="suggestion", facts=facts, action=action, sample=person.records.is_sample)
    if denied:
        text = paragraphs(
            "**Remove this from your profile?** Until you do, the team goes by it.", _lines(Profile(**denied))
        )
        removal: dict[str, Any] = {"facts": {}, "removes": denied, "action": "Remove from my profile"}
        turn.emit("card", text, kind="suggestion", sample=person.records.is_sample, **removal)


def _lines(facts: Profile) -> str:
    return "\n".join(f"- {literal(line)}" for line in facts.lines())


def _offer(turn: Turn, facts: dict[str, object]) -> tuple[str, str]:
    person = turn.state(Person)
    offered = person.saved.only_units().changed(**facts)
    lines = [
        f"- {literal(offered.line(name))}"
        + (
            f" (now {person.saved.line(name).partition(': ')[2]})"
            if name not in LISTS and getattr(person.saved, name)
            else ""
        )
        for name in facts
        if name not in UNITS
    ]
    meanwhile = f"\n\n{_MEANWHILE}" if facts.keys() <= person.assumed.known().keys() else ""
    where = "Save to my profile" if person.remembered else "Use in this chat"
    return "**Is this about you?** It is not saved yet.\n\n" + "\n".join(lines) + meanwhile, where


@for_its_user
async def accept(store: Store, user: str, turn: str, seq: int | None) -> list[Event]:
    """Save what a turn's cards offer: all, or the one numbered `seq`. They can then be undone like receipts."""

    async def steps() -> list[Event]:
        if not (chat := await store.chats.of_turn(user, turn)):
            raise InputError("There is no such turn.")
        events = await store.chats.events(turn)
        if not (cards := [event for event in events if event.kind == "suggestion" and seq in (None, event.seq)]):
            raise InputError("There is no such suggestion.")
        return [card if "accepted" in card_data(card) else await _save(store, chat, card) for card in cards]

    return await store.database.together(steps)


async def accept_clearance(store: Store, user: str, turn: str, seq: int, exercises: Sequence[str]) -> Event:
    """Save that a professional has cleared these of an injury card's exercises. The card becomes the receipt."""
    return await store.database.together(partial(_clear, store, user, turn, seq, exercises))


async def _clear(store: Store, user: str, turn: str, seq: int, exercises: Sequence[str]) -> Event:
    chat = await store.chats.of_turn(user, turn)
    card = await store.chats.card(user, turn, seq)
    if not (chat and card and card.kind == "injury"):
        raise InputError("There is no such card.")
    if "accepted" in card_data(card):
        return card
    if not (chosen := [exercise for exercise in card_data(card)["found"] if exercise in exercises]):
        raise InputError("Tick the exercises that have been cleared.")
    saved = await (await _records(store, chat, card)).profile()
    injured = saved.learn({"injuries": [*said_in(chat).injuries, *assumed_in(chat).injuries]})
    facts = {"cleared": [as_cleared(exercise, injured) for exercise in chosen]}
    still_stands = card.text if len(chosen) < len(card_data(card)["found"]) else ""
    return await _save_facts(store, chat, card, facts, above=still_stands)


async def _records(store: Store, chat: Chat, card: Event) -> Records:
    if card_data(card).get("sample"):
        return await Records.shown_to(store.database, chat.user)
    return Records(store.database, chat.user)


async def _save(store: Store, chat: Chat, card: Event) -> Event:
    offer = card_data(card)
    if "entries" in offer:
        entries = [Entry(**fields) for fields in offer["entries"]]
        foods = [Recipe(**fields) for fields in offer.get("foods", ())]
        this, others = await versions_around(store, chat.user, card)
        taken = await accepted_in(await _records(store, chat, card), this[0], others)
        return await _accepting(store, chat, card, partial(_add_entries, entries, foods, taken))
    if "expenditure" in offer:
        return await _accepting(store, chat, card, partial(_set_target, offer["expenditure"]))
    if "removes" in offer:
        return await _accepting(store, chat, card, partial(_remove_facts, Profile(**offer["removes"])))
    return await _save_facts(store, chat, card, offer["facts"])


def _add_entries(entries: Sequence[Entry], foods: Sequence[Recipe], taken: Taken, draft: Draft) -> str:
    new, known = taken.apart(entries)
    draft.log(new)
    for food in foods:
        draft.keep_food(food)
    done = draft.done()
    done = replace(done, known=[*known, *done.known])
    kept = ", ".join(literal(row.after.name) for row in done.change.reusables if row.after)
    return paragraphs(kept and f"Kept among your own foods: {kept}.", journal_receipt(done), already_there(done))


def _set_target(expenditure: int, draft: Draft) -> str:
    draft.set_profile(lambda profile: profile.changed(accepted_kcal=expenditure))
    targets = "\n".join(f"- {line}" for line in targets_in_words(draft.profile()))
    return paragraphs("**Saved to your profile**", targets, "You can go back to the formula under Progress.")


def _remove_facts(facts: Profile, draft: Draft) -> str:
    draft.set_profile(lambda profile: profile.without(facts))
    return paragraphs("**Removed from your profile**", _lines(facts))


async def _save_facts(store: Store, chat: Chat, card: Event, facts: dict[str, Any], above: str = "") -> Event:
    said = with_facts(said_in(chat), facts)

    def save(draft: Draft) -> str:
        heading, profile = "**Noted for this chat**", said
        if chat.notes.get("profile", True):
            draft.set_profile(partial(with_facts, facts=facts), restated(chat, facts))
            heading, profile = "**Saved to your profile**", draft.profile()
        lines = "\n".join(f"- {literal(profile.line(name))}" for name in facts if name not in UNITS)
        return paragraphs(above, heading, lines)

    accepted = await _accepting(store, chat, card, save)
    await note_facts(store, chat, said=said, assumed=unsettled(assumed_in(chat), facts))
    return accepted


async def _accepting(store: Store, chat: Chat, card: Event, save: Callable[[Draft], str]) -> Event:
    def save_and_mark(draft: Draft) -> Event:
        marks: dict[str, Any] = {"accepted": save(draft)}
        if draft.change:
            marks["saved"] = as_saved(draft.change)
        return amend_in(draft.connection, replace(card, data=marks))

    return await (await _records(store, chat, card)).drafting(save_and_mark, stamp=f"{card.turn}:{card.seq}")
