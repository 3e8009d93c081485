"""The tables of dated records: the journal's entries, the plan's items, and recipes and routines."""

import datetime as dt
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter
from sqlalchemy import (
    BindParameter,
    ColumnElement,
    Connection,
    Select,
    Table,
    Text,
    bindparam,
    cast,
    delete,
    insert,
    select,
)

from coach.kit.storage import LARGEST_INTEGER, Database, entries, plan_items, reusables
from coach.plugins.wellness.records.change import NEW, Reusable, Row
from coach.plugins.wellness.records.entries import Entry
from coach.plugins.wellness.records.items import Item

Record = TypeVar("Record", Entry, Item, Reusable)
T = TypeVar("T")
_BATCH = 1_000
_SEQUENCE_EPOCH = 1_767_225_600
"""A deleted item that comes back has lost its count. It goes on from the seconds since 2026, which are surely more."""


def batches(rows: Sequence[T]) -> Iterator[Sequence[T]]:
    """No statement can take years of entries at once."""
    return (rows[start : start + _BATCH] for start in range(0, len(rows), _BATCH))


@dataclass(frozen=True)
class Shelf(Generic[Record]):
    """Records come back by id, oldest date first. An id that is not the owner's is as good as unknown."""

    table: Table
    form: TypeAdapter[Record]

    def query(self, owner: str | BindParameter[str], *conditions: ColumnElement[bool]) -> Select[*tuple[Any, ...]]:
        table = self.table
        theirs = select(table.c.id, cast(table.c.content, Text)).where(table.c.user == owner, *conditions)
        return theirs.order_by(table.c.date, table.c.id)

    @cached_property
    def between(self) -> Select[*tuple[Any, ...]]:
        """Takes `owner`, `first` and `last`. Every turn runs it, and to build it takes longer than to run it."""
        return self.query(bindparam("owner"), self.table.c.date.between(bindparam("first"), bindparam("last")))

    def read_between(
        self, connection: Connection, owner: str, first: dt.date = dt.date.min, last: dt.date = dt.date.max
    ) -> dict[int, Record]:
        return self.parse(connection.execute(self.between, {"owner": owner, "first": first, "last": last}))

    def parse(self, rows: Iterable[Any]) -> dict[int, Record]:
        """Straight from the text: years of entries as dictionaries first would take much more time and memory."""
        return {id_: self.form.validate_json(content) for id_, content in rows}

    def read(self, connection: Connection, owner: str, *conditions: ColumnElement[bool]) -> dict[int, Record]:
        return self.parse(connection.execute(self.query(owner, *conditions)))

    def get(self, connection: Connection, owner: str, ids: Iterable[int]) -> dict[int, Record]:
        found: dict[int, Record] = {}
        for batch in batches([id_ for id_ in ids if 0 < id_ <= LARGEST_INTEGER]):
            found |= self.read(connection, owner, self.table.c.id.in_(batch))
        return found

    def store(
        self, database: Database, connection: Connection, owner: str, rows: Sequence[Row[int, Record]]
    ) -> tuple[Row[int, Record], ...]:
        """Write each row's `after`. Returns the rows with the ids that new ones got."""
        table = self.table
        for ids in batches([row.key for row in rows if not row.after]):
            connection.execute(delete(table).where(table.c.user == owner, table.c.id.in_(ids)))

        # No id is used twice, so a record that comes back can have its old one.
        put = database.upsert(table)
        written = [name for name in ("date", "kind", "content", "write_id") if name in table.c]
        changing: dict[str, Any] = {name: put.excluded[name] for name in written}
        if "sequence" in table.c:
            changing["sequence"] = table.c.sequence + 1
            put = put.values(sequence=int(time.time()) - _SEQUENCE_EPOCH)
        put = put.on_conflict_do_update(index_elements=["id"], set_=changing, where=table.c.user == owner)
        for known in batches([(row.key, row.after) for row in rows if row.after and row.key != NEW]):
            connection.execute(put, [_columns(owner, record) | {"id": id_} for id_, record in known])

        new_ids: list[int] = []
        for new in batches([row.after for row in rows if row.after and row.key == NEW]):
            added = connection.execute(insert(table).returning(table.c.id), [_columns(owner, record) for record in new])
            new_ids += sorted(added.scalars())
        unused = iter(new_ids)
        return tuple(replace(row, key=next(unused)) if row.after and row.key == NEW else row for row in rows)


JOURNAL = Shelf(entries, TypeAdapter(Entry))
PLAN = Shelf(plan_items, TypeAdapter(Item))
REUSABLES = Shelf[Reusable](reusables, TypeAdapter(Reusable))


def overlaid(
    stored: dict[int, Record], rows: Sequence[Row[int, Record]], fits: Callable[[Record], bool]
) -> dict[int, Record]:
    """What a query would have found had these rows been written. `fits` is the query's own condition."""
    if not rows:
        return stored
    found = dict(stored)
    for number, row in enumerate(rows, 1):
        found.pop(row.key, None)
        if row.after and fits(row.after):
            found[row.key or -number] = row.after
    return dict(sorted(found.items(), key=lambda pair: (pair[1].date, pair[0])))


def _columns(owner: str, record: Entry | Item | Reusable) -> dict[str, Any]:
    columns = {"user": owner, "date": record.date, "content": record.to_json()}
    return columns if isinstance(record, Item) else columns | {"kind": record.kind}
