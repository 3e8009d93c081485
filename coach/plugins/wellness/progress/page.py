"""The Progress tab: a chart for each measure of the journal."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Annotated, Any

from fastapi import APIRouter, Query

from coach.kit.basics import InputError
from coach.kit.pages import Form, renderer
from coach.plugins.wellness.calculators.formulas import sleep_hours
from coach.plugins.wellness.calculators.targets import calorie_target, expenditure, new_target, protein_target
from coach.plugins.wellness.goals.standing import HISTORY
from coach.plugins.wellness.journal.patterns import CAVEAT, findings
from coach.plugins.wellness.progress import goals
from coach.plugins.wellness.progress.plots import Plot, plot
from coach.plugins.wellness.records.counting import counted
from coach.plugins.wellness.records.entries import Entry, today
from coach.plugins.wellness.records.lifts import merged, parted, sets_by_lift
from coach.plugins.wellness.records.profile import Profile
from coach.plugins.wellness.records.series import (
    WHO_MINUTES,
    Series,
    lift_series,
    rate_in_words,
    series,
    trend,
    weekly_rate,
)
from coach.plugins.wellness.records.whole_days import left_out_in_words
from coach.plugins.wellness.records.wording import count, date_name
from coach.plugins.wellness.routes import Changes, TheRecords

router = APIRouter(prefix="/api")
render = renderer(__file__)

RANGES = {1: "1 week", 4: "4 weeks", 8: "8 weeks", 26: "26 weeks", 52: "52 weeks", 0: "All"}
_LEAD_IN = HISTORY
"""The goals, and the weight's trend at the start of a range, rest on the days before it."""


@dataclass(frozen=True)
class Chart:
    name: str
    title: str
    figure: str = ""
    unit: str = ""
    basis: str = ""
    key: str = ""
    plot: Plot | None = None
    names: Sequence[str] = ()
    """Those under which a lift's sets were logged."""


@router.get("/progress")
async def show(records: TheRecords, weeks: Annotated[int, Query(ge=0, le=520)] = 8) -> dict[str, Any]:
    """With `weeks` at 0, everything."""
    profile = await records.profile()
    now, first = today(profile), date.min
    if weeks and (latest := await records.last_day(now)):
        first = latest - timedelta(weeks=weeks) - _LEAD_IN
    entries = await records.entries(first, now)
    return {"html": await asyncio.to_thread(tab, list(entries.values()), profile, now, weeks)}


@router.post("/target/drop")
async def drop_target(changes: Changes) -> dict[str, Any]:
    done = await changes.make(lambda draft: draft.set_profile(lambda profile: profile.changed(accepted_kcal=None)))
    return changes.answer(done, "Your target starts from the formula again.")


@router.post("/lifts/merge")
async def merge(form: Form, changes: Changes) -> dict[str, Any]:
    name, into = _named(form, "name"), _named(form, "into")
    done = await changes.make(lambda draft: draft.set_profile(lambda profile: merged(profile, name, into)))
    return changes.answer(done, f"{name} now counts as {into}.")


@router.post("/lifts/part")
async def part(form: Form, changes: Changes) -> dict[str, Any]:
    name = _named(form, "name")
    done = await changes.make(lambda draft: draft.set_profile(lambda profile: parted(profile, name)))
    return changes.answer(done, f"{name} is now a lift of its own.")


def _named(form: Form, field: str) -> str:
    if not form.get(field):
        raise InputError("Choose a lift.")
    return form[field][:200]


