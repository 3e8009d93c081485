"""Finds the tables in a file, and the format in formats.yaml that each one has."""

import json
import re
from dataclasses import dataclass, field
from functools import cache, lru_cache

from coach.errors import InputError
from coach.plugins.wellness import data
from coach.plugins.wellness.importers.units import SIZES, UNITS, fold
from coach.plugins.wellness.journal.entries import OWN_SHEET
from coach.sheets.cells import Cell, Order
from coach.sheets.files import Row, Sheet, read_sheets

OWN = OWN_SHEET
WHEN = ("date", "start", "end", "time")


@dataclass(frozen=True)
class Format:
    source: str
    needs: list[str]
    kinds: list[str]
    marks: list[str] = field(default_factory=list)
    rename: dict[str, str] = field(default_factory=dict)
    units: dict[str, str] = field(default_factory=dict)
    date_order: Order | None = None
    short_distances: bool = False
    note: str = ""
    advice: str = ""


@dataclass(frozen=True)
class Table:
    format: Format
    place: str
    """The word before a row's number in a message."""
    columns: dict[str, int]
    units: dict[str, str]
    header: Row
    rows: list[Row] = field(default_factory=list)

    def label(self, column: str) -> str:
        return str(self.header.at(self.columns[column]))[:60]

    def cells(self, column: str) -> list[Cell]:
        return [row.at(self.columns[column]) for row in self.rows]


@cache
def formats() -> list[Format]:
    return [Format(**each) for each in data.table("importers/formats")["formats"]]


@cache
def words(group: str) -> frozenset[str]:
    return frozenset(map(fold, data.table("importers/formats")["words"][group]))


@cache
def _aliases() -> dict[str, str]:
    return {
        fold(alias): column
        for column, aliases in data.table("importers/formats")["columns"].items()
        for alias in aliases
    }


def _without_units(label: Cell) -> str:
    return " ".join(word for word in fold(label).split() if word not in UNITS and word not in ("in", "en", "of"))


@lru_cache(maxsize=4096)
def column_of(label: Cell) -> tuple[str, str]:
    """The column that a label names and the unit that it states. Either may be empty."""
    aliases, said = _aliases(), fold(label).split()
    column = aliases.get(fold(label)) or aliases.get(_without_units(label), "")
    if not column and said:  # A name that is itself a unit, then another: "Calories (kJ)".
        column = aliases.get(" ".join(said[:-1]).removesuffix(" in"), "")
        column = column if said[-1] in SIZES.get(column, ()) else ""
    if not column:  # Such as "Weight (Apple Health)" or "Mood 1-10". "Sleep (score)" would be another measure.
        column = aliases.get(_without_units(re.sub(r"\([^()]*\)|(?i:out of)? ?\d.*", "", str(label))), "")
        column = column if column == "mood" or (column in ("weight", "date") and "(" in str(label)) else ""
    if column == "time" and {"s", "sec", "min", "mins", "minutes"} & set(said):
        column = "duration"
    units = [word for word in said if word in SIZES.get(column, ())]
    unit = min(units, key=lambda word: "alori" in word, default="")  # Calories count only if no other unit is stated.
    return "seconds" if fold(label) == "duration seconds" else column, unit


def find_tables(content: bytes, name: str) -> tuple[list[Table], list[str]]:
    """The recognised tables, and the names of the sheets that have none."""
    is_json = re.match(rb"(\xef\xbb\xbf)?\s*\[\s*[{\]]", content[:200])
    sheets = [_json_sheet(content, name)] if is_json else read_sheets(content, name)
    tables, unknown = [], []
    for sheet in sheets:
        place = "record" if is_json else f"{sheet.name}, line" if len(sheets) > 1 else "line"
        found: list[Table] = []
        is_open = False
        for before, row in zip([Row(0, []), *sheet.rows], sheet.rows, strict=False):
            if is_open and not found[-1].rows and (units := _units_row(found[-1], row)):
                found[-1].units.update(units)
            elif table := _table(row, place):
                is_open = True
                if not found or row.cells != found[-1].header.cells:
                    found.append(table)
            elif len(before.cells) == 1 and len(row.cells) > 2 and all(map(_is_label, row.cells)):
                is_open = False  # A section of some other kind.
            elif is_open and row.cells:
                found[-1].rows.append(row)
        tables += found
        unknown += [sheet.name] if not found and any(row.cells for row in sheet.rows) else []
    return tables, unknown


def _units_row(table: Table, row: Row) -> dict[str, str]:
    """The units in a second header row."""
    cells = {column: fold(row.at(at)) for column, at in table.columns.items()}
    return {key: unit for key, unit in cells.items() if unit in SIZES.get(key, ()) and all(map(_is_label, row.cells))}


def _is_label(cell: Cell) -> bool:
    return isinstance(cell, str) and not re.search(r"\d", cell)


def _table(row: Row, place: str) -> Table | None:
    """An empty table, if the row is a header."""
    if not any(column_of(cell)[0] in WHEN for cell in row.cells if isinstance(cell, str)):
        return None
    if any(re.fullmatch(r"\d[\d\W]*", str(cell)) for cell in row.cells):
        return None
    columns: dict[str, int] = {}
    units: dict[str, str] = {}
    for at, label in enumerate(row.cells):
        column, unit = column_of(label)
        if column == "weight" and units.get(column, "").startswith("st") and unit.startswith(("lb", "pound")):
            column = "pounds"
        if column and column not in columns:
            columns[column], units[column] = at, unit
    if not columns.keys() & {*SIZES, "amount", "activity", "end", "mood"}:
        return None
    labels = {name for label in row.cells for name in (fold(label), _without_units(label))}
    form = next(
        form for form in formats() if set(form.needs) <= columns.keys() and (not form.marks or labels & set(form.marks))
    )
    stated = {form.rename.get(column, column): unit for column, unit in units.items() if unit}
    return Table(form, place, {form.rename.get(key, key): at for key, at in columns.items()}, form.units | stated, row)


def _json_sheet(content: bytes, name: str) -> Sheet:
    try:
        records = json.loads(content, parse_int=float)
        keys = list(dict.fromkeys(key for record in records for key in record))[:100]
        rows = [[record.get(key) for key in keys] for record in records]
    except (ValueError, TypeError, AttributeError, RecursionError):
        raise InputError(f"{name} is damaged JSON, or not a list of records. Export it again.") from None
    cells = ([cell if isinstance(cell, str | float) else "" for cell in row] for row in [keys, *rows])
    return Sheet(name, [Row(line, row) for line, row in enumerate(cells)])
