"""Reads an export for a person: their profile settles what it can, and the result is put into words."""

from collections import defaultdict
from dataclasses import replace
from typing import Any, BinaryIO

from coach.kit.basics import zone_name
from coach.plugins.wellness.importers.matching import Comparison
from coach.plugins.wellness.importers.results import QUESTIONS, Answers, Progress, Reading, Unsettled
from coach.plugins.wellness.records.entries import Entry
from coach.plugins.wellness.records.profile import Profile
from coach.plugins.wellness.records.wording import date_name, describe

CHOICES: dict[str, dict[str, str]] = QUESTIONS["choices"]
_KINDS = {"activity": "Activities", "strength_set": "Strength sets"}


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


def summary(reading: Reading, found: Comparison, profile: Profile) -> dict[str, list[str]]:
    """Lines under their headings: examples of each kind, the typical day, and a few entries that would change or go."""
    kinds: dict[str, list[Entry]] = defaultdict(list)
    for entry in sorted(reading.entries, key=lambda entry: entry.date):
        kinds[_KINDS.get(entry.kind, entry.kind.capitalize())].append(entry)
    sections = {}
    for kind, entries in kinds.items():
        dates = " to ".join(dict.fromkeys([str(entries[0].date), str(entries[-1].date)]))
        examples = sorted({0, len(entries) // 2, len(entries) - 1})
        sections[f"{kind}: {len(entries):,} ({dates})"] = [_line(entries[at], profile) for at in examples]
    if found.typical:
        sections["A typical day"] = found.typical
    changes = [(old.now, old.revised(found.replaced, new)) for new, old in found.changed[:5]]
    changes += [(old.now, None) for old in found.stale[:3]]
    return sections | {str(found): [_change(before, after, profile) for before, after in changes if before]}


def _change(before: Entry, after: Entry | None, profile: Profile) -> str:
    was, will_be = _line(before, profile), _line(after, profile) if after else "removed"
    gained = [name.partition("_")[0] for name in after.to_json() if name not in before.to_json()] if after else []
    return f"{was} → adds {', '.join(gained)}" if gained and was == will_be else f"{was} → {will_be}"


def _line(entry: Entry, profile: Profile) -> str:
    # The month is a word, so that a wrong date order shows.
    return f"{date_name(entry.date)} · {describe(entry.model_copy(update={'note': None}), profile)}"
