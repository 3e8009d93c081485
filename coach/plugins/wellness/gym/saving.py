"""Saves a set of a workout that is under way. The page may send it any number of times, and it is stored once."""

import datetime as dt
import time
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from coach.kit.basics import local_time
from coach.plugins.wellness.records.book import as_profile
from coach.plugins.wellness.records.draft import Draft
from coach.plugins.wellness.records.entries import Entry, entry
from coach.plugins.wellness.records.units import size_of

Key = Annotated[str, StringConstraints(pattern=r"^[0-9a-z]{1,16}$")]

_ZONES = dt.timedelta(days=2)
_SHORTEST_S, _LONGEST_S = 60, 24 * 3600


class Sent(BaseModel):
    """A set as it now stands on the page, with what the page knows of its workout."""

    model_config = ConfigDict(allow_inf_nan=False)

    workout: Key
    title: str = Field(max_length=120)
    began: float = Field(ge=10**9, le=10**10)
    """In seconds since 1970, so that a set that waited for signal keeps its day."""
    lasted: float = Field(default=0, ge=0)
    planned: int | None = None
    unit: Literal["kg", "lb"]
    key: Key
    done: bool
    name: str = Field(min_length=1, max_length=200)
    load: float | None = None
    reps: int | None = None
    seconds: float | None = None
    rpe: float | None = None
    type: Literal["warmup", "assisted"] | None = None
    note: str | None = None


def save_set(draft: Draft, sent: Sent) -> None:
    """Add the set, correct it or, if it is no longer done, remove it."""
    zone = as_profile(draft.stored_facts()[0]).time_zone
    began = local_time(zone, min(sent.began, time.time()))
    nearby = draft.entries(began.date() - _ZONES, began.date() + _ZONES, ["strength_set"])
    stored = {id_: old for id_, old in nearby.items() if (old.set_key or "").startswith(f"{sent.workout}.")}
    set_key = f"{sent.workout}.{sent.key}"
    same = next((id_ for id_, old in stored.items() if old.set_key == set_key), None)

    if not sent.done:
        if same:
            draft.remove(same)
            if len(stored) == 1:
                _untick(draft, stored[same])
        return
    if same:
        draft.correct(same, lambda old: old.changed(**_figures(sent)))
    else:
        shared: dict[str, Any] = {"date": began.date(), "time": began.time().replace(microsecond=0)}
        if stored:
            shared = next(iter(stored.values())).model_dump(include={"date", "time", "planned"})
        elif sent.planned and _tick(draft, sent.planned):
            shared["planned"] = sent.planned
        draft.add(entry(kind="strength_set", set_key=set_key, **shared, **_figures(sent)))
    if sent.lasted >= _SHORTEST_S:
        _note_length(draft, stored | draft.change.added, round(min(sent.lasted, _LONGEST_S)))


def _figures(sent: Sent) -> dict[str, Any]:
    return {
        "workout": sent.title,
        "name": sent.name,
        "load_kg": round(sent.load * size_of(sent.unit, "kg"), 3) if sent.load else None,
        "reps": sent.reps,
        "duration_s": sent.seconds,
        "rpe": sent.rpe,
        "set_type": sent.type,
        "note": sent.note,
    }


def _note_length(draft: Draft, sets: dict[int, Entry], seconds: int) -> None:
    """One set of a workout carries its length."""
    carrier = next((id_ for id_, old in sets.items() if old.session_s), min(sets))
    draft.correct(carrier, lambda old: old.changed(session_s=max(seconds, old.session_s or 0)))


def _tick(draft: Draft, id_: int) -> bool:
    """False if the item has gone from the plan meanwhile, which must not cost the set."""
    item = draft.items_with([id_]).get(id_)
    if not item or item.kind != "strength":
        return False
    draft.put_item(id_, item.model_copy(update={"done": True, "not_done": False}))
    return True


def _untick(draft: Draft, last_set: Entry) -> None:
    for id_, item in draft.items_with([last_set.planned or 0]).items():
        first, last = sorted((item.date, last_set.date))
        if not any(other.planned == id_ for other in draft.entries(first, last, ["strength_set"]).values()):
            draft.put_item(id_, item.model_copy(update={"done": False}))
