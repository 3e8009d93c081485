"""A table that no known app wrote. A column is read unasked only if it can mean one thing in the company it keeps."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from itertools import pairwise
from statistics import median

from coach.kit.basics import InputError
from coach.kit.sheets import Cell, is_missing, read_dates, read_numbers, read_time
from coach.plugins.wellness.importers.columns import clock_in
from coach.plugins.wellness.importers.formats import WHEN, Table, column_of, speaks_of, unit_in, words
from coach.plugins.wellness.importers.results import QUESTIONS, Answers, Column, Reading
from coach.plugins.wellness.importers.units import ENERGY, MEALS, SIZES, fold, parts

IGNORE = "ignore"
MEANINGS: dict[str, str] = QUESTIONS["meanings"]
"""What a person may say that a column is."""
_WORKOUT = ("activity", "exercise", "distance", "duration")
_SAMPLES = 3
_LATE = (10, 11, 12, 19, 20, 21, 22, 23, 0, 1, 2, 3)
"""The hours of going to bed, on either clock. Beside them, "Sleep 7:30" is a length."""
_EARLY = range(4, 12)


@dataclass
class _Reading:
    """The table's columns as they are being worked out."""

    table: Table
    columns: dict[str, int]
    notes: dict[int, str] = field(default_factory=dict)
    doubts: dict[int, str] = field(default_factory=dict)

    def label(self, column: str) -> str:
        return f"“{str(self.table.header.at(self.columns[column]))[:60]}”"

    def cells(self, at: int) -> list[Cell]:
        return [cell for row in self.table.rows if not is_missing(cell := row.at(at))]

    def numbers(self, column: str) -> list[float]:
        digits = [found[0][0] for cell in self.cells(self.columns[column])[:2000] if (found := parts(cell))]
        return [value for value in read_numbers(digits, ".").values if value]

    def strangers(self) -> list[int]:
        """The filled columns that have no meaning yet."""
        return [at for at in range(len(self.table.header.cells)) if at not in self.columns.values() and self.cells(at)]

    def is_text(self, at: int) -> bool:
        cells = self.cells(at)[:200]
        return sum(not re.match(r"\W?\d", str(cell)) for cell in cells) > len(cells) / 2

    def says(self, at: int, group: str) -> bool:
        return any(f" {word}" in f" {fold(self.table.header.at(at))}" for word in words(group))

    def is_around(self, at: int, hours: Collection[int]) -> bool:
        """Whether most of its cells are times of day in these hours."""
        clocks = [clock_in(re.sub(r"^\d+[-./]\d+[-./]\d+[ T,]+", "", str(cell))) for cell in self.cells(at)[:200]]
        return sum(bool(clock and clock.hour in hours) for clock in clocks) > len(clocks) / 2

    def is_night(self, places: Mapping[str, int]) -> bool:
        start, end = places.get("start", -1), places.get("end", -1)
        if -1 in (start, end) or start == end:
            return False
        overnight = self.is_around(start, _LATE) and self.is_around(end, _EARLY)
        return self.says(start, "bedtime") or (overnight and not self.has("activity", "exercise"))

    def beside(self, group: str) -> bool:
        return any(self.says(at, group) for at in self.strangers())

    def has(self, *columns: str) -> bool:
        return not self.columns.keys().isdisjoint(columns)

    def read(self, column: str, meaning: str, *, note: str = "", doubt: str = "") -> None:
        at, label = self.columns[column], self.label(column)
        self.notes |= {at: f"{label} {note}"} if note else {}
        self.doubts |= {at: f"{label} {doubt}"} if doubt else {}
        del self.columns[column]
        if meaning != IGNORE:
            self.columns.setdefault(meaning, at)

    def name_from_text(self, meaning: str) -> None:
        if texts := [at for at in self.strangers() if self.is_text(at)]:
            self.columns.setdefault(meaning, texts[0])


