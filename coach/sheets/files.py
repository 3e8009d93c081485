"""The one reader of CSV and XLSX files, which goes by their content and tolerates how people save them."""

import csv
import io
import re
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from itertools import chain, islice

from coach.errors import InputError
from coach.sheets.cells import Cell, read_dates, read_numbers
from coach.text import decode

MAX_UNPACKED = 100_000_000
MAX_CELLS = 5_000_000
MAX_LINES = 1_048_576
MAX_SHEETS = 50

_SEPARATORS = "\t;|,"  # A tie goes to the earlier, since commas also turn up in numbers and prose.
_OTHER_FILES = {
    rb"\xd0\xcf\x11\xe0": "an old .xls file, or a workbook with a password",
    rb"%PDF": "a PDF",
    rb"(?i)\s*<(\?xml|!doctype|html|table)": "a web page or XML",
    rb'\s*(\[\s*)?\{\s*"': "JSON",
}
_ADVICE = "Save the table as CSV or XLSX and attach that."


@dataclass(frozen=True, slots=True)
class Row:
    line: int
    """Where the row starts in the file, from 1."""
    cells: list[Cell]
    """Trimmed, with no empty cells at the end. A workbook's numbers stay numbers, and its dates are ISO text."""

    def at(self, column: int) -> Cell:
        return self.cells[column] if column < len(self.cells) else ""


@dataclass(frozen=True)
class Sheet:
    name: str
    rows: list[Row]
    separator: str = ""
    encoding: str = ""

    def header(self) -> Row | None:
        """The row of column names, below any titles."""
        rows = list(islice((row for row in self.rows if row.cells), 60))
        if not rows:
            return None
        usual = max(Counter(len(row.cells) for row in rows).items(), key=lambda item: item[::-1])[0]
        labels = [_is_labels(row) for row in rows]
        narrow, data = None, 0
        for at, row in enumerate(rows):
            below = rows[at + 1] if at + 1 < len(rows) and labels[at + 1] and not all(labels[at:]) else None
            if not labels[at]:
                data += len(row.cells) >= usual
                # Rows of dates or numbers under a narrow header are the first of several tables.
                if data > 2 or (narrow and len(row.cells) > 1 and not _is_labels(Row(0, row.cells[:1]))):
                    break
            elif below and _filled(below) >= _filled(row) + (below.line == row.line + 1):
                continue  # A title, or the names of groups of columns.
            elif len(row.cells) >= usual and (not data or at + 1 < len(rows)):
                return row
            elif not data and len(row.cells) > 1:
                narrow = row
        return narrow

    def split(self, header: Row | None = None) -> tuple[Row | None, "Sheet"]:
        """The header and what lies below it, less empty rows, repeated headers and empty leading columns."""
        header = header or self.header()
        rows = [row for row in self.rows if row.cells]
        if header:
            rows = [header, *(row for row in rows if row.line > header.line and row.cells != header.cells)]
        if margin := min((next(at for at, cell in enumerate(row.cells) if cell != "") for row in rows), default=0):
            rows = [Row(row.line, row.cells[margin:]) for row in rows]
        return (rows[0], replace(self, rows=rows[1:])) if header else (None, replace(self, rows=rows))


def read_sheets(content: bytes, name: str) -> list[Sheet]:
    """Every row of every sheet. `name` is only for messages and for naming a CSV's one sheet."""
    if content.startswith(b"PK\x03\x04"):
        return _read_workbook(content, name)
    for start, kind in _OTHER_FILES.items():
        if re.match(start, content[:200]):
            raise InputError(f"{name} is {kind}. {_ADVICE}")
    try:
        text, encoding = decode(content)
    except UnicodeError:
        raise InputError(f"{name} is neither text nor a workbook. {_ADVICE}") from None
    text = text.replace("\ufeff", "").rstrip("\x1a\0")
    if re.search(r"[\x00-\x08\x0e-\x19]", text):
        raise InputError(f"{name} is neither text nor a workbook. {_ADVICE}")
    if not text.strip():
        raise InputError(f"{name} is empty.")
    text = re.sub(r"\r*\n|\r", "\n", text)
    if text.startswith("```"):  # Copied from a chat.
        text = re.sub(r"\A```.*|```\s*\Z", "", text)
    stated = re.match(r'"?sep=(.)"?[,;\t ]*\n', text, re.IGNORECASE)
    text = text[stated.end() - 1 :] if stated else text
    separator = stated[1] if stated and stated[1] not in '" ' else _separator(text[:100_000])
    return [Sheet(name, list(_read_rows(text, separator, name)), separator, encoding)]


def _filled(row: Row) -> int:
    return len(row.cells) - row.cells.count("")


def _is_labels(row: Row) -> bool:
    """Whether the row could be a header: names, or a name and then a run of years or dates."""
    cells = [cell for cell in row.cells[:300] if cell != ""]
    others = set(read_numbers(cells).unread) & set(read_dates(cells).unread)
    values = [cell for at, cell in enumerate(cells) if at not in others and re.search(r"\d", str(cell))]
    if not values:
        return not (len(cells) == 2 and str(cells[0]).endswith(":") and not str(cells[1]).endswith(":"))
    years = all(re.fullmatch(r"(19|20)\d\d", str(cell)) for cell in values)
    periods = years or (len(values) > 2 and not read_dates(values).unread)
    return periods and len(set(values)) == len(values) > 1 and (0 in others or row.cells[0] == "")


