"""A file's sheets as typed tables, ready for SQL."""

import json
import re
import sqlite3
from array import array
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from itertools import pairwise

from coach.errors import InputError
from coach.garbage import give_back_memory
from coach.sheets.cells import clipped, is_missing, read_dates, read_numbers, unaccented
from coach.sheets.column_types import MEASURES, give_types
from coach.sheets.files import read_sheets
from coach.sheets.json_records import is_json, read_records
from coach.sheets.packing import Columns, JsonRows, Value
from coach.sheets.remarks import as_text, is_notes, within_budget, without_notes
from coach.sheets.sheet import Row, Sheet, check_size

MAX_ROWS = 500_000
MAX_COLUMNS = 1_000
_LONGEST_NAME = 60

_SUMS = r"(grand |sub-?)?total(s|e|es)?|totaal|sum(me|ma)?|gesamt\w*|итого|合计|合計|합계"
_MEANS = r"average|avg|mean|durchschnitt|mittelwert|moyenne|promedio"

_TOTAL = re.compile(rf"(?i)\b(?:(?P<mean>{_MEANS})|{_SUMS})\b")
_UNIT_LABEL = re.compile(rf"[(\[]\D{{1,20}}[)\]]|{MEASURES}|[s%$€£]|", re.IGNORECASE)


@dataclass(frozen=True)
class Table:
    name: str
    columns: list[str]
    rows: Sequence[list[Value]]
    notes: list[str] = field(default_factory=list)
    """What was left out, assumed or left unsettled."""
    remarks: list[str] = field(default_factory=list)
    """The file's own words beside the data."""

    def to_json(self) -> bytes:
        """One object. Each batch of rows has a line of its own, so that they can be read back without parsing all."""
        rows = self.rows if isinstance(self.rows, JsonRows) else JsonRows.of(self.rows, len(self.columns))
        head = json.dumps({name: value for name, value in vars(self).items() if name != "rows"})
        lines = [part for batch in rows.batches for part in (b",\n", batch)]
        return b"".join([head.removesuffix("}").encode(), b', "rows": [\n', *lines[1:], b"\n]}"])

    @staticmethod
    def from_json(content: bytes) -> "Table":
        """What an earlier release stored is one line, and is parsed whole."""
        breaks = [found.start() for found in re.finditer(b"\n", content)]
        if not breaks:
            return Table(**json.loads(content))
        lines = (memoryview(content)[start + 1 : end] for start, end in pairwise(breaks))
        batches = [line[:-1] if line[-1] == ord(",") else line for line in lines if line]
        without_rows = json.loads(content[: breaks[0]] + content[breaks[-1] :])
        return Table(**without_rows | {"rows": JsonRows(batches)})


@dataclass(frozen=True)
class _Untyped:
    table: Table
    """All but its rows."""
    columns: Columns
    lines: Sequence[int]
    """Where each row is in the file."""
    separator: str


def read_tables(name: str, content: bytes) -> list[Table]:
    """A table for each sheet that has rows. A workbook's sheet of notes is a table of lines, and all of it remarks."""
    # In two steps, so that the sheets are gone before the values are made.
    found = _found(name, content)
    give_back_memory(len(content))
    return [_with_types(each) if isinstance(each, _Untyped) else each for each in found]


def _found(name: str, content: bytes) -> list[_Untyped | Table]:
    json_sheet = read_records(content, name) if is_json(content) else None
    sheets = [json_sheet] if json_sheet else read_sheets(content, name)
    notes = [sheet for sheet in sheets if is_notes(sheet)] if len(sheets) > 1 else []
    split = [(sheet, *sheet.split(sheet.rows[0] if json_sheet else None)) for sheet in sheets if sheet not in notes]
    data = [(sheet, header, body) for sheet, header, body in split if body.rows]
    if not (data or notes):
        raise InputError(f"{name} has no rows of data.")
    stem = re.sub(r"\.\w{1,4}$", "", name)
    titles = [stem if len(data) == 1 else f"{stem[:30]} {body.name}" for _, _, body in data]
    names = _sql_names([*titles, *(f"{stem[:30]} {sheet.name}" for sheet in notes)], "data")
    tables: list[_Untyped | Table] = []
    for table, (sheet, header, body) in zip(names, data, strict=False):
        above = [row for row in sheet.rows if row.line < header.line] if header else []
        tables.append(_untyped(table, name, header, body, above))
    for table, sheet in zip(names[len(data) :], notes, strict=True):
        lines = [as_text(row) for row in sheet.rows if row.cells]
        tables.append(Table(table, ["line"], [[line] for line in lines], remarks=within_budget(lines)))
    return tables