def with_meanings(table: Table, answers: Answers, result: Reading) -> Table:
    """The table under the best reading and the person's answers. Its columns and the notes go into `result`."""
    reading = _Reading(table, dict(table.columns))
    rules = _date, _night, _meals, _time, _weight, _duration, _distance, _stages, _energy, _steps, _targets, _anything
    for rule in rules:
        rule(reading)
    meanings = {at: column for column, at in reading.columns.items()}
    labels = list(map(str, table.header.cells))
    given = dict(enumerate(answers.layouts.get(table.layout, ())))
    given |= {at: meaning for name, meaning in answers.columns.items() for at in places_of(name, labels)}
    columns = result.layouts[table.layout] = _columns(reading, meanings | given, given)
    if given:
        result.answered.add(table.layout)
    places: dict[str, int] = {}
    units = {}
    for at, each in sorted(enumerate(columns), key=lambda pair: pair[0] not in given):
        column, _, unit = each.meaning.partition("_") if each.meaning in MEANINGS else (each.meaning, "", "")
        if column == IGNORE or (column in places and at not in given):
            continue
        if column in places:
            raise InputError(f"“{columns[places[column]].label}” and “{each.label}” cannot both be {each.meaning}.")
        earlier = next((table.units.get(old, "") for old, place in table.columns.items() if place == at), "")
        places[column] = at
        stated = (earlier, unit_in(each.label, column), unit)
        units[column] = next((word for word in stated if word in SIZES.get(column, ())), "")
        if at in reading.notes and at not in given:
            result.note(reading.notes[at])
    if given and not places.keys() & WHEN:
        raise InputError("One column must be the date.")
    kinds = table.format.kinds
    if places.keys() & {"reps", "load"}:  # A row without either then counts as an activity by itself.
        kinds = ["strength_set", *(kind for kind in kinds if kind != "activity")]
    in_parts = any(column.meaning == "steps_part" for column in columns)
    is_night = reading.is_night(places)
    if is_night and "date" in places:
        result.note("Each night was taken to end on its row's date.")
    form = replace(table.format, kinds=kinds, steps_in_parts=in_parts, span_is_sleep=is_night)
    return replace(table, format=form, columns=places, units={column: unit for column, unit in units.items() if unit})


def checked(meanings: list[str], columns: list[Column]) -> list[str]:
    """A form's answer for every column. One that only the app gives, such as a stage of sleep, may be left as it is."""
    pairs = list(zip(meanings, columns, strict=True))
    if any(meaning not in MEANINGS and meaning != column.meaning for meaning, column in pairs):
        raise InputError("Choose a meaning for each column.")
    if twice := next((meaning for meaning in meanings if meaning != IGNORE and meanings.count(meaning) > 1), None):
        raise InputError(f"Only one column can be “{MEANINGS.get(twice, twice)}”.")
    if set(meanings).isdisjoint(WHEN):
        raise InputError("One column must be the date.")
    return meanings


def places_of(name: str, labels: list[str]) -> list[int]:
    """Where the column is that a person calls by its label, with or without its unit, or by its number."""
    if name.isdecimal():
        return [int(name) - 1] if 0 < int(name) <= len(labels) else []
    exact = [at for at, label in enumerate(labels) if fold(label) == fold(name)]
    return (exact or [at for at, label in enumerate(labels) if fold(label.partition("(")[0]) == fold(name)])[:1]


def _columns(reading: _Reading, meanings: dict[int, str], given: dict[int, str]) -> list[Column]:
    doubts = {at: why for at, why in reading.doubts.items() if at not in given}
    if given and not reading.has(*SIZES, "mood"):  # With nothing recognised, any answer is the whole answer.
        doubts = {}
    return [
        Column(
            str(label)[:60],
            [str(cell)[:30] for cell in list(dict.fromkeys(reading.cells(at)[:50]))[:_SAMPLES]],
            meanings.get(at, IGNORE),
            doubts.get(at, ""),
        )
        for at, label in enumerate(reading.table.header.cells)
    ]


def _date(reading: _Reading) -> None:
    if "date" in reading.columns and column_of(reading.table.header.at(reading.columns["date"]))[0] not in WHEN:
        reading.read("date", "date", doubt="holds dates, but may not be the day of each record.")


