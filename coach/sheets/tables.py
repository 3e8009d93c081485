"""A file's sheets as typed tables, ready for SQL."""

import json
import re
import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from datetime import date

from coach.errors import InputError
from coach.sheets.cells import Cell, Column, Mark, is_missing, read_dates, read_numbers, unaccented
from coach.sheets.files import Row, Sheet, read_sheets

Value = str | int | float | None

MAX_ROWS = 100_000
MAX_COLUMNS = 200
MAX_DESCRIPTION = 6_000

_SUMS = r"(grand |sub-?)?total(s|e|es)?|totaal|sum(me|ma)?|gesamt\w*|итого|合计|合計|합계"
_MEANS = r"average|avg|mean|durchschnitt|mittelwert|moyenne|promedio"
# Leading zeros, or more digits than a float holds.
_IDENTIFIER = re.compile(r"'?(0\d+|\d{16,})")
_MEASURES = r"(?i:[km]?g|lbs?|[kc]?m|mi|kcal|kj|bpm|min|ml|h)"
_MEASURED = re.compile(rf"(?<=\d)\s*{_MEASURES}$")
_UNIT = re.compile(rf"{_MEASURES}$|[A-Za-zł]{{2,3}}\$?|[A-Z]?[%$€£¥₩₹₽₺]")
_UNIT_LABEL = re.compile(rf"[(\[]\D{{1,20}}[)\]]|{_MEASURES}|[s%$€£]|", re.IGNORECASE)
_DOTTED = re.compile(r"'?\d+\. ?\d+\.")
_DATE_NAME = re.compile(r"(^|_)(date|datum|fecha)(_|$)")


@dataclass(frozen=True)
class Table:
    name: str
    columns: list[str]
    rows: list[list[Value]]
    notes: list[str] = field(default_factory=list)
    """What was left out, assumed or left unsettled."""


def read_tables(name: str, content: bytes) -> list[Table]:
    """A table for each sheet that has rows."""
    sheets = [(header, body) for header, body in map(Sheet.split, read_sheets(content, name)) if body.rows]
    if not sheets:
        raise InputError(f"{name} has no rows of data.")
    stem = re.sub(r"\.\w{1,4}$", "", name)
    names = _sql_names([stem if len(sheets) == 1 else f"{stem[:30]} {body.name}" for _, body in sheets], "data")
    return [_table(table, name, header, body) for table, (header, body) in zip(names, sheets, strict=True)]


