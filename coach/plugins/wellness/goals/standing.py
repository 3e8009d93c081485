"""Where a goal stands: the pace that it needs, the date that the trend leads to, and whether it is safe."""

import datetime as dt
import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from coach.kit.basics import literal
from coach.plugins.wellness.calculators import formulas as calc
from coach.plugins.wellness.calculators.questions import plain
from coach.plugins.wellness.calculators.targets import restrictions
from coach.plugins.wellness.records.book import Book, Span
from coach.plugins.wellness.records.counting import counted
from coach.plugins.wellness.records.entries import Entry
from coach.plugins.wellness.records.goals import Goal
from coach.plugins.wellness.records.lifts import lift_of, sets_by_lift
from coach.plugins.wellness.records.profile import Profile
from coach.plugins.wellness.records.series import (
    LONGEST_RUN,
    MEASURES,
    Series,
    heaviest,
    rate_in_words,
    series_of,
    weekly_rate,
)
from coach.plugins.wellness.records.wording import date_name

HISTORY = dt.timedelta(weeks=12)
"""How much of the journal a goal goes by."""
_FASTEST_GAIN_KG = 0.5
_FASTEST_WAIST_CM = 1.5
_FASTEST_RUN_GROWTH = 1.1
_FIRST_RUN_KM = 3
_FURTHEST_WEEKS = 156
_SLOW = ("waist", "lift", "run")
"""Recorded seldom, so their trend is taken over eight weeks and not four."""
_KINDS = {"weight": ["weight"], "steps": ["steps"], "sleep": ["sleep"], "lift": ["strength_set"]}
"""The measures that are read from one kind of entry alone."""
_ASKS = re.compile(
    r"""
      # Am I still on track? If that is about the plan, the week's review answers it.
      \b(?:am[ ]i|are[ ]we|i[ ]am|i'm)[ ](?:still[ ]|even[ ])?on[ ](?:track|course|target|pace|schedule)\b
      (?![ ](?:to|with|for)[ ](?:my|the)[ ]plan)
      # How is my weight goal? How am I doing on my goals?
    | \bhow(?:[ ]is|[ ]are|'s)[ ]my[ ](?:\w+[ ])?goals?\b
    | \bhow[ ]am[ ]i[ ]doing[ ](?:on|with|against|towards?)[ ]my[ ](?:\w+[ ])?goals?\b
      # When will I reach my target?
    | \b(?:will|when[ ](?:will|do)|am[ ]i[ ]going[ ]to)[ ](?:i[ ])?(?:reach|hit|make|meet)
      [ ](?:my|the)[ ](?:\w+[ ])?(?:goal|target)\b
      # Goal progress
    | \b(?:my[ ])?goal[ ]progress\b | \bprogress[ ](?:towards?|on|to)[ ]my[ ]goals?\b
    """,
    re.VERBOSE,
)


@dataclass(frozen=True)
class Standing:
    goal: Goal
    title: str
    series: Series
    target: float
    """This and `now` are in the person's units."""
    now: float | None
    verdict: str
    lines: list[str]
    unsafe: str = ""
    """Why the app does not endorse it."""
    projected: dt.date | None = None
    """The day on which the trend reaches the target."""

    @property
    def markdown(self) -> str:
        lines = "\n".join(f"- {line}" for line in self.lines)
        heading = f"**{literal(self.title)}**\n\n{self.verdict} {self.unsafe}".strip()
        return f"{heading}\n\n{lines}" if lines else heading


def asks_about_goals(message: str) -> bool:
    return any("?" in message or not found[0].startswith("i") for found in _ASKS.finditer(plain(message)))


def standings(entries: Sequence[Entry], profile: Profile, today: dt.date) -> list[Standing]:
    kept = counted(entry for entry in entries if today - HISTORY <= entry.date <= today)
    return [standing(goal, kept, profile, today) for goal in profile.goals_shown]


def read_standing(book: Book, goal: Goal, todays: Sequence[Entry], profile: Profile, today: dt.date) -> Standing:
    """As `standings` has it, without reading the weeks before today each time."""
    before = Span(today - HISTORY, today - dt.timedelta(1), _KINDS.get(goal.measure, ()))
    earlier = book.from_entries(before, _counted_series, goal, profile)
    return _judged(goal, earlier.followed_by(_series(goal, counted(todays), profile)), profile, today)


def standing(goal: Goal, kept: Sequence[Entry], profile: Profile, today: dt.date) -> Standing:
    return _judged(goal, _series(goal, kept, profile), profile, today)


def _counted_series(entries: Mapping[int, Entry], goal: Goal, profile: Profile) -> Series:
    return _series(goal, counted(entries.values()), profile)


