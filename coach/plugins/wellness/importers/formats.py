"""The formats of formats.yaml, and which of them a header has."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache

from coach.kit.sheets import Cell, Mark, Order, Row, read_dates
from coach.plugins.wellness.importers.units import ENERGY, SIZES, UNITS, fold, rules
from coach.plugins.wellness.records.entries import OWN_SHEET

OWN = OWN_SHEET
WHEN = ("date", "start", "end", "time")


@dataclass(frozen=True)
class Format:
    """formats.yaml says what each field means."""

    source: str
    kinds: list[str]
    columns: dict[str, str | list[str]] = field(default_factory=dict)
    needs: list[str] = field(default_factory=list)
    marks: list[str] = field(default_factory=list)
    width: int = 0
    row: dict[int, str] = field(default_factory=dict)
    file: str = ""
    rename: dict[str, str] = field(default_factory=dict)
    units: dict[str, str] = field(default_factory=dict)
    date_order: Order | None = None
    decimal: Mark | None = "."
    utc: bool = False
    layout: str = ""
    rewrite: dict[str, dict[str, str]] = field(default_factory=dict)
    look_up: dict[str, list[list[str]]] = field(default_factory=dict)
    row_kinds: dict[str, str] = field(default_factory=dict)
    times_each_set: bool = False
    ragged: bool = False
    steps_in_parts: bool = False
    span_is_sleep: bool = False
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
    spares: dict[str, list[tuple[int, str]]] = field(default_factory=dict)
    """For a row that leaves a column blank, the other places to look, each with its unit."""
    decimal: Mark | None = None
    title: str = ""
    """The name of its sheet, or else of its file."""

    def label(self, column: str) -> str:
        return str(self.header.at(self.columns[column]))[:60]

    def cells(self, column: str) -> list[Cell]:
        at = self.columns[column]
        return [row.at(at) for row in self.rows]

    def take_units(self, line: str) -> None:
        """Those that a line above the header states, as "#Units: kg" does. A column's own name comes first."""
        for column in self.columns.keys() & SIZES.keys():
            stated = {unit_in(word, column) for word in fold(line).split()} - {"", "in"}
            if len(stated) == 1 and speaks_of(line, "units") and not unit_in(self.label(column), column):
                self.units[column] = stated.pop()

    @cached_property
    def labelling(self) -> set[int]:
        """The places where a word such as Total is about the whole row."""
        typed = (at for at, label in enumerate(self.header.cells) if fold(label) in words("row_labels"))
        free_text = {self.columns.get(column) for column in ("unit", "note", "mood", "workout", "workout_note")}
        return {at for at in (0, *typed, *self.columns.values()) if at not in free_text}

    @cached_property
    def layout(self) -> str:
        """An id that every table with this header has."""
        return hashlib.sha256("|".join(map(fold, self.header.cells)).encode()).hexdigest()[:16]


@cache
def formats() -> list[Format]:
    return [Format(**each) for each in rules("formats")]


@cache
def words(group: str) -> frozenset[str]:
    return frozenset(map(fold, rules("words")[group]))


def speaks_of(text: Cell, group: str) -> bool:
    return not words(group).isdisjoint(fold(text).split())


def recognise(header: Row, below: Sequence[Row], name: str, place: str) -> Table | None:
    """An empty table, if the row is a header. `below` holds the next few rows."""
    labels = {each for label in header.cells for each in (fold(label), _without_units(label))}
    usual, units = usual_columns(header)
    is_dated = usual.keys() & WHEN and not any(map(is_figure, header.cells))
    has_measure = usual.keys() & {*SIZES, "amount", "activity", "end", "mood"}
    for form in formats():
        if form.marks and not any(_is_called(mark, label) for mark in form.marks for label in labels):
            continue
        if not (re.search(form.file, name.lower()) and form.width in (0, len(header.cells))):
            continue
        if form.columns:
            table = _described(form, header, usual, place)
            has_shape = not form.row or any(_has_shape(form, header, row) for row in below)
            if has_shape and set(form.needs) <= table.columns.keys():
                return table
        elif is_dated and has_measure and set(form.needs) <= usual.keys():
            stated = {form.rename.get(column, column): unit for column, unit in units.items() if unit}
            columns = {form.rename.get(column, column): at for column, at in usual.items()}
            return Table(form, place, columns, form.units | stated, header)
    return None


def is_figure(cell: Cell) -> bool:
    return not isinstance(cell, str) or bool(re.fullmatch(r"\d[\d\W]*(T[\d\W]*Z?)?", cell))