def describe(table: Table) -> str:
    """What a model needs in order to query the table."""
    columns = ", ".join(f"{name} {_type(row[at] for row in table.rows)}" for at, name in enumerate(table.columns))
    samples = [[_clip(cell, 40) if isinstance(cell, str) else cell for cell in row] for row in table.rows[:3]]
    lines = [
        f"Table {table.name}: {len(table.rows)} {'row' if len(table.rows) == 1 else 'rows'}",
        _clip(f"Columns: {columns}", MAX_DESCRIPTION // 2),
        "First rows:",
        *(_clip(json.dumps(row, ensure_ascii=False), 300) for row in samples),
        *(f"Note: {note}" for note in table.notes),
    ]
    return _clip("\n".join(lines), MAX_DESCRIPTION)


def _table(name: str, file: str, header: Row | None, body: Sheet) -> Table:
    width = max(len(row.cells) for row in ([header, *body.rows] if header else body.rows))
    for count, most, what in (len(body.rows), MAX_ROWS, "rows"), (width, MAX_COLUMNS, "columns"):
        if count > most:
            raise InputError(f"{file} has {count:,} {what}. A table can have at most {most:,}.")
    rows, notes = _without_totals(body.rows)
    if len(rows) > 1 and all(is_missing(cell) or _UNIT_LABEL.fullmatch(str(cell)) for cell in rows[0].cells):
        units = _clip(" | ".join(map(str, rows[0].cells)), 300)
        notes.append(f"Line {rows[0].line} was taken for a row of units and left out: {units}")
        rows = rows[1:]
    if not header:
        notes.append("No header row was found, so the columns are numbered.")
    elif wide := next((row for row in rows if len(row.cells) > len(header.cells)), None):
        notes.append(f"Line {wide.line} has more cells than the header, so its values may be in the wrong columns.")
    if header and header.line > 1:
        notes.append(f"The header is on line {header.line}, and anything above it was left out.")
    if body.encoding and not body.encoding.startswith(("utf", "ascii")):
        notes.append(f"The file is not Unicode, and was read as {body.encoding}.")
    names = _sql_names([str(header.at(at)) if header else "" for at in range(width)], "column")
    columns = [[row.at(at) for row in rows] for at in range(width)]
    numbers = [_numbers(cells) for cells in columns]
    marks = {found.convention for found in numbers if not found.unread}
    commas = "," in marks if ("," in marks) != ("." in marks) else body.separator == ";"
    typed = []
    for title, cells, found in zip(names, columns, numbers, strict=True):
        values, note = _typed(cells, found, "," if commas else ".", rows)
        days = read_dates(cells, serials=True) if _DATE_NAME.search(title) and not found.unread else None
        if days and not days.unread and any(days.values):
            values, note = _iso(days), "numbers were read as a spreadsheet's count of days."
        typed.append(values)
        if note:
            notes.append(f"{title}: {note}")
    return Table(name, names, [list(row) for row in zip(*typed, strict=True)], notes)


def _without_totals(rows: list[Row]) -> tuple[list[Row], list[str]]:
    """A row named like a total or an average goes if its figures are that. Otherwise it may be a category."""
    data: list[Row] = []
    gone, doubted, section, budget = [], [], 0, 3 * MAX_ROWS  # Each check reads all the rows above it.
    for row in rows:
        label = str(next(cell for cell in row.cells if cell != ""))
        if not (word := re.search(rf"(?i)\b(?:(?P<mean>{_MEANS})|{_SUMS})\b", label[:60])):
            data.append(row)
            continue
        only = word[0] == label.rstrip(" :")
        adds_up = (budget := budget - len(data)) >= 0 and any(
            _adds_up(row, above, mean=bool(word["mean"])) for above in (data, data[section:])
        )
        # Among dates or numbers, such a word is no category.
        dated = data and not (str(data[0].at(0))[:1].isalpha() and read_dates([data[0].at(0)]).unread)
        if adds_up or (only and dated and row.at(0) == label):
            gone.append(row)
            section = len(data)
        else:
            data.append(row)
            doubted += [row] * (only or row is rows[-1])
    notes = {
        "Total or average rows were left out ({}).": gone,
        "Rows named like a total or an average were kept as data, since their figures are not that ({}).": doubted,
    }
    return data, [note.format(_lines(found)) for note, found in notes.items() if found]


def _adds_up(row: Row, above: list[Row], *, mean: bool) -> bool:
    """Whether most of the row's figures are the sum, or the mean, of those above it, as far as they are written."""
    verdicts = []
    for at, cell in enumerate(row.cells if len(above) > 1 else ()):
        if not re.search(r"\d", str(cell)):
            continue
        *values, stated = read_numbers([each.at(at) for each in (*above, row)]).values
        if stated is not None and (known := [value for value in values if value is not None]):
            decimals = len(f"{stated:.6f}".rstrip("0").partition(".")[2])
            expected = sum(known) / (len(known) if mean else 1)
            verdicts.append(abs(stated - expected) <= max(0.5 * 10**-decimals, 0.001 * abs(expected)))
    return bool(verdicts) and 2 * sum(verdicts) >= len(verdicts)


def _lines(rows: list[Row]) -> str:
    return f"line {', '.join(str(row.line) for row in rows[:10])}{'…' * (len(rows) > 10)}"


def _typed(cells: list[Cell], numbers: Column[float], mark: Mark, rows: list[Row]) -> tuple[Sequence[Value], str]:
    """A column's values, and a note if it needs one."""
    written = [str(cell) if cell != "" else None for cell in cells]
    filled = sum(not is_missing(cell) for cell in cells)

    def example(at: int) -> str:
        return f"{_clip(str(cells[at]), 40)!r} on line {rows[at].line}"

    if any(isinstance(cell, str) and _IDENTIFIER.fullmatch(cell) for cell in cells) or not filled:
        return [text and text.removeprefix("'") for text in written], ""
    if not numbers.unread:
        units = sorted({unit for cell in cells if not is_missing(cell) for unit in _UNIT.findall(str(cell))})
        if len(units) > 1:
            return written, f"kept as text, because it mixes {' and '.join(units[:5])}."
        notes = [f"values are in {unit}." for unit in units]
        if numbers.unsettled:
            at, numbers = numbers.unsettled[0], _numbers(cells, mark)
            notes.append(f"{example(at)} is ambiguous, and was read as {numbers.values[at]:.15g}.")
        whole = all(value is None or (value.is_integer() and abs(value) < 2**53) for value in numbers.values)
        return [int(value) if whole and value is not None else value for value in numbers.values], " ".join(notes)
    dates = read_dates(cells)
    if not dates.unread:
        if not dates.unsettled:
            return _iso(dates), ""
        if all(_DOTTED.match(str(cells[at])) for at in dates.unsettled):
            return _iso(read_dates(cells, "dmy")), "dates with dots were read day first."
        return written, f"kept as written, because {example(dates.unsettled[0])} can be more than one date."
    for found, kind in (numbers, "number"), (dates, "date"):
        if len(found.unread) <= filled / 2:
            return written, f"kept as text, because {example(found.unread[0])} is not a {kind}."
    return written, ""


def _numbers(cells: list[Cell], mark: Mark | None = None) -> Column[float]:
    """5.2 km reads as 5.2."""
    return read_numbers([_MEASURED.sub("", cell) if isinstance(cell, str) else cell for cell in cells], mark)


def _iso(dates: Column[date]) -> list[str | None]:
    return [value.isoformat() if value else None for value in dates.values]


def _sql_names(titles: list[str], fallback: str) -> list[str]:
    names: list[str] = []
    for number, title in enumerate(titles, 1):
        stem = "_".join(re.findall(r"[^\W_]+", unaccented(title.replace("%", " percent "))))[:60]
        if not stem or stem[0].isdigit() or stem.startswith("sqlite"):
            stem = f"{fallback}_{stem or number}"
        name, copy = f"{stem}_" if _is_keyword(stem) else stem, 1
        while name in names:
            copy += 1
            name = f"{stem}_{copy}"
        names.append(name)
    return names


def _is_keyword(word: str) -> bool:
    """Asks SQLite whether the bare word, which holds only letters, digits and underscores, can name a column."""
    with closing(sqlite3.connect(":memory:")) as connection:
        try:
            return bool(connection.execute(f'select {word} from (select 7 as "{word}") {word}').fetchone() != (7,))
        except sqlite3.Error:
            return True


def _type(values: Iterable[Value]) -> str:
    first = next((value for value in values if value is not None), "")
    return {int: "INTEGER", float: "REAL", str: "TEXT"}[type(first)]


def _clip(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"
