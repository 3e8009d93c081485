"""Routes for the Journal tab, where entries are added, corrected and deleted with no model."""

import re
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from typing import Annotated, Any

from fastapi import APIRouter, HTTPException, Path

from coach.errors import InputError
from coach.plugins.wellness.dated_records import Change
from coach.plugins.wellness.journal.counting import active_seconds, left_out
from coach.plugins.wellness.journal.entries import Entry, Kind, entry, today
from coach.plugins.wellness.journal.units import METRES_PER_MILE, describe, duration
from coach.plugins.wellness.profile.model import KG_PER_LB
from coach.plugins.wellness.routes import Health, Owner
from coach.plugins.wellness.store import HealthStore
from coach.web.markup import renderer
from coach.web.routes import Form

router = APIRouter(prefix="/api/journal")
render = renderer(__file__)
Id = Annotated[int, Path(ge=0, lt=2**31)]

PAGE = 50
_SHORTEST_MINUTES = 10
"""Under this, an activity of 1:30 may as well be hours."""


@dataclass(frozen=True)
class Box:
    """A field of the form. A number has a `scale`: one of its units, in those of the entry."""

    label: str
    scale: float | None = None


_WORDS = {"activity": "Activity", "strength_set": "Exercise", "food": "Food"}
_MINUTES = Box("Minutes, or h:mm:ss", 60)


def _boxes(kind: str, imperial: bool) -> dict[str, Box]:
    mass, kg = ("lb", KG_PER_LB) if imperial else ("kg", 1)
    length, metres = ("mi", METRES_PER_MILE) if imperial else ("km", 1000)
    measures = {
        "weight": {"weight_kg": Box(f"Weight ({mass})", kg)},
        "steps": {"steps": Box("Steps", 1)},
        "sleep": {"asleep_s": Box("Hours asleep", 3600)},
        "activity": {"duration_s": _MINUTES, "distance_m": Box(f"Distance ({length})", metres)},
        "strength_set": {"reps": Box("Reps", 1), "load_kg": Box(f"Load ({mass})", kg), "duration_s": _MINUTES},
        "food": {"energy_kcal": Box("Energy (kcal)", 1), "protein_g": Box("Protein (g)", 1)},
        "mood": {"mood": Box("Mood (1 low to 5 great)", 1)},
    }
    if kind not in measures:
        raise InputError("Choose a kind of entry.")
    date = {"date": Box("Morning of" if kind == "sleep" else "Date")}
    name = {"name": Box(_WORDS[kind])} if kind in _WORDS else {}
    estimated = {"estimated": Box("Figures are")} if kind == "food" else {}
    return date | name | measures[kind] | estimated | {"note": Box("Note")}


@router.get("")
async def show(
    health: Health, owner: Owner, kind: Kind | None = None, page: int = 0, edit: int | None = None
) -> dict[str, Any]:
    return {"html": await _tab(health, owner, kind, page, edit)}


@router.post("")
async def add(form: Form, health: Health, owner: Owner) -> dict[str, Any]:
    kind = form.get("kind", "")
    boxes = _boxes(kind, form.get("units") == "imperial")
    await health.journal.add(owner, [await _filled(health, owner, {"kind": kind}, boxes, form)])
    return {"view": await _tab(health, owner, kind), "said": "Added."}


@router.post("/{id_}")
async def correct(id_: Id, form: Form, health: Health, owner: Owner) -> dict[str, Any]:
    """Only fields that differ from what the form was `shown` change, so that rounding alters nothing."""
    if not (old := (await health.journal.get(owner, [id_])).get(id_)):
        raise HTTPException(404, "That entry is no longer in your journal.")
    boxes = _boxes(old.kind, form.get("units") == "imperial")
    edited = {name: box for name, box in boxes.items() if name in form and form[name] != form.get(f"shown_{name}")}
    await health.journal.correct(owner, id_, await _filled(health, owner, old.model_dump(), edited, form))
    return {"view": await _tab(health, owner, page=_page(form)), "said": "Corrected."}


@router.post("/{id_}/delete")
async def delete(id_: Id, form: Form, health: Health, owner: Owner) -> dict[str, Any]:
    for gone in (await health.journal.get(owner, [id_])).values():
        await health.journal.revise(owner, gone.date, gone.date, partial(_without, id_))
    return {"view": await _tab(health, owner, page=_page(form)), "said": "Deleted."}


@router.post("/{id_}/count")
async def overrule(id_: Id, form: Form, health: Health, owner: Owner) -> dict[str, Any]:
    for old in (await health.journal.get(owner, [id_])).values():
        await health.journal.correct(owner, id_, old.model_copy(update={"counts": form.get("counts") == "yes"}))
    return {"view": await _tab(health, owner, page=_page(form))}