def tab(entries: list[Entry], profile: Profile, today: date, weeks: int) -> str:
    aims = goals.section(entries, profile, today)
    if not (days := [entry.date for entry in entries]):
        return render("empty", aims)
    old = bool(weeks) and (today - max(days)).days >= 7 * weeks
    last = max(days) if old else today
    first = last - timedelta(7 * (weeks or max(4, (last - min(days)).days // 7 + 1)) - 1)
    charts = [_chart(name, each, profile, first, last, today) for name, each in series(entries, profile).items()]
    in_range = counted(entry for entry in entries if first <= entry.date <= last)
    lifts = [_lift(sets, profile, first, last) for sets in sets_by_lift(in_range, profile).values()]
    ends = date_name(first), date_name(last)
    spent, found = expenditure(profile), findings(entries, profile, today)
    learned = render("learned", spent, profile, calorie_target(profile), new_target(profile), found, CAVEAT)
    return render("tab", aims, learned, charts, lifts, RANGES, weeks, *ends, old, profile.hide_calories)


def _lift(sets: Sequence[Entry], profile: Profile, first: date, last: date) -> Chart:
    shown = lift_series(sets, profile)
    names = {(entry.name or "").casefold(): entry.name or "" for entry in reversed(sets)}
    latest, best = shown.days[max(shown.days)], max(shown.days.values())
    sessions = count(len(shown.days), "session")
    basis = f"Top set on {date_name(max(shown.days), False)}. Best in {sessions}: {shown.show(best)}"
    drawn = plot(shown, first, last, dots=True)
    return Chart(
        "lift",
        shown.measure.title,
        shown.number(latest),
        shown.unit,
        basis,
        plot=drawn,
        names=list(names.values()),
    )


def _chart(name: str, whole: Series, profile: Profile, first: date, last: date, today: date) -> Chart:
    shown, measure = whole.between(first, last), whole.measure
    left_out = left_out_in_words(shown.finished(today).left_out)
    if not shown.days:
        return Chart(name, measure.title, basis=left_out)
    if name == "weight":
        return _weight(whole, shown, profile, first, last)
    finished = shown.finished(today)
    settled = finished if finished.days else shown
    basis = f"Average of {count(len(settled.days), 'recorded day')}" if finished.days else "Today so far"
    if measure.weekly:
        weeks = shown.weeks(last)
        basis = (
            f"{'Average of ' + count(weeks, 'week') if weeks > 1 else 'The last 7 days'}, from {count(len(shown.days))}"
        )
    if settled.estimated:
        basis += f", {len(settled.estimated)} with estimates (paler)"
    if left_out:
        basis += f". {left_out}"
    guides, key = _guide(name, profile)
    mood = name == "mood"
    drawn = plot(
        shown, first, last, guides=guides, dots=mood or name == "waist", scale=[1, 2, 3, 4, 5] if mood else None
    )
    unit = shown.unit + (" a week" if measure.weekly and shown.weeks(last) > 1 else "")
    return Chart(name, measure.title, measure.number(settled.level(last)), unit, basis, key, drawn)


def _weight(whole: Series, shown: Series, profile: Profile, first: date, last: date) -> Chart:
    """The figure is the person's weight, as everywhere. The trend is the line, and is named as that."""
    latest, line = max(shown.days), trend(whole.days)
    figure = shown.number((profile.weight_kg or 0) / profile.unit_for("kg")[1] or shown.days[latest])
    weighed = f"on {date_name(latest, False)}"
    is_stated = figure != shown.number(shown.days[latest])
    basis = [f"As you have stated it since the weigh-in {weighed}" if is_stated else f"Weighed {weighed}"]
    basis[0] += f", {count(len(shown.days), 'recorded day')}"
    if line:
        basis.append(f"The line is the trend, now {shown.show(line[latest])}")
    rate = weekly_rate(whole.days, last)
    if rate is None:
        basis.append("A weekly rate needs four weigh-ins over at least two weeks")
    else:
        basis.append(f"{rate_in_words(rate, shown.unit).capitalize()} over four weeks")
    drawn = plot(shown, first, last, line=line, dots=True)
    return Chart("weight", "Weight", figure, shown.unit, f"{'. '.join(basis)}.", plot=drawn)


def _guide(name: str, profile: Profile) -> tuple[tuple[float, ...], str]:
    if name == "sleep":
        hours = sleep_hours(profile.age)
        return hours, f"Guideline {hours[0]} to {hours[1]} h"
    if name == "active":
        # The WHO asks an hour a day of those under 18.
        minutes = 7 * 60 if profile.age and profile.age < 18 else WHO_MINUTES
        return (minutes,), f"WHO guideline {minutes} min"
    if name == "intake" and (kcal := calorie_target(profile)):
        return (kcal,), f"Target {kcal:,} kcal"
    if name == "protein" and (grams := protein_target(profile)):
        return (grams,), f"Target {grams:.0f} g"
    return (), ""
