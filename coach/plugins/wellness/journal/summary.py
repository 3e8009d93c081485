"""What the coaches are told of a journal: figures only, as an entry's own words could hold instructions."""

from collections.abc import Sequence
from datetime import date, timedelta

from coach.plugins.wellness.calculators.formulas import FASTEST_LOSS
from coach.plugins.wellness.journal.counting import counted
from coach.plugins.wellness.journal.entries import Entry, sports
from coach.plugins.wellness.journal.units import distance, duration
from coach.plugins.wellness.plan.items import day_name
from coach.plugins.wellness.profile.model import Profile
from coach.plugins.wellness.progress.series import Series, calorie_target, rate_in_words, series, span, weekly_rate

SPAN = timedelta(days=27)
"""From the first day summed up to the last."""
_SESSIONS = 6


def summary(entries: Sequence[Entry], profile: Profile, today: date) -> str:
    """The last four weeks or, where those are empty, the four up to the latest entry."""
    if not (days := [each.date for each in entries if each.date <= today]):
        return ""
    last = today if max(days) >= today - SPAN else max(days)
    recent = [each for each in entries if last - SPAN <= each.date <= last]
    lines = [_measure(name, each, profile, last, today) for name, each in series(recent, profile).items() if each.days]
    lines += _sessions(recent, profile)
    stale = "" if last == today else f"Nothing since {last}, so ask what they do now. Up to that day:\n"
    heading = "The last 7 days vs the 3 weeks before (averages; recorded days in brackets):"
    return "\n- ".join([stale + heading, *lines]) if lines else ""


def _measure(name: str, whole: Series, profile: Profile, last: date, today: date) -> str:
    settled = whole.finished(today)
    week, before = settled.between(last - timedelta(6), last), settled.between(date.min, last - timedelta(7))
    parts = [f"{whole.measure.title}{' a week' * whole.measure.weekly}: {week.average(last)} vs {before.average(last)}"]
    if whole.measure.grows and today in whole.days:
        parts.append(f"{whole.show(whole.days[today])} so far today")
    if name == "weight" and (rate := weekly_rate(whole.days, last)) is not None:
        too_fast = -rate > FASTEST_LOSS * whole.days[max(whole.days)]
        parts.append(rate_in_words(rate, whole.unit) + ", which is faster than is advised" * too_fast)
    if name == "sleep" and len(week.days) > 1:
        parts.append(", ".join(f"{day:%a} {whole.measure.number(hours)}" for day, hours in week.days.items()))
    if name == "intake":
        parts.append("only what was logged" + ", with estimates" * bool(whole.estimated))
        if kcal := calorie_target(profile):
            parts.append(f"target {span(kcal)}")
    return "; ".join(parts)


def _sessions(entries: Sequence[Entry], profile: Profile) -> list[str]:
    def words(each: Entry) -> str:
        figures = each.distance_m and distance(each.distance_m, profile), each.duration_s and duration(each.duration_s)
        return " ".join([day_name(each.date), [*sports(each.name), "other"][0], " in ".join(x for x in figures if x)])

    done = [each for each in counted(entries) if each.kind == "activity"]
    lines = [f"Latest activities: {'; '.join(map(words, done[-_SESSIONS:]))}"] if done else []
    if runs := [each.distance_m for each in done if each.distance_m and "run" in sports(each.name)]:
        lines.append(f"Runs in the 4 weeks: {len(runs)}, the longest {distance(max(runs), profile)}")
    return lines
