"""A sheet is rows of cells as a file holds them, before any is given a type."""

import marshal
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice

from coach.errors import InputError
from coach.sheets.cells import Cell, read_dates, read_numbers

MAX_CELLS = 5_000_000
MAX_LINES = 1_048_576
_UNPACKED_CELLS = 200_000
"""Past so many of a file's cells, rows are packed. They then take a third of the room, and longer to read."""
ADVICE = "Save the table as CSV or XLSX and attach that."


class Row:
    __slots__ = ("_held", "line")

    def __init__(self, line: int, cells: list[Cell], *, packed: bool = False) -> None:
        self.line = line
        """Where the row starts in the file, from 1."""
        # The copy fits exactly. What marshal gives is cut down from a larger block, and its room is not reused.
        self._held = bytes(memoryview(marshal.dumps(cells))) if packed else cells

    @property
    def cells(self) -> list[Cell]:
        """Trimmed, with no empty cells at the end. A workbook's numbers stay numbers, and its dates are ISO text.

        Only `change` may change them.
        """
        return _unpacked(self._held) if isinstance(self._held, bytes) else self._held

    @property
    def filled(self) -> int:
        cells = self.cells
        return len(cells) - cells.count("")

    def at(self, column: int) -> Cell:
        cells = self.cells
        return cells[column] if column < len(cells) else ""

    def with_cells(self, cells: list[Cell]) -> "Row":
        return Row(self.line, cells, packed=isinstance(self._held, bytes))

    def change(self, column: int, cell: Cell) -> None:
        self._held = self.with_cells([*self.cells[:column], cell, *self.cells[column + 1 :]])._held

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Row) and (self.line, self.cells) == (other.line, other.cells)

    def __repr__(self) -> str:
        return f"Row({self.line}, {self.cells})"


@lru_cache(maxsize=4)  # A row is mostly asked for several cells in turn.
def _unpacked(packed: bytes) -> list[Cell]:
    cells: list[Cell] = marshal.loads(packed)
    return cells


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
            elif below and below.filled >= row.filled + (below.line == row.line + 1):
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
            rows = [row.with_cells(row.cells[margin:]) for row in rows]
        return (rows[0], replace(self, rows=rows[1:])) if header else (None, replace(self, rows=rows))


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


def trimmed_row(line: int, cells: Iterable[Cell], cells_so_far: int) -> Row:
    trimmed = [cell.strip() if isinstance(cell, str) else cell for cell in cells]
    while trimmed and trimmed[-1] == "":
        trimmed.pop()
    return Row(line, trimmed, packed=cells_so_far > _UNPACKED_CELLS)


def check_size(name: str, line: int, cells: int) -> None:
    if line > MAX_LINES or cells > MAX_CELLS:
        raise InputError(f"{name} is too large: it spans more than {MAX_LINES:,} rows or {MAX_CELLS:,} cells.")
