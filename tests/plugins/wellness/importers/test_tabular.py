import io
import json
import zipfile
from datetime import date, time
from pathlib import Path

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from coach.errors import InputError
from coach.plugins.wellness.importers import read_export
from coach.plugins.wellness.importers.results import Answers, Unsettled

EXPORTS = Path(__file__).parents[3] / "exports"
EXPECTED = json.loads((EXPORTS / "expected.json").read_text("utf-8"))["files"]
FIGURES = {
    "count": len,
    "first_date": lambda found: str(found[0].date),
    "last_date": lambda found: str(found[-1].date),
    "last_kg": lambda found: found[-1].weight_kg,
    "days": lambda found: len({each.date for each in found}),
    "distinct_months": lambda found: len({each.date.month for each in found}),
    "sessions": lambda found: sum(bool(each.session_s) for each in found),
    "warmups": lambda found: sum(each.set_type == "warmup" for each in found),
    "run_distance_m": lambda found: sum(e.distance_m for e in found if e.name.endswith(("Running", "Laufen"))),
}
SUMS = {"working_volume_kg": "volume_kg", "total": "steps", "in_bed_s": "duration_s", "carb_g": "carbohydrate_g"}


def read_bytes(content, name, answers):
    return read_export(io.BytesIO(content), name, answers)


def read(text, **answers):
    return read_bytes(text.encode(), "log.csv", Answers(**answers))


@pytest.mark.parametrize("name", [name for name, case in EXPECTED.items() if case["records"] and "apple" not in name])
def test_a_sample_gives_its_expected_figures(name):
    contents = [(EXPORTS / name).read_bytes()]
    if name.endswith(".zip"):
        with zipfile.ZipFile(EXPORTS / name) as archive:
            contents = [archive.read(member) for member in archive.namelist() if "MACOSX" not in member]
    readings = [read_bytes(content, name, Answers(**EXPECTED[name].get("assume", {}))) for content in contents]
    entries = [each for reading in readings for each in reading.entries]
    assert not any(reading.skipped for reading in readings)
    assert {each.kind for each in entries} == set(EXPECTED[name]["records"])
    assert readings[0].source.lower().startswith({"mfp": "myfit", "she": "spread"}.get(name[:3], name[:3]))
    for kind, figures in EXPECTED[name]["records"].items():
        found = [each for each in entries if each.kind == kind]

        sums = SUMS | ({"duration_s": "session_s"} if kind == "strength_set" else {})
        got = {
            key: FIGURES[key](found) if key in FIGURES else sum(getattr(e, sums.get(key, key)) or 0 for e in found)
            for key in figures
        }
        assert got == pytest.approx(figures, abs=0.05)


@pytest.mark.parametrize(
    ("name", "questions"),
    [
        ("sheet_ambiguous.csv", {"date_order", "weight_unit"}),
        ("strong_classic_lb.csv", {"weight_unit"}),
        ("garmin_activities.csv", {"distance_unit"}),
    ],
)
def test_all_open_questions_are_asked_at_once(name, questions):
    with pytest.raises(Unsettled) as raised:
        read_bytes((EXPORTS / name).read_bytes(), name, Answers())
    assert set(raised.value.questions) == questions


@pytest.mark.parametrize(
    ("name", "says"),
    [("cronometer_header_only.csv", "no rows"), ("cronometer_servings_no_nutrients.csv", "dailysummary.csv")],
)
def test_an_export_without_figures_is_explained(name, says):
    with pytest.raises(InputError, match=says):
        read_bytes((EXPORTS / name).read_bytes(), name, Answers())


def test_an_unknown_table_names_what_is_understood():
    with pytest.raises(InputError, match="Fitbit, Fitbod, Garmin"):
        read("Item,Price\nTea,3")


