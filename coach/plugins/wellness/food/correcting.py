"""How a food's figures follow a correction, whether that comes from a coach, a form or a receipt."""

import math
import re
from collections.abc import Mapping
from dataclasses import replace
from difflib import SequenceMatcher
from typing import Any

from coach.kit.basics import InputError
from coach.plugins.wellness.food.amounts import GRAMS, millilitres, names_it, read_amount, split_amount, weigh
from coach.plugins.wellness.food.lookup import figures_for, looked_up, row_of, weighed
from coach.plugins.wellness.food.own import own_resized, own_weighed, share_of
from coach.plugins.wellness.food.search import match
from coach.plugins.wellness.food.table import Food, Portion, food_with_id, is_from_table
from coach.plugins.wellness.food.words import singular
from coach.plugins.wellness.records.entries import NUTRIENTS, Entry
from coach.plugins.wellness.records.recipes import NONE, OWN, Own, id_called, id_in, is_own
from coach.plugins.wellness.records.units import NAMED

_NO_FIGURES: dict[str, Any] = dict.fromkeys((*NUTRIENTS, "food_id", "match", "grams", "serving_g"))
_ONE_OF_IT = ("", "serving", "piece", "whole", "medium")
_A_TYPO = 0.8


def corrected_food(old: Entry, changes: Mapping[str, Any], own: Own = NONE) -> Entry:
    """`changes` holds only what is new. A new name, row or amount brings its own figures, and typed ones come first."""
    typed = {name: changes[name] for name in NUTRIENTS if name in changes}
    rest = {name: value for name, value in changes.items() if name not in (*NUTRIENTS, "name", "amount", "food_id")}
    name = changes.get("name") or old.name
    amount = (changes["amount"] or "") if "amount" in changes else None
    # "2 crumpets" has become "3 crumpets".
    if name and name != old.name and amount is None and split_amount(name)[0] and not id_called(name, own):
        amount, name = split_amount(name)
    try:
        food_id = changes.get("food_id")
        new = _as_own(old, name, amount, food_id, own) or _following(old, name, amount, food_id)
    except InputError:
        if "energy_kcal" not in typed:
            raise
        new = old.changed(**_NO_FIGURES | typed, name=name, amount=old.amount if amount is None else amount or None)
    if typed:  # They are no longer the table's figures. The row stays, for its portions.
        new = new.changed(**typed, match=None)
    return new.changed(**rest)


def resized(entry: Entry, amount: str) -> Entry:
    """More or less of the same food."""
    if is_own(entry):
        return own_resized(entry, amount)
    if not _has_figures(entry):
        return entry.changed(**looked_up(_bare(entry.name), amount) or {"amount": amount[:80] or None})
    food = food_of(entry)
    if food and (found := figures_for(food, amount)):
        own = {} if entry.match else {"match": None, "estimated": entry.estimated}
        return entry.changed(**found | own)
    ratio = _ratio(entry, amount)
    if ratio is None and food:
        return entry.changed(**weighed(food, amount))  # Its error names the portions that would do.
    if ratio is None:
        raise InputError(
            f"There is no telling how “{amount[:40]}” compares with “{_amount_of(entry)}”. Use the same unit, or give "
            "the new figures too."
        )
    scaled = {name: round(value * ratio, 1) for name, value in _figures_of(entry, "grams").items()}
    return entry.changed(**scaled, amount=amount[:80] or None, name=_bare(entry.name) or None)


def food_of(entry: Entry) -> Food | None:
    """The row of the table or, for a product, a label or typed figures, one made from the entry's own."""
    row = food_with_id(entry.food_id or "")
    if not entry.grams:
        return row
    own = {name: 100 * value / entry.grams for name, value in _figures_of(entry).items()}
    if row:
        return row if _is_as_listed(entry, row) else replace(row, per_100g=own)
    if is_from_table(entry.food_id):
        return Food(entry.food_id or "", _bare(entry.name) or "Food", own, _portions_without_row(entry, entry.grams))
    servings, unit = read_amount(entry.amount or "")
    serving_g = entry.serving_g or (entry.grams / servings if servings and unit in _ONE_OF_IT else None)
    return Food(entry.food_id or "", entry.name or "Food", own, (Portion("serving", serving_g),) if serving_g else ())


def _portions_without_row(entry: Entry, grams: float) -> tuple[Portion, ...]:
    """For a row that has left the table: the portion that was logged, then those of the row that its name finds."""
    amount, alike = _amount_of(entry), match(_bare(entry.name))
    count, unit = read_amount(amount)
    if unit in _ONE_OF_IT or names_it(unit, entry.name or ""):
        unit = "piece" if amount and unit != "serving" else "serving"
    logged = [Portion(unit, grams / count)] if count and unit not in GRAMS and "(" not in amount else []
    others = alike.portions if alike else ()
    return (*logged, *(portion for portion in others if not logged or portion.name != unit))