def _untyped(name: str, file: str, header: Row | None, body: Sheet, above: list[Row]) -> _Untyped:
    width = max(len(row.cells) for row in ([header, *body.rows] if header else body.rows))
    for count, most, what in (len(body.rows), MAX_ROWS, "rows"), (width, MAX_COLUMNS, "columns"):
        if count > most:
            raise InputError(f"{file} has {count:,} {what}. A table can have at most {most:,}.")
    check_size(file, 0, len(body.rows) * width // 2)  # Short rows are filled up, and one stray long one is no fault.
    rows, beside = without_notes(body.rows, width)
    rows, notes = _without_totals(rows)
    if beside:
        notes.append(f"Notes among the rows were set apart ({_lines(beside)}).")
    if len(rows) > 1 and all(is_missing(cell) or _UNIT_LABEL.fullmatch(str(cell)) for cell in rows[0].cells):
        units = clipped(" | ".join(map(str, rows[0].cells)), 300)
        notes.append(f"Line {rows[0].line} was taken for a row of units and left out: {units}")
        rows = rows[1:]
    if not header:
        notes.append("No header row was found, so the columns are numbered.")
    elif wide := next((row for row in rows if len(row.cells) > len(header.cells)), None):
        notes.append(f"Line {wide.line} has more cells than the header, so its values may be in the wrong columns.")
    if header and header.line > 1:
        notes.append(f"The header is on line {header.line}, and the lines above it are read as notes.")
    if body.encoding and not body.encoding.startswith(("utf", "ascii")):
        notes.append(f"The file is not Unicode, and was read as {body.encoding}.")
    names = _sql_names([str(header.at(at)) if header else "" for at in range(width)], "column")
    headings = zip(names, header.cells if header else (), strict=False)
    cut_short = [f"{column} is headed: {heading}" for column, heading in headings if len(column) >= _LONGEST_NAME]
    remarks = within_budget([*(as_text(row) for row in (*above, *beside)), *cut_short])
    lines = array("l", (row.line for row in rows))
    return _Untyped(Table(name, names, [], notes, remarks), Columns(rows, width), lines, body.separator)


def _with_types(untyped: _Untyped) -> Table:
    table, columns = untyped.table, untyped.columns
    notes = give_types(columns, table.columns, untyped.lines, untyped.separator)
    return replace(table, rows=JsonRows.of(columns.rows(), len(table.columns)), notes=[*table.notes, *notes])


def _without_totals(rows: list[Row]) -> tuple[list[Row], list[str]]:
    """A row named like a total or an average goes if its figures are that. Otherwise it may be a category."""
    data: list[Row] = []
    gone, doubted, section, budget = [], [], 0, 300_000  # Each check reads all the rows above it.
    for row in rows:
        label = str(next(cell for cell in row.cells if cell != ""))
        if not (word := _TOTAL.search(label[:60])):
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
    columns = Columns([*above, row], len(row.cells))
    for at, cell in enumerate(row.cells if len(above) > 1 else ()):
        if not re.search(r"\d", str(cell)):
            continue
        *values, stated = read_numbers(columns.get(at)).values
        if stated is not None and (known := [value for value in values if value is not None]):
            decimals = len(f"{stated:.6f}".rstrip("0").partition(".")[2])
            expected = sum(known) / (len(known) if mean else 1)
            verdicts.append(abs(stated - expected) <= max(0.5 * 10**-decimals, 0.001 * abs(expected)))
    return bool(verdicts) and 2 * sum(verdicts) >= len(verdicts)


def _lines(rows: list[Row]) -> str:
    return f"line {', '.join(str(row.line) for row in rows[:10])}{'…' * (len(rows) > 10)}"


def _sql_names(titles: list[str], fallback: str) -> list[str]:
    names: list[str] = []
    for number, title in enumerate(titles, 1):
        stem = "_".join(re.findall(r"[^\W_]+", unaccented(title.replace("%", " percent "))))[:_LONGEST_NAME]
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
