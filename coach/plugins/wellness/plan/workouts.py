"""How the latest planned workouts went, exercise by exercise, for the coach who planned them."""

from collections.abc import Mapping, Sequence

from coach.kit.models import clip
from coach.plugins.wellness.records.counting import counted
from coach.plugins.wellness.records.entries import Entry
from coach.plugins.wellness.records.items import Item, day_name
from coach.plugins.wellness.records.lifts import lift_of, sets_in_words
from coach.plugins.wellness.records.profile import Profile

_MOST_WORKOUTS = 3
_TOKENS_EACH = 220


def how_they_went(items: Mapping[int, Item], entries: Sequence[Entry], profile: Profile) -> str:
    """A line for the last time of each. Sets that were logged in another way count if they are of its day."""
    sets = [entry for entry in counted(entries) if entry.kind == "strength_set" and entry.set_type != "warmup"]
    lines: dict[str, str] = {}
    for id_, item in items.items():
        done = [entry for entry in sets if entry.planned == id_]
        done = done or [entry for entry in sets if entry.date == item.date and not entry.planned]
        if item.exercises and done:
            lines.pop(item.title, None)
            line = f"{day_name(done[0].date)}, {item.title}: {' | '.join(_against(item, done, profile))}"
            lines[item.title] = clip(line, _TOKENS_EACH)
    return "\n".join(list(lines.values())[-_MOST_WORKOUTS:])


def _against(item: Item, done: Sequence[Entry], profile: Profile) -> list[str]:
    lifts: dict[str, list[Entry]] = {}
    for entry in done:
        lifts.setdefault(lift_of(entry.name or "", profile), []).append(entry)
    parts = []
    for exercise in item.exercises:
        sets = lifts.pop(lift_of(exercise.name, profile), [])
        result = f"did {sets_in_words(sets, profile)}" if sets else "not done"
        parts.append(f"{exercise.name} {exercise.target(profile)}".strip() + f", {result}")
    return parts + [f"added {sets[0].name} {sets_in_words(sets, profile)}" for sets in lifts.values()]
