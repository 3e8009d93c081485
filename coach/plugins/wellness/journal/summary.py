"""What each coach is told of the journal: the same picture for all, then its own field in detail."""

from collections.abc import Callable, Mapping
from datetime import date, timedelta

from coach.kit.models import clip
from coach.plugins.wellness.calculators.day import Eaten
from coach.plugins.wellness.calculators.formulas import FASTEST_LOSS
from coach.plugins.wellness.journal.last_days import DAYS, activity_in_words, last_days
from coach.plugins.wellness.journal.lines import for_model
from coach.plugins.wellness.records.counting import counted
from coach.plugins.wellness.records.entries import Entry, sports
from coach.plugins.wellness.records.lifts import sets_by_lift, sets_in_words
from coach.plugins.wellness.records.profile import Profile
from coach.plugins.wellness.records.series import Series, rate_in_words, series, weekly_rate
from coach.plugins.wellness.records.whole_days import left_out_in_words
from coach.plugins.wellness.records.wording import count, date_name, distance

SPAN = timedelta(days=27)
"""The time between the first and the last day of a summary."""
_SESSIONS = 3
_LIFTS = 8
_MOST_LIFTS = 24
_FOODS = 14
_NAME_TOKENS = 12

Details = Callable[[Mapping[int, Entry], Profile, date], list[str]]


def summary(entries: Mapping[int, Entry], profile: Profile, today: date, member: str = "") -> str:
    """The last four weeks or, where those are empty, the four up to the latest entry."""
    if not (days := [entry.date for entry in entries.values() if entry.date <= today]):
        return ""
    last = today if max(days) >= today - SPAN else max(days)
    recent = {id_: each for id_, each in entries.items() if last - SPAN <= each.date <= last}
    measured = series(recent.values(), profile)
    lines = [_measure(name, each, last, today) for name, each in measured.items() if each.days]
    heading = ["Last 7 days vs the 3 weeks before:"] if lines else []
    lines += last_days(recent.values(), measured, profile, today)
    details = [line for more in _DETAILS.get(member, ()) for line in more(recent, profile, today)]
    lines += ["In your field:", *details] if details else []
    stale = [] if last == today else [f"Nothing since {last}, so ask what they do now. Up to that day:"]
    return "\n".join([*stale, *heading, *lines]) if lines else ""


def _measure(name: str, whole: Series, last: date, today: date) -> str:
    settled = whole.finished(today)
    week, before = settled.between(last - timedelta(6), last), settled.between(date.min, last - timedelta(7))
    earlier = whole.number(before.level(last - timedelta(7))) if before.days else "no record"
    compared = f"{week.average(last)} vs {earlier}" if settled.days else "no whole day yet"
    title = f"{whole.measure.title} a week" if whole.measure.weekly else whole.measure.title
    parts = [f"{title}: {compared}"]
    if name == "weight":
        parts[0] = f"Weight, averaged: {compared}"
    if name in ("steps", "water") and today in whole.days:
        parts.append(f"{whole.show(whole.days[today])} so far today")
    rate = weekly_rate(whole.days, last) if name == "weight" else None
    if rate is not None:
        too_fast = -rate > FASTEST_LOSS * whole.days[max(whole.days)]
        pace = rate_in_words(rate, whole.unit)
        parts.append(f"{pace}, which is faster than is advised" if too_fast else pace)
    if name == "intake":
        parts.append("only what was logged, with estimates" if whole.estimated else "only what was logged")
        if settled.left_out:
            parts.append(left_out_in_words(settled.left_out))
    return "; ".join(parts)


def _foods(entries: Mapping[int, Entry], profile: Profile, today: date) -> list[str]:
    eaten = [(id_, each) for id_, each in entries.items() if each.kind == "food" and (today - each.date).days <= 1]
    more = ["(Earlier ones are in read_journal.)"] if len(eaten) > _FOODS else []
    brief = {id_: each.model_copy(update={"protein_g": None, "estimated": False}) for id_, each in eaten[-_FOODS:]}
    so_far = Eaten.of((each for _, each in eaten if each.date == today), profile)
    return [*more, *for_model(brief, profile).splitlines(), so_far.line()]


def _sessions(entries: Mapping[int, Entry], profile: Profile, today: date) -> list[str]:
    done = [entry for entry in counted(entries.values()) if entry.kind == "activity"]
    earlier = [entry for entry in done if (today - entry.date).days >= DAYS]
    named = [f"{date_name(entry.date, year=False)} {activity_in_words(entry, profile)}" for entry in earlier]
    more = f" ({len(named) - _SESSIONS} more left out)" if len(named) > _SESSIONS else ""
    lines = [f"Earlier activities: {'; '.join(named[-_SESSIONS:])}{more}"] if named else []
    if runs := [entry.distance_m for entry in done if entry.distance_m and "run" in sports(entry.name)]:
        lines.append(f"Runs: {len(runs)}, the longest {distance(max(runs), profile)}")
    return lines


def _lifts(entries: Mapping[int, Entry], profile: Profile, today: date) -> list[str]:
    """Every lift of the last week and the latest of the others, each with its last session set by set."""
    lifts = list(sets_by_lift(counted(entries.values()), profile).values())
    this_week = sum((today - sets[-1].date).days <= 7 for sets in lifts)
    shown, lines = min(max(this_week, _LIFTS), _MOST_LIFTS), []
    for sets in lifts[:shown]:
        last = sets[-1]
        latest = [entry for entry in sets if entry.date == last.date]
        best = max(reversed(sets), key=lambda entry: (entry.load_kg or 0, entry.reps or 0))
        line = (
            f"{clip(last.name or '', _NAME_TOKENS)}, {last.date.day} {last.date:%b}: {sets_in_words(latest, profile)}"
        )
        lines.append(line if best.date == last.date else f"{line} (best {sets_in_words([best], profile)})")
    if len(lifts) > shown:
        lines.append(f"({count(len(lifts) - shown, 'earlier lift')} left out: see read_journal.)")
    return lines


def _earlier_days(name: str) -> Details:
    """The week before the one that every coach gets, for the measure whose entries are of that kind."""

    def details(entries: Mapping[int, Entry], profile: Profile, today: date) -> list[str]:
        earlier = {
            id_: entry
            for id_, entry in entries.items()
            if entry.kind == name and DAYS <= (today - entry.date).days < 2 * DAYS
        }
        more = ["(Earlier ones are in read_journal.)"] if len(earlier) > DAYS else []
        return [*more, *for_model(dict(list(earlier.items())[-DAYS:]), profile, notes=True).splitlines()]

    return details


_DETAILS: dict[str, tuple[Details, ...]] = {
    "nutrition": (_foods,),
    "fitness": (_sessions, _lifts),
    "sleep": (_earlier_days("sleep"),),
    "mindfulness": (_earlier_days("mood"),),
}
