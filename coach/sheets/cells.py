"""Numbers and dates as people write them, read a column at a time so that its cells settle each other."""

import math
import re
import unicodedata
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import cache, lru_cache
from typing import Generic, Literal, TypeVar

Cell = str | int | float
Mark = Literal[".", ","]
Order = Literal["dmy", "mdy", "ymd"]
T = TypeVar("T")

_MISSING = {"", "-", "--", "–", "—", "..", "...", "n/a", "n.a.", "#n/a", "na", "nan", "none", "null", "nil"}
_MISSING |= {".", ":", "?", "…", "n.a", "n/d", "#div/0!", "#value!", "#ref!", "#num!", "#null!"}
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_LANGUAGES = "en de fr es it pt nl sv da nb fi pl cs hu ro tr el ru uk id"
_NUMBERS = {
    mark: re.compile(
        rf"[+-]?(?P<whole>\d*|[1-9]\d{{0,2}}(?P<gap>[ '{group}])(\d{{2,3}}(?P=gap))*\d{{3}})"
        rf"([{mark}]\d+)?(?<=\d)(e[+-]?\d+)?"
    )
    for mark, group in (".,", ",.")
}
_UNIT = re.compile(r" ?(%|(?:us|r|a|c)?\$|[€£¥₩₹₽₺]|(?<![a-z])(?:usd|eur|gbp|chf|kr|zł)(?![a-z])) ?")

# "3504.", as Fortran writes it, and a figure with a footnote's mark.
_DRESSED = re.compile(r"([+-]?\d+)\.|(.*\d%?) ?[*†‡]{1,3}")
_CLOCK = re.compile(
    r"(?<![\d:])(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,](\d{1,9}))?)? ?(?:([ap])\.? ?m\.?)? ?(z|utc|gmt|[+-]\d\d(?::?\d\d)?)?$"
)
_FILLERS = "de del of at um om kl alle as las a t st nd rd th er г 年 月 日 년 월 일"


@dataclass(frozen=True)
class Column(Generic[T]):
    values: list[T | None]
    """None where the cell is missing, unread or unsettled."""
    unread: list[int]
    """The positions of cells that hold something else."""
    unsettled: list[int]
    """The positions of cells with several readings. Pass the decimal mark or the order to settle them."""
    convention: str | None
    """The decimal mark or order, if only one fits every cell."""


def is_missing(cell: Cell) -> bool:
    return isinstance(cell, str) and cell.strip().casefold() in _MISSING


def read_numbers(cells: Sequence[Cell], decimal: Mark | None = None) -> Column[float]:
    """`decimal` counts only where the column leaves a choice. 12% reads as 12."""
    return _settle(cells, _numbers, decimal)


def read_dates(cells: Sequence[Cell], order: Order | None = None, *, serials: bool = False) -> Column[date]:
    """A cell with a time gives a datetime. `serials` also reads a spreadsheet's count of days, such as 46083."""
    readings = (lambda cell: _dates(cell) or _serial(cell)) if serials else _dates
    return _settle(cells, readings, order)


@lru_cache(maxsize=4096)  # A log by the minute has the same 1,440 times on every day.
def read_time(cell: Cell) -> time | None:
    """A time of day, such as 19:25 or 7:25 PM."""
    match = _CLOCK.match(_plain(cell))
    if not match:
        return None
    hour, minute, second, fraction, half, zone = match.groups("")
    if half and int(hour) > 12:
        return None
    hours = int(hour) % 12 + 12 * (half == "p") if half else int(hour)
    try:
        return time.fromisoformat(
            f"{hours:02}:{minute}:{second or '00'}.{fraction or 0}{'Z' if zone.isalpha() else zone}"
        )
    except ValueError:
        return None


def _settle(cells: Sequence[Cell], read: Callable[[Cell], dict[str, T]], chosen: str | None) -> Column[T]:
    """`read` gives a cell's value under each convention that allows it."""
    values: dict[Cell, T | None] = dict.fromkeys(cells)
    unread, doubtful, fitting = set(), [], None
    for cell in (cell for cell in values if not is_missing(cell)):
        if not (found := read(cell)):
            unread.add(cell)
            continue
        fitting = set(found) if fitting is None else fitting & found.keys()
        first, *others = set(found.values())
        if others:
            doubtful.append(cell)
        else:
            values[cell] = first
    unsettled = set()
    for cell in doubtful:  # Read again, since keeping every reading of a long column takes hundreds of megabytes.
        found = read(cell)
        keys = found.keys() & (fitting or ()) or found.keys()
        first, *others = {found[chosen]} if chosen and chosen in keys else {found[key] for key in keys}
        if others:
            unsettled.add(cell)
        else:
            values[cell] = first
    return Column(
        values=[values[cell] for cell in cells],
        unread=[at for at, cell in enumerate(cells) if cell in unread],
        unsettled=[at for at, cell in enumerate(cells) if cell in unsettled],
        convention=next(iter(fitting)) if fitting and len(fitting) == 1 else None,
    )


