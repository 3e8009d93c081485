"""A file's sheets as typed tables, ready for SQL."""

import json
import re
import sqlite3
from array import array
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import pairwise

from coach.errors import InputError
from coach.garbage import give_back_memory
from coach.sheets.cells import Cell, Column, Mark, is_missing, read_dates, read_numbers, unaccented
from coach.sheets.files import read_sheets
from coach.sheets.json_records import is_json, read_records
from coach.sheets.packing import Columns, JsonRows, Value
from coach.sheets.remarks import as_text, is_notes, within_budget, without_notes
from coach.sheets.sheet import Row, Sheet, check_size

MAX_ROWS = 500_000
MAX_COLUMNS = 1_000
_LONGEST_NAME = 60
_SAMPLED = 400
_COLUMNS_DESCRIBED = 4_000
_NOTES_DESCRIBED = 2_000
"""Both are characters."""

_SUMS = r"(grand |sub-?)?total(s|e|es)?|totaal|sum(me|ma)?|gesamt\w*|итого|合计|合計|합계"
_MEANS = r"average|avg|mean|durchschnitt|mittelwert|moyenne|promedio"

_TOTAL = re.compile(rf"(?i)\b(?:(?P<mean>{_MEANS})|{_SUMS})\b")
# Leading zeros, or more digits than a float holds.
_IDENTIFIER = re.compile(r"'?(0\d+|\d{16,})")
_MEASURES = r"(?i:[km]?g|lbs?|[kc]?m|mi|kcal|kj|bpm|min|ml|h)"
_MEASURED = re.compile(rf"(?<=\d)\s*{_MEASURES}$")
_UNIT = re.compile(rf"{_MEASURES}$|[A-Za-zł]{{2,3}}\$?|[A-Z]?[%$€£¥₩₹₽₺]")
_UNIT_LABEL = re.compile(rf"[(\[]\D{{1,20}}[)\]]|{_MEASURES}|[s%$€£]|", re.IGNORECASE)
_DOTTED = re.compile(r"'?\d+\. ?\d+\.")

_PLAIN = re.compile(r"-?[0-9]{1,15}(?:\.[0-9]{1,30})?")
_DATE_NAME = re.compile(r"(^|_)(date|datum|fecha)(_|$)")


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


def describe(table: Table) -> str:
    """What a model needs in order to query the table."""
    samples = [[_clip(cell, 40) if isinstance(cell, str) else cell for cell in row] for row in table.rows[:3]]
    lines = [
        f"Table {table.name}: {len(table.rows)} {'row' if len(table.rows) == 1 else 'rows'}",
        *(["The file says beside its data (mind any unit):", *table.remarks] if table.remarks else []),
        f"Columns: {_columns_in_words(table)}",
        "First rows:",
        *(_clip(json.dumps(row, ensure_ascii=False), 300) for row in samples),
        _clip("\n".join(f"Note: {note}" for note in table.notes), _NOTES_DESCRIBED),
    ]
    return "\n".join(filter(None, lines))


def describe_all(tables: Sequence[Table]) -> list[str]:
    """A workbook may have a sheet for each month. Those with the columns of an earlier one only say so."""
    first_with: dict[tuple[str, ...], Table] = {}
    texts = []
    for table in tables:
        first = first_with.setdefault(tuple(table.columns), table)
        if first is table or len(table.columns) < 2:
            texts.append(describe(table))
        else:
            own = [line for line in (*table.remarks, *table.notes) if line not in (*first.remarks, *first.notes)]
            texts.append(
                "\n".join([f"Table {table.name}: {len(table.rows)} rows, with the columns of {first.name}", *own])
            )
    return texts


