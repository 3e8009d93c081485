"""Reads each column of a table as numbers, dates or text."""

import re
from collections.abc import Sequence
from datetime import date

from coach.sheets.cells import Cell, Column, Mark, clipped, is_missing, read_dates, read_numbers
from coach.sheets.packing import Columns, Value

_SAMPLED = 400
# Leading zeros, or more digits than a float holds.
_IDENTIFIER = re.compile(r"'?(0\d+|\d{16,})")
MEASURES = r"(?i:[km]?g|lbs?|[kc]?m|mi|kcal|kj|bpm|min|ml|h)"
_MEASURED = re.compile(rf"(?<=\d)\s*{MEASURES}$")
_UNIT = re.compile(rf"{MEASURES}$|[A-Za-zł]{{2,3}}\$?|[A-Z]?[%$€£¥₩₹₽₺]")
_DOTTED = re.compile(r"'?\d+\. ?\d+\.")
_PLAIN = re.compile(r"-?[0-9]{1,15}(?:\.[0-9]{1,30})?")
_DATE_NAME = re.compile(r"(^|_)(date|datum|fecha)(_|$)")


def give_types(columns: Columns, names: Sequence[str], lines: Sequence[int], separator: str) -> list[str]:
    """Values take the place of the cells, a column at a time. Returns the notes on them."""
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
        values, notes[at] = _typed(cells, found, mark or ".", lines)
        days = read_dates(cells, serials=True) if _DATE_NAME.search(names[at]) and not found.unread else None
        if days and not days.unread and any(days.values):
            values, notes[at] = _iso(days), "numbers were read as a spreadsheet's count of days."
        columns.put(at, values)

    for at in range(len(names)):
        give_type(at, None)
    commas = "," in marks if ("," in marks) != ("." in marks) else separator == ";"
    for at in set(range(len(names))) - notes.keys():
        give_type(at, "," if commas else ".")
    return [f"{name}: {notes[at]}" for at, name in enumerate(names) if notes[at]]


def _typed(cells: list[Cell], numbers: Column[float], mark: Mark, lines: Sequence[int]) -> tuple[Sequence[Value], str]:
    """A column's values, and a note if it needs one."""
    written = [str(cell) if cell != "" else None for cell in cells]
    distinct = [cell for cell in dict.fromkeys(cells) if not is_missing(cell)]
    filled = len(cells) - sum(map(is_missing, cells))

    def example(at: int) -> str:
        return f"{clipped(str(cells[at]), 40)!r} on line {lines[at]}"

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