@pytest.mark.parametrize(
    ("header", "cells", "field", "value"),
    [
        ("Weight", "12 st 4 lb", "weight_kg", 78.02),
        ("Weight", "12st 4", "weight_kg", 78.02),
        ("Stone,Pounds", "12,4", "weight_kg", 78.02),
        ("Weight in lbs", "172", "weight_kg", 78.02),
        ("Weight (lb)", "78 kg", "weight_kg", 78),
        ("Weight,Unit", "172,lbs", "weight_kg", 78.02),
        ("Energy (kJ)", '"8,368"', "energy_kcal", 2000),
        ("Calories (kcal)", "2000", "energy_kcal", 2000),
        ("Calories in kJ", "8368", "energy_kcal", 2000),
        ("Sleep", "7:30", "asleep_s", 27000),
        ("Sleep", "7h30", "asleep_s", 27000),
        ("Steps", "8.200", "steps", 8200),
        ("Activity,Time (min)", "Run,28:30", "duration_s", 1710),
    ],
)
def test_the_file_s_own_unit_wins(header, cells, field, value):
    [found] = read(f"My log\n\nDate,{header}\n3 März 2026,{cells}\n", weight_unit="kg").entries
    assert (found.date, getattr(found, field)) == (date(2026, 3, 3), pytest.approx(value, abs=0.01))


def test_bad_values_are_reported_and_the_rest_of_the_row_is_kept():
    reading = read("Date,Weight (kg),Steps\n2026-03-02,824,900\n2026-02-30,82,\n2026-03-04,heavy,0\n2026-03-05,,\n")
    assert [each.steps for each in reading.entries] == [900]
    assert sorted(each.where for each in reading.skipped) == ["line 2", "line 3", "line 4"]


def test_a_total_counts_only_where_its_parts_are_absent():
    text = "Date,Meal,Calories\n2026-03-02,Lunch,500\n2026-03-02,Total,500\n2026-03-03,Total,900\nAverage,,700"
    assert [each.energy_kcal for each in read(text).entries] == [500, 900]


def test_a_workbook_is_read():
    book, file = Workbook(), io.BytesIO()
    for row in ["Weigh-ins"], ["Date", "Time", "Weight (kg)"], [date(2026, 3, 2), time(7, 5), 82.125]:
        book.active.append(row)
    book.save(file)
    [found] = read_bytes(file.getvalue(), "log.xlsx", Answers()).entries
    assert (found.date, found.time, found.weight_kg) == (date(2026, 3, 2), time(7, 5), 82.125)


@seed(1)
@settings(max_examples=100, deadline=None, database=None)
@given(st.lists(st.text("0123456789.,:- hmstkge", max_size=8), min_size=5, max_size=5))
def test_any_cells_give_a_reading_or_a_message(cells):
    try:
        reading = read("Date;Weight;Steps;Sleep;Duration;Calories\n2026-03-02;" + ";".join(cells), weight_unit="kg")
    except InputError:
        return
    assert reading.entries or reading.skipped


def test_a_row_of_units_below_the_header_counts():
    [found] = read("Date,Energy\n,kJ\n2026-03-02,8368").entries
    assert found.energy_kcal == 2000


def test_commas_in_dates_and_numbers_do_not_hide_the_semicolons():
    rows = ["Time;Weight;Change;BMI;Fat;Muscle;Bone;Water"]
    for day in 2, 9, 16:
        rows += [f"Mar {day}, 2026;", "7:11 AM;68,2 kg;--;--;--;--;--;--"]
    assert [each.date.day for each in read("\n".join(rows)).entries] == [2, 9, 16]


@pytest.mark.parametrize(
    ("text", "answer", "field", "value"),
    [
        ("Date,Energy\n2026-03-02,8368", {"energy_unit": "kJ"}, "energy_kcal", 2000),
        ("Date,Activity,Duration\n2026-03-02,Walk,5", {"duration_unit": "min"}, "duration_s", 300),
        ("Date,Activity,Duration\n2026-03-02,Hike,4:30", {"duration_unit": "h"}, "duration_s", 16200),
        ("Date,Steps\n02.03.2026,900", {"date_order": "MDY"}, "date", date(2026, 2, 3)),
        ("Date,Steps\n26-03-02,900", {"date_order": "YMD"}, "date", date(2026, 3, 2)),
    ],
)
def test_what_the_file_leaves_open_is_asked_and_not_guessed(text, answer, field, value):
    with pytest.raises(Unsettled) as raised:
        read(text)
    assert raised.value.questions.keys() == answer.keys()
    assert getattr(read(text, **answer).entries[0], field) == value


