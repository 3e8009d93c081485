"""Reads an app's CSV or JSON export, or a person's own sheet, into journal entries."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, time

from coach.kit.basics import InputError
from coach.kit.sheets import Cell, Row, is_missing, read_time
from coach.plugins.wellness.importers.columns import (
    clock_in,
    decimal_mark,
    mood_scale,
    span_on,
    unit_question,
    units_of,
)
from coach.plugins.wellness.importers.dates import Dates, last_possible_day
from coach.plugins.wellness.importers.finding import find_tables
from coach.plugins.wellness.importers.formats import OWN, WHEN, Table, column_of, formats, usual_columns, words
from coach.plugins.wellness.importers.records import KINDS, Record, is_yes
from coach.plugins.wellness.importers.results import Answers, Origin, Reading, Skipped, Unsettled
from coach.plugins.wellness.importers.units import SIZES, TwoReadings, fold, parts, rules
from coach.plugins.wellness.importers.unknown import with_meanings
from coach.plugins.wellness.records.entries import Entry, entry

MAX_ENTRIES = 100_000
_TOTALS = "Total and summary rows were left out."


class TooManyEntries(InputError):
    """It ends a zip's import, where another fault only skips the file."""


@dataclass
class _Import:
    answers: Answers
    reading: Reading
    dates: Dates
    earlier: int
    questions: dict[str, str] = field(default_factory=dict)
    sessions: set[object] = field(default_factory=set)
    starts: dict[object, time | None] = field(default_factory=dict)
    remarks: dict[object, str] = field(default_factory=dict)
    """Notes on an exercise that wait for its next set."""

    def skip(self, table: Table, row: Row, why: str) -> None:
        self.reading.skipped.append(Skipped(f"{table.place} {row.line}", why))


def read_part(content: bytes, name: str, answers: Answers, earlier: int = 0) -> Reading:
    """Other files may add to the reading, and have made `earlier` entries.

    Raises `Unsettled` with all that the file and `answers` leave open.
    """
    tables, notes = find_tables(content, name)
    if not tables:
        apps = ", ".join(sorted({form.source for form in formats()} - {OWN}))
        raise InputError(
            f"{name} is not a table that can be imported. These can: exports from Apple Health, {apps}, GPX, TCX and "
            "FIT files, and any table with a column of dates."
        )
    if not any(table.format.kinds for table in tables):
        raise InputError(f"{name} has nothing to import. {tables[0].format.advice}")
    if not any(table.rows for table in tables):
        raise InputError(f"{name} has a header but no rows. Export it again with a date range that holds entries.")
    reading = Reading(next((table.format.source for table in tables if table.format.source != OWN), OWN), notes=notes)
    tables = [with_meanings(table, answers, reading) if table.format.source == OWN else table for table in tables]
    job = _Import(answers, reading, Dates(tables, answers, reading.note), earlier)
    if doubts := [column.doubt for columns in reading.layouts.values() for column in columns if column.doubt]:
        job.questions["columns"] = " ".join(doubts)
    if job.dates.question:
        job.questions["date_order"] = job.dates.question
    for table in (table for table in tables if table.format.kinds):
        _read_table(job, table)
    if job.questions:
        raise Unsettled(job.questions, reading.layouts)
    if not (reading.entries or reading.step_parts or reading.skipped or reading.layouts):
        raise InputError(f"{name} has nothing to import. {tables[0].format.advice or 'No row holds a known measure.'}")
    return reading


def _cells(table: Table, row: Row, units: dict[str, str]) -> tuple[dict[str, Cell], dict[str, str]]:
    """The row by column, and its units where it states its own."""
    cells = {column: cell for column, at in table.columns.items() if not is_missing(cell := row.at(at))}
    for column, spares in table.spares.items():
        for at, unit in spares:
            if not _is_filled(cells.get(column, "")) and _is_filled(row.at(at)):
                cells[column], units = row.at(at), units | {column: unit or units.get(column, "")}
    for column, other in (("reps", "distance"), ("reps", "seconds"), ("load", "distance")):  # "60 seconds" of a plank.
        if column in cells and any(word in SIZES[other] for _, word in parts(cells[column])):
            cells[other] = cells.pop(column)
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


def _is_filled(cell: Cell) -> bool:
    """Apps write 0 for what they did not record."""
    return not is_missing(cell) and not re.fullmatch(r"[0.,:]+", str(cell))