def _separator(sample: str) -> str:
    """The one that splits the most rows, and splits them most evenly."""
    lines = sample.split()
    if len(lines) > 1 and "," not in lines[0] and all(re.fullmatch(r"-?[\d.]+(,\d+)?", line) for line in lines[1:]):
        return ";"  # One column, with decimal commas.

    def score(separator: str) -> int:
        rows = islice(csv.reader(io.StringIO(sample), delimiter=separator, skipinitialspace=True), 200)
        widths = Counter(len(row) for row in rows if len(row) > 1 and not any(cell.endswith('"') for cell in row[1:2]))
        # Stray commas split a row in two, so rows of many cells count for a little more.
        return widths.total() + max((count + min(width // 4, 2) for width, count in widths.items()), default=0)

    best = max(_SEPARATORS, key=score)
    return best if score(best) else ","


def _read_rows(text: str, separator: str, name: str) -> Iterator[Row]:
    # The closing NUL ends up inside a cell only when a quote is left open.
    reader = csv.reader(chain(io.StringIO(text), ["\0"]), delimiter=separator, skipinitialspace=True)
    line, count = 1, 0
    with suppress(csv.Error):
        for cells in reader:
            if cells == ["\0"]:
                return
            if cells and cells[-1].endswith("\0"):
                break
            count += len(cells)
            _check_size(name, line, count)
            yield _row(line, (re.sub(r'^="(.*)"$', r"\1", cell) if cell[:1] == "=" else cell for cell in cells))
            line = reader.line_num + 1
    raise InputError(f"Line {line} of {name} has a quote that is never closed, or a cell that is far too long.")


def _row(line: int, cells: Iterable[Cell]) -> Row:
    trimmed = [cell.strip() if isinstance(cell, str) else cell for cell in cells]
    while trimmed and trimmed[-1] == "":
        trimmed.pop()
    return Row(line, trimmed)


def _check_size(name: str, line: int, cells: int) -> None:
    if line > MAX_LINES or cells > MAX_CELLS:
        raise InputError(f"{name} is too large: it spans more than {MAX_LINES:,} rows or {MAX_CELLS:,} cells.")


def _read_workbook(content: bytes, name: str) -> list[Sheet]:
    from openpyxl import load_workbook

    try:
        _check_archive(content, name)
        sheets, count = [], 0
        with closing(load_workbook(io.BytesIO(content), read_only=True, data_only=True, keep_links=False)) as book:
            if len(book.worksheets) > MAX_SHEETS:
                raise InputError(f"{name} has more than {MAX_SHEETS} sheets.")
            for sheet in book.worksheets:
                sheet.reset_dimensions()  # Writers often state a wrong size.
                rows = []
                for line, cells in enumerate(sheet.iter_rows(), 1):
                    count += len(cells) or 5  # An empty row costs time and memory too.
                    _check_size(name, line, count)
                    rows.append(_row(line, (_cell(cell.value, cell.number_format or "") for cell in cells)))
                sheets.append(Sheet(sheet.title, rows))
        return sheets
    except InputError:
        raise
    except Exception as error:  # A damaged workbook raises nearly any class from the zip and XML readers.
        raise InputError(f"{name} is a damaged workbook. {_ADVICE}") from error


def _check_archive(content: bytes, name: str) -> None:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if not any(part.startswith("xl/") for part in archive.namelist()):
            raise InputError(f"{name} is an archive or a document, not an XLSX workbook. {_ADVICE}")
        # zipfile stops at a part's stated size, so understating it gains nothing.
        if sum(part.file_size for part in archive.infolist()) > min(MAX_UNPACKED, 5_000_000 + 100 * len(content)):
            raise InputError(f"{name} unpacks to far more than can be read. Save the sheet that you need as CSV.")
        for part in archive.infolist():
            with archive.open(part) as file:
                # A declaration hidden further in is stopped by defusedxml, which openpyxl uses.
                if b"<!ENTITY" in file.read(4096).replace(b"\0", b""):
                    raise InputError(f"{name} declares XML entities, which no spreadsheet does. {_ADVICE}")


def _cell(value: object, style: str) -> Cell:
    """The value as the spreadsheet shows it, without the rounding."""
    match value:
        case None:
            return ""
        case bool():
            return str(value).upper()
        case int() | float() if abs(value) < 1e300:
            if re.fullmatch("00+", style) and value == int(value):
                return str(int(value)).zfill(len(style))
            return round(value * 100, 12) if "%" in re.sub(r'"[^"]*"|\\.', "", style) else value
        case datetime() if value.time() == time() and "h" not in style.lower():
            return value.date().isoformat()
        case date() | time():
            return value.isoformat()
        case timedelta():
            minutes, seconds = divmod(round(value.total_seconds()), 60)
            return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return str(value)
