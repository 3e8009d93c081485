"""What a header leaves unsaid about its columns. Whatever the cells settle gets a note, and the rest is asked."""

import re
from collections.abc import Callable, Mapping
from datetime import date, datetime, time, timedelta
from statistics import median
from typing import cast

from coach.kit.sheets import Cell, Mark, read_numbers, read_time
from coach.plugins.wellness.importers.formats import Table, column_of, unit_in
from coach.plugins.wellness.importers.results import QUESTIONS, Answers
from coach.plugins.wellness.importers.units import SIZES, TIME, bare_times, fold, parts

Note = Callable[[str], None]

_ONLY_UNIT = {"seconds": "s", "steps": "steps", "reps": "reps", "sets": "sets"}
_ONLY_UNIT |= dict.fromkeys(("protein", "carbohydrate", "fat", "fibre"), "g")
_ANSWER_FOR = {column: answer for answer, asked in QUESTIONS["units"].items() for column in asked["columns"]}
_METRES_A_SECOND = (0.35, 20)


def units_of(table: Table, answers: Answers, note: Note) -> dict[str, str]:
    """Each column's unit for bare numbers: from the header, else the cells, else the answers, else empty."""
    units = _ONLY_UNIT | {column: fold(getattr(answers, answer) or "") for column, answer in _ANSWER_FOR.items()}
    for column, cells in _unitless(table).items():
        found = [each[0] for cell in cells if (each := parts(cell))]
        stated = {SIZES[column][word]: word for _, word in found if word in SIZES[column]}
        bare = [value for value in read_numbers([digits for digits, word in found if not word], ".").values if value]
        bare += bare_times(cells)
        usual = QUESTIONS["usual"].get(column)
        if bare and usual and (SIZES[column] is TIME or not units[column]):
            fitting = (unit for unit, (low, high) in usual.items() if low <= median(bare) <= high)
            units[column] = next(fitting, units[column])
        elif len(stated) == 1:
            [units[column]] = stated.values()
        if bare and units[column] and not table.columns.keys() & {"unit", _ANSWER_FOR[column]}:
            label = table.label(column) if column in table.columns else column.capitalize()
            note(f"“{label}” states no unit and was read in {units[column].replace('kj', 'kJ')}.")
    units |= table.units
    if unit := _by_pace(table):
        if unit != units["duration"]:
            note(f"Beside the distances, “{table.label('duration')}” can only be {'h:mm' if unit == 'h' else 'mm:ss'}.")
        units["duration"] = unit
    return units


def _unitless(table: Table) -> dict[str, list[Cell]]:
    """The cells of each measure whose unit is not in the header. A table may name the measure in each row."""
    found = {column: table.cells(column) for column in table.columns if column in _ANSWER_FOR.keys() - table.units}
    if {"metric", "amount"} <= table.columns.keys() and "unit" not in table.columns:
        for metric, amount in zip(table.cells("metric"), table.cells("amount"), strict=True):
            if column_of(metric) in (("water", ""), ("waist", "")):
                found.setdefault(column_of(metric)[0], []).append(amount)
    return {column: cells for column, cells in found.items() if column in _ANSWER_FOR}


def _by_pace(table: Table) -> str:
    """The unit of a duration such as 1:06, if only one gives a speed at which people move."""
    if not {"duration", "distance"} <= table.columns.keys() or unit_in(table.label("duration"), "duration"):
        return ""
    size = SIZES["distance"].get(table.units.get("distance", ""), 1000)
    speeds = []
    for length, distance in zip(table.cells("duration"), table.cells("distance"), strict=True):
        times = bare_times([length])
        found = parts(distance)
        if not (times and times[0] and found):
            continue
        number, _ = found[0]
        far = read_numbers([number], ".").values[0]
        if far and far * size < 300_000:  # More is a swim's metres.
            speeds.append(far * size / times[0])
    low, high = _METRES_A_SECOND
    return next((unit for unit in ("h", "min") if speeds and low <= median(speeds) / TIME[unit] <= high), "")


def unit_question(table: Table, column: str) -> tuple[str, str]:
    """The field of `Answers` that gives the column a unit, and why it is open."""
    answer, label = _ANSWER_FOR[column], table.label(column) if column in table.columns else column
    return answer, f"The file does not say whether “{label}” is in {QUESTIONS['units'][answer]['either']}."


def decimal_mark(table: Table, answers: Answers) -> Mark | None:
    """The one that the table's measures agree on, or else the person's answer."""
    columns = (column for column in table.columns if column in SIZES or column == "amount")
    texts = dict.fromkeys(cell for column in columns for cell in table.cells(column) if isinstance(cell, str))
    written = [digits for text in texts for digits, _ in parts(text)]
    numbers = read_numbers(written)
    if table.decimal and not numbers.convention:
        return table.decimal
    answered = {"point": ".", "comma": ","}.get(answers.decimal_mark or "")
    return cast(Mark | None, numbers.convention or answered)


def mood_scale(table: Table, answers: Answers, note: Note) -> tuple[int, int] | None:
    """From the header, as in "Mood (0-10)" or "Mood /10", or a score over 5, or the answers. None if it is open."""
    if "mood" not in table.columns:
        return 1, 5
    label = table.label("mood")
    scores = [value for value in read_numbers(table.cells("mood")).values if value is not None]
    if ends := sorted(int(end) for end in re.findall(r"\d{1,3}", label)):
        low, high = ends[0] if len(ends) > 1 else 1, ends[-1]
    elif any(5 < score <= 10 for score in scores):
        low, high = 1, 10
        note(f"“{label}” has scores over 5, and was read as out of 10.")
    elif scores and not answers.mood_scale:
        return None
    else:
        low, high = 1, int(answers.mood_scale or 5)
    if (low, high) != (1, 5):
        note("Moods were converted to the journal's scale of 1 to 5.")
    return low, high


def clock_in(cell: Cell) -> time | None:
    """A time of day, also as people jot it down: 11pm, 23.30, 23h30 or 24:00."""
    text = re.sub(r"^24(?=\D)", "0", str(cell).lower())
    text = re.sub(r"^(\d\d?)(?:h|(?= ?[ap]))(?!\d)", r"\1:00", text)
    return read_time(re.sub(r"^(\d\d?)[.h](\d\d)", r"\1:\2", text).removesuffix(" uhr"))


def span_on(day: date, cells: Mapping[str, Cell], is_night: bool) -> tuple[datetime, datetime] | None:
    """A row's start and end, if they are times without a date. A night ends on its day, and a workout starts on it."""
    first, last = clock_in(cells.get("start", "")), clock_in(cells.get("end", ""))
    if not (first and last):
        return None
    start, end = datetime.combine(day, first, None), datetime.combine(day, last, None)
    length = (end - start) % timedelta(days=1)
    if first.hour <= 12 and length > timedelta(hours=16):  # From 11:00 to 7:00, on a clock of twelve hours.
        length -= timedelta(hours=12)
    return (end - length, end) if is_night else (start, start + length)