def _night(reading: _Reading) -> None:
    """Two times are a night's if their names say so. A bare start and end may be those of a fast or a shift."""
    times = {}
    for column, group, hours in (("start", "bedtime", _LATE), ("end", "waking", _EARLY)):
        named = (at for at in range(len(reading.table.header.cells)) if reading.says(at, group))
        times[column] = reading.columns.get(column, next((at for at in named if reading.is_around(at, hours)), -1))
    if not reading.is_night(times):
        return
    reading.columns = {column: at for column, at in reading.columns.items() if at not in times.values()} | times
    if not (reading.says(times["start"], "bedtime") or reading.has("sleep", "deep", "duration")):
        reading.read("start", "start", doubt="and its end may be those of a night, or of something else.")


def _meals(reading: _Reading) -> None:
    """Figures under the name of a meal are its energy. Small ones may be a price, a score or a time."""
    for at in reading.strangers():
        said = fold(reading.table.header.at(at)).split()
        name = " ".join(word for word in said if word.isalpha() and word not in (*ENERGY, "energy", "in"))
        free = [column for column in MEALS if name in words(column.rstrip("23")) and not reading.has(column)]
        if free and any(map(parts, reading.cells(at)[:50])) and not reading.is_text(at):
            reading.columns[free[0]] = at
            if max(reading.numbers(free[0]), default=50) < 50:
                reading.read(free[0], IGNORE, doubt="has such small numbers that they may not be calories.")


def _time(reading: _Reading) -> None:
    """Beside workouts, "Time" may be how long they took."""
    if not ({"date", "time"} <= reading.columns.keys() and reading.has(*_WORKOUT)) or reading.has("duration", "reps"):
        return
    cells = reading.cells(reading.columns["time"])
    clocks = [clock for clock in map(clock_in, cells) if clock]
    lengths = [cell for cell in cells if re.match(r"\d\d?(?!\d)", str(cell)) and not clock_in(cell)]  # 28:30, 45 min.
    if lengths or (clocks and all(clock.hour < 4 for clock in clocks)):
        reading.read("time", "duration", note="was read as how long each workout took.")
    elif cells:
        reading.read("time", "time", note="was read as the time of day. If it is a workout's length, name it Duration.")


def _weight(reading: _Reading) -> None:
    """It may be the body's, a load, or that of a food or of anything else."""
    if not reading.has("weight"):
        return
    others = [at for at in reading.strangers() if column_of(reading.table.header.at(at))[0] == "weight"]
    if reading.has("exercise") and reading.has("reps"):
        weights = [reading.columns.pop("weight"), *others]
        for at in weights:
            reading.columns.setdefault("weight" if reading.says(at, "body_weight") else "load", at)
        return
    if reading.says(reading.columns["weight"], "body_weight"):
        return
    values = reading.numbers("weight")
    varies = bool(values) and max(values) > 1.25 * min(values)
    if reading.has("reps", "sets", "set") or reading.beside("of_lifts") or (reading.has("exercise") and varies):
        reading.read("weight", "load", doubt="may be a load lifted, or your body weight.")
        reading.name_from_text("exercise")
    elif (reading.has("food") and varies) or "g" in fold(reading.label("weight")).split():
        reading.read("weight", IGNORE, doubt="may be the weight of a food, or your body weight.")
    elif varies and any(map(reading.is_text, reading.strangers())):
        reading.read("weight", "weight", doubt="varies more than a body weight does, so it may be something else.")


def _duration(reading: _Reading) -> None:
    """With no workout beside it, it may be a night, a fast or a meditation."""
    if not reading.has("duration") or reading.has("activity", "exercise", "distance", "reps", "load"):
        return
    if re.search("workout|exercise", fold(reading.label("duration"))):
        return
    of_nights = reading.is_night(reading.columns) or reading.has("light", "deep", "rem", "awake")
    if not reading.has("sleep") and (of_nights or reading.beside("of_nights")):
        reading.read("duration", "sleep", doubt="stands beside columns about sleep, so it may be a night.")
    elif not reading.has("energy", "burned") or reading.strangers():
        reading.read("duration", "duration", doubt="may be the length of a workout, of a night or of something else.")
        reading.name_from_text("activity")


def _distance(reading: _Reading) -> None:
    """With no name and no length, it may be one outing or a day's walking, and other columns may hold the rest."""
    bare = reading.has("distance") and not reading.has("activity", "exercise", "duration", "steps", "sleep", "weight")
    if bare and reading.strangers():
        reading.read("distance", "distance", doubt="may be one outing, whose name and length are in other columns.")


