"""Reads an app's CSV or JSON export, or a person's own sheet, into journal entries."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from typing import cast
from zoneinfo import ZoneInfo

from coach.errors import InputError
from coach.plugins.wellness.importers.columns import decimal_mark, mood_scale, unit_question, units_of, with_meanings
from coach.plugins.wellness.importers.formats import OWN, WHEN, Table, column_of, find_tables, formats, words
from coach.plugins.wellness.importers.records import KINDS, Record
from coach.plugins.wellness.importers.results import Answers, Reading, Skipped, Unsettled
from coach.plugins.wellness.importers.units import SIZES, fold
from coach.plugins.wellness.journal.entries import entry
from coach.sheets.cells import Cell, Order, is_missing, read_dates, read_time
from coach.sheets.files import Row

_TOTALS = "Total and summary rows were left out."


@dataclass
class _Import:
    answers: Answers
    reading: Reading
    questions: dict[str, str] = field(default_factory=dict)
    dates: dict[Cell, date | None] = field(default_factory=dict)
    sessions: set[object] = field(default_factory=set)

    def note(self, text: str) -> None:
        if text not in self.reading.notes:
            self.reading.notes.append(text)

    def skip(self, table: Table, row: Row, why: str) -> None:
        self.reading.skipped.append(Skipped(f"{table.place} {row.line}", why))


def read_tabular(content: bytes, name: str, answers: Answers) -> Reading:
    """Entries come oldest first. Raises `Unsettled` with all that the file and `answers` leave open."""
    tables, unknown = find_tables(content, name)
    if not tables:
        apps = ", ".join(sorted({form.source for form in formats()} - {OWN}))
        raise InputError(
            f"{name} is not a table that can be imported. These can: exports from Apple Health, {apps}, and your own "
            "sheet with a Date column and weight, steps, sleep, calories, mood, workouts or lifts."
        )
    source = next((table.format.source for table in tables if table.format.source != OWN), OWN)
    if not any(table.rows for table in tables):
        raise InputError(f"{name} has a header but no rows. Export it again with a date range that holds entries.")
    job = _Import(answers, Reading(source, notes=[f"The sheet {sheet} was not recognised." for sheet in unknown]))
    tables = [with_meanings(table, job.note) for table in tables]
    _read_dates(job, tables)
    for table in tables:
        _read_table(job, table)
    if job.questions:
        raise Unsettled(job.questions)
    reading = job.reading
    if not reading.entries and not reading.skipped:
        raise InputError(f"{name} has nothing to import. {tables[0].format.advice or 'No row holds a known measure.'}")
    reading.entries.sort(key=lambda each: (each.date, str(each.time or "")))
    return reading


def _read_dates(job: _Import, tables: list[Table]) -> None:
    """All of the file's dates at once, since one table's 14-03 settles another's 02-03."""
    columns = [(table, at) for table in tables for column, at in table.columns.items() if column in WHEN]
    cells = list(dict.fromkeys(row.at(at) for table, at in columns for row in table.rows))
    answer = cast(Order, job.answers.date_order.lower()) if job.answers.date_order else None
    order = tables[0].format.date_order or answer
    dates = read_dates(cells, order, serials=True)
    if dates.unsettled:
        job.questions["date_order"] = f"The date {cells[dates.unsettled[0]]} can be read in more than one order."
        dates = read_dates(cells, "dmy", serials=True)  # Only to reach the other questions.
    for cell, value in zip(cells, dates.values, strict=True):
        if isinstance(value, datetime) and value.utcoffset() == timedelta(0):
            if zone := job.answers.time_zone:
                job.note(f"Times in UTC were moved to {zone}.")
                with suppress(OverflowError):
                    value = value.astimezone(ZoneInfo(zone))
            else:
                job.note("Times in UTC were left so, because your profile has no time zone.")
        job.dates[cell] = value


def _cells(table: Table, row: Row, units: dict[str, str]) -> tuple[dict[str, Cell], dict[str, str]]:
    """The row by column, and its units where it states its own."""
    cells = {column: row.at(at) for column, at in table.columns.items() if not is_missing(row.at(at))}
    measured: list[str] = [column for column in ("weight", "load", "distance") if column in cells]
    if "metric" in cells and "amount" in cells:
        column, unit = column_of(cells["metric"])
        if column in SIZES:
            cells[column], measured = cells["amount"], [column]
            units = units | ({column: unit} if unit else {})
    for column in measured:
        label = cells.get("distance_unit" if column == "distance" else "weight_unit") or cells.get("unit", "")
        if fold(label) in SIZES[column]:
            units = units | {column: fold(label)}
    return cells, units