def _records(job: _Import, table: Table, unitless: set[str]) -> Iterator[tuple[Row, Record]]:
    note = job.reading.note
    usual, decimal = units_of(table, job.answers, note), decimal_mark(table, job.answers)
    if not (scale := mood_scale(table, job.answers, note)):
        job.questions["mood_scale"] = f"The file does not say whether “{table.label('mood')}” is out of 5 or out of 10."
        scale = 1, 10
    last_day, when = last_possible_day(job.answers.time_zone), [column for column in WHEN if column in table.columns]
    heading: date | None = None
    above: date | None = None
    deleted = (usual_columns(table.header)[0] | table.columns).get("deleted")
    for row in table.rows:
        if (deleted is not None and is_yes(row.at(deleted))) or _is(table, row, "deleted"):
            note("Rows that are marked as deleted or skipped were left out.")
            continue
        cells, units = _cells(table, row, usual)
        moments = {column: job.dates.of(table, row, column) for column in when if column in cells}
        moment = next(filter(None, moments.values()), None)
        first = next((cells[column] for column in when if column in cells), "")
        if len(row.cells) - row.cells.count("") == 1:  # A title, or the date of the times below it.
            heading = moment
            if moment or not any(letter.isdigit() for letter in str(row.cells[-1])) or not cells.keys() & SIZES.keys():
                continue
        elif moment and len(cells) == 1:
            heading = moment
        only_time = None if moments.get(next(iter(moments), "")) else read_time(first)
        clock = clock_in(cells.get("time", "")) or only_time
        moment = moment or (heading if only_time else None)
        is_footer = moment is None and any(fold(cell) in words("total") for cell in row.cells)
        if above and not first and not is_footer and cells.keys() & {"exercise", "food", "meal"}:
            note("Lifts and meals without a date were given that of the row above.")
            moment = above
        above = moment
        if is_footer or _is(table, row, "summary", dated=bool(moment)):
            note(_TOTALS)
        elif moment is None:
            if cells:
                job.skip(table, row, f"Cannot read “{str(first)[:40]}” as a date." if first else "It has no date.")
        elif (day := moment.date() if isinstance(moment, datetime) else moment) > last_day:
            job.skip(table, row, f"The date {first} is in the future.")
        elif _is_too_wide(table, row):
            job.skip(table, row, "It has more cells than the header. A comma may have split a number.")
        else:
            clock = clock or (moment.time() if isinstance(moment, datetime) else None)
            clock = clock and clock.replace(tzinfo=None)
            start, end = span_on(day, cells, table.format.span_is_sleep) or (moments.get("start"), moments.get("end"))
            yield row, Record(table.format, cells, units, decimal, day, clock, start, end, unitless, scale)


def _is_too_wide(table: Table, row: Row) -> bool:
    beyond = len(row.cells) > len(table.header.cells) and not table.format.ragged
    return beyond and str(row.cells[-1]).isdigit()


def _is(table: Table, row: Row, group: str, *, dated: bool = True) -> bool:
    """Whether the row is labelled with one of the group's words. In an app's own rows, "Max" is a workout's title."""
    is_an_apps = "set" in table.columns or (dated and table.format.columns)
    return not is_an_apps and any(fold(row.at(at)) in words(group) for at in table.labelling)


def _read_table(job: _Import, table: Table) -> None:
    unitless: set[str] = set()
    reading, taken_by, unused = job.reading, rules("taken_by"), defaultdict[str, list[int]](list)
    sleep_from: dict[date, str] = {}
    for row, record in _without_totals(job, table, _records(job, table, unitless)):
        if job.earlier + len(reading.entries) >= MAX_ENTRIES:
            raise TooManyEntries(f"One import takes at most {MAX_ENTRIES:,} entries. Export a shorter period.")
        kinds = set()
        metric = record.text("metric")
        if column_of(metric)[0] == "sleep" and sleep_from.setdefault(record.day, metric) != metric:
            reading.note("Where several devices give a night's sleep, the first was taken.")
            continue
        only = table.format.row_kinds.get(fold(record.text("kind")), table.format.kinds[0])
        for kind in [only] if table.format.row_kinds else table.format.kinds:
            try:
                kinds.update(_add(job, table, record, kind))
            except InputError as error:
                kinds.add(kind)
                job.skip(table, row, str(error))
            except TwoReadings as number:
                job.questions.setdefault("decimal_mark", f"In {number}, the mark may be for thousands or for decimals.")
        if table.format.source == OWN:
            for column, cell in record.cells.items():
                if column in taken_by and kinds.isdisjoint(taken_by[column]) and _is_filled(cell):
                    unused[column].append(row.line)
    job.questions.update(unit_question(table, column) for column in sorted(unitless))
    if table.format.note:
        reading.note(table.format.note)
    for column in (column for column in table.columns if column in unused):
        where = f"{table.place} {first_of(unused[column], 1)}"
        reading.note(f"“{table.label(column)}” makes no entry by itself, and was not imported on {where}.")
    if others := _unread_columns(table):
        reading.note(f"These columns were not imported: {first_of([label[:40] for label in others], 8)}.")
    metrics = dict.fromkeys(map(str, table.cells("metric"))) if "metric" in table.columns else {}
    if others := [name for name in metrics if name and column_of(name)[0] not in table.format.kinds]:
        reading.note(f"These measures were not imported: {', '.join(others)[:300]}.")


