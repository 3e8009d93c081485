"""What goes into and comes out of reading another app's export."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Literal, NamedTuple

from coach.kit.basics import InputError
from coach.plugins.wellness import data
from coach.plugins.wellness.records.entries import Entry

QUESTIONS = data.table("importers/questions")
Progress = Callable[[float], None]
"""Called now and then with the share that has been read, from 0 to 1. It may raise, to cancel."""


@dataclass(frozen=True)
class Answers:
    """What a file may leave open. The file's own word always wins."""

    weight_unit: Literal["kg", "lb"] | None = None
    distance_unit: Literal["km", "mi"] | None = None
    date_order: Literal["DMY", "MDY", "YMD"] | None = None
    energy_unit: Literal["kcal", "kJ"] | None = None
    duration_unit: Literal["h", "min", "s"] | None = None
    time_zone: str | None = None
    columns: Mapping[str, str] = field(default_factory=dict)
    """Meanings by the names of columns, for any table that no known app wrote."""
    layouts: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """The meaning of every column, by the id of a table's layout."""
    decimal_mark: Literal["point", "comma"] | None = None
    mood_scale: Literal["5", "10"] | None = None
    water_unit: Literal["ml", "l", "oz", "cups", "glasses"] | None = None
    waist_unit: Literal["cm", "in"] | None = None


@dataclass(frozen=True)
class Column:
    """One column of an unknown table, with our reading of it."""

    label: str
    samples: list[str]
    meaning: str
    doubt: str = ""
    """Why the person has to confirm it."""


Layouts = dict[str, list[Column]]


class Unsettled(InputError):
    """The file does not say, so the person must. `questions` maps each open field of `Answers` to why it is open."""

    def __init__(self, questions: dict[str, str], layouts: Layouts | None = None) -> None:
        super().__init__(" ".join(questions.values()))
        self.questions, self.layouts = questions, layouts or {}


class Origin(NamedTuple):
    """What an entry's row keeps whichever units and time zone it is read in."""

    layout: str
    when: str
    """Its dates and times, as the file writes them."""


@dataclass(frozen=True)
class Skipped:
    where: str
    """Such as "line 12"."""
    why: str


@dataclass
class Reading:
    source: str
    """The app, such as "Strong"."""
    entries: list[Entry] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """What was assumed or left out as a whole."""
    origins: dict[Entry, Origin] = field(default_factory=dict)
    step_parts: Counter[tuple[str, date]] = field(default_factory=Counter)
    """Steps by source and day, while more parts of a day may come from another file."""
    layouts: Layouts = field(default_factory=dict)
    """Those of its unknown tables."""
    answered: set[str] = field(default_factory=set)
    """The layouts whose meanings the person gave."""
    fingerprint: str = ""
    """A hash of the file's bytes."""

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)