def _as_own(old: Entry, name: str | None, amount: str | None, food_id: str | None, own: Own) -> Entry | None:
    """The entry, if it is to become another of the person's own. With no `amount`, as much of it as before."""
    is_picked = food_id and food_id != old.food_id
    is_open = name != old.name or (amount is not None and not _has_figures(old))
    id_ = id_in(food_id, own) if is_picked else id_called(name or "", own) if is_open else None
    if not id_ or id_ == id_in(old.food_id, own):
        return None
    if amount is None:
        is_comparable = share_of(own[id_], _amount_of(old)) or not old.grams
        amount = _amount_of(old) if is_comparable else f"{old.grams:g} g"
    return old.changed(**own_weighed(f"{OWN}{id_}", own[id_], amount))


def _following(old: Entry, name: str | None, amount: str | None, food_id: str | None) -> Entry:
    named = old.changed(name=name)
    if food_id and food_id != old.food_id:
        return _with_other_food(named, row_of(food_id), amount)
    if name and not _is_same_food(old, name):
        if food := match(_bare(name)):
            return _with_other_food(named, food, amount)
        if _has_figures(old) and (old.match or old.estimated):
            raise InputError(f"The food table has no “{name[:40]}”. Try a plainer name, or give its figures too.")
    if amount is None:
        return named
    return resized(old, amount).changed(**{"name": name} if name != old.name else {})


def _with_other_food(entry: Entry, food: Food, amount: str | None) -> Entry:
    """With no `amount`, the same portion as before or, where this food has no such portion, the same weight."""
    if amount is not None:
        return entry.changed(**weighed(food, amount))
    same = figures_for(food, entry.amount or "")
    return entry.changed(**same or weighed(food, f"{entry.grams:g} g" if entry.grams else entry.amount or ""))


def _is_same_food(old: Entry, name: str) -> bool:
    """Whether the new name only spells the food otherwise, or says more of one whose figures are not the table's."""
    before, after = ({singular(word) for word in re.findall(r"\w+", _bare(text).lower())} for text in (old.name, name))
    if before == after:
        return True
    if not _has_figures(old):
        return False
    row = match(_bare(name))
    if row and food_with_id(old.food_id or ""):
        return row.id == old.food_id
    if row and is_from_table(old.food_id):
        return row == match(_bare(old.name))
    is_a_typo = SequenceMatcher(None, (old.name or "").lower(), name.lower()).ratio() >= _A_TYPO
    if row and not old.grams:  # Figures from a label are better than the table's, whatever the product is called.
        listed = match(_bare(old.name))
        return row == listed if listed else is_a_typo
    return before <= after or after <= before or is_a_typo


def _ratio(entry: Entry, amount: str) -> float | None:
    """How much the new amount is beside the old."""
    name, before = _bare(entry.name), _amount_of(entry)
    (old, old_unit), (new, new_unit) = (_in_common_units(text, name) for text in (before, amount))
    if old and new and old_unit == new_unit:
        return new / old
    if not (before or entry.grams):  # It was one of whatever is counted, and a weight only says what that weighed.
        count, unit = read_amount(amount)
        return 1 if unit in NAMED else count or None
    row = match(name)
    old_weight, new_weight = (row and weigh(row, text) for text in (before, amount))
    return new_weight.grams / old_weight.grams if old_weight and new_weight else None


def _in_common_units(amount: str, food: str) -> tuple[float, str]:
    number, unit = read_amount(amount[:80])
    if unit in GRAMS:
        return number * GRAMS[unit], "g"
    if unit in millilitres():
        return number * millilitres()[unit], "ml"
    return number, "" if unit in _ONE_OF_IT or names_it(unit, food) else unit


def _is_as_listed(entry: Entry, row: Food) -> bool:
    listed = {name: value * (entry.grams or 0) / 100 for name, value in row.per_100g.items()}
    return all(math.isclose(value, listed.get(name, 0), abs_tol=0.6) for name, value in _figures_of(entry).items())


def _amount_of(entry: Entry) -> str:
    return entry.amount or split_amount(entry.name or "")[0]


def _bare(name: str | None) -> str:
    return split_amount(name or "")[1]


def _has_figures(entry: Entry) -> bool:
    return bool(_figures_of(entry))


def _figures_of(entry: Entry, *more: str) -> dict[str, float]:
    return entry.model_dump(include={*NUTRIENTS, *more}, exclude_none=True)
