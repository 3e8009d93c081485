"""What a header leaves unsaid about its columns. Whatever the cells settle gets a note, and the rest is asked."""

import re
from collections.abc import Callable
from dataclasses import replace
from statistics import median
from typing import cast

from coach.errors import InputError
from coach.plugins.wellness.importers.formats import OWN, Table
from coach.plugins.wellness.importers.results import Answers
from coach.plugins.wellness.importers.units import SIZES, TIME, bare_times, fold, measure, parts
from coach.sheets.cells import Cell, Mark, is_missing, read_numbers, read_time

Note = Callable[[str], None]

_ONLY_UNIT = {"seconds": "s", "protein": "g", "steps": "steps", "reps": "reps", "sets": "sets"}
# For each field of `Answers`: the columns that it settles, and the units that they may be in.
_ASKED = {
    "weight_unit": (("weight", "load"), "kg or lb"),
    "distance_unit": (("distance",), "km or miles"),
    "energy_unit": (("energy", "eaten", "burned"), "kcal or kJ"),
    "duration_unit": (("sleep", "light", "deep", "rem", "duration"), "hours, minutes or seconds"),
}
_ANSWER_FOR = {column: answer for answer, (columns, _) in _ASKED.items() for column in columns}
# The seconds that a usual night or workout lasts. Each range is narrow enough for only one unit to fit.
_USUAL_SECONDS = {"sleep": (3 * 3600, 14 * 3600), "duration": (10 * 60, 3 * 3600)}


def with_meanings(table: Table, note: Note) -> Table:
    """Beside workouts in a person's own sheet, "Time" may be how long they took, and "Calories" what they burned."""
    columns = table.columns.keys()
    workout = [at for column, at in table.columns.items() if column in ("activity", "exercise", "distance", "duration")]
    if table.format.source != OWN or "activity" not in table.format.kinds or not workout:
        return table
    if {"date", "time"} <= columns and "duration" not in columns:
        cells = [cell for cell in table.cells("time") if not is_missing(cell)]
        clocks = [clock for cell in cells if (clock := read_time(cell))]
        all_early = clocks and all(clock.hour < 4 for clock in clocks)
        if all_early or any(_is_length(cell) for cell in cells if not read_time(cell)):
            note(f"“{table.label('time')}” was read as how long each workout took.")
            table = _renamed(table, "time", "duration")
        elif cells:
            note(f"“{table.label('time')}” was read as the time of day. If it is a workout's length, name it Duration.")
    if "energy" in columns and not columns & {"burned", "protein", "meal", "food"}:
        counted = (row for row in table.rows if not is_missing(row.at(table.columns["energy"])))
        burned = "eaten" in columns or (
            not columns & {"weight", "sleep"} and all(any(row.at(at) != "" for at in workout) for row in counted)
        )
        read, other = ("burned", "eaten") if burned else ("eaten", "burned")
        note(f"“{table.label('energy')}” was read as energy {read}. If it is not, name it Calories {other}.")
        table = _renamed(table, "energy", "burned") if burned else table
    return table


def _is_length(cell: Cell) -> bool:
    """28:30 and 45 min are, where 7am and 18h30 are times of day."""
    try:
        return measure(cell, "duration", "min", None) < 4 * 3600
    except InputError:
        return False


def _renamed(table: Table, old: str, new: str) -> Table:
    return replace(
        table,
        columns={new if column == old else column: at for column, at in table.columns.items()},
        units={new if column == old else column: unit for column, unit in table.units.items()},
    )


def units_of(table: Table, answers: Answers, note: Note) -> dict[str, str]:
    """Each column's unit for bare numbers: from the header, else the cells, else the answers, else empty."""
    units = _ONLY_UNIT | {column: fold(getattr(answers, answer) or "") for column, answer in _ANSWER_FOR.items()}
    for column in (each for each in table.columns if each in _ANSWER_FOR and each not in table.units):
        cells = table.cells(column)
        found = [each[0] for cell in cells if (each := parts(cell))]
        stated = {SIZES[column][word]: word for _, word in found if word in SIZES[column]}
        bare = [value for value in read_numbers([digits for digits, word in found if not word], ".").values if value]
        bare += bare_times(cells)
        if bare and column in _USUAL_SECONDS:
            low, high = _USUAL_SECONDS[column]
            fitting = (unit for unit in ("h", "min", "s") if low <= median(bare) * TIME[unit] <= high)
            units[column] = next(fitting, units[column])
        elif len(stated) == 1:
            [units[column]] = stated.values()
        if bare and units[column] and not table.columns.keys() & {"unit", _ANSWER_FOR[column]}:
            note(f"“{table.label(column)}” states no unit and was read in {units[column].replace('kj', 'kJ')}.")
    return units | table.units


def unit_question(table: Table, column: str) -> tuple[str, str]:
    """The field of `Answers` that gives the column a unit, and why it is open."""
    answer, label = _ANSWER_FOR[column], table.label(column) if column in table.columns else column
    return answer, f"The file does not say whether “{label}” is in {_ASKED[answer][1]}."


def decimal_mark(table: Table, note: Note) -> Mark | None:
    """The one that the table's measures agree on."""
    columns = (column for column in table.columns if column in SIZES or column == "amount")
    texts = dict.fromkeys(cell for column in columns for cell in table.cells(column) if isinstance(cell, str))
    written = [digits for text in texts for digits, _ in parts(text)]
    numbers = read_numbers(written)
    if numbers.unsettled:
        note(
            f"In numbers such as {written[numbers.unsettled[0]]}, the mark was read as separating thousands for "
            "steps, energy, metres, yards and seconds, and as the decimal mark for the rest."
        )
    return cast(Mark | None, numbers.convention)


def mood_scale(table: Table, note: Note) -> tuple[int, int]:
    """From the header, as in "Mood (0-10)" or "Mood /10", or else the smallest usual one that holds the scores."""
    if "mood" not in table.columns:
        return 1, 5
    label = table.label("mood")
    if ends := sorted(int(end) for end in re.findall(r"\d{1,3}", label)):
        low, high = ends[0] if len(ends) > 1 else 1, ends[-1]
    else:
        scores = [value for value in read_numbers(table.cells("mood")).values if value is not None]
        low, high = 1, 10 if any(5 < score <= 10 for score in scores) else 5
        if scores:
            note(f"“{label}” states no scale and was read as 1 to {high}. For another, name it as in Mood (0-10).")
    if (low, high) != (1, 5):
        note("Moods were converted to the journal's scale of 1 to 5.")
    return low, high
