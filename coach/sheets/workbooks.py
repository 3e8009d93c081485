"""Reads XLSX, XLS and ODS workbooks, within limits that are checked before the work is done."""

import inspect
import io
import re
import warnings
import zipfile
from contextlib import closing
from datetime import date, datetime, time, timedelta
from typing import IO, Any, Literal

from coach.errors import InputError
from coach.sheets.cells import Cell
from coach.sheets.sheet import ADVICE, Sheet, check_size, trimmed_row

MAX_UNPACKED = 250_000_000
MAX_SHEETS = 50
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
SIGNATURES = (b"PK\x03\x04", _OLD_OFFICE)
_ODS_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


def read_workbook(content: bytes, name: str) -> list[Sheet]:
    is_old = content.startswith(_OLD_OFFICE)
    try:
        if is_old or _checked_kind(content, name) == "ods":
            return _read_xls_or_ods(content, name)
        return _read_xlsx(content, name)
    except InputError:
        raise
    except Exception as error:  # A damaged workbook raises nearly any class from the zip and XML readers.
        what = "damaged, has a password, or is no workbook" if is_old else "a damaged workbook"
        raise InputError(f"{name} is {what}. {ADVICE}") from error


def _read_xlsx(content: bytes, name: str) -> list[Sheet]:
    """openpyxl is the slower reader, but only it tells a percentage or a zero-padded code from a plain number."""
    from openpyxl import load_workbook

    warnings.filterwarnings("ignore", module="openpyxl")  # They are about styles and drawings.
    sheets, count = [], 0
    with closing(load_workbook(io.BytesIO(content), read_only=True, data_only=True, keep_links=False)) as book:
        _check_count(name, len(book.worksheets))
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # Writers often state a wrong size.
            rows, reader = [], sheet.iter_rows()
            for line, cells in enumerate(reader, 1):
                if line % 1_000 == 0:
                    _forget_row_styles(reader)
                count += len(cells) or 5  # An empty row costs time and memory too.
                check_size(name, line, count)
                rows.append(trimmed_row(line, (_cell(cell.value, cell.number_format or "") for cell in cells), count))
            sheets.append(Sheet(sheet.title, rows))
    return sheets


def _forget_row_styles(reader: Any) -> None:
    """openpyxl keeps each row's height and the like, at 700 bytes a row, and has no public way to stop that."""
    parser = inspect.getgeneratorlocals(reader).get("parser")
    getattr(parser, "row_dimensions", {}).clear()


def _read_xls_or_ods(content: bytes, name: str) -> list[Sheet]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum

    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    titles = [sheet.name for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    _check_count(name, len(titles))
    sheets, count = [], 0
    for title in titles:
        sheet = book.get_sheet_by_name(title)
        last_row, last_column = sheet.end or (0, 0)
        count += (last_row + 1) * (last_column + 1)
        check_size(name, last_row, count)
        margin = [""] * (sheet.start or (0, 0))[1]  # Empty rows above are given, and empty columns before are not.
        rows = [
            trimmed_row(line, [*margin, *(_cell(_whole(value), "") for value in values)], count)
            for line, values in enumerate(sheet.iter_rows() if sheet.end else (), 1)
        ]
        sheets.append(Sheet(title, rows))
    return sheets


def _whole(value: object) -> object:
    """These formats store 2024 as 2024.0."""
    return int(value) if isinstance(value, float) and value.is_integer() and abs(value) < 2**53 else value


def _check_count(name: str, sheets: int) -> None:
    if sheets > MAX_SHEETS:
        raise InputError(f"{name} has more than {MAX_SHEETS} sheets.")


def _check_ods(content: IO[bytes], name: str) -> None:
    """One cell can say that it is repeated a million times, and the reader would make them all."""
    from defusedxml.ElementTree import iterparse

    cells = line = height = width = 0
    for _, element in iterparse(content):
        if element.tag == f"{_ODS_TABLE}table-row":
            line += int(element.get(f"{_ODS_TABLE}number-rows-repeated", 1))
            column = 0
            for cell in element:
                column += int(cell.get(f"{_ODS_TABLE}number-columns-repeated", 1))
                if len(cell) or any(attribute.endswith("value-type") for attribute in cell.attrib):
                    height, width = line, max(width, column)
            check_size(name, height, cells + height * width)
            element.clear()
        elif element.tag == f"{_ODS_TABLE}table":
            cells += height * width
            line = height = width = 0


def _checked_kind(content: bytes, name: str) -> Literal["xlsx", "ods"]:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        is_ods = "mimetype" in archive.namelist() and b"opendocument.spreadsheet" in archive.open("mimetype").read(99)
        if not (is_ods or any(part.startswith("xl/") for part in archive.namelist())):
            raise InputError(f"{name} is an archive or a document, not a workbook. {ADVICE}")
        # zipfile stops at a part's stated size, so understating it gains nothing.
        if sum(part.file_size for part in archive.infolist()) > min(MAX_UNPACKED, 5_000_000 + 100 * len(content)):
            raise InputError(f"{name} unpacks to far more than can be read. Save the sheet that you need as CSV.")
        for part in archive.infolist():
            with archive.open(part) as file:
                # A declaration hidden further in is stopped by defusedxml, which openpyxl uses.
                if b"<!ENTITY" in file.read(4096).replace(b"\0", b""):
                    raise InputError(f"{name} declares XML entities, which no spreadsheet does. {ADVICE}")
        if is_ods:
            with archive.open("content.xml") as file:
                _check_ods(file, name)
    return "ods" if is_ods else "xlsx"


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
