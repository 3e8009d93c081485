"""Rewrites the tables that pack several things into a row or a cell, so that each row is one plain record."""

import json
import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from coach.kit.basics import InputError
from coach.kit.sheets import Cell, Row, Sheet, is_missing
from coach.plugins.wellness.importers.formats import Table, unit_in
from coach.plugins.wellness.importers.units import MASS, fold, parts


def _widened(table: Table, columns: Sequence[str], values: Callable[[Row], Iterable[Sequence[Cell]]]) -> Table:
    """The table with more columns at the end, and a row for each set of their `values`."""
    width = len(table.header.cells)
    rows = [row.with_cells([*map(row.at, range(width)), *more]) for row in table.rows for more in values(row)]
    places = table.columns | {column: at for at, column in enumerate(columns, width)}
    return replace(table, header=Row(table.header.line, [*table.header.cells, *columns]), columns=places, rows=rows)


def sets_in_columns(table: Table, _: Sheet) -> Table:
    """StrongLifts: an exercise, then its sets. A set's load is in the columns before them all, or right after it."""
    labels = [fold(label) for label in table.header.cells]
    starts = [at for at, label in enumerate(labels) if re.fullmatch(r"exercise( \d+)?", label)]
    sets = []
    for start, end in pairwise([*starts, len(labels)]):
        for at in range(start, end):
            if named := re.fullmatch(r"(set \d+)( reps)?", labels[at]):
                loads = [x for x in range(start, end) if re.fullmatch(rf"(weight|{named[1]}) (kg|lbs?)", labels[x])]
                sets.append((start, at, [(x, unit_in(labels[x], "load")) for x in loads]))

    if not sets:
        raise InputError("This StrongLifts table has no sets after its exercises. Export it again, and keep its order.")

    def done(row: Row) -> list[list[Cell]]:
        def load(places: list[tuple[int, str]]) -> str:
            return next((f"{row.at(at)} {unit}" for at, unit in places if re.search("[1-9]", str(row.at(at)))), "")

        filled = (places for places in sets if not is_missing(row.at(places[1])) and row.at(places[1]) not in ("0", 0))
        return [[row.at(name), row.at(reps), load(loads)] for name, reps, loads in filled] or [["", "", ""]]

    return _widened(table, ("exercise", "reps", "load"), done)


def jefit(table: Table, sheet: Sheet) -> Table:
    """Its unit is in the section of settings, and its sets are packed as "47.5x9,50x7"."""
    rows = [row for row in sheet.rows if row.cells]
    stated = (fold(below.at(row.cells.index("mass"))) for row, below in pairwise(rows) if "mass" in row.cells)
    if unit := next((each for each in stated if each in MASS), ""):
        table = replace(table, units=dict.fromkeys(("weight", "load"), unit))
    if "packed" not in table.columns:
        return table

    def unpacked(row: Row) -> list[tuple[str, str]]:
        sets = filter(None, map(str.strip, str(row.at(table.columns["packed"])).lower().split(",")))
        return [(load, reps) if parts(reps) else ("", text) for text in sets for load, _, reps in [text.partition("x")]]

    return _widened(table, ("load", "reps"), unpacked)


def json_in_a_cell(table: Table, _: Sheet) -> Table:
    """Withings: a workout's figures, where those that the person typed come before the measured ones."""

    def figures(row: Row) -> list[list[Cell]]:
        with suppress(ValueError, AttributeError, RecursionError):
            found = json.loads(str(row.at(table.columns["packed"])))
            return [[str(found.get(f"manual_{key}") or found.get(key) or "") for key in ("calories", "distance")]]
        return [["", row.at(table.columns["packed"])]]

    return replace(_widened(table, ("burned", "distance"), figures), decimal=".")


def year_apart(table: Table, _: Sheet) -> Table:
    """Daylio's old exports: "2018" and "June 22"."""
    day, year = table.columns["date"], table.columns["year"]
    return _widened(table, ("date",), lambda row: [[f"{row.at(day)} {row.at(year)}"]])


LAYOUTS = {each.__name__: each for each in (sets_in_columns, jefit, json_in_a_cell, year_apart)}
