"""The last days, a line each, as every coach reads them: the night, the food, the training and the mood together."""

import datetime as dt
from collections.abc import Iterable, Mapping, Sequence

from coach.kit.models import clip
from coach.plugins.wellness.records.counting import counted
from coach.plugins.wellness.records.entries import Entry
from coach.plugins.wellness.records.items import day_name
from coach.plugins.wellness.records.profile import Profile
from coach.plugins.wellness.records.series import Series
from coach.plugins.wellness.records.wording import count, distance, duration

DAYS = 7
_NAMES = 3
_NAME_TOKENS = 12
_NOTE_TOKENS = 28


def last_days(entries: Iterable[Entry], measured: Mapping[str, Series], profile: Profile, today: dt.date) -> list[str]:
    """`measured` holds the series of these entries."""
    kept = counted(entries)
    lines = []
    for day in (today - dt.timedelta(ago) for ago in reversed(range(DAYS))):
        parts = _parts([entry for entry in kept if entry.date == day], measured, profile, day)
        if parts:
            lines.append(f"{'Today so far' if day == today else day_name(day)}: {'; '.join(parts)}")
    return ["Day by day, each from the night before it:", *lines] if lines else []


def activity_in_words(entry: Entry, profile: Profile) -> str:
    figures = (
        entry.distance_m and distance(entry.distance_m, profile),
        entry.duration_s and duration(entry.duration_s),
    )
    name = clip(entry.name or "activity", _NAME_TOKENS)
    return f"{name} {' in '.join(figure for figure in figures if figure)}"


def _parts(entries: Sequence[Entry], measured: Mapping[str, Series], profile: Profile, day: dt.date) -> list[str]:
    def of_kind(kind: str) -> list[Entry]:
        return [entry for entry in entries if entry.kind == kind]

    def figure(lead: str, name: str, kind: str) -> str:
        if name not in measured or day not in measured[name].days:
            return ""
        return f"{lead} {measured[name].show(measured[name].days[day])}{_notes(of_kind(kind))}".strip()

    activities = [
        f"{activity_in_words(entry, profile)}{_time(entry)}{_notes([entry])}" for entry in of_kind("activity")
    ]
    parts = [
        figure("slept", "sleep", "sleep"),
        "food only part-logged" if day in measured["protein"].left_out else figure("ate", "intake", "food"),
        figure("protein", "protein", ""),
        _first_few(activities),
        _lifting(of_kind("strength_set")),
        figure("mood", "mood", "mood"),
    ]
    return list(filter(None, parts))


def _lifting(sets: Sequence[Entry]) -> str:
    names = list(dict.fromkeys(clip(entry.name or "unnamed", _NAME_TOKENS) for entry in sets))
    return f"lifted {count(len(sets), 'set')}{_time(sets[0])} ({_first_few(names)}){_notes(sets)}" if sets else ""


def _time(entry: Entry) -> str:
    return f" at {entry.time:%H:%M}" if entry.time else ""


def _notes(entries: Sequence[Entry]) -> str:
    notes = " ".join(" / ".join(dict.fromkeys(entry.note for entry in entries if entry.note)).split())
    return f' "{clip(notes, _NOTE_TOKENS)}"' if notes else ""


def _first_few(names: Sequence[str]) -> str:
    more = f" and {len(names) - _NAMES} more" if len(names) > _NAMES else ""
    return ", ".join(names[:_NAMES]) + more
