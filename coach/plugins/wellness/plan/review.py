"""A week's plan against what the journal and the ticks say was done."""

import datetime as dt
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from coach.kit.basics import literal
from coach.kit.models import paragraphs
from coach.plugins.wellness.calculators.questions import plain
from coach.plugins.wellness.records.counting import active_seconds, counted
from coach.plugins.wellness.records.entries import Entry, sports
from coach.plugins.wellness.records.items import Item, day_name, monday, week_name
from coach.plugins.wellness.records.profile import Profile
from coach.plugins.wellness.records.series import series
from coach.plugins.wellness.records.whole_days import left_out_in_words
from coach.plugins.wellness.records.wording import count

_WEEK = r"(?:(?:my|the|this|last|past|previous|first) ){1,3}(?:training )?week"
_ASKS = re.compile(
    # How did my week go?
    rf"\bhow(?: did| was| has| is|'s) {_WEEK}(?: (?:go|going|gone|been|look|looking)\b| ?(?:[?.!,]|so far|$))"
    # How did I do with my plan?
    rf"|\bhow (?:did i do|am i doing|have i done) (?:{_WEEK}|(?:on|with|against) (?:my|the) plan)\b"
    # Recap last week.
    rf"|\b(?:review|recap|sum up|summari[sz]e|look back (?:at|on|over))(?: of)? {_WEEK}\b(?!'s (?!plan|training))"
    # Tell me how my week went. Weekly review.
    rf"|\bhow {_WEEK} (?:went|has gone|is going)\b|\bweek(?:ly| in) (?:review|recap|check-?in)\b"
    # Did I stick to my plan? Planned versus done.
    r"|(?<!how )(?<!why )\b(?:did|have|am) i (?:been )?(?:stick|stuck|keep|kept|follow|on track)\w* (?:to |with )?"
    r"(?:my|the|(?:last|this) week's) (?:\w+ )?plan\b|\bplanned (?:vs\.?|versus|against) (?:done|actual)"
)

_MOST_DAYS_OFF = 2

State = Literal["done", "ahead", "missed", "unknown"]
_UNDONE = {"ahead": "Still ahead", "missed": "Missed, or not logged", "unknown": "Not ticked; the journal cannot tell"}


@dataclass(frozen=True)
class Session:
    date: dt.date
    kind: Literal["cardio", "strength"]
    name: str
    minutes: float = 0
    metres: float = 0
    planned: int | None = None
    """The item from which it was logged."""


@dataclass(frozen=True)
class Outcome:
    id: int
    item: Item
    state: State
    session: Session | None
    """The journal's record of it."""
    logged: list[Entry]
    """The entries that were logged from it."""

    @property
    def done(self) -> bool:
        return self.state == "done"


def asks_for_review(message: str) -> bool:
    return bool(_ASKS.search(plain(message)))


def week_meant(message: str, today: dt.date) -> dt.date:
    """Its Monday. "The last week" is the days just gone. On a Monday, those are the week before."""
    text = plain(message)
    if re.search(r"(?<!the )\blast week|\bprevious week", text):
        return monday(today) - dt.timedelta(weeks=1)
    is_under_way = re.search(r"\bthis week|\b(?:going|so far|looking|am i doing)\b", text)
    return monday(today) - dt.timedelta(weeks=today.weekday() == 0 and not is_under_way)


def compare(
    items: Mapping[int, Item], entries: Sequence[Entry], today: dt.date, first: dt.date
) -> tuple[list[Outcome], list[Session]]:
    """For the week from `first`: an outcome for each of its items, in order, and the sessions that no item claims."""
    week = dict(
        sorted(
            ((id_, item) for id_, item in items.items() if monday(item.date) == first), key=lambda pair: pair[1].date
        )
    )
    recorded = [entry for entry in entries if monday(entry.date) == first and entry.date <= today]
    spare = _sessions(recorded)

    def distance(pair: tuple[int, Session]) -> tuple[bool, dt.timedelta, bool]:
        id_, session = pair
        return session.planned != id_, abs(week[id_].date - session.date), not _same_sport(week[id_], session)

    claimed: dict[int, Session] = {}
    pairs = [
        (id_, session) for id_, item in week.items() for session in spare if _clearly_is(id_, item, session, today)
    ]
    for id_, session in sorted(pairs, key=distance):
        if id_ not in claimed and session in spare:
            claimed[id_] = session
            spare.remove(session)

    def outcome(id_: int, item: Item) -> Outcome:
        logged = [entry for entry in entries if entry.planned == id_]
        state: State = "missed" if recorded and item.kind in ("cardio", "strength") else "unknown"
        if item.done or id_ in claimed or (logged and not item.not_done):
            state = "done"
        elif item.date >= today:
            state = "ahead"
        return Outcome(id_, item, state, claimed.get(id_), logged)

    return [outcome(id_, item) for id_, item in week.items()], spare


def review(
    items: Mapping[int, Item], entries: Sequence[Entry], profile: Profile, today: dt.date, first: dt.date
) -> str:
    recorded = [entry for entry in entries if monday(entry.date) == first and entry.date <= today]
    outcomes, spare = compare(items, entries, today, first)
    parts = [f"**{'This week so far' if first == monday(today) else 'Last week'}: {week_name(first)}**"]
    if outcomes:
        meals = [outcome for outcome in outcomes if outcome.item.meal]  # A row for each would bury the rest.
        others = [outcome for outcome in outcomes if not outcome.item.meal]
        rows = [f"| {day_name(each.item.date)} | {_planned(each.item)} | {_done(each, profile)} |" for each in others]
        parts += [tally(others), "\n".join(["| Day | Planned | Done |", "|-|-|-|", *rows])] if others else []
        parts += [f"Meals: {tally(meals)}"] if meals else []
    else:
        parts.append("There is no plan for this week.")
    if spare:
        sessions = "; ".join(f"{session_in_words(each, profile)} on {day_name(each.date)}" for each in spare)
        parts.append(f"{'Not in the plan' if outcomes else 'In the journal'}: {literal(sessions)}.")
    parts.append(_minutes(outcomes, spare) if recorded else "The journal has no record of this week.")
    parts.append(_averages(entries, profile, today, first))
    return "\n\n".join(filter(None, parts))


