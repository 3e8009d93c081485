"""A journal's entries. Dates and times are the person's local ones, and measures are metric."""

import datetime as dt
import re
from collections import defaultdict
from collections.abc import Iterable
from typing import Any, Literal
from zoneinfo import ZoneInfo

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from coach.errors import InputError, in_plain_words
from coach.plugins.wellness.profile.model import Profile

Kind = Literal["weight", "steps", "sleep", "activity", "strength_set", "food", "mood"]

_SPORTS = {
    "strength": r"strength|weight|lifting|resistance|\bgym\b|crossfit|calisthenics|kettlebell",
    "run": r"\b(?:run|ran\b|jog)",
    "walk": r"\b(?:walk|hik)",
    "ride": r"\b(?:cycl|bik|rid|spin)",
    "swim": r"\bswim",
    "row": r"\brow",
}
# An entry needs at least one of these.
_NEEDS = {
    "weight": ("weight_kg",),
    "steps": ("steps",),
    "sleep": ("asleep_s",),
    "activity": ("duration_s", "distance_m"),
    "strength_set": ("reps", "duration_s", "load_kg"),
    "food": ("energy_kcal", "protein_g", "name"),
    "mood": ("mood",),
}


class Entry(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, str_strip_whitespace=True)

    kind: Kind
    date: dt.date = Field(ge=dt.date(1900, 1, 1))
    """Sleep is dated by its end."""
    time: dt.time | None = None
    name: str | None = Field(default=None, max_length=200)
    """The activity, exercise or food."""
    weight_kg: float | None = Field(default=None, ge=20, le=400)
    steps: int | None = Field(default=None, ge=0, le=150_000)
    asleep_s: float | None = Field(default=None, gt=0, le=24 * 3600)
    duration_s: float | None = Field(default=None, gt=0, le=48 * 3600)
    distance_m: float | None = Field(default=None, gt=0, le=1_000_000)
    energy_kcal: float | None = Field(default=None, ge=0, le=20_000)
    protein_g: float | None = Field(default=None, ge=0, le=1_000)
    load_kg: float | None = Field(default=None, ge=0, le=1_000)
    reps: int | None = Field(default=None, ge=0, le=2_000)
    set_type: Literal["warmup", "assisted"] | None = None
    """Such a set adds nothing to training volume."""
    session_s: float | None = Field(default=None, gt=0, le=24 * 3600)
    """The length of a whole strength session, on its first set only."""
    mood: int | None = Field(default=None, ge=1, le=5)
    note: str | None = Field(default=None, max_length=1_000)
    estimated: bool = False
    """A model estimated the figures."""
    source: str = ""
    """The app that it was imported from, or nothing."""

    @model_validator(mode="after")
    def _has_a_measure(self) -> "Entry":
        if all(getattr(self, name) in (None, "") for name in _NEEDS[self.kind]):
            raise ValueError(f"a {self.kind} entry needs {' or '.join(_NEEDS[self.kind])}")
        return self

    def to_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_defaults=True)

    @property
    def volume_kg(self) -> float:
        return 0 if self.set_type else (self.load_kg or 0) * (self.reps or 0)


def entry(**values: Any) -> Entry:
    """An entry, or an InputError that names the impossible value."""
    try:
        return Entry(**values)
    except ValidationError as error:
        problem = error.errors()[0]
        what = f"{problem['loc'][0]} {str(problem['input'])[:40]}: " if problem["loc"] else ""
        raise InputError(f"{what}{in_plain_words(problem)}.") from None


def today(profile: Profile) -> dt.date:
    """In the person's time zone, or else in this computer's."""
    return dt.datetime.now(ZoneInfo(profile.time_zone) if profile.time_zone else None).date()


def sports(name: str | None) -> list[str]:
    """Those that the name of an activity or a planned item speaks of."""
    return [sport for sport, words in _SPORTS.items() if re.search(words, name or "", re.IGNORECASE)]


def counted(entries: Iterable[Entry]) -> list[Entry]:
    """The entries without what two apps, or two exports of one, recorded of the same thing. Sum only these."""
    days: dict[tuple[dt.date, str], list[Entry]] = defaultdict(list)
    for each in entries:
        days[each.date, each.kind].append(each)
    kept: list[Entry] = []
    for (_, kind), day in sorted(days.items()):
        if kind == "steps":
            kept.append(max(day, key=lambda each: each.steps or 0))
        elif kind == "activity":
            kept += [
                each for index, each in enumerate(day) if not any(_same_outing(each, other) for other in day[:index])
            ]
        elif kind == "weight" or kind == "mood":
            kept += day
        else:
            # A typed night is the same night as an imported one, where a typed snack is one more.
            day = [each for each in day if not any(_outgrown(each, other) for other in day)]
            rivals = [each for each in day if each.source or kind == "sleep"]
            fullest = max(
                {each.source for each in rivals}, key=lambda source: (_amount(rivals, source), source), default=""
            )
            kept += [each for each in day if each.source == fullest or each not in rivals]
    return kept


def _outgrown(one: Entry, other: Entry) -> bool:
    """An export made at noon holds half of the day's total, and the next export all of it."""
    totals = one.source and one.source == other.source and one.name == other.name and one.name in (None, "Daily total")
    return bool(totals) and (one.energy_kcal or 0) < (other.energy_kcal or 0)


def _amount(day: list[Entry], source: str) -> float:
    return sum(each.asleep_s or each.energy_kcal or 1 for each in day if each.source == source)


def _same_outing(one: Entry, other: Entry) -> bool:
    pairs = [(a, b) for a, b in ((one.duration_s, other.duration_s), (one.distance_m, other.distance_m)) if a and b]
    apart = one.time and other.time and abs(one.time.hour - other.time.hour) > 1
    return one.source != other.source and not apart and bool(pairs) and all(abs(a - b) <= 0.05 * a for a, b in pairs)
