"""Finds the tables in a CSV, XLSX or JSON file."""

import re
from dataclasses import replace

from coach.kit.basics import InputError
from coach.kit.sheets import Cell, Row, Sheet, is_missing, read_dates, read_records, read_sheets
from coach.plugins.wellness.importers.formats import OWN, Table, formats, is_figure, recognise, usual_columns
from coach.plugins.wellness.importers.layouts import LAYOUTS
from coach.plugins.wellness.importers.units import SIZES, fold, rules

MAX_ROWS = 500_000
_LEADING = 12
"""A row with a figure among this many first cells is no header."""
_BELOW = 6


def find_tables(content: bytes, name: str) -> tuple[list[Table], list[str]]:
    """The tables, and notes on what is none."""
    is_json = re.match(rb"(\xef\xbb\xbf|\xff\xfe|\xfe\xff)?\s*\[\s*[{\]]", content[:400].replace(b"\0", b""))
    sheets = [read_records(content, name)] if is_json else read_sheets(content, name)
    if sum(bool(row.cells) for sheet in sheets for row in sheet.rows) > MAX_ROWS:
        raise InputError(f"{name} has more than the limit of {MAX_ROWS:,} rows. Export a shorter period.")
    tables, notes = [], []
    wanted = worth_reading([sheet.name for sheet in sheets])
    if unread := [sheet.name for sheet in sheets if sheet.name not in wanted]:
        notes.append(f"These sheets hold nothing more for the journal, and were not read: {', '.join(unread)[:300]}.")
    for sheet in (sheet for sheet in sheets if sheet.name in wanted):
        place = "record" if is_json else f"{sheet.name}, line" if len(sheets) > 1 else "line"
        rows = [row for row in sheet.rows if row.cells]
        title = f"{name}, {sheet.name}" if len(sheets) > 1 else name
        found = _recognised(rows, title, place)
        if any(each.format.columns for each in found):  # An app's other sections are not somebody's own sheet.
            if lines := [each.header.line for each in found if each.format.source == OWN]:
                notes.append(f"The other sections of {name}, such as that on line {lines[0]}, were not read.")
            found = [_reshaped(each, sheet) for each in found if each.format.source != OWN]
        found = found or _unnamed(sheet, place)
        tables += [_as_headed(table, title.removeprefix(f"{name}, "), rows) for table in found]
        if rows and not found:
            notes.append(f"The sheet {sheet.name} was not recognised.")
    return tables, notes


def worth_reading(paths: list[str]) -> list[str]:
    """Those of a zip's files or a workbook's sheets that may hold entries, judged by their names alone."""
    plain = {path: path.lower().replace("\\", "/") for path in paths}
    for export in rules("exports"):
        if all(any(re.search(sign, path) for path in plain.values()) for sign in export["signs"]):
            return [path for path in plain if re.search(export["read"], plain[path])]
    return list(plain)


def _as_headed(table: Table, title: str, rows: list[Row]) -> Table:
    for row in rows[:_LEADING]:
        if row.line < table.header.line and all(map(_is_label, row.cells)):
            table.take_units(" ".join(map(str, row.cells)))
    return replace(table, title=title)


def _recognised(rows: list[Row], name: str, place: str) -> list[Table]:
    found: list[Table] = []
    is_open = False
    for at, row in enumerate(rows):
        may_head = len(row.cells) > 1 and any(row.cells[:_LEADING]) and not any(map(is_figure, row.cells[:_LEADING]))
        above = found[-1] if is_open else None
        if may_head and above and not above.rows and _units_row(above, row):
            above.units.update(_units_row(above, row))
            continue
        table = _header(row, rows[at + 1 : at + _BELOW], name, place, above) if may_head else None
        if table:
            is_open = True
            if not (found and _goes_on(found[-1], table)):
                found.append(table)
        elif may_head and at and len(rows[at - 1].cells) == 1 and len(row.cells) > 2 and all(map(_is_label, row.cells)):
            is_open = False  # A section of some other kind.
        elif is_open:
            found[-1].rows.append(row)
    return found


def _header(row: Row, below: list[Row], name: str, place: str, above: Table | None) -> Table | None:
    """Formats that go by places would take any row of words for a header, or a title for the header below it."""
    table = recognise(row, below, name, place)
    if table and (table.format.row or table.format.file) and not table.format.marks:
        titled = below and len(below[0].cells) > len(row.cells) and all(map(_is_label, below[0].cells[:_LEADING]))
        if titled or (above and row.cells != above.header.cells) or not all(map(_is_label, row.cells[:3])):
            return None
    return table


def _goes_on(table: Table, again: Table) -> bool:
    """Whether a header only repeats the one before. Sleep as Android's differ in their tails."""
    is_alike = (table.format, table.columns, table.units) == (again.format, again.columns, again.units)
    return bool(table.format.columns and is_alike) or table.header.cells == again.header.cells


def _reshaped(table: Table, sheet: Sheet) -> Table:
    if table.format.columns and sheet.separator != ";":  # Semicolons tell of a spreadsheet, which may have either mark.
        table = replace(table, decimal=table.format.decimal)
    for column, at in table.columns.items():
        for labels in table.format.look_up.get(column, ()):
            values = _section(sheet, labels)
            for row in (row for row in table.rows if row.at(at) != ""):
                row.change(at, values.get(row.at(at), ""))
        for pattern, replacement in table.format.rewrite.get(column, {}).items():
            for row in (row for row in table.rows if row.at(at) != ""):
                row.change(at, re.sub(pattern, replacement, str(row.at(at))))
    return LAYOUTS[table.format.layout](table, sheet) if table.format.layout else table


def _section(sheet: Sheet, labels: list[str]) -> dict[Cell, Cell]:
    """In the sections that have all these columns, the second by the first."""
    values, header = {}, None
    for row in sheet.rows:
        if set(labels) <= set(row.cells):
            header = row.cells
        elif len(row.cells) < 2:
            header = None
        elif header:
            values[row.at(header.index(labels[0]))] = row.at(header.index(labels[1]))
    return values


def _unnamed(sheet: Sheet, place: str) -> list[Table]:
    """A table whose header we do not know, if one of its columns holds dates."""
    header = sheet.header()
    rows = [row for row in sheet.rows if row.cells and header and row.line > header.line and row.cells != header.cells]
    if not header or len(header.cells) < 2:
        return []
    columns, units = usual_columns(header)
    named = [columns[name] for name in ("date", "start") if name in columns]
    for at in dict.fromkeys([*named, *range(len(header.cells))]):
        cells = [row.at(at) for row in rows[:50] if not is_missing(row.at(at))]
        if cells and len(read_dates(cells).unread) <= len(cells) / 5:
            columns = {column: place for column, place in columns.items() if place != at} | {"date": at}
            return [Table(formats()[-1], place, columns, {name: x for name, x in units.items() if x}, header, rows)]
    return []


def _units_row(table: Table, row: Row) -> dict[str, str]:
    """The units in a second header row."""
    cells = {column: fold(row.at(at)) for column, at in table.columns.items()}
    return {key: unit for key, unit in cells.items() if unit in SIZES.get(key, ()) and all(map(_is_label, row.cells))}


def _is_label(cell: Cell) -> bool:
    return isinstance(cell, str) and not re.search(r"\d", cell)
