"""Routes for the Journal tab, where entries are added, corrected and deleted with no model."""

import re
from dataclasses import dataclass
from itertools import groupby
from typing import Annotated, Any

from fastapi import APIRouter, HTTPException, Path

from coach.errors import InputError
from coach.plugins.wellness.journal.entries import Entry, Kind, entry, today
from coach.plugins.wellness.journal.units import METRES_PER_MILE, describe
from coach.plugins.wellness.profile.model import KG_PER_LB
from coach.plugins.wellness.routes import Health, Owner
from coach.plugins.wellness.store import HealthStore
from coach.web.markup import renderer
from coach.web.routes import Form

router = APIRouter(prefix="/api/journal")
render = renderer(__file__)
Id = Annotated[int, Path(ge=0, lt=2**31)]

PAGE = 50


@dataclass(frozen=True)
class Box:
    """A field of the form. A number has a `scale`: one of its units, in those of the entry."""

    label: str
    scale: float | None = None


_WORDS = {"activity": "Activity", "strength_set": "Exercise", "food": "Food"}
_MINUTES = Box("Minutes", 60)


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
    await health.journal.remove(owner, [id_])
    return {"view": await _tab(health, owner, page=_page(form)), "said": "Deleted."}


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
    editing = entries.get(edit) if edit is not None else None
    boxes = _boxes(editing.kind if editing else kind or "weight", units == "imperial")
    if profile.hide_calories:
        boxes.pop("energy_kcal", None)
    typed = {name: _as_typed(editing, name, box) if editing else "" for name, box in boxes.items()}
    form = {"boxes": boxes, "typed": typed if editing else typed | {"date": now}, "units": units, "today": now}
    return render("tab", days, form, None if editing else kind, edit, page, last)


async def _filled(health: HealthStore, owner: str, start: dict[str, Any], boxes: dict[str, Box], form: Form) -> Entry:
    """The entry `start`, with what was typed in these boxes. An error names the box."""
    values = {name: _read(name, box, form.get(name, "")) for name, box in boxes.items()}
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


def _read(name: str, box: Box, text: str) -> Any:
    if name == "estimated":
        return bool(text)
    if not text or not box.scale:
        return text or None
    if name.endswith("_s") and (clock := re.fullmatch(r"(\d{1,4}):([0-5]\d)", text)):
        return (int(clock[1]) * 60 + int(clock[2])) * box.scale / 60
    grouped = name in ("steps", "energy_kcal") and re.fullmatch(r"\d{1,3}([,. ]\d{3})+", text)
    try:
        return round(float(re.sub(r"\D", "", text) if grouped else text.replace(",", ".")) * box.scale, 3)
    except ValueError:
        raise InputError(f"{box.label}: “{text[:40]}” is not a number.") from None


def _as_typed(record: Entry, name: str, box: Box) -> str:
    value = getattr(record, name)
    if value is None or value is False:
        return ""
    return f"{round(value / box.scale, 2):g}" if box.scale else " ".join(str(value).split())


def _page(form: Form) -> int:
    return int(form["page"]) if re.fullmatch(r"[0-9]{1,6}", form.get("page", "")) else 0
