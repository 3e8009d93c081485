"""Logging where the model cannot call a tool: code reads what was reported, and the person confirms it."""

import datetime as dt
import re
from collections.abc import Sequence
from typing import Any

from coach.engine import Turn
from coach.kit.basics import InputError, literal
from coach.kit.models import paragraphs
from coach.plugins.wellness.data import table
from coach.plugins.wellness.food.lookup import looked_up
from coach.plugins.wellness.journal.measures import measures
from coach.plugins.wellness.journal.reports import WEEKDAYS, Clause
from coach.plugins.wellness.journal.tool import Said, entries_of
from coach.plugins.wellness.person import Person, day_sent
from coach.plugins.wellness.receipts import suggest_entries
from coach.plugins.wellness.records.entries import Entry, is_too_fast
from coach.plugins.wellness.records.recipes import NONE, Own

_NOT_SAVED = "**Not saved to your journal**"


async def offer_entries(turn: Turn, reported: Sequence[Clause]) -> None:
    """Offer what the clauses report, and name whatever could not be read."""
    person = turn.state(Person)
    if not person.remembered:
        turn.emit("card", paragraphs(_NOT_SAVED, "This chat runs without your profile."), kind="unsaved")
        return
    entries, unread = await turn.in_thread(read_clauses, reported, day_sent(turn), person.recipes)
    notes = []
    if unknown := [entry.name or "" for entry in entries if entry.kind == "food" and entry.energy_kcal is None]:
        notes.append(
            f"The food table has no figures for {_quoted(unknown)}, so that adds nothing to your totals. You can "
            "enter them on the **Journal** tab."
        )
    if unread:
        notes.append(
            f"I could not read {_quoted(unread)}. Say it again with a time, distance or weight and its unit, or add it "
            "on the **Journal** tab."
        )
    if entries:
        suggest_entries(turn, entries, paragraphs(*notes))
    else:
        turn.emit("card", paragraphs(_NOT_SAVED, *notes), kind="unsaved")


def _quoted(texts: Sequence[str]) -> str:
    return ", ".join(f"“{literal(text[:80])}”" for text in texts)


def read_clauses(reported: Sequence[Clause], today: dt.date, own: Own = NONE) -> tuple[list[Entry], list[str]]:
    """The entries, and the words that gave none."""
    entries: list[Entry] = []
    unread: list[str] = []
    for clause in reported:
        days_ago = _days_ago(clause.day, today)
        try:
            told = [Said(**fields, days_ago=days_ago) for fields in _readings(clause, own)]
            read = [entry for said in told for entry in entries_of(said, today, own=own)]
        except (InputError, ValueError):  # A figure is missing, left over or impossible.
            read = []
        if read and not any(is_too_fast(entry.name, entry.distance_m, entry.duration_s) for entry in read):
            entries += read
        else:
            unread.append(clause.said)
    return entries, unread


def _readings(clause: Clause, own: Own) -> list[dict[str, Any]]:
    if clause.subject != "food":
        return [measures(clause.words, clause.subject or "")]
    names = [clause.words]
    if not looked_up(clause.words, own=own):  # "Soup with a bagel" is two rows of the table.
        food = re.split(r" (?:at|after|before) ", clause.words)[0]
        parts = re.split(r" (?:with|on) ", food)
        if any(looked_up(part, own=own) for part in parts):
            names = parts
    return [{"kind": "food", "name": name, "meal": clause.meal or None} for name in names]


def _days_ago(day: str, today: dt.date) -> int:
    if day in WEEKDAYS:
        return (today.weekday() - WEEKDAYS.index(day)) % 7
    if day.endswith("days ago"):
        count = day.split()[0]
        return int(table("food/units")["numbers"].get(count, count))
    if day.endswith("before yesterday"):
        return 2
    return 1 if day in ("yesterday", "last night") else 0