def _stages(reading: _Reading) -> None:
    """Stages add up to a night only if all of them are there."""
    if reading.has("sleep") or not {"light", "deep"} <= reading.columns.keys():
        for stage in {"light", "deep", "rem"} & reading.columns.keys():
            reading.read(stage, IGNORE)


def _energy(reading: _Reading) -> None:
    """It may be eaten, burned in a workout, burned in a whole day, or how lively somebody felt."""
    if not reading.has("energy"):
        return
    at, values = reading.columns["energy"], reading.numbers("energy")
    workout = [reading.columns[column] for column in _WORKOUT if column in reading.columns]
    rows = (row for row in reading.table.rows if not is_missing(row.at(at)))
    of_workouts = bool(workout) and all(any(row.at(place) != "" for place in workout) for row in rows)
    of_food = reading.has("protein", "meal", "food", "carbohydrate", "fibre") or reading.beside("of_food")
    figures = [x for x in reading.strangers() if not (reading.is_text(x) or reading.says(x, "of_scales"))]
    how = "was read as energy {}. If it is not, name it Calories {}."
    if values and max(values) <= 10:
        reading.read("energy", IGNORE, doubt="has such small numbers that it may be a score.")
    elif reading.has("eaten"):
        reading.read("energy", "burned", note=how.format("burned", "eaten"))
    elif of_food or reading.has("burned"):
        reading.read("energy", "eaten")
    elif (
        of_workouts
        and not reading.has("weight", "sleep")
        and (reading.has("activity", "exercise") or not reading.has("steps"))
    ):
        reading.read("energy", "burned", note=how.format("burned", "eaten"))
    elif reading.has("steps") or figures or (of_workouts and median(values or [0]) < 1200):
        best = "eaten" if reading.has("weight") and not figures else IGNORE
        reading.read("energy", best, doubt="may be energy eaten, or energy burned.")
    else:
        reading.read("energy", "eaten", note=how.format("eaten", "burned"))


def _steps(reading: _Reading) -> None:
    """They may be a day's, a part of a day's or one workout's."""
    if not reading.has("steps"):
        return
    at, when = reading.columns["steps"], [reading.columns[column] for column in WHEN if column in reading.columns]
    rows = [row for row in reading.table.rows if not is_missing(row.at(at))]
    of_workouts = reading.has("activity") and all(row.at(reading.columns["activity"]) != "" for row in rows)
    if of_workouts and not reading.has("weight", "sleep", "mood"):
        reading.read("steps", IGNORE, doubt="may be those of one workout, or of the whole day.")
        return
    firsts = [row.at(when[0]) for row in rows]
    counts = read_numbers([row.at(at) for row in rows], ".").values
    days = defaultdict(list)
    for row, moment, count in zip(rows, read_dates(firsts, "dmy", serials=True).values, counts, strict=True):
        if moment and count is not None:
            days[str(moment)[:10]].append((str(moment) + str(read_time(row.at(when[-1])) or ""), count))
    several = [sorted(day) for day in days.values() if len({count for _, count in day}) > 1]
    timed = all(len(dict(day)) == len(day) for day in several)
    if timed and any(one[1] > other[1] for day in several for one, other in pairwise(day)):  # No running total falls.
        reading.read("steps", "steps_part", note="has several rows a day, which were added up.")
    elif several and (timed or len(several) > len(days) / 2):
        reading.read("steps", "steps_part", doubt="has several rows a day, which may be parts of it or totals so far.")


def _targets(reading: _Reading) -> None:
    """A sheet called Goals has the same columns as one of what was eaten."""
    if speaks_of(reading.table.title, "targets"):
        for column in reading.columns.keys() & SIZES.keys():
            reading.read(column, IGNORE, doubt=f"is in “{reading.table.title[:60]}”, so it may be a target.")


def _anything(reading: _Reading) -> None:
    """With no measure that we know, the person may know one."""
    known = reading.has(*SIZES, "steps_part", "mood", "activity") or {"metric", "amount"} <= reading.columns.keys()
    if not (known or reading.doubts):
        for at in [x for x in (*reading.strangers(), reading.columns.pop("amount", None)) if x is not None][:8]:
            reading.doubts[at] = f"“{str(reading.table.header.at(at))[:60]}” is no name that the app knows."