def usual_columns(header: Row) -> tuple[dict[str, int], dict[str, str]]:
    """The places and the stated units of the columns that go by their usual names."""
    columns: dict[str, int] = {}
    units: dict[str, str] = {}
    for at, label in enumerate(header.cells):
        column, unit = column_of(label)
        if column == "weight" and units.get(column, "").startswith("st") and unit.startswith(("lb", "pound")):
            column = "pounds"
        if column and column not in columns and (unit or column not in ("water", "waist")):
            columns[column], units[column] = at, unit
    unwanted = () if "reps" in columns else rules("of_sets")
    return {column: at for column, at in columns.items() if column not in unwanted}, units


@lru_cache(maxsize=4096)
def column_of(label: Cell) -> tuple[str, str]:
    """The column that a label names and the unit that it states. Either may be empty."""
    if re.search(rules("no_column"), str(label)) or speaks_of(label, "targets"):
        return "", ""
    aliases, said = _aliases(), fold(label).split()
    column = aliases.get(fold(label)) or aliases.get(_without_units(label), "")
    if not column and said:  # A name that is itself a unit, then another: "Calories (kJ)".
        column = aliases.get(" ".join(said[:-1]).removesuffix(" in"), "")
        column = column if said[-1] in SIZES.get(column, ()) else ""
    if not column:  # Such as "Weight (morning)" or "Mood 1-10". "Sleep (score)" would be another measure.
        column = aliases.get(_without_units(re.sub(r"\([^()]*\)|(?i:out of)? ?\d.*", "", str(label))), "")
        column = column if column == "mood" or (column in ("weight", "date") and "(" in str(label)) else ""
    for source in () if column else words("devices") | words("food_apps"):
        if f" {source} " in f" {fold(label)} ":
            named, unit = column_of(f" {fold(label)} ".replace(f" {source} ", " "))
            if named in SIZES and (SIZES[named] is not ENERGY or source in words("food_apps")):
                return named, unit
    if column == "time" and {"s", "sec", "min", "mins", "minutes"} & set(said):
        column = "duration"
    return column, unit_in(label, column)


def unit_in(label: Cell, column: str) -> str:
    """Calories count only if no other unit is stated, and so does "in", which may lead up to one."""
    units = [word for word in fold(label).split() if word in SIZES.get(column, ())]
    return min(units, key=lambda word: "alori" in word or word == "in", default="")


@cache
def _aliases() -> dict[str, str]:
    return {fold(alias): column for column, aliases in rules("columns").items() for alias in aliases}


def _without_units(label: Cell) -> str:
    return " ".join(word for word in fold(label).split() if word not in UNITS and word not in words("fillers"))


def _is_called(name: str, label: str) -> bool:
    return bool(re.fullmatch(name, label) or re.fullmatch(name, label.replace(" ", "")))


def _margin(header: Row) -> int:
    return next(at for at, cell in enumerate(header.cells) if cell != "")


def _described(form: Format, header: Row, usual: dict[str, int], place: str) -> Table:
    table = Table(form, place, {}, dict(form.units), header)
    for column, wanted in form.columns.items():
        selectors = [wanted] if isinstance(wanted, str) else wanted
        places = dict.fromkeys(at for selector in selectors for at in _places(selector, header, usual.get(column)))
        found = [(at, unit_in(header.at(at), column) or form.units.get(column, "")) for at in places]
        if found:
            table.columns[column] = found[0][0]
            table.units.update({column: found[0][1]} if found[0][1] else {})
            table.spares.update({column: found[1:]} if found[1:] and column in SIZES else {})
    return table


def _places(selector: str, header: Row, usual: int | None) -> list[int]:
    labels = [fold(label) for label in header.cells]
    if selector == "=":
        return [] if usual is None else [usual]
    if not (place := re.fullmatch(r"#(\d+)( again\+?(\d*))?", selector)):
        return [at for at, label in enumerate(labels) if _is_called(selector, label)]
    at = _margin(header) + int(place[1])
    if place[2] and at < len(labels):
        same = (other for other in range(at + 1, len(labels)) if labels[other].removesuffix(" 1") == labels[at])
        at = next(same, len(labels)) + int(place[3] or 0)
    return [at] if at < len(labels) else []


def _has_shape(form: Format, header: Row, row: Row) -> bool:
    def fits(cell: Cell, shape: str) -> bool:
        if shape == "date":
            return cell != "" and not read_dates([cell], serials=True).unread and bool(re.search(r"\d", str(cell)))
        if shape == "boolean":
            return fold(cell) in words("true") | words("false")
        return bool(re.fullmatch(rules("shapes").get(shape, shape), str(cell), re.IGNORECASE | re.DOTALL))

    return all(fits(row.at(_margin(header) + at), shape) for at, shape in form.row.items())
