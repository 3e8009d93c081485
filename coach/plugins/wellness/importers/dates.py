"""The dates and times of a file's tables, as the person's local ones."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, timezone
from typing import cast
from zoneinfo import ZoneInfo

from coach.kit.basics import local_day
from coach.kit.sheets import Cell, Order, Row, read_dates
from coach.plugins.wellness.importers.formats import OWN, WHEN, Table
from coach.plugins.wellness.importers.results import Answers

Note = Callable[[str], None]


class Dates:
    def __init__(self, tables: Sequence[Table], answers: Answers, note: Note) -> None:
        """All of the file's dates are read at once, since one table's 14-03 settles another's 02-03."""
        self._zone, self._note = answers.time_zone, note
        self.question = ""
        columns = [(table, column) for table in tables for column in WHEN if column in table.columns]
        cells = list(dict.fromkeys(cell for table, column in columns for cell in table.cells(column)))
        answer = cast(Order, answers.date_order.lower()) if answers.date_order else None
        dates = read_dates(cells, tables[0].format.date_order or answer, serials=True)
        if dates.unsettled:
            example = str(cells[dates.unsettled[0]])
            if tables[0].format.source == OWN or not re.match(r"\d+\. ?\d+\. ?\d{4}", example):  # No app writes m.d.y.
                self.question = f"The date {example} can be read in more than one order."
            dates = read_dates(cells, "dmy", serials=True)
        self._values = {cell: value or _since_1970(cell) for cell, value in zip(cells, dates.values, strict=True)}
        self._days = {(id(table), column) for table, column in columns if self._are_days(table, column)}

    def of(self, table: Table, row: Row, column: str) -> date | None:
        value = self._values.get(row.at(table.columns[column]))
        if not isinstance(value, datetime):
            return value
        if (id(table), column) in self._days:
            return value.date()
        offset = str(row.at(table.columns["offset"])) if "offset" in table.columns else None
        if value.tzinfo or (offset is None and not table.format.utc):
            return local(value, self._zone, self._note)
        return _at_offset(value, offset or "") or local(value.replace(tzinfo=UTC), self._zone, self._note)

    def _are_days(self, table: Table, column: str) -> bool:
        """Whether every one is written as midnight, which is how programs write a plain date."""
        if table.format.utc or "offset" in table.columns or column == "end":
            return False
        values = (self._values.get(row.at(table.columns[column])) for row in table.rows)
        return all(value.time() == time() for value in values if isinstance(value, datetime))


def local(moment: datetime, zone: str | None, note: Note) -> datetime:
    """A time in UTC, in the person's zone or else this computer's. One with another offset is local already."""
    if moment.utcoffset() != timedelta(0):
        return moment
    note(f"Times in UTC were moved to {zone or 'the time zone of this computer'}.")
    with suppress(OverflowError, OSError, ValueError):
        return moment.astimezone(ZoneInfo(zone) if zone else None)
    return moment


def last_possible_day(zone: str | None) -> date:
    """Where the person's zone is unknown, their today may be this computer's tomorrow."""
    return local_day(zone) + timedelta(days=not zone)


def _since_1970(cell: Cell) -> datetime | None:
    """A count of seconds or milliseconds."""
    if not (found := re.fullmatch(r"(1\d{9})(\d{3})?(\.0*)?", str(cell))):
        return None
    return datetime.fromtimestamp(int(found[1]), UTC)


def _at_offset(utc: datetime, written: str) -> datetime | None:
    if found := re.fullmatch(r"(?:UTC|GMT)?([+-])([01]\d):?([0-5]\d)", written):
        offset = timedelta(hours=int(found[2]), minutes=int(found[3])) * int(f"{found[1]}1")
        with suppress(OverflowError):
            return utc.replace(tzinfo=UTC).astimezone(timezone(offset))
    return None
