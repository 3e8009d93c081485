"""What goes with what in somebody's records: a few fixed questions, each answered only where chance is unlikely."""

import asyncio
import datetime as dt
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np

from coach.plugins.wellness.records.counting import counted
from coach.plugins.wellness.records.entries import Entry, today
from coach.plugins.wellness.records.profile import Profile
from coach.plugins.wellness.records.series import Series, series
from coach.plugins.wellness.records.store import Records
from coach.plugins.wellness.records.whole_days import NEAR
from coach.plugins.wellness.records.wording import count

WINDOW = dt.timedelta(weeks=12)
CAVEAT = "From your last 12 weeks. That two things go together does not show that one causes the other."
_LATE = dt.time(19)
_SHORT_NIGHT_HOURS = 6.5
_LEAST_DAYS = 21
_LEAST_DAYS_EACH = 6
_CHANCE = 0.002
"""Strict, since there are several questions and they are asked again every week."""
_LAGS = 7
_TINY = 1e-12
"""Keeps records with no scatter at all from dividing by zero."""
_DAYS_APART = (0, 4, 5, 6)
"""Friday to Monday each have their own level, as a weekend also changes the night before it and the one after."""

Split = Mapping[dt.date, bool]
"""For each day of which it is known, whether it is a day of the kind asked about."""


@dataclass(frozen=True)
class Question:
    split: str
    measure: str
    least: float
    """The smallest difference that is worth telling."""
    less: str
    more: str


_SPLITS = {
    "late": ("A workout from 7 pm on", "after one", "night"),
    "short": ("A night under 6.5 hours", "after one", "day"),
    "active": ("A day with a workout", "on those days", "day"),
}
_QUESTIONS = (
    Question("late", "sleep", 0.3, "less sleep", "more sleep"),
    Question("short", "intake", 120, "eating less", "eating more"),
    Question("active", "mood", 0.3, "a lower mood", "a better mood"),
    Question("short", "mood", 0.3, "a lower mood", "a better mood"),
)


async def read_findings(records: Records, profile: Profile) -> list[str]:
    now = today(profile)
    entries = await records.entries(now - WINDOW - NEAR, now)
    return await asyncio.to_thread(findings, entries.values(), profile, now)


def findings(entries: Iterable[Entry], profile: Profile, today: dt.date) -> list[str]:
    """A sentence for each question that the records answer. For most people there is none."""
    first = today - WINDOW
    kept = counted(entry for entry in entries if first - NEAR <= entry.date < today)
    measured = series(kept, profile)
    splits = _splits(kept, measured["sleep"])
    answers = (
        _answer(question, splits[question.split], measured[question.measure].between(first, today))
        for question in _QUESTIONS
        if question.measure in measured
    )
    return [answer for answer in answers if answer]


def _splits(kept: Sequence[Entry], sleep: Series) -> dict[str, Split]:
    workouts = [entry for entry in kept if entry.kind in ("activity", "strength_set")]
    active = {workout.date for workout in workouts}
    late = {workout.date for workout in workouts if workout.time and workout.time >= _LATE}
    untimed = active - {workout.date for workout in workouts if workout.time}
    eves = {morning: morning - dt.timedelta(1) for morning in sleep.days}
    return {
        "late": {morning: eve in late for morning, eve in eves.items() if eve not in untimed},
        "short": {morning: hours < _SHORT_NIGHT_HOURS for morning, hours in sleep.days.items()},
        "active": {entry.date: entry.date in active for entry in kept},
    }


def _answer(question: Question, split: Split, outcome: Series) -> str:
    days = {day: value for day, value in outcome.days.items() if day in split}
    those = [value for day, value in days.items() if split[day]]
    others = [value for day, value in days.items() if not split[day]]
    if len(days) < _LEAST_DAYS or min(len(those), len(others)) < _LEAST_DAYS_EACH:
        return ""
    difference = fmean(those) - fmean(others)
    if abs(difference) < question.least:
        return ""
    adjusted, chance = _tested(days, split)
    if chance > _CHANCE or adjusted * difference <= 0 or abs(adjusted) < question.least:
        return ""
    subject, when, noun = _SPLITS[question.split]
    return (
        f"{subject} goes with {question.more if difference > 0 else question.less}: "
        f"{outcome.show(fmean(those))} {when} ({count(len(those), noun)}), "
        f"against {outcome.show(fmean(others))} otherwise ({count(len(others), noun)})."
    )


def _tested(days: Mapping[dt.date, float], split: Split) -> tuple[float, float]:
    """The difference that is left once the day of the week and a steady drift are allowed for, and its p-value."""
    at = np.array([day.toordinal() for day in days]) - min(days).toordinal()
    weekdays = np.array([day.weekday() for day in days])
    calendar = [np.ones(len(at)), at, *(weekdays == weekday for weekday in _DAYS_APART)]
    table = np.column_stack([*calendar, [split[day] for day in days], list(days.values())])
    if np.sum(_unexplained(table[:, :-1]) ** 2) < 1:  # The calendar alone says which days those are.
        return 0, 1

    # Prais and Winsten: take from each day what it carries over from the one before.
    carried = np.clip(_autocorrelations(_unexplained(table), at)[0], 0, 0.9) ** np.diff(at)[:, None]
    table[1:] = (table[1:] - carried * table[:-1]) / np.sqrt(1 - carried**2)
    kind, rest = _unexplained(table[:, :-1]), _unexplained(table)
    spread = kind @ kind
    difference = kind @ table[:, -1] / spread

    # The larger of the plain variance and the one that allows for some days being more erratic than others.
    freedom = len(at) - len(calendar) - 1
    variance = max(rest @ rest / spread, len(at) * (kind**2 @ rest**2) / spread**2) / freedom
    # Bartlett's factor: where both still run in spells, the days are worth fewer than their number.
    spells = max(1, 1 + 2 * _autocorrelations(kind, at) @ _autocorrelations(rest, at))
    score = abs(difference) / np.sqrt(variance * spells + _TINY)
    from scipy.special import stdtr  # Slow to import, and no start needs it.

    return float(difference), float(2 * stdtr(freedom / spells, -score))


def _unexplained(table: np.ndarray) -> np.ndarray:
    """What is left of the last column after a least-squares fit to the others."""
    known, last = table[:, :-1], table[:, -1]
    return np.asarray(last - known @ np.linalg.lstsq(known, last)[0])


def _autocorrelations(values: np.ndarray, at: np.ndarray) -> np.ndarray:
    by_day = np.zeros(at.max() + 1)
    by_day[at] = values
    return np.array([by_day[lag:] @ by_day[:-lag] / (values @ values + _TINY) for lag in range(1, _LAGS + 1)])
