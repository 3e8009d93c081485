"""Reads the figures of a reported workout, night or weigh-in."""

import re
from typing import Any

from coach.plugins.wellness.data import table
from coach.plugins.wellness.records.units import KM_PER_MILE, STONES, kg_of_stones

_NUMBER = r"(?<![\d.:])(\d{1,6}(?:\.\d+)?)"
_HOURS, _MINUTES = r"h|hrs?|hours?", r"mins?|minutes?|'"
_SPORTS = {
    "ran": "run", "jogged": "run", "walked": "walk", "hiked": "hike", "swam": "swim", "rowed": "row",
    "cycled": "ride", "biked": "ride", "rode": "ride", "benched": "bench press", "bench": "bench press",
    "squatted": "squat", "deadlifted": "deadlift", "lifted": "lifting", "trained": "training", "worked": "workout",
}  # fmt: skip
_FILLER = re.compile(r"\b(?:did|went|played|finished|completed|out|for|of|in|at|an?|took|with|about|around|and)\b")
_CLOCK_TIME = re.compile(r"\bat \d\d?(?:[:.]\d\d ?(?:[ap]m)?| ?[ap]m)\b(?! ?(?:kg|lb))")
_LEAST_METRES = 100
"""Below this, as in "30m", it may be minutes or miles."""
_FASTEST_KM_A_MINUTE = 1.0


class _Words:
    """A clause, from which each figure is taken out as it is read."""

    def __init__(self, text: str) -> None:
        self.rest = _in_digits(_CLOCK_TIME.sub(" ", text))

    def take(self, pattern: str) -> re.Match[str] | None:
        found = re.search(pattern, self.rest)
        if found:
            self.rest = f"{self.rest[: found.start()]} {self.rest[found.end() :]}"
        return found

    def amount(self, units: str) -> tuple[float, str] | None:
        found = self.take(rf"{_NUMBER} ?({units})(?![a-z])")
        return (float(found[1]), found[2]) if found else None


def measures(text: str, subject: str) -> dict[str, Any]:
    """Arguments for `log_entries`. A figure that is left over raises ValueError, since the entry would be wrong."""
    words = _Words(text)
    fields = _night(words) if subject == "sleep" else _weigh_in(words) if subject == "weight" else _workout(words)
    if re.search(r"\d", words.rest):
        raise ValueError(words.rest)
    return fields


def _in_digits(text: str) -> str:
    """With a decimal point, no thousands' marks, and figures for numbers that were spelt out."""
    text = re.sub(r"(?<=\d),(?=\d{3}\b)", "", text)
    text = re.sub(r"(?<=\d),(?=\d)", ".", text)
    text = re.sub(r"\bhalf an hour\b", "30 min", text)
    text = re.sub(r"\ban? (?=hour|mile)", "1 ", text)
    whole = {word: number for word, number in table("food/units")["numbers"].items() if isinstance(number, int)}
    text = re.sub(r"[a-z]+", lambda word: str(whole.get(word[0], word[0])), text)
    return re.sub(r"(\d+)( hours?)? and a half", r"\1.5\2", text)


def _minutes(words: _Words) -> float | None:
    """The duration in minutes, read from "1:05:00", "7h30", "1 hour 20 min" or "45 minutes"."""
    if clock := words.take(r"\b(\d\d?):(\d\d):(\d\d)\b"):
        return int(clock[1]) * 60 + int(clock[2]) + int(clock[3]) / 60
    if both := words.take(
        rf"\b(\d\d?) ?(?:{_HOURS}),? ?([0-5]?\d)(?![\d.]| ?(?:k|mi\b|mile)) ?(?:{_MINUTES}|m)?(?!\w)"
    ):
        return int(both[1]) * 60 + int(both[2])
    if hours := words.amount(_HOURS):
        return hours[0] * 60
    if not (minutes := words.amount(_MINUTES)):
        return None
    seconds = words.amount("s|secs?|seconds?")
    return minutes[0] + (seconds[0] / 60 if seconds else 0)


def _night(words: _Words) -> dict[str, Any]:
    if clock := words.take(rf"(?<!from )(?<!to )(?<!until )(?<!till )\b(\d\d?):(\d\d)\b(?!:)(?: ?(?:{_HOURS})\b)?"):
        return {"kind": "sleep", "minutes": int(clock[1]) * 60 + int(clock[2])}
    return {"kind": "sleep", "minutes": _minutes(words)}


def _load(words: _Words) -> dict[str, Any]:
    if not (load := words.amount("kgs?|kilos?|lbs?|pounds?")):
        return {}
    return {"weight": load[0], "weight_unit": "kg" if load[1].startswith("k") else "lb"}


def _weigh_in(words: _Words) -> dict[str, Any]:
    if stones := words.take(STONES):
        return {"kind": "weight", "weight": kg_of_stones(stones), "weight_unit": "kg"}
    return {"kind": "weight", **_load(words)}


def _workout(words: _Words) -> dict[str, Any]:
    if steps := words.take(rf"{_NUMBER}(k)? steps"):
        return {"kind": "steps", "steps": round(float(steps[1]) * (1000 if steps[2] else 1))}
    load = _load(words)
    if sets := words.take(r"\b(\d\d?) ?(?:[x×*]|sets? of) ?(\d{1,3})\b(?! ?(?:k?m|min|s\b|sec))(?: reps?)?"):
        fields = {"kind": "strength_set", "sets": int(sets[1]), "reps": int(sets[2]), **load}
    elif load:
        reps = words.take(r"(?:[x×]|\bfor) ?(\d{1,3})\b(?! ?min)(?: reps?)?|\b(\d{1,3}) reps?\b")
        fields = {"kind": "strength_set", "reps": int(reps[1] or reps[2]) if reps else None, **load}
    elif reps := words.take(r"(?<=^did )(\d{1,3})(?= [a-z-]+(?: ?ups?|s)$)(?! (?:mins|minutes|hours|hrs|miles|laps))"):
        fields = {"kind": "strength_set", "reps": int(reps[1])}
    else:
        fields = _outing(words)
    name = re.findall(r"[^\W\d][\w-]*", _FILLER.sub(" ", words.rest.replace("bench press", "bench")))
    return fields | {"name": " ".join(_SPORTS.get(word, word) for word in name)}


def _outing(words: _Words) -> dict[str, Any]:
    minutes, km = _minutes(words), None
    fields: dict[str, Any] = {"kind": "activity"}
    if distance := words.amount("km?|kms|kilomet(?:re|er)s?|mi|miles?"):
        unit = "km" if distance[1].startswith("k") else "mi"
        fields |= {"distance": distance[0], "distance_unit": unit}
        km = distance[0] * (1 if unit == "km" else KM_PER_MILE)
    elif (metres := re.search(rf"{_NUMBER} ?(?:m|metres|meters)\b", words.rest)) and float(metres[1]) >= _LEAST_METRES:
        words.take(re.escape(metres[0]))
        fields |= {"distance": float(metres[1]), "distance_unit": "m"}
        km = float(metres[1]) / 1000
    # "28:30" is minutes and seconds, unless nobody covers the distance that fast. Alone, it could be either.
    clock = words.take(r"\b(\d{1,3}):(\d\d)\b") if km and not minutes else None
    if km and clock:
        minutes = int(clock[1]) + int(clock[2]) / 60
        if km / max(minutes, 0.01) > _FASTEST_KM_A_MINUTE:
            minutes *= 60
    return fields | {"minutes": minutes}
