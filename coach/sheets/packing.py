"""Holds a large table in about the room that its file takes. As Python objects it would need ten times that."""

import json
import marshal
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, islice
from typing import Any, Self, overload

from coach.sheets.cells import Cell
from coach.sheets.sheet import Row

Value = str | int | float | None
_BATCH_CELLS = 50_000


class Columns:
    """Rows turned on their side. A column is unpacked only when it is asked for."""

    def __init__(self, rows: Sequence[Row], width: int) -> None:
        self._step = _batch_rows(width)
        self._batches: list[list[bytes]] = [[] for _ in range(width)]
        for start in range(0, len(rows), self._step):
            padded = [(row.cells + [""] * width)[:width] for row in rows[start : start + self._step]]
            for batches, cells in zip(self._batches, zip(*padded, strict=True), strict=True):
                batches.append(marshal.dumps(cells))

    def get(self, at: int) -> list[Cell]:
        return [cell for batch in self._batches[at] for cell in marshal.loads(batch)]

    def put(self, at: int, values: Sequence[Value]) -> None:
        starts = range(0, len(values), self._step)
        self._batches[at] = [marshal.dumps(tuple(values[start : start + self._step])) for start in starts]

    def rows(self) -> Iterator[Sequence[Value]]:
        for batches in zip(*self._batches, strict=True):
            yield from zip(*map(marshal.loads, batches), strict=True)


class JsonRows(Sequence[list[Value]]):
    """Rows as batches of JSON, which are parsed as they are read. All batches but the last have as many rows."""

    def __init__(self, batches: Sequence[bytes | memoryview]) -> None:
        self.batches = batches

    @classmethod
    def of(cls, rows: Iterable[Sequence[Value]], width: int) -> Self:
        remaining, batches = iter(rows), []
        while batch := list(islice(remaining, _batch_rows(width))):
            text = json.dumps(batch, ensure_ascii=False, separators=(",", ":"))
            batches.append(text[1:-1].encode(errors="backslashreplace"))  # JSON spells a lone surrogate so too.
        return cls(batches)

    @cached_property
    def _length(self) -> int:
        if not self.batches:
            return 0
        return len(_parsed(self.batches[0])) * (len(self.batches) - 1) + len(_parsed(self.batches[-1]))

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[list[Value]]:
        return chain.from_iterable(map(_parsed, self.batches))

    @overload
    def __getitem__(self, at: int) -> list[Value]: ...
    @overload
    def __getitem__(self, at: slice) -> list[list[Value]]: ...
    def __getitem__(self, at: int | slice) -> Any:
        wanted = range(len(self))[at]
        if isinstance(wanted, int):
            return next(islice(self, wanted, None))
        return list(islice(self, wanted.start, wanted.stop, wanted.step)) if wanted.step > 0 else list(self)[at]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def __repr__(self) -> str:
        return f"JsonRows({len(self)} rows, from {self[:3]})"


def _batch_rows(width: int) -> int:
    return max(1, _BATCH_CELLS // max(1, width))


def _parsed(batch: bytes | memoryview) -> list[list[Value]]:
    rows: list[list[Value]] = json.loads(b"[" + batch + b"]")
    return rows
