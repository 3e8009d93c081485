"""Shows what a turn has saved or offers to save, takes it back, and saves it again."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from coach.engine import Result, Turn, Undone, is_live
from coach.kit.basics import Event, literal
from coach.kit.models import paragraphs
from coach.kit.storage import Store, StoredTurn, amend_in
from coach.plugins.wellness.calculators.day import Eaten
from coach.plugins.wellness.payloads import card_data, message_data
from coach.plugins.wellness.person import Person
from coach.plugins.wellness.records.change import Change, as_one, is_only_stamped
from coach.plugins.wellness.records.draft import Done, Draft, TakenBack
from coach.plugins.wellness.records.entries import Entry, today
from coach.plugins.wellness.records.facts import unflat
from coach.plugins.wellness.records.items import as_markdown
from coach.plugins.wellness.records.profile import Profile
from coach.plugins.wellness.records.receipts import as_saved, as_shown, change_of
from coach.plugins.wellness.records.recipes import Recipe
from coach.plugins.wellness.records.store import Records
from coach.plugins.wellness.records.wording import describe, listed
from coach.plugins.wellness.safety.recipes import eaten_in
from coach.plugins.wellness.safety.warnings import show_recipe_cautions

_SAMPLE_IS_GONE = "This changed the sample's plan, which has been removed. What it added is under Plan."
_BESIDE_SAMPLE = "This stands beside the sample data, and stays yours when you remove the sample."
_TAKEN = "**Already in your journal**, from another version of this answer. Change or undo it there."
_COVERED = "A later revision has replaced this one. Undo that first."

NOT_REMEMBERED = Result(
    "This chat runs without the profile, so nothing was saved.", "Saved nothing: the profile is off"
)


def show_receipt(turn: Turn, text: str, change: Change, **more: Any) -> Event | None:
    sample = turn.state(Person).records.is_sample
    text = paragraphs(text, _BESIDE_SAMPLE if sample else "")
    return turn.emit("card", text, kind="receipt", saved=as_saved(change), sample=sample, **more)


def suggest_entries(turn: Turn, entries: Sequence[Entry], note: str = "", foods: Sequence[Recipe] = ()) -> None:
    """`foods` are kept as the person's own if they accept."""
    person = turn.state(Person)
    entries, known = person.taken.apart(entries)
    if known:
        turn.emit("card", paragraphs(_TAKEN, listed(known, person.profile)), once=True)
    if not entries:
        return
    text = paragraphs("**Add this to your journal?** It is not saved yet.", listed(entries, person.profile), note)
    offer: dict[str, Any] = {"entries": [entry.to_json() for entry in entries], "action": "Add to journal"}
    if foods:
        offer["foods"] = [food.to_json() for food in foods]
    turn.emit("card", text, kind="suggestion", facts={}, sample=person.records.is_sample, **offer)
    show_recipe_cautions(turn, eaten_in(entries, person.recipes) if not foods else ())  # A label has had its check.


def journal_receipt(done: Done, remarks: Mapping[Entry, str] | None = None) -> str:
    """What a change did to the journal, and what is left to eat after it."""
    profile, rows = done.profile, done.change.entries
    added = listed(done.change.added.values(), profile, remarks)
    weighed = [entry.weight_kg for entry in done.change.added.values() if entry.weight_kg]
    corrected = "\n".join(
        f"{listed([row.after], profile)}\n  Was: {literal(describe(row.before, profile))}"
        for row in rows
        if row.before and row.after and row.after.session_s == row.before.session_s
    )
    deleted = listed((row.before for row in rows if row.before and not row.after), profile)
    return paragraphs(
        added and f"**Saved to your journal**\n\n{added}",
        "Your profile and targets now use this weight." if profile.weight_kg in weighed else "",
        corrected and f"**Corrected in your journal**\n\n{corrected}",
        deleted and f"**Deleted from your journal**\n\n{deleted}",
        what_is_left(done),
    )


def already_there(done: Done) -> str:
    return f"Already in the journal, so not added again:\n\n{listed(done.known, done.profile)}" if done.known else ""


