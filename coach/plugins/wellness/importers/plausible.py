"""The last check of any import: the days that it would leave in the journal, beside the person's own."""

import datetime as dt
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from statistics import median

from coach.plugins.wellness.importers.formats import speaks_of
from coach.plugins.wellness.importers.matching import Comparison
from coach.plugins.wellness.importers.results import QUESTIONS
from coach.plugins.wellness.records.counting import counted
from coach.plugins.wellness.records.entries import OWN_SHEET, Entry, sports, today
from coach.plugins.wellness.records.profile import Profile
from coach.plugins.wellness.records.series import HIDDEN_WITH_CALORIES, MEASURES, Days, series_of
from coach.plugins.wellness.records.wording import count, date_name

KINDS = ("food", "sleep", "weight", "water")
"""The entries that the days are judged by."""
_LIMITS = QUESTIONS["plausible"]


def check(found: Comparison, arriving: Sequence[Entry], journal: Mapping[int, Entry], profile: Profile) -> None:
    """Adds the typical days and the doubts to `found`."""
    rewritten = {old.id: old.revised(found.replaced, new) for new, old in found.changed}
    rewritten |= {old.id: None for old in found.stale}
    brought = [*filter(None, rewritten.values()), *(new.entry for new in found.new)]
    left = [entry for id_, entry in journal.items() if id_ not in rewritten]
    parts = counted(arriving), counted(journal.values()), counted(brought), counted([*left, *brought])
    found.doubts += _one_name(arriving) if brought else []
    found.doubts += _totals_beside_meals(arriving, brought, left)
    for name, (least, most) in _LIMITS["day"].items():
        told, own, touched, after = (series_of(MEASURES[name], part, Profile()).days for part in parts)
        if name == "weight" and profile.weight_kg and not own:
            own = {today(profile): profile.weight_kg}
        title, figures = MEASURES[name].title, [after.get(day, figure) for day, figure in touched.items()]
        if told and not (profile.hide_calories and name in HIDDEN_WITH_CALORIES):
            yours = f" · yours so far: {_shown(name, median(own.values()), profile)}" if own else ""
            found.typical.append(f"{title}: {_shown(name, median(told.values()), profile)}{yours}")
        if name == "intake" and min(len(own), len(figures)) >= _LIMITS["few_days"]:
            least, most = median(own.values()) / 3.5, min(most, max(4000, 2 * median(own.values())))
        odd = [figure for figure in figures if not least <= figure <= most]
        if len(odd) > len(figures) / 4:
            found.doubts.append(f"{title} would be {_shown(name, median(odd), profile)} on {count(len(odd))}.")
        elif name == "weight":
            found.doubts.extend(_leap(own, touched, profile))


def _shown(name: str, figure: float, profile: Profile) -> str:
    if profile.hide_calories and name in HIDDEN_WITH_CALORIES:
        return "an unlikely figure"
    return profile.measure(figure if MEASURES[name].digits else round(figure), MEASURES[name].unit)


def _leap(own: Days, brought: Days, profile: Profile) -> Iterator[str]:
    weights = sorted([(day, False, kg) for day, kg in own.items()] + [(day, True, kg) for day, kg in brought.items()])
    for (_, was_new, was), (day, is_new, kg) in pairwise(weights):
        if (was_new or is_new) and max(was, kg) > _LIMITS["leap"] * min(was, kg):
            figures = "" if profile.hide_calories else f" from {profile.mass(was)} to {profile.mass(kg)}"
            yield f"Weight would leap{figures} on {date_name(day)}."
            return


def _one_name(entries: Sequence[Entry]) -> Iterator[str]:
    """It tells of a wrong column. But some log only their runs, or only their squats."""
    for kind, many in _LIMITS["many_alike"].items():
        names = [entry.name or "" for entry in entries if entry.kind == kind]
        is_alike = len(names) >= many and len(set(names)) == 1 and names[0]
        if is_alike and not (speaks_of(names[0], f"every_{kind}") or (kind == "activity" and sports(names[0]))):
            yield f"All {len(names):,} {kind.replace('_', ' ')} entries are named “{names[0][:60]}”."


def _totals_beside_meals(arriving: Sequence[Entry], brought: Sequence[Entry], left: Sequence[Entry]) -> Iterator[str]:
    """Two sheets of one's own add up, which is wrong if one has the day's total and the other its meals."""
    in_file, in_journal = _names_its_foods(arriving), _names_its_foods(left)
    days = [
        day
        for day in _names_its_foods(brought).keys() & in_file.keys() & in_journal.keys()
        if in_file[day] != in_journal[day]
    ]
    if days:
        yield (
            f"On {count(len(days))}, one of your sheets names the foods, and another has only calories. They would be "
            "added up. If those calories are the day's total, keep only one of the two imports."
        )


def _names_its_foods(entries: Sequence[Entry]) -> dict[dt.date, bool]:
    """For each day with calories from the person's own sheets."""
    foods = [entry for entry in entries if entry.kind == "food" and entry.source == OWN_SHEET and entry.energy_kcal]
    return dict.fromkeys((food.date for food in foods), False) | {food.date: True for food in foods if food.name}