def tally(outcomes: Sequence[Outcome]) -> str:
    states = [outcome.state for outcome in outcomes]
    ahead = f", {states.count('ahead')} still ahead" if "ahead" in states else ""
    return f"{states.count('done')} of {len(states)} done{ahead}."


def session_in_words(session: Session, profile: Profile) -> str:
    far = f", {profile.measure(session.metres / 1000, 'km')}" if session.metres else ""
    return session.name + far + (f", {session.minutes:.0f} min" if session.minutes else "")


def _sessions(entries: Iterable[Entry]) -> list[Session]:
    """A day's sets are one session for each planned workout. A strength activity on that day is the first of them."""
    kept = counted(entries)
    sessions = [
        Session(
            entry.date,
            "strength" if "strength" in sports(entry.name) else "cardio",
            entry.name[0].upper() + entry.name[1:] if entry.name else "Activity",
            (entry.duration_s or 0) / 60,
            entry.distance_m or 0,
            entry.planned,
        )
        for entry in kept
        if entry.kind == "activity"
    ]
    sets = [entry for entry in kept if entry.kind == "strength_set"]
    for day in {entry.date for entry in sets}:
        of_sets = _sessions_of_sets([entry for entry in sets if entry.date == day])
        watched = next((session for session in sessions if (session.date, session.kind) == (day, "strength")), None)
        if watched:
            sessions[sessions.index(watched)] = replace(watched, planned=watched.planned or of_sets[0].planned)
        sessions += of_sets[1:] if watched else of_sets
    return sorted(sessions, key=lambda each: (each.date, -each.minutes))


def _sessions_of_sets(day: Sequence[Entry]) -> list[Session]:
    """Sets from no planned workout go with the day's first."""
    ids: list[int | None] = [*dict.fromkeys(entry.planned for entry in day if entry.planned)]
    ids = ids or [None]
    sessions = []
    for id_ in ids:
        sets = [entry for entry in day if (entry.planned or ids[0]) == id_]
        lengths = active_seconds(sets)
        # One timed plank among untimed sets does not give the session's length.
        timed = any(entry.session_s for entry in sets) or all(lengths)
        minutes = sum(lengths) / 60 if timed else 0.0
        sessions.append(Session(sets[0].date, "strength", count(len(sets), "set"), minutes, planned=id_))
    return sessions


def _clearly_is(id_: int, item: Item, session: Session, today: dt.date) -> bool:
    """The same sport for at least half as long, on the day. Once that day is past, a day or two off will do."""
    if session.planned == id_:
        return not item.not_done
    if item.not_done or session.kind != item.kind or 0 < session.minutes < (item.minutes or 0) / 2:
        return False
    if session.date == item.date:
        return _same_sport(item, session) or bool(
            re.search(r"(?i)cardio|workout|zone|aerobic", item.title) and not sports(item.title)
        )
    planned_later = item.revision and session.date < dt.date.fromtimestamp(item.revision) <= item.date
    near = abs(session.date - item.date).days <= _MOST_DAYS_OFF
    return (item.date < today or item.done) and near and not planned_later and _same_sport(item, session)


def _same_sport(item: Item, session: Session) -> bool:
    named = session.name.lower() in item.title.lower() or any(
        sport in sports(item.title) for sport in sports(session.name)
    )
    return session.kind == "strength" or named


def _planned(item: Item) -> str:
    return literal(item.title) + (f", {item.minutes} min" if item.minutes else "")


def _done(outcome: Outcome, profile: Profile) -> str:
    if session := outcome.session:
        moved = f" on {day_name(session.date)}" if session.date != outcome.item.date else ""
        return f"✓ {literal(session_in_words(session, profile))}{moved}"
    return _UNDONE.get(outcome.state, "✓ Ticked off")


def _minutes(outcomes: Sequence[Outcome], spare: Sequence[Session]) -> str:
    training = [outcome for outcome in outcomes if outcome.item.kind in ("cardio", "strength")]
    sessions = [*spare, *(each.session for each in training if each.session)]
    planned = sum(each.item.minutes or 0 for each in training)
    ahead = sum(each.item.minutes or 0 for each in training if each.state == "ahead")
    untimed = sum(not session.minutes for session in sessions) + sum(
        each.item.done and not each.session for each in training
    )
    if not (sessions or planned):
        return ""
    return (
        f"Training: {sum(session.minutes for session in sessions):.0f} min recorded"
        + (f", against {planned} min planned" if planned else "")
        + (f" ({ahead} min still ahead)" if ahead else "")
        + (f", leaving out {untimed} done with no time recorded." if untimed else ".")
    )


def _averages(entries: Sequence[Entry], profile: Profile, today: dt.date, first: dt.date) -> str:
    last = min(today, first + dt.timedelta(6))
    daily = [whole for whole in series(entries, profile).values() if not whole.measure.weekly]
    week = [whole.between(first, last).finished(today) for whole in daily]
    lines = "\n".join(f"- {days.measure.title}: {days.average(today)}" for days in week if days.days)
    left_out = left_out_in_words({day for days in week for day in days.left_out})
    return paragraphs(
        lines and f"Averages of what you recorded:\n\n{lines}",
        left_out and f"{left_out} If that was all you ate, say so, or mark the day complete under Journal.",
    )