def what_is_left(done: Done) -> str:
    """Today's food so far, if the change touched any of it."""
    now = today(done.profile)
    touched = (entry for row in done.change.entries for entry in (row.before, row.after) if entry)
    if not any(entry.kind == "food" and entry.date == now for entry in touched):
        return ""
    return Eaten.of(done.day, done.profile).line()


async def undo_receipt(store: Store, user: str, receipt: Event) -> Undone:
    records = await records_of(store, user, receipt)
    if not records:
        return Undone(kept=_SAMPLE_IS_GONE, blocked=True) if change_of(receipt).items else Undone()
    _, others = await versions_around(store, user, receipt)
    standing = [event for version in others if version.stands for event in version.events]
    # What the person adjusted on the receipt is their own word, which another version leaves alone.
    change = change_of(receipt) if standing else as_shown(receipt)
    instead = as_one(map(change_of, filter(is_live, standing)))
    # While a retry runs, the version that it is to replace may have a receipt for the very same rows.
    twins = [] if standing else [event for version in others for event in version.events if is_live(event)]

    def take_back(draft: Draft) -> Undone:
        taken = draft.undo(change, instead)
        for twin in twins:
            if draft.is_taken_back(change_of(twin)):
                amend_in(draft.connection, replace(twin, data={"undone": True}))
        return undone_in_words(taken, draft.profile())

    return await records.drafting(take_back)


async def redo_receipt(store: Store, user: str, receipt: Event) -> None:
    if records := await records_of(store, user, receipt):
        await records.drafting(lambda draft: draft.apply(change_of(receipt)))


def undone_in_words(taken: TakenBack, profile: Profile) -> Undone:
    if taken.covered:
        return Undone(kept=_COVERED, blocked=True)
    made, kept = taken.made, taken.kept
    restored = listed((row.after for row in made.entries if row.after), profile)
    gone = [
        listed((row.before for row in made.entries if row.before and not row.after), profile),
        restored and f"The change to:\n{restored}",
        as_markdown((row.before for row in made.items if row.before and not is_only_stamped(row)), profile),
        *(f"- {row.before.kind.capitalize()} · {literal(row.before.name)}" for row in made.reusables if row.before),
        *(
            f"- Profile · {literal(line)}"
            for line in _facts_in_words({row.key: row.before for row in made.facts}, profile)
        ),
    ]
    elsewhere = ", ".join(map(literal, _facts_in_words({row.key: row.after for row in kept.facts}, profile)))
    notes = [
        "Kept what you have since corrected. You can change that under Journal." if kept.entries else "",
        "Kept the items that you have since ticked or edited." if kept.items else "",
        "Kept what you have since edited." if kept.reusables else "",
        elsewhere and f"Kept, because you have also said it elsewhere: {elsewhere}.",
    ]
    return Undone("\n".join(filter(None, gone)), " ".join(filter(None, notes)))


def _facts_in_words(facts: dict[str, Any], profile: Profile) -> list[str]:
    those = unflat(facts)
    in_their_units = profile.only_units().changed(**those.known())
    return [in_their_units.line(name) for name in those.known()]


async def versions_around(store: Store, user: str, card: Event) -> tuple[list[Event], list[StoredTurn]]:
    """The events of the card's own version of its turn, and the other versions."""
    chat, events = await store.chats.of_turn(user, card.turn), await store.chats.events(card.turn)
    versions = await store.chats.versions(chat, message_data(events[0]).get("version_of", card.turn)) if chat else []
    return events, [version for version in versions if version.id != card.turn]


async def records_of(store: Store, user: str, card: Event) -> Records | None:
    """What was added to a sample has become the user's own once that is removed. None for a change to its rows."""
    if not card_data(card).get("sample"):
        return Records(store.database, user)
    records, change = await Records.shown_to(store.database, user), change_of(card)
    changes_rows = (
        change.items or any(row.before for row in change.entries) or any(row.before for row in change.reusables)
    )
    return None if changes_rows and not records.is_sample else records