def _columns_in_words(table: Table) -> str:
    types = _types(table)
    whole = ", ".join(f"{name} {kind}" for name, kind in zip(table.columns, types, strict=True))
    if len(whole) <= _COLUMNS_DESCRIBED / 2:
        return whole
    short = ", ".join(
        f"{name} TEXT" if kind == "TEXT" else name for name, kind in zip(table.columns, types, strict=True)
    )
    about = f"({len(types)} in all, numbers unless marked. The keys of a row from SELECT * list every one.)"
    return f"{about} {_clip(short, _COLUMNS_DESCRIBED)}"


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
        units = _clip(" | ".join(map(str, rows[0].cells)), 300)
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
    """Values take the place of the cells, a column at a time."""
    table, columns, names = untyped.table, untyped.columns, untyped.table.columns
    notes: dict[int, str] = {}
    marks: set[str | None] = set()

    def give_type(at: int, mark: Mark | None) -> None:
        """Without a `mark`, a column that needs one is left for later."""
        cells = columns.get(at)
        found = None if _is_plainly_text(cells) else _plain_numbers(cells) or _numbers(cells)
        if not found:
            columns.put(at, [str(cell) if cell != "" else None for cell in cells])
            notes[at] = ""
            return
        if not found.unread:
            marks.add(found.convention)
            if found.unsettled and not mark:
                return
        values, notes[at] = _typed(cells, found, mark or ".", untyped.lines)
        days = read_dates(cells, serials=True) if _DATE_NAME.search(names[at]) and not found.unread else None
        if days and not days.unread and any(days.values):
            values, notes[at] = _iso(days), "numbers were read as a spreadsheet's count of days."
        columns.put(at, values)

    for at in range(len(names)):
        give_type(at, None)
    commas = "," in marks if ("," in marks) != ("." in marks) else untyped.separator == ";"
    for at in set(range(len(names))) - notes.keys():
        give_type(at, "," if commas else ".")
    on_columns = [f"{name}: {notes[at]}" for at, name in enumerate(names) if notes[at]]
    return replace(table, rows=JsonRows.of(columns.rows(), len(names)), notes=[*table.notes, *on_columns])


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


def _typed(cells: list[Cell], numbers: Column[float], mark: Mark, lines: Sequence[int]) -> tuple[Sequence[Value], str]:
    """A column's values, and a note if it needs one."""
    written = [str(cell) if cell != "" else None for cell in cells]
    distinct = [cell for cell in dict.fromkeys(cells) if not is_missing(cell)]
    filled = len(cells) - sum(map(is_missing, cells))

    def example(at: int) -> str:
        return f"{_clip(str(cells[at]), 40)!r} on line {lines[at]}"

    if any(isinstance(cell, str) and _IDENTIFIER.fullmatch(cell) for cell in distinct) or not filled:
        return [text and text.removeprefix("'") for text in written], ""
    if not numbers.unread:
        units = sorted(
            {unit for cell in distinct if not _PLAIN.fullmatch(str(cell)) for unit in _UNIT.findall(str(cell))}
        )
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


def _is_plainly_text(cells: list[Cell]) -> bool:
    """A sample from all over a long column spares reading each of its cells as a number and as a date."""
    sample = [cell for cell in cells[:: len(cells) // _SAMPLED + 1] if not is_missing(cell)]
    neither = set(_numbers(sample).unread) & set(read_dates(sample).unread)
    return len(neither) > max(_SAMPLED / 4, 0.8 * len(sample))


def _plain_numbers(cells: list[Cell]) -> Column[float] | None:
    """The quick way for a column as programs write it, with bare digits and a point that cannot mark thousands."""
    texts = set(map(str, cells)) - {""}
    if not all(map(_PLAIN.fullmatch, texts)):
        return None
    decimals = {len(text.partition(".")[2]) for text in texts} - {0}
    if decimals == {3}:
        return None
    values = [None if cell == "" else float(cell) for cell in cells]
    is_written = any(isinstance(cell, str) and "." in cell for cell in cells)
    return Column(values, [], [], "." if is_written else None)


def _numbers(cells: list[Cell], mark: Mark | None = None) -> Column[float]:
    """5.2 km reads as 5.2."""
    bare = {cell: _MEASURED.sub("", cell) for cell in set(cells) if isinstance(cell, str)}
    return read_numbers([bare[cell] if isinstance(cell, str) else cell for cell in cells], mark)


def _iso(dates: Column[date]) -> list[str | None]:
    return [value.isoformat() if value else None for value in dates.values]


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


def _types(table: Table) -> list[str]:
    """Each column's is that of its first value."""
    names = {int: "INTEGER", float: "REAL", str: "TEXT"}
    types, empty = ["TEXT"] * len(table.columns), list(range(len(table.columns)))
    for row in table.rows:
        for at in empty:
            if row[at] is not None:
                types[at] = names[type(row[at])]
        empty = [at for at in empty if row[at] is None]
        if not empty:
            break
    return types


def _clip(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"
