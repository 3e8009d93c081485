"""Tables in words, for a model that is to query them."""

import json
from collections.abc import Sequence

from coach.sheets.cells import clipped
from coach.sheets.tables import Table

_COLUMNS_DESCRIBED = 4_000
_NOTES_DESCRIBED = 2_000
"""Both are characters."""


def describe(table: Table) -> str:
    """What a model needs in order to query the table."""
    samples = [[clipped(cell, 40) if isinstance(cell, str) else cell for cell in row] for row in table.rows[:3]]
    lines = [
        f"Table {table.name}: {len(table.rows)} {'row' if len(table.rows) == 1 else 'rows'}",
        *(["The file says beside its data (mind any unit):", *table.remarks] if table.remarks else []),
        f"Columns: {_columns_in_words(table)}",
        "First rows:",
        *(clipped(json.dumps(row, ensure_ascii=False), 300) for row in samples),
        clipped("\n".join(f"Note: {note}" for note in table.notes), _NOTES_DESCRIBED),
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
    return f"{about} {clipped(short, _COLUMNS_DESCRIBED)}"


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
