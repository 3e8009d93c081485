"""Which sets belong to one lift, however each app or person names it."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache, partial
from itertools import groupby

from coach.plugins.wellness.records.entries import Entry
from coach.plugins.wellness.records.profile import Profile

_SPELLINGS = {
    "db": "dumbbell", "dumbell": "dumbbell", "bb": "barbell", "kb": "kettlebell", "ohp": "overhead press",
    "rdl": "romanian deadlift", "flye": "fly", "flie": "fly", "calve": "calf", "pullup": "pull up", "pushup": "push up",
    "chinup": "chin up", "situp": "sit up", "pulldown": "pull down", "pushdown": "push down", "bicep": "", "with": "",
}  # fmt: skip
_EQUIPMENT = ("barbell", "dumbbell", "kettlebell", "cable", "smith", "machine", "band", "bodyweight")
# What a name that gives no equipment is done with, by words that it holds. The rest are done with a barbell.
_USUAL = {
    "machine": (
        "leg press",
        "leg extension",
        "leg curl",
        "hack squat",
        "pec deck",
        "hip abduction",
        "hip adduction",
        "chest press",
        "calf raise",
        "back extension",
    ),
    "cable": ("pull down", "push down", "face pull", "seated row", "crossover"),
    "dumbbell": ("goblet", "lateral raise", "hammer curl", "arnold", "concentration"),
    "bodyweight": ("pull up", "push up", "chin up", "sit up", "dip", "plank", "crunch"),
}
_SAME_AS = {"back squat": "squat", "bench": "bench press", "bench flat press": "bench press"}
"""Both sides have their words in alphabetical order."""
_EXACTLY = "="
"""Marks a name that stands for itself alone."""


def stems(text: str) -> list[str]:
    """The words in lower case, and in the singular."""
    return [re.sub(r"(?<=ss|ch|sh)es$|(?<=[^s])s$", "", word) for word in re.findall(r"[^\W_]+", text.casefold())]


def lift_words(name: str) -> set[str]:
    return {word for stem in stems(name) for word in _SPELLINGS.get(stem, stem).split()}


def lift_of(name: str, profile: Profile) -> str:
    """A key that is equal for two names of one lift. The person's own word comes first."""
    chosen = dict(profile.lifts)
    return chosen.get(_exactly(name)) or chosen.get(_key(name), _key(name))


def equipment_of(name: str) -> str:
    return _key(name).rpartition("(")[2].rstrip(")")


def spelt_out(name: str) -> str:
    """The name as a sentence would have it, for the cautions: "Squat (BB)" is a "barbell squat"."""
    words = [word for stem in stems(name) for word in _SPELLINGS.get(stem, stem).split() if word not in _EQUIPMENT]
    return " ".join([equipment_of(name), *words, *(["press"] if words[-1:] == ["bench"] else [])])


def merged(profile: Profile, name: str, into: str) -> Profile:
    """From now on, the lift called `name` is the one called `into`."""
    old, new = lift_of(name, profile), lift_of(into, profile)
    chosen = {key: new if lift == old else lift for key, lift in profile.lifts}
    return profile.changed(lifts=list(({old: new} | chosen).items()))


def parted(profile: Profile, name: str) -> Profile:
    """From now on, this one name is a lift of its own."""
    key = _exactly(name)
    rest = {other: _key(name) if lift == key else lift for other, lift in profile.lifts}
    return profile.changed(lifts=list((rest | {key: key}).items()))


def sets_by_lift(kept: Iterable[Entry], profile: Profile) -> dict[str, list[Entry]]:
    """The working sets of each lift, by its key. The lift that was done last comes first."""
    key_of = cache(partial(lift_of, profile=profile))
    lifts: dict[str, list[Entry]] = defaultdict(list)
    for entry in kept:
        if entry.kind == "strength_set" and entry.name and not entry.set_type and (entry.load_kg or entry.reps):
            lifts[key_of(entry.name)].append(entry)
    return dict(sorted(lifts.items(), key=lambda pair: pair[1][-1].date, reverse=True))


def sets_in_words(sets: Iterable[Entry], profile: Profile) -> str:
    """Each load, with the reps or the seconds of every set at that load, and its RPE."""
    parts = []
    for load, same in groupby(sets, lambda entry: entry.load_kg):
        at_load = list(same)
        amounts = ", ".join(map(_amount, at_load))
        if load:
            amounts = f"{profile.load(load)} × {amounts}"
        elif any(entry.reps for entry in at_load):
            amounts += " reps"
        if any(entry.rpe for entry in at_load):
            efforts = ", ".join(f"{entry.rpe:g}" if entry.rpe else "?" for entry in at_load)
            amounts += f" (RPE {efforts})"
        parts.append(amounts)
    return "; ".join(parts)


def _amount(entry: Entry) -> str:
    return f"{entry.duration_s:g} s" if entry.duration_s and not entry.reps else str(entry.reps or "?")


def _exactly(name: str) -> str:
    return _EXACTLY + " ".join(name.casefold().split())


@lru_cache(maxsize=4096)
def _key(name: str) -> str:
    """The movement's words in any order, and the equipment."""
    words = lift_words(name)
    named = [equipment for equipment in _EQUIPMENT if equipment in words]
    usual = [kit for kit, moves in _USUAL.items() if any(words.issuperset(move.split()) for move in moves)]
    movement = " ".join(sorted(words.difference(_EQUIPMENT)))
    if direction := re.search(r"\b(?:low|high)(?=\W+to\b)", name.casefold()):
        movement += f" from {direction[0]}"
    equipment = [*named, *usual, "barbell"][0]
    if equipment == "machine" and "cable" in usual:  # One app's pulldown machine is another's cable.
        equipment = "cable"
    return f"{_SAME_AS.get(movement, movement)} ({equipment})"
