"""Reads an export for a person: their profile settles what it can, and the result is put into words."""

from collections import defaultdict
from dataclasses import dataclass, replace
from typing import Any, BinaryIO

from coach.kit.basics import zone_name
from coach.plugins.wellness.importers.matching import Comparison
from coach.plugins.wellness.importers.results import QUESTIONS, Answers, Progress, Reading, Unsettled
from coach.plugins.wellness.records.entries import Entry
from coach.plugins.wellness.records.profile import Profile
from coach.plugins.wellness.records.wording import date_name, describe

CHOICES: dict[str, dict[str, str]] = QUESTIONS["choices"]
_KINDS = {"activity": "Activities", "strength_set": "Strength sets"}


@dataclass(frozen=True)
class Found:
    """One kind of entry in a file."""

    kind: str
    count: int
    dates: str
    examples: list[str]


def read_for(
    profile: Profile, file: BinaryIO, name: str, given: Answers, progress: Progress | None = None
) -> tuple[Reading, dict[str, str]]:
    """The reading, and the answers that were taken from the profile. Slow, so run it in a thread."""
    from coach.plugins.wellness.importers import read_export

    known = dict(QUESTIONS["by_units"].get(profile.units or "", {}))
    for order, countries in QUESTIONS["date_orders"].items():
        if profile.country in countries.split():
            known["date_order"] = order
    answers = replace(given, time_zone=given.time_zone or zone_name(profile.time_zone))
    assumed: dict[str, Any] = {}
    # The profile is offered only for what the file leaves open, so that no note claims more than was assumed.
    while True:
        file.seek(0)
        try:
            reading = read_export(file, name, replace(answers, **assumed), progress)
            break
        except Unsettled as error:
            if left := {field: why for field, why in error.questions.items() if field not in known}:
                raise Unsettled(left, error.layouts) from None
            if error.questions.keys() <= assumed.keys():
                raise
            assumed |= {field: known[field] for field in error.questions}
    for field, value in assumed.items():
        reading.notes.append(
            f"The file leaves the {field.replace('_', ' ')} open. From your profile: {CHOICES[field][value]}."
        )
    if any(layout in given.layouts for layout in reading.layouts):
        reading.note("The columns were read as you said for this layout.")
    return reading, assumed


def changes(found: Comparison, profile: Profile) -> list[str]:
    """A few of the entries that would change or go."""
    lines = []
    for new, old in found.changed[:5]:
        after = old.revised(found.replaced, new)
        if old.now and after:
            gained = [name.partition("_")[0] for name in after.to_json() if name not in old.stored]
            was, will_be = _line(old.now, profile), _line(after, profile)
            lines.append(f"{was} → adds {', '.join(gained)}" if gained and was == will_be else f"{was} → {will_be}")
    return lines + [f"{_line(old.now, profile)} → removed" for old in found.stale[:3] if old.now]


def summary(reading: Reading, profile: Profile) -> list[Found]:
    kinds: dict[str, list[Entry]] = defaultdict(list)
    for each in sorted(reading.entries, key=lambda each: each.date):
        kinds[each.kind].append(each)
    return [
        Found(
            _KINDS.get(kind, kind.capitalize()),
            len(found),
            " to ".join(dict.fromkeys([str(found[0].date), str(found[-1].date)])),
            [_line(found[index], profile) for index in sorted({0, len(found) // 2, len(found) - 1})],
        )
        for kind, found in kinds.items()
    ]


def _line(entry: Entry, profile: Profile) -> str:
    # The month is a word, so that a wrong date order shows.
    return f"{date_name(entry.date)} · {describe(entry.model_copy(update={'note': None}), profile)}"