def _records(job: _Import, table: Table, unitless: set[str]) -> Iterator[tuple[Row, Record]]:
    usual = units_of(table, job.answers, job.note)
    decimal, scale = decimal_mark(table, job.note), mood_scale(table, job.note)
    heading: date | None = None
    above: date | None = None
    for row in table.rows:
        cells, units = _cells(table, row, usual)
        moments = {column: job.dates.get(cells[column]) for column in WHEN if column in cells}
        moment = next(filter(None, moments.values()), None)
        first = next((cells[column] for column in WHEN if column in cells), "")
        if len(row.cells) - row.cells.count("") == 1:  # A title, or the date of the times below it.
            heading = moment
            if moment or not any(letter.isdigit() for letter in str(row.cells[-1])) or not cells.keys() & SIZES.keys():
                continue
        elif moment and len(cells) == 1:
            heading = moment
        clock = read_time(cells.get("time", "")) or read_time(first)
        moment = moment or (heading if read_time(first) else None)
        is_footer = moment is None and any(fold(cell) in words("total") for cell in row.cells)
        if above and not first and not is_footer and cells.keys() & {"exercise", "food", "meal"}:
            job.note("Lifts and meals without a date were given that of the row above.")
            moment = above
        above = moment
        if is_footer or _is(table, row, "summary"):
            job.note(_TOTALS)
        elif moment is None:
            if cells:
                job.skip(table, row, f"Cannot read “{str(first)[:40]}” as a date." if first else "It has no date.")
        elif moment.year > date.today().year + 1:
            job.skip(table, row, f"The date {first} is in the future.")
        elif len(row.cells) > len(table.header.cells) and str(row.cells[-1]).isdigit():
            job.skip(table, row, "It has more cells than the header. A comma may have split a number.")
        else:
            if isinstance(moment, datetime):
                clock = clock or moment.time()
                moment = moment.date()
            clock = clock and clock.replace(tzinfo=None)
            start, end = moments.get("start"), moments.get("end")
            yield row, Record(table.format, cells, units, decimal, moment, clock, start, end, unitless, scale)


def _is(table: Table, row: Row, group: str) -> bool:
    """Whether the row is labelled with one of the group's words. In a table of sets, "Max" is a workout's title."""
    if "set" in table.columns:
        return False
    named = {at: column for column, at in table.columns.items()}
    return any(fold(row.at(at)) in words(group) for at in {0, *named} if named.get(at) not in ("unit", "note", "mood"))


def _read_table(job: _Import, table: Table) -> None:
    unitless: set[str] = set()
    records = list(_records(job, table, unitless))
    itemised = {record.day for row, record in records if not _is(table, row, "total")}
    for row, record in records:
        if record.day in itemised and _is(table, row, "total"):
            job.note(_TOTALS)
            continue
        for kind in table.format.kinds:
            try:
                _add(job, record, kind)
            except InputError as error:
                job.skip(table, row, str(error))
    job.questions.update(unit_question(table, column) for column in sorted(unitless))
    if table.format.note:
        job.note(table.format.note)
    unused = [str(label) for at, label in enumerate(table.header.cells) if label and at not in table.columns.values()]
    if unused and job.reading.source == OWN:
        job.note(f"These columns were not imported: {', '.join(unused)[:300]}.")
    metrics = dict.fromkeys(record.text("metric") for _, record in records)
    if others := [name for name in metrics if name and column_of(name)[0] not in SIZES]:
        job.note(f"These measures were not imported: {', '.join(others)[:300]}.")


def _add(job: _Import, record: Record, kind: str) -> None:
    shared = {"date": record.day, "time": record.clock, "note": record.text("note")[:1000] or None}
    session = (record.day, record.clock)
    for values in KINDS[kind](record):
        made = entry(**shared | values, source=job.reading.source)
        if made.kind == "strength_set" and session not in job.sessions and "activity" not in record.format.kinds:
            job.sessions.add(session)
            try:
                made = entry(**made.model_dump() | {"session_s": record.get("duration") or record.span()})
            except InputError:  # A timer left running does not spoil the sets.
                job.note(f"The length of the session on {record.day} is not possible and was left out.")
        job.reading.entries.append(made)
