"""A journal's entries. Dates and times are the person's local ones, and measures are metric."""

import datetime as dt
import re
from collections.abc import Sequence
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from coach.kit.basics import InputError, in_plain_words, local_day
from coach.plugins.wellness.records.profile import Profile

OWN_SHEET = "Spreadsheet"
"""The source of entries from a table that no known app wrote."""
Kind = Literal["weight", "steps", "sleep", "activity", "strength_set", "food", "mood", "water", "waist", "food_day"]
Meal = Literal["breakfast", "lunch", "dinner", "snack"]
NUTRIENTS = ("energy_kcal", "protein_g", "carbohydrate_g", "fat_g", "fibre_g")

_SPORTS = {
    "strength": r"strength|weight|lifting|resistance|crossfit|calisthenics|kettlebell",
    "run": r"\b(?:run|ran\b|jog)|^(?!.*walk).*treadmill",
    "walk": r"\b(?:walk|hik|trek|rambl|mountaineer)",
    "ride": r"\b(?:cycl|bik|rid(?:e|ing)|rode|spin)",
    "swim": r"\bswim",
    "row": r"\brow",
}

_OTHER_CARDIO = r"cardio|elliptical|cross.?trainer|stair|hiit|aerobic|zumba|yoga|pilates"
_FASTEST_KM_AN_HOUR = {"ride": 110, "run": 40, "row": 30, "walk": 20, "swim": 10}
_FASTEST_OF_ALL = 160
SIZES = ("weight", "waist")
"""The kinds of entry whose figures Hide calories keeps out of sight."""
# An entry needs at least one of these.
_NEEDS = {
    "weight": ("weight_kg",),
    "steps": ("steps",),
    "sleep": ("asleep_s",),
    "activity": ("duration_s", "distance_m"),
    "strength_set": ("reps", "duration_s", "load_kg"),
    "food": ("energy_kcal", "protein_g", "name"),
    "mood": ("mood",),
    "water": ("water_ml",),
    "waist": ("waist_cm",),
    "food_day": ("complete",),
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
    carbohydrate_g: float | None = Field(default=None, ge=0, le=5_000)
    fat_g: float | None = Field(default=None, ge=0, le=2_500)
    fibre_g: float | None = Field(default=None, ge=0, le=1_000)
    meal: Meal | None = None
    amount: str | None = Field(default=None, max_length=80)
    """A food's amount, in the words in which it was said."""
    food_id: str | None = None
    """The row that its figures come from."""
    match: str | None = None
    """That row's name and the portion, as they were then."""
    grams: float | None = Field(default=None, gt=0)
    serving_g: float | None = Field(default=None, gt=0)
    """What one serving of a packaged product weighs."""
    water_ml: float | None = Field(default=None, gt=0, le=15_000)
    waist_cm: float | None = Field(default=None, ge=30, le=300)
    load_kg: float | None = Field(default=None, ge=0, le=1_000)
    reps: int | None = Field(default=None, ge=0, le=2_000)
    set_type: Literal["warmup", "assisted"] | None = None
    """Such a set adds nothing to training volume."""
    rpe: float | None = Field(default=None, ge=1, le=10)
    """How hard a set felt. At 10, no further rep was possible."""
    workout: str | None = Field(default=None, max_length=200)
    """The title of a set's workout."""
    set_key: str | None = Field(default=None, max_length=40)
    """From the gym mode, "<workout>.<set>", by which a set that is sent again is known."""
    session_s: float | None = Field(default=None, gt=0, le=24 * 3600)
    """The length of a whole strength session, on its first set only."""
    mood: int | None = Field(default=None, ge=1, le=5)
    complete: bool | None = None
    """On a food_day, the person's word on whether all of that day's food is logged."""
    note: str | None = Field(default=None, max_length=1_000)
    estimated: bool = False
    """A model estimated the figures."""
    source: str = ""
    """The app that it was imported from, or nothing."""
    counts: bool = False
    """The person has said that it is no duplicate."""
    planned: int | None = None
    """The item of the plan from which it was logged."""

    @model_validator(mode="after")
    def _has_a_measure(self) -> "Entry":
        if all(getattr(self, name) in (None, "") for name in _NEEDS[self.kind]):
            raise ValueError(f"a {self.kind} entry needs {' or '.join(_NEEDS[self.kind])}")
        return self

    def to_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_defaults=True)

    def as_repeated(self) -> dict[str, Any]:
        """Its fields for the same thing on another occasion."""
        of_the_occasion = {"date", "time", "note", "source", "counts", "planned", "session_s", "rpe", "set_key"}
        return self.model_dump(exclude=of_the_occasion)

    def changed(self, **values: Any) -> "Entry":
        return entry(**self.model_dump() | values)

    @property
    def volume_kg(self) -> float:
        return 0 if self.set_type else (self.load_kg or 0) * (self.reps or 0)


class Impossible(InputError):
    def __init__(self, message: str, field: str) -> None:
        super().__init__(message)
        self.field = field
        """The one with the impossible value, or nothing where the entry has no figure at all."""


def entry(**values: Any) -> Entry:
    """An entry, or an InputError that names the impossible value."""
    try:
        return Entry(**values)
    except ValidationError as error:
        problem = error.errors()[0]
        field = str(problem["loc"][0]) if problem["loc"] else ""
        what = f"{field} {str(problem['input'])[:40]}: " if field else ""
        raise Impossible(f"{what}{in_plain_words(problem)}.", field) from None


def today(profile: Profile) -> dt.date:
    return local_day(profile.time_zone)


def sports(name: str | None) -> list[str]:
    """Those that the name of an activity or a planned item speaks of. The gym alone stands for strength."""
    text = (name or "").lower()
    found = [sport for sport, words in _SPORTS.items() if re.search(words, text)]
    if not found and re.search(r"\bgym\b", text) and not re.search(_OTHER_CARDIO, text):
        return ["strength"]
    return found


def is_too_fast(name: str | None, metres: float | None, seconds: float | None) -> bool:
    """Whether nobody covers that distance in that time, so that one of them was misread."""
    if not (metres and seconds):
        return False
    fastest = max((_FASTEST_KM_AN_HOUR.get(sport, _FASTEST_OF_ALL) for sport in sports(name)), default=_FASTEST_OF_ALL)
    return metres / 1000 / (seconds / 3600) > fastest


def last_of_day(measured: Sequence[Entry]) -> Entry:
    """The one that stands for a day with several: the latest by the clock or, if one has no time, the last entered."""
    if all(entry.time for entry in measured):
        return max(reversed(measured), key=lambda entry: entry.time or dt.time())
    return measured[-1]
