"""A workout's exercises, as a plan or a saved routine gives them, and as lines that a person can type."""

import re
from collections.abc import Iterable
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from coach.kit.basics import InputError, in_plain_words
from coach.plugins.wellness.records.named import Named
from coach.plugins.wellness.records.profile import Profile
from coach.plugins.wellness.records.units import LOAD, size_of

MOST_EXERCISES = 30
MOST_SETS = 30
_LONGEST_LINE = 300
_LINE = re.compile(
    r"(?P<name>.*?)[ :,]*"
    r"(?:(?<![\w.])(?P<sets>\d+) ?(?:sets?|(?:[x×*]|sets? of) ?"
    r"(?:\d+ ?[-–] ?)?(?P<amount>\d+) ?(?:reps?|(?P<timed>s|secs?|min))?))?"
    r"(?:,? ?(?:(?:@|\bat) ?|(?<= )(?=[\d.,]+ ?(?:kg|lb)))(?P<load>\d+(?:[.,]\d+)?) ?(?P<unit>kg|lbs?)?)?"
    r"(?:,? rest (?P<rest>\d+) ?(?P<rest_unit>s|secs?|min))?",
    re.IGNORECASE,
)
_STRAY_FIGURE = re.compile(r"\d ?(?:[x×*] ?\d|kg\b|lbs?\b|sets?\b|reps?\b)|@", re.IGNORECASE)
_TITLES = {"load_kg": "load", "rest_s": "rest"}


class Exercise(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, str_strip_whitespace=True)

    name: str = Field(min_length=1, max_length=200)
    sets: int | None = Field(default=None, ge=1, le=MOST_SETS)
    """Working sets. Whatever is not given is taken from last time."""
    reps: int | None = Field(default=None, ge=1, le=2_000)
    seconds: int | None = Field(default=None, ge=1, le=3_600)
    """For a hold, in place of reps."""
    load_kg: float | None = Field(default=None, gt=0, le=1_000)
    rest_s: int | None = Field(default=None, ge=0, le=900)

    def target(self, profile: Profile) -> str:
        """Its sets, reps and load, as far as they are given."""
        amount = f"{self.seconds} s" if self.seconds else self.reps
        parts = []
        if amount:
            parts.append(f"{self.sets or 1} × {amount}")
        elif self.sets:
            parts.append(f"{self.sets} {'set' if self.sets == 1 else 'sets'}")
        if self.load_kg:
            parts.append(f"at {profile.load(self.load_kg).replace(',', '')}")
        return " ".join(parts)

    def line(self, profile: Profile) -> str:
        """As `read_exercises` takes it."""
        rest = "" if self.rest_s is None else f", rest {self.rest_s} s"
        return " ".join(f"{self.name} {self.target(profile)}".split()) + rest


Exercises = Annotated[tuple[Exercise, ...], Field(max_length=MOST_EXERCISES)]


class Routine(Named):
    kind: Literal["routine"]
    exercises: Exercises = ()


def exercise(**values: Any) -> Exercise:
    """An exercise, or an InputError that names the impossible value."""
    try:
        return Exercise(**values)
    except ValidationError as error:
        problem = error.errors()[0]
        field = str(problem["loc"][0])
        lead = f"{values['name'][:40]}, " if values.get("name") else "An exercise's "
        raise InputError(f"{lead}{_TITLES.get(field, field)}: {in_plain_words(problem)}.") from None


def read_exercises(text: str, profile: Profile, before: Iterable[Exercise] = ()) -> tuple[Exercise, ...]:
    """One a line. A line that is as it was `before` keeps its exercise, so that rounding alters no load."""
    lines = [" ".join(line.split()) for line in text.splitlines() if line.strip()]
    if len(lines) > MOST_EXERCISES:
        raise InputError(f"A workout holds at most {MOST_EXERCISES} exercises.")
    unchanged = {old.line(profile): old for old in before}
    return tuple(unchanged.get(line) or read_exercise(line, profile) for line in lines)


def read_exercise(line: str, profile: Profile) -> Exercise:
    """A load with no unit is in the person's own. Of a range of reps, the top is the aim."""
    found = _LINE.fullmatch(line) if len(line) <= _LONGEST_LINE else None
    if not found or _STRAY_FIGURE.search(found["name"]):
        raise InputError(f"“{line[:60]}” cannot be read. Write it like “Squat 3 x 5 at 60 kg” or “Plank 3 x 45 s”.")
    values: dict[str, Any] = {"name": found["name"], "sets": found["sets"]}
    if found["timed"]:
        values["seconds"] = _seconds(found["amount"], found["timed"])
    else:
        values["reps"] = found["amount"]
    if found["load"]:
        unit = (found["unit"] or profile.unit_for(LOAD)[0]).lower()
        values["load_kg"] = round(float(found["load"].replace(",", ".")) * size_of(unit, "kg"), 3) or None
    if found["rest"]:
        values["rest_s"] = _seconds(found["rest"], found["rest_unit"])
    return exercise(**values)


def _seconds(number: str, unit: str) -> int:
    return int(number) * (60 if unit.lower() == "min" else 1)