def _judged(goal: Goal, recorded: Series, profile: Profile, today: dt.date) -> Standing:
    series = recorded.finished(today)
    size, sign = profile.unit_for(goal.unit)[1], -1 if goal.downwards else 1
    target, now, weeks = goal.target / size, _level(goal, series, profile, today), (goal.by - today).days / 7
    unsafe = _unsafe_target(goal, profile)

    def result(verdict: str, *lines: str) -> Standing:
        verdict = "Not endorsed." if unsafe else verdict
        return Standing(
            goal, profile.goal_in_words(goal), series, target, now, verdict, [line for line in lines if line], unsafe
        )

    if unsafe:
        return result("")
    if now is None:
        return result("Too little data.", "Nothing recent is recorded for it, so there is no pace to give yet.")
    where = f"Now: {series.show(now)}"
    if sign * (target - now) <= 0:
        return result("Reached.", where)
    where += f", {series.show(abs(target - now))} to go"
    least = _least_weeks(goal, now * size)
    earliest = f"The earliest safe date is {date_name(today + dt.timedelta(weeks=math.ceil(least)))}."
    if weeks <= 0:
        return result("The date has passed, so choose a new one.", where, earliest if least else "")
    if least > weeks:
        unsafe = f"That date needs a faster pace than is advised. {earliest}"
    needed = f"Pace needed: {_pace((target - now) / weeks, series)}"
    rate = _rate(goal, series, today)
    if rate is None:
        return result("Too little data.", where, needed, "A trend needs four records over at least two weeks.")
    trend = f"Your trend: {_pace(rate, series)}"
    ahead = (target - now) / rate if rate * sign > 0 else math.inf
    if ahead > _FURTHEST_WEEKS:
        return result("Not on track at present.", where, needed, f"{trend}, which leads to no date")
    if goal.measure == "weight" and -rate > calc.FASTEST_LOSS * now:
        return result("You are losing faster than is advised, so ease off.", where, needed, trend)
    projected = today + dt.timedelta(weeks=ahead)
    verdict = "On track." if ahead <= weeks else "Behind at present."
    return replace(result(verdict, where, needed, trend, f"Projected: {date_name(projected)}"), projected=projected)


def level(goal: Goal, kept: Sequence[Entry], profile: Profile, today: dt.date) -> float | None:
    """Where the goal's measure is now, in metric units."""
    metric = profile.changed(units="metric", body_unit=None, load_unit=None)
    return _level(goal, _series(goal, kept, metric).finished(today), metric, today)


def _series(goal: Goal, kept: Sequence[Entry], profile: Profile) -> Series:
    if goal.measure != "lift":
        return series_of(MEASURES.get(goal.measure, LONGEST_RUN), kept, profile)
    sets = sets_by_lift(kept, profile).get(lift_of(goal.lift or "", profile), [])
    return series_of(heaviest(goal.title), sets, profile)


def _level(goal: Goal, series: Series, profile: Profile, today: dt.date) -> float | None:
    if goal.measure == "weight":
        return profile.weight_kg and profile.weight_kg / profile.unit_for("kg")[1]
    if not series.days:
        return None
    if goal.is_about_size:
        return series.days[max(series.days)]
    recent = series.between(today - dt.timedelta(27 if goal.measure in _SLOW else 13), today)
    if not recent.days:
        return None
    return max(recent.days.values()) if goal.measure in _SLOW else recent.level(today)


def _rate(goal: Goal, series: Series, today: dt.date) -> float | None:
    if goal.measure in ("active", "run"):  # A week's total, or its longest run: the short ones say nothing.
        weeks = (series.between(today - dt.timedelta(7 * ago + 6), today - dt.timedelta(7 * ago)) for ago in range(8))
        if series.measure.weekly:  # A week with none counts as none.
            ends = (today - dt.timedelta(weeks=ago) for ago in range(8))
            days = {end: sum(week.days.values()) for end, week in zip(ends, weeks, strict=True) if end >= series.first}
        else:
            days = {max(week.days): max(week.days.values()) for week in weeks if week.days}
        return weekly_rate(days, today, 8)
    return weekly_rate(series.days, today, 8 if goal.measure in _SLOW else 4)


def _pace(rate: float, series: Series) -> str:
    return rate_in_words(rate, series.unit, series.measure.digits)


def _least_weeks(goal: Goal, now: float) -> float:
    """The weeks that the goal takes at the fastest pace that is advised. `now` is metric."""
    if goal.measure == "weight" and goal.downwards:
        return math.log(goal.target / now) / math.log(1 - calc.FASTEST_LOSS)
    if goal.is_about_size:
        return abs(goal.target - now) / (_FASTEST_GAIN_KG if goal.measure == "weight" else _FASTEST_WAIST_CM)
    if goal.measure == "run":
        return max(0, math.log(goal.target / max(now, _FIRST_RUN_KM), _FASTEST_RUN_GROWTH))
    return 0


def _unsafe_target(goal: Goal, profile: Profile) -> str:
    cm, limits = profile.height_cm, restrictions(profile)
    if goal.is_about_size and (goal.downwards or profile.hide_calories) and "weight_loss" in limits:
        return limits["weight_loss"]
    # With no height, the least that is healthy for a short adult.
    if goal.measure == "weight" and goal.downwards and calc.bmi(goal.target, cm or 160) < 18.5:
        return "That weight is under the healthy range" + (" for your height." if cm else " for most heights.")
    if goal.measure == "waist" and goal.downwards and goal.target < 0.4 * (cm or 160):
        return "That waist is under the healthy range" + (" for your height." if cm else " for most heights.")
    if goal.measure == "sleep":
        least = calc.sleep_hours(profile.age)[0]
        if goal.target < least:
            return f"At least {least} hours of sleep are advised."
    return ""
