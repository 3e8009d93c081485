"""What goes into and comes out of reading another app's export."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from coach.errors import InputError
from coach.plugins.wellness.journal.entries import Entry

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


class Unsettled(InputError):
    """The file does not say, so the person must. `questions` maps each open field of `Answers` to why it is open."""

    def __init__(self, questions: dict[str, str]) -> None:
        super().__init__(" ".join(questions.values()))
        self.questions = questions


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