@pytest.mark.parametrize(
    ("header", "rows", "field", "values", "note"),
    [
        ("Calories", ['"1,250"'], "energy_kcal", [1250], "energy eaten"),
        ("Sleep", ["450"], "asleep_s", [27000], "read in min"),
        ("Km,Time", ["5,28:30", "3,17:30"], "duration_s", [1710, 1050], "how long"),
        ("Km,Time", ["5,0:28:30"], "duration_s", [1710], "how long"),
        ("Km,Time", ["5,17:30"], "time", [time(17, 30)], "time of day"),
        ("Km,Time", ["5,7am", "3,18h30"], "duration_s", [None, None], "time of day"),
        ("Calories,Minutes", ["2100,30", "2000,"], "kind", ["food", "activity", "food"], "energy eaten"),
        ("Calories,Minutes", ["300,30"], "energy_kcal", [300], "energy burned"),
        ("Kg,Kg", ["80,81"], "weight_kg", [80], "not imported: Kg"),
        ("Metric,Value", ["Steps,900", "Pulse,60"], "steps", [900], "not imported: Pulse"),
        ("Mood (1-10)", ["2", "Great", "8/10"], "mood", [1, 5, 4], "converted"),
        ("Mood", ["2", "5", "10"], "mood", [1, 3, 5], "read as out of 10"),
        ("Stimmung (0-10)", ["0", "5"], "mood", [1, 3], "converted"),
    ],
)
def test_what_the_cells_settle_gets_a_note(header, rows, field, values, note):
    reading = read(f"Date,{header}\n" + "".join(f"2026-03-{day},{row}\n" for day, row in enumerate(rows, 10)))
    assert ([getattr(each, field) for each in reading.entries], reading.skipped) == (values, [])
    assert note in " ".join(reading.notes)


def test_a_mood_or_a_workout_that_cannot_be_kept_is_listed():
    reading = read("Date,Mood (1-5),Workout\n2026-03-02,7,\n2026-03-03,tired,\n2026-03-04,,Yoga")
    assert [each.why for each in reading.skipped] == [
        "Cannot read “7” as a mood from 1 to 5.",
        "Cannot read “tired” as a mood from 1 to 5.",
        "“Yoga” has neither a duration nor a distance.",
    ]


def test_a_lift_keeps_its_name_whichever_spaces_it_was_typed_with():
    assert read("Date,Exercise,Reps\n2026-03-02,Leg\xa0Curl,5").entries[0].name == "Leg Curl"


def test_a_date_written_once_holds_for_the_lifts_below_it():
    reading = read("Date,Exercise,Reps\n2026-03-02,Squat,5\n,Dip,8\n2026-02-30,Squat,5\n,Dip,9")
    assert [(each.date.day, each.reps) for each in reading.entries] == [(2, 5), (2, 8)]
    assert [each.where for each in reading.skipped] == ["line 4", "line 5"]


@pytest.mark.parametrize(
    ("zone", "day", "note"), [("Asia/Tokyo", 3, "moved to Asia/Tokyo"), (None, 2, "time zone of this computer")]
)
def test_times_in_utc_follow_the_time_zone_if_there_is_one(zone, day, note):
    reading = read("Date,Kg\n2026-03-02T23:30:00Z,80", time_zone=zone)
    assert reading.entries[0].date.day == day
    assert note in reading.notes[0]


@pytest.mark.parametrize(("limit", "says"), [("finding.MAX_ROWS", "2 rows"), ("tabular.MAX_ENTRIES", "2 entries")])
def test_a_table_past_a_limit_is_refused_by_that_limit(limit, says, monkeypatch):
    monkeypatch.setattr(f"coach.plugins.wellness.importers.{limit}", 2)
    with pytest.raises(InputError, match=says):
        read("date,weight kg\n2024-01-01,80\n2024-01-02,81\n2024-01-03,82")


def test_a_zips_tables_share_the_limit_on_entries(monkeypatch):
    monkeypatch.setattr("coach.plugins.wellness.importers.tabular.MAX_ENTRIES", 2)
    with zipfile.ZipFile(saved := io.BytesIO(), "w") as archive:
        for day in "123":
            archive.writestr(f"{day}.csv", f"date,weight kg\n2024-01-0{day},80")
    with pytest.raises(InputError, match="at most 2 entries"):
        read_export(saved, "a.zip", Answers())
