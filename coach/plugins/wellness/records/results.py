"""Keeps small results that took weeks of records to work out, for as long as those records stay as they are.

Every write gives its row a new random `write_id`, and each use of a result first asks the database for the sum of
those. So no writer has to say that a result is stale, in this process or another.
"""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar, cast

from sqlalchemy import ColumnElement, Connection, func, select

from coach.kit.storage import person_of
from coach.plugins.wellness.records.shelves import Record, Shelf

T = TypeVar("T")
_MOST = 1_000


@dataclass(frozen=True)
class Rows:
    """Some of one owner's records."""

    owner: str
    name: Hashable
    """What tells them from the owner's others."""
    conditions: Sequence[ColumnElement[bool]]


@dataclass(frozen=True)
class _Kept:
    writes: tuple[int, int]
    """How many rows there were, and the sum of their `write_id`."""
    arguments: tuple[Any, ...]
    result: Any


_kept = OrderedDict[tuple[str, Hashable, object], _Kept]()
_lock = threading.Lock()


def result_of(connection: Connection, shelf: Shelf[Record], rows: Rows, work: Callable[..., T], *arguments: Any) -> T:
    """`work(records by id, *arguments)`. It must depend on nothing else, and nobody may change what it returns."""
    key, columns = (rows.owner, rows.name, work), shelf.table.c
    kept = _kept.get(key)
    if not kept or kept.arguments != arguments or kept.writes != _writes(connection, shelf, rows):
        # The sum is of the very rows that were read, since others may be written between two statements.
        found = connection.execute(shelf.query(rows.owner, *rows.conditions).add_columns(columns.write_id)).all()
        result = work(shelf.parse(row[:2] for row in found), *arguments)
        kept = _Kept((len(found), sum(row[2] for row in found)), arguments, result)
    with _lock:
        _kept[key] = kept
        _kept.move_to_end(key)
        if len(_kept) > _MOST:
            _kept.popitem(last=False)
    return cast(T, kept.result)


def forget_results(user: str) -> None:
    with _lock:
        for key in [key for key in _kept if person_of(key[0]) == user]:
            del _kept[key]


def _writes(connection: Connection, shelf: Shelf[Record], rows: Rows) -> tuple[int, int]:
    columns = shelf.table.c
    query = select(func.count(), func.sum(columns.write_id)).where(columns.user == rows.owner, *rows.conditions)
    count, total = connection.execute(query).one()
    return count, int(total or 0)
