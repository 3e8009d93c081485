"""A change is a list of rows, each with its state before and after. Whatever saves anything makes one.

To undo a change is to make its inverse. Either way, a row is written only while it is still as the change expects.
"""

import datetime as dt
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter

from coach.plugins.wellness.records.entries import Entry
from coach.plugins.wellness.records.items import Item, monday
from coach.plugins.wellness.records.recipes import Recipe
from coach.plugins.wellness.records.routines import Routine

Key = TypeVar("Key", int, str)
Value = TypeVar("Value")
Reusable = Recipe | Routine

NEW = 0
"""The key of a row that gets its id when it is stored."""


@dataclass(frozen=True)
class Row(Generic[Key, Value]):
    """A new record has no `before`, and a removed one no `after`."""

    key: Key
    before: Value | None = None
    after: Value | None = None


@dataclass(frozen=True)
class Change:
    entries: tuple[Row[int, Entry], ...] = ()
    items: tuple[Row[int, Item], ...] = ()
    facts: tuple[Row[str, Any], ...] = ()
    stamp: str = ""
    """The statement that its facts rest on: see `facts.py`."""
    whole_weeks: bool = False
    """Whether its items are a member's whole part of some weeks, and not a few that were swapped."""
    reusables: tuple[Row[int, Reusable], ...] = ()

    def __bool__(self) -> bool:
        return bool(self.entries or self.items or self.facts or self.reusables)

    @property
    def added(self) -> dict[int, Entry]:
        return {row.key: row.after for row in self.entries if row.after and not row.before}

    @property
    def first_day(self) -> dt.date:
        """The earliest date of its entries."""
        return min(entry.date for row in self.entries for entry in (row.before, row.after) if entry)

    def then(self, later: "Change") -> "Change":
        """This change and a later one, as one."""
        return Change(
            _joined(self.entries, later.entries),
            _joined(self.items, later.items),
            _joined(self.facts, later.facts),
            later.stamp or self.stamp,
            self.whole_weeks or later.whole_weeks,
            _joined(self.reusables, later.reusables),
        )

    def inverse(self, standing: "Change") -> "Change":
        """The way back. A row that another version of the turn has also written goes to what that one made of it."""
        return replace(
            self,
            entries=_inverse(self.entries, standing.entries),
            items=_inverse(self.items, standing.items),
            facts=_inverse(self.facts, standing.facts),
            reusables=_inverse(self.reusables, standing.reusables),
        )

    def to_json(self) -> dict[str, Any]:
        dumped: dict[str, Any] = _JSON.dump_python(self, mode="json", exclude_defaults=True)
        return dumped

    @staticmethod
    def from_json(dumped: Mapping[str, Any]) -> "Change":
        return _JSON.validate_python(dumped)


_JSON = TypeAdapter(Change)
NOTHING = Change()


def as_one(changes: Iterable[Change]) -> Change:
    return reduce(Change.then, changes, NOTHING)


def split(
    rows: Sequence[Row[Key, Value]], now: Mapping[Key, Value]
) -> tuple[tuple[Row[Key, Value], ...], tuple[Row[Key, Value], ...]]:
    """The rows that can be written, and those whose record has changed in another way. The rest are done already."""
    wanted = [row for row in rows if now.get(row.key) != row.after]
    possible = tuple(row for row in wanted if _is_alike(now.get(row.key), row.before))
    overtaken = tuple(row for row in wanted if not _is_alike(now.get(row.key), row.before))
    return possible, overtaken


def is_covered(change: Change, plan: Mapping[int, Item], standing: Change) -> bool:
    """Whether a later revision rests on this change's items. To undo half of a week would mix two plans."""
    ids = {row.key for row in change.items}
    items = [item for row in change.items for item in (row.before, row.after) if item]
    if not items:
        return False
    weeks = {(item.by, monday(item.date)) for item in items}
    latest = max(item.revision for item in items), max(ids)
    exempt = {row.key for row in standing.items}
    for id_, item in plan.items():
        in_reach = (item.by, monday(item.date)) in weeks and (change.whole_weeks or id_ in ids)
        if in_reach and id_ not in exempt and (item.revision, id_) > latest:
            return True
    return False


def is_only_stamped(row: Row[int, Item]) -> bool:
    """Whether a revision left the item as it was, but for the revision's own time."""
    return bool(
        row.before and row.after and row.before.model_copy(update={"revision": row.after.revision}) == row.after
    )


def _is_alike(one: object, other: object) -> bool:
    """Shopping for a meal does not make it another meal."""
    if isinstance(one, Item) and isinstance(other, Item):
        return one.model_copy(update={"bought": other.bought}) == other
    return one == other


def _joined(first: Sequence[Row[Key, Value]], second: Sequence[Row[Key, Value]]) -> tuple[Row[Key, Value], ...]:
    earlier: set[Key] = {row.key for row in first if row.key}
    later: dict[Key, Row[Key, Value]] = {row.key: row for row in second if row.key in earlier}
    rows: list[Row[Key, Value]] = [Row(row.key, row.before, later.get(row.key, row).after) for row in first]
    rows += [row for row in second if row.key not in earlier]
    return tuple(rows)


def _inverse(rows: Sequence[Row[Key, Value]], standing: Sequence[Row[Key, Value]]) -> tuple[Row[Key, Value], ...]:
    theirs = {row.key: row.after for row in standing}
    return tuple(Row(row.key, row.after, theirs.get(row.key, row.before)) for row in rows)
