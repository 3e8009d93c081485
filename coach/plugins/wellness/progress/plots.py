"""Where a chart's marks go. Places are percentages of the plot, so it fits any width and its text keeps its size."""

import math
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import pairwise

from coach.plugins.wellness.records.series import Days, Series
from coach.plugins.wellness.records.wording import count, date_name

MOST_MARKS = 190
# A line is not drawn across a longer break.
JOINED_DAYS = 14
_STEPS_IN_POUNDS = (1, 2, 7, 14, 28, 70, 280)
"""Each falls on the whole stones."""


@dataclass(frozen=True)
class Mark:
    x: float
    y: float
    value: str
    when: str
    estimated: bool


@dataclass(frozen=True)
class Plot:
    marks: list[Mark]
    width: float
    ticks: list[tuple[float, str]]
    dates: list[str]
    line: list[tuple[tuple[float, float], tuple[float, float]]]
    way: list[tuple[float, float]]
    """The two ends of a dotted line to a goal, or nothing."""
    deadline: float | None
    """Where a goal's own date is."""
    guides: list[float]
    dots: bool
    long_ticks: bool


def ticks(low: float, high: float, in_stones: bool = False) -> list[float]:
    """Round values that enclose both ends."""
    if high - low < 1:
        low, high = (low - 0.5, high + 0.5) if low else (0, 1)
    power = 10 ** math.floor(math.log10((high - low) / 4))
    sizes = _STEPS_IN_POUNDS if in_stones else [power * factor for factor in (1, 2, 5, 10)]
    step = next(size for size in sizes if size * 4 >= high - low)
    return [round(step * index, 6) for index in range(math.floor(low / step), math.ceil(high / step) + 1)]


def plot(
    series: Series,
    first: date,
    last: date,
    *,
    guides: tuple[float, ...] = (),
    line: Days | None = None,
    way: Days | None = None,
    deadline: date | None = None,
    dots: bool = False,
    scale: list[float] | None = None,
) -> Plot:
    """A mark for each recorded day or week, or for several weeks where the range is long."""
    length = (last - first).days + 1
    size = 7 * math.ceil(length / 7 / MOST_MARKS) if series.measure.weekly or length > MOST_MARKS else 1
    slots = math.ceil(length / size)
    # Slots count back from the last day, so that the newest week is a whole one.
    ends = {slot: last - timedelta(slot * size) for slot in {(last - day).days // size for day in series.days}}
    parts = {slot: series.between(end - timedelta(size - 1), end) for slot, end in sorted(ends.items(), reverse=True)}
    levels = {slot: part.level(ends[slot]) for slot, part in parts.items()}
    curve = {(last - day).days // size: value for day, value in (line or {}).items() if first <= day <= last}
    values = [*levels.values(), *curve.values(), *(way or {}).values(), *guides]
    steps = scale or ticks(min(values) if dots else 0, max(values), series.in_stones)

    def x(slot: int) -> float:
        return round(100 - 100 * (slot + 0.5) / slots, 2)

    def y(value: float) -> float:
        return round(100 * (steps[-1] - value) / (steps[-1] - steps[0]), 2)

    def label(step: float) -> str:
        if series.in_stones:
            return series.number(step)
        return f"{step / 1000:g}k" if steps[-1] >= 5000 and step else f"{step:,g}"

    def mark(slot: int, part: Series) -> Mark:
        end = ends[slot]
        when = f"{end:%a} {date_name(end)}"
        if size > 1:
            when = f"{date_name(end - timedelta(size - 1), False)} to {date_name(end)}, {count(len(part.days))}"
        value = part.show(levels[slot]) + (" a week" if series.measure.weekly and size > 7 else "")
        value += f", trend {series.number(curve[slot])}" if slot in curve else ""
        return Mark(
            x(slot), y(levels[slot]), value + (", estimated" if part.estimated else ""), when, bool(part.estimated)
        )

    return Plot(
        marks=[mark(slot, part) for slot, part in parts.items()],
        width=round(min(72 / slots, 14), 2),
        ticks=[(y(step), label(step)) for step in steps],
        dates=[date_name(day, length > 300) for day in (first, first + timedelta(length // 2), last)],
        line=[
            ((x(one), y(curve[one])), (x(other), y(curve[other])))
            for one, other in pairwise(curve)
            if (one - other) * size <= max(JOINED_DAYS, size)
        ],
        way=[(x((last - day).days // size), y(value)) for day, value in (way or {}).items()],
        deadline=x((last - deadline).days // size) if deadline and deadline >= first else None,
        guides=sorted({y(guide) for guide in guides}),
        dots=dots,
        long_ticks=series.in_stones,
    )