def _plain(cell: Cell) -> str:
    """Lower case with plain spaces and signs. Text too long for a number or a date comes back empty."""
    text = " ".join(unicodedata.normalize("NFC", str(cell)).translate(_FULL_WIDTH).lower().split())
    return text.replace("−", "-").replace("–", "-").replace("’", "'").removeprefix("'") if len(text) <= 64 else ""


def _numbers(cell: Cell) -> dict[str, float]:
    if not isinstance(cell, str):
        return dict.fromkeys(_NUMBERS, float(cell))
    text = _plain(cell)
    if bare := _DRESSED.fullmatch(text):
        text = bare[1] or bare[2]
    if (unit := _UNIT.search(text)) and not (text[: unit.start()].strip("(+-") and text[unit.end() :].strip(")")):
        text = text[: unit.start()] + text[unit.end() :]
    if text.startswith("(") and text.endswith(")"):
        text = f"-{text[1:-1]}"
    elif text.endswith("-"):
        text = f"-{text[:-1]}"
    found = {}
    for mark, pattern in _NUMBERS.items():
        if match := pattern.fullmatch(text):
            value = float((text.replace(match["gap"], "") if match["gap"] else text).replace(",", "."))
            if math.isfinite(value):
                found[mark] = value
    return found


def _dates(cell: Cell) -> dict[str, date]:
    text, clock = _plain(cell), None
    if match := _CLOCK.search(text):
        text, clock = text[: match.start()], read_time(match[0])
        if clock is None:
            return {}
    return {order: day if clock is None else datetime.combine(day, clock) for order, day in _days(text).items()}


@lru_cache(maxsize=4096)
def _days(text: str) -> dict[str, date]:
    found: dict[str, date] = {}
    for order, (year, month, day) in _date_parts(text).items():
        if len(year) in (2, 4) and len(day) <= 2:
            with suppress(ValueError):
                century = 0 if len(year) == 4 else 2000 if int(year) < 69 else 1900
                found[order] = date(century + int(year), int(month), int(day))
    return found


def _date_parts(text: str) -> dict[str, tuple[str, str, str]]:
    """Year, month and day under each order."""
    digits = re.findall(r"\d+", text)
    if len(digits) not in (2, 3) or re.search(r"[^\w\s.,/'-]", text):
        return {}
    words = [word for word in re.findall(r"[^\W\d]+", unaccented(text)) if word not in _FILLERS.split()]
    if len(digits) == 3 and all(word in _names()[1] for word in words) and not re.search(r"\d,\d", text):
        first, second, third = digits
        if len(first) == 4:
            return dict.fromkeys(("dmy", "mdy", "ymd"), (first, second, third))
        if len(third) == 2 and "." in text and len(first) + len(second) < 3:
            return {}
        parts = {"dmy": (third, second, first), "mdy": (third, first, second)}
        return parts | {"ymd": (first, second, third)} if re.match(r"\d\d-\d\d-\d\d\b", text) else parts
    if len(digits) == 2 and words:
        months, weekdays = _names()
        if words[-1] in months and all(word in weekdays for word in words[:-1]):
            year, day = digits if len(digits[0]) == 4 else digits[::-1]
            return dict.fromkeys(("dmy", "mdy", "ymd"), (year, str(months[words[-1]]), day))
    return {}


def _serial(cell: Cell) -> dict[str, date]:
    days = next((value for value in _numbers(cell).values() if 10_000 <= value < 80_000), None)
    if days is None:
        return {}
    moment = datetime(1899, 12, 30) + timedelta(seconds=round(days * 86_400))
    return dict.fromkeys(("dmy", "mdy", "ymd"), moment.date() if days.is_integer() else moment)


def unaccented(text: str) -> str:
    """In lower case, without accents, and with ligatures and wide letters spelled plainly."""
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text).casefold())
    return unicodedata.normalize("NFC", bare)


@cache
def _names() -> tuple[dict[str, int], set[str]]:
    """Month numbers by name, less any name on which languages disagree, and the names of weekdays."""
    from babel import Locale

    months: dict[str, set[int]] = {"sept": {9}, "mrz": {3}}
    weekdays: set[str] = set()
    for locale in map(Locale, _LANGUAGES.split()):
        for context in "format", "stand-alone":
            for width in "wide", "abbreviated":
                for number, name in locale.months[context][width].items():
                    months.setdefault(unaccented(name).rstrip("."), set()).add(number)
                weekdays.update(re.findall(r"\w+", unaccented(" ".join(locale.days[context][width].values()))))
    return {name: min(numbers) for name, numbers in months.items() if len(numbers) == 1}, weekdays


def clipped(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"