def first_of(items: Sequence[object], most: int) -> str:
    more = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(map(str, items[:most])) + more


def _unread_columns(table: Table) -> list[str]:
    if table.format.layout:
        return []
    read = {*table.columns.values(), *(at for spares in table.spares.values() for at, _ in spares)}
    unread = (at for at in range(len(table.header.cells)) if at not in read)
    filled = [at for at in unread if any(not is_missing(row.at(at)) for row in table.rows[:2000])]
    return [str(table.header.at(at)) or f"column {at + 1}" for at in filled]


def _without_totals(job: _Import, table: Table, records: Iterator[tuple[Row, Record]]) -> Iterator[tuple[Row, Record]]:
    """A day's total counts only where its parts are absent. Samsung's merged day counts in place of each device's."""
    held: list[tuple[Row, Record]] = []
    covered: set[date] = set()
    for row, record in records:
        by_device = "merged" in record.cells and record.text("merged") not in ("-2", "-2.0")
        if by_device or _is(table, row, "total"):
            held.append((row, record))
        else:
            covered.add(record.day)
            yield row, record
    yield from (pair for pair in held if pair[1].day not in covered)
    if any(record.day in covered for _, record in held):
        job.reading.note(table.format.note or _TOTALS)


def _add(job: _Import, table: Table, record: Record, kind: str) -> list[str]:
    """Returns the kinds of the entries that it made."""
    reading, found = job.reading, KINDS[kind](record)
    if kind == "steps" and table.format.steps_in_parts:
        if (steps := sum(each["steps"] for each in found)) < 0:
            raise InputError(f"{steps:g} steps is not possible.")
        if steps:
            reading.step_parts[reading.source, record.day] += round(steps)
        return [kind]
    if kind == "strength_set" and not found and "set" in record.cells and "note" in record.cells:
        job.remarks[record.day, record.clock, record.name] = record.text("note")  # Strong gives it a row of its own.
    for values in found:
        shared = {"date": record.day, "time": record.clock, "note": _note(job, record)}
        if values.get("workout") and table.format.times_each_set:  # A workout's sets are known by its start.
            shared["time"] = job.starts.setdefault((record.day, values["workout"]), record.clock)
        made = _with_session(job, record, entry(**shared | values, source=reading.source))
        reading.entries.append(made)
        when = " ".join(str(record.cells[column]) for column in WHEN if column in record.cells)
        reading.origins[made] = Origin(table.layout, when or str(record.day))
    return [values["kind"] for values in found]


def _note(job: _Import, record: Record) -> str | None:
    """The row's own, with those on its exercise and its workout if no earlier entry has them."""
    notes = [job.remarks.pop((record.day, record.clock, record.name), ""), record.text("note")]
    on_workout = record.text("workout_note")
    if (record.day, on_workout) not in job.sessions:
        job.sessions.add((record.day, on_workout))
        notes.append(on_workout)
    return " · ".join(dict.fromkeys(filter(None, notes)))[:1000] or None


def _with_session(job: _Import, record: Record, made: Entry) -> Entry:
    """A session's first set carries its length."""
    session = (made.date, made.time)
    if made.kind != "strength_set" or session in job.sessions or "activity" in record.format.kinds:
        return made
    job.sessions.add(session)
    try:
        return made.changed(session_s=record.get("duration") or record.span())
    except InputError:  # A timer left running does not spoil the sets.
        job.reading.note(f"The length of the session on {record.day} is not possible and was left out.")
        return made