def _without(id_: int, day: dict[int, Entry]) -> list[Change[Entry]]:
    """A session's length is on its first set, so it passes to the next."""
    if not (gone := day.pop(id_, None)):
        return []
    changes = [Change(id_, gone, None)]
    for other, each in day.items() if gone.session_s else ():
        if (each.kind, each.time, each.source) == (gone.kind, gone.time, gone.source) and not each.session_s:
            return [*changes, Change(other, each, each.model_copy(update={"session_s": gone.session_s}))]
    return changes


def marks_for(days: dict[int, Entry]) -> dict[int, str]:
    """What the totals leave out of these whole days, by id."""
    ids = list(days)
    marks = {ids[at]: f"Not counted: {why}." for at, why in left_out(list(days.values())).items()}
    kept = {id_: each for id_, each in days.items() if id_ not in marks}
    overruled = active_seconds([each.model_copy(update={"counts": True}) for each in kept.values()])
    for id_, seconds, own in zip(kept, active_seconds(list(kept.values())), overruled, strict=True):
        if seconds != own:
            marks[id_] = "Its time is not counted: the day's strength activity holds it."
    return marks


async def _tab(health: HealthStore, owner: str, kind: str | None = None, page: int = 0, edit: int | None = None) -> str:
    profile, _ = await health.profiles.of(owner)
    units, now = profile.units or "metric", today(profile)
    last = max(await health.journal.count(owner) - 1, 0) // PAGE
    page = min(max(page, 0), last)
    entries = await health.journal.latest(owner, PAGE, skip=page * PAGE)
    days = [
        (date, [(id_, each, describe(each, profile)) for id_, each in day])
        for date, day in groupby(reversed(entries.items()), lambda pair: pair[1].date)
    ]
    dates = [date for date, _ in days]
    marks = marks_for(await health.journal.between(owner, dates[-1], dates[0])) if dates else {}
    editing = entries.get(edit) if edit is not None else None
    boxes = _boxes(editing.kind if editing else kind or "weight", units == "imperial")
    if profile.hide_calories:
        boxes.pop("energy_kcal", None)
    typed = {name: _as_typed(editing, name, box) if editing else "" for name, box in boxes.items()}
    form = {"boxes": boxes, "typed": typed if editing else typed | {"date": now}, "units": units, "today": now}
    return render("tab", days, form, None if editing else kind, edit, page, last, marks)


async def _filled(health: HealthStore, owner: str, start: dict[str, Any], boxes: dict[str, Box], form: Form) -> Entry:
    """The entry `start`, with what was typed in these boxes. An error names the box."""
    values = {name: _read(start["kind"], name, box, form.get(name, "")) for name, box in boxes.items()}
    try:
        filled = entry(**start | values)
    except InputError as error:
        first = str(error).partition(" ")[0]
        if first not in boxes:
            raise InputError("An entry needs at least one figure.") from None
        raise InputError(f"{boxes[first].label}: “{form.get(first, '')[:40]}” is not a possible value.") from None
    if "date" in boxes and filled.date > today((await health.profiles.of(owner))[0]):
        raise InputError("That date is in the future. If it is today where you are, set your time zone under Profile.")
    return filled


def _read(kind: str, name: str, box: Box, text: str) -> Any:
    if name == "estimated":
        return bool(text)
    if not text or not box.scale:
        return text or None
    if name.endswith("_s") and (clock := re.fullmatch(r"(\d{1,4}):([0-5]\d)(?::([0-5]\d))?", text)):
        first, second = int(clock[1]), int(clock[2])
        if kind == "activity" and not clock[3] and 0 < first < _SHORTEST_MINUTES:
            long, short = duration(first * 3600 + second * 60), duration(first * 60 + second)
            ways = f"{text}:00 for {long}, or 0:{first:02}:{second:02} for {short}"
            raise InputError(f"Is “{text}” hours or minutes? Write {ways}.")
        return (first * 60 + second) * 60 + int(clock[3]) if clock[3] else (first * 60 + second) * box.scale / 60
    plain = text.replace(",", ".")
    if grouped := re.fullmatch(r"[1-9]\d{0,2}([,. ])\d{3}(?:\1\d{3})*", text):
        whole = re.sub(r"\D", "", text)
        if name in ("steps", "energy_kcal") or grouped[1] == " " or (grouped[1] == "," and box.scale == KG_PER_LB):
            plain = whole
        elif grouped[1] == ",":
            raise InputError(f"{box.label}: is “{text}” {whole}, or {plain}? Write it in one of those ways.")
    try:
        return round(float(plain) * box.scale, 3)
    except ValueError:
        raise InputError(f"{box.label}: “{text[:40]}” is not a number.") from None


def _as_typed(record: Entry, name: str, box: Box) -> str:
    value = getattr(record, name)
    if value is None or value is False:
        return ""
    return f"{round(value / box.scale, 2):g}" if box.scale else " ".join(str(value).split())


def _page(form: Form) -> int:
    return int(form["page"]) if re.fullmatch(r"[0-9]{1,6}", form.get("page", "")) else 0
