import csv
import datetime as dt
import gzip
import io
import json
import zipfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coach.errors import InputError
from coach.plugins.wellness.importers import archive, read_export
from coach.plugins.wellness.importers.results import Answers
from coach.sheets.tables import read_tables

FOLDER = Path(__file__).parents[3] / "exports" / "more"
CASES = json.loads((FOLDER / "expected.json").read_text("utf-8"))["files"]
ANSWERS = {"unknown_band.csv": {"Calories": "ignore"}, "unknown_nights.csv": {"Duration": "sleep"}}
FIGURES = {
    "count": len,
    "dates": lambda found: sorted({str(each.date) for each in found}),
    "kg": lambda found: [each.weight_kg for each in found],
    "moods": lambda found: [each.mood for each in found],
    "warmups": lambda found: sum(each.set_type == "warmup" for each in found),
}
SUMS = {"total": "steps", "working_volume_kg": "volume_kg"}


def read(content, name="log.csv", **answers):
    return read_export(io.BytesIO(content.encode() if isinstance(content, str) else content), name, Answers(**answers))


def zipped(files):
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as writing:
        for name, content in files.items():
            writing.writestr(name, content)
    return saved.getvalue()


def as_windows_saves(content):
    return content.decode("utf-8-sig").replace("\n", "\r\n").encode("utf-16")


def as_a_spreadsheet_saves(content):
    rows = list(csv.reader(io.StringIO(content.decode("utf-8-sig")), delimiter=";" if b";" in content[:40] else ","))
    width = max(map(len, rows))
    csv.writer(saved := io.StringIO(), delimiter=";").writerows(
        [{"true": "WAHR", "false": "FALSCH"}.get(cell.lower(), cell) for cell in row] + [""] * (width - len(row))
        for row in rows
    )
    return saved.getvalue().encode("utf-8-sig")


SAVED = [(name, bytes) for name in CASES]
SAVED += [(name, as_windows_saves) for name in CASES if not name.endswith((".zip", ".fit"))]
SAVED += [(name, as_a_spreadsheet_saves) for name in CASES if name.endswith(".csv")]


@pytest.mark.parametrize(("name", "saved"), SAVED)
def test_a_sample_gives_its_expected_figures_however_it_was_saved(name, saved):
    case = CASES[name]
    answers = case.get("assume", {}) | {"time_zone": case["time_zone"], "columns": ANSWERS.get(name, {})}
    reading = read(saved((FOLDER / name).read_bytes()), name, **answers)
    assert not reading.skipped and {each.kind for each in reading.entries} == case["records"].keys()
    for kind, wanted in case["records"].items():
        found = [each for each in reading.entries if each.kind == kind]
        for key, value in wanted.items():
            if key == "dates":
                assert FIGURES[key](found) == value
            elif key != "optional":
                got = FIGURES[key](found) if key in FIGURES else sum(getattr(x, SUMS.get(key, key)) or 0 for x in found)
                right = value["any_of"] if isinstance(value, dict) else [value]
                assert any(got == pytest.approx(each, rel=case.get("tolerance", 0.001), abs=0.05) for each in right), (
                    key
                )


@pytest.mark.parametrize(
    ("text", "field", "values"),
    [
        (
            "Tyyppi,Pvm,Suosikki,Nimi,Matka,Kalorit,Aika\nX,2026-03-02 08:00,false,X,1500,300,00:35:00",
            "distance_m",
            [1500],
        ),
        ("Typ,Datum,Favorit,T,Distanz,Kalorien,Zeit\nLauf,2026-03-02 08:00,false,T,5,300,28:30", "duration_s", [1710]),
        (
            "ID,Datum,Name,Art,Text,Zeit,Distanz,Puls,Zeit,Bewegt,Distanz\n"
            '7,"02.04.2024, 14:05:15",A,Lauf,,900,"2,5",,900,800,2500.0',
            "distance_m",
            [2500],
        ),
        (
            "Date,Exercise,Category,Weight (kg),Weight (lbs),Reps,Distance,Distance Unit,Time\n"
            "2026-03-02,Row,Back,,100,5,,,",
            "load_kg",
            [45.359],
        ),
        (
            "Start;End;Sleep Quality;Time in bed (seconds);Time asleep (seconds)\n"
            "2026-03-01 23:00;2026-03-02 07:00;7%;28800;25000",
            "asleep_s",
            [25000],
        ),
        (
            "year,date,weekday,time,mood,activities,note\n2018,June 22,Friday,20:39,fugly,,",
            "date",
            [dt.date(2018, 6, 22)],
        ),
        ("date,Activity Burn,Steps,REM Sleep Duration\n2026-03-02,400,9000,5400", "kind", ["steps"]),
        ("Date,Weight (kg),Protein (%)\n2026-03-02,80,18", "kind", ["weight"]),
    ],
)
def test_other_languages_and_layouts_of_a_format_are_read(text, field, values):
    found = [getattr(each, field) for each in read(text, distance_unit="km").entries]
    assert found == (pytest.approx(values, abs=0.01) if isinstance(values[0], int | float) else values)


def test_a_whole_export_opens_only_the_files_that_matter(monkeypatch):
    opened, usual = [], archive._contents
    monkeypatch.setattr(archive, "_contents", lambda *given: opened.append(given[2]) or usual(*given))
    reading = read((FOLDER / "withings_german.zip").read_bytes(), "w.zip")
    assert sorted(opened) == ["activities.csv", "aggregates_steps.csv", "sleep.csv", "weight.csv"]
    assert "were not read" in reading.notes[-1]


def test_a_days_steps_add_up_across_two_files():
    files = {f"steps-2026-0{n}-01.json": f'[{{"dateTime": "03/02/26 1{n}:00:00", "value": "50"}}]' for n in (2, 3)}
    assert [each.steps for each in read(zipped(files), "f.zip").entries] == [100]


def test_days_written_as_midnight_in_utc_are_dates_and_other_times_move():
    days = "Date,Steps\n2026-03-02T00:00:00Z,900\n2026-03-03T0{}:00:00Z,800"
    found = [[each.date.day for each in read(days.format(h), time_zone="America/New_York").entries] for h in (0, 1)]
    assert found == [[2, 3], [1, 2]]


def test_a_future_date_is_skipped_with_its_reason():
    reading = read(f"Date,Weight (kg)\n2026-03-02,80\n{dt.date.today() + dt.timedelta(2)},70")
    assert [each.weight_kg for each in reading.entries] == [80] and "in the future" in reading.skipped[0].why


def test_words_for_nothing_leave_an_attached_column_numbers():
    (table,) = read_tables("a.csv", b"Day,Score,Kit\nMon,None,None\nTue,N/A,Bands\nWed,7,Mat")
    assert [row[1:] for row in table.rows] == [[None, "None"], [None, "Bands"], [7, "Mat"]]


def test_gzip_is_held_to_the_limits_inside_a_zip_too(monkeypatch):
    run = gzip.compress((FOLDER / "run.gpx").read_bytes())
    reading = read(
        zipped({"a.gpx.gz": run, "b.gpx.gz": gzip.compress(b" " * 3_000_000), "c.gpx.gz": run[:99]}), "z.zip"
    )
    assert len(reading.entries) == 1
    assert ["200 times" in reading.skipped[0].why, "cut short" in reading.skipped[1].why] == [True, True]
    monkeypatch.setattr(archive, "MAX_ALL_TABLES_BYTES", 2 * len(run) + 900)
    with pytest.raises(InputError, match="unpack to over"):
        read(zipped({"a.gpx.gz": run, "b.gpx.gz": run}), "z.zip")
    monkeypatch.setattr(archive, "MAX_FILE_BYTES", len(run))
    with pytest.raises(InputError, match="limit for one file"):
        read(run, "a.gpx.gz")


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b'<!DOCTYPE gpx [<!ENTITY a "b">]><gpx version="1.1">&a;</gpx>', "entities"),
        (b'<gpx version="1.1"><trk><trkseg><trkpt lat="1" lon="2"/></trkseg></trk></gpx>', "no recorded workout"),
        ((FOLDER / "run.fit").read_bytes()[:-9], "cut short"),
    ],
)
def test_a_workout_file_that_cannot_be_used_names_the_cause(content, words):
    with pytest.raises(InputError, match=words):
        read(content, "run")


@given(st.lists(st.tuples(st.integers(1, 1200), st.integers(1, 30)), min_size=1, max_size=5))
def test_sets_come_out_of_a_cell_and_of_columns_as_they_went_in(sets):
    wanted = [(quarters / 4, reps) for quarters, reps in sets]
    packed = ",".join(f"{load}x{reps}" for load, reps in wanted)
    header = ",".join(f"Set {n} (Reps),Set {n} (KG)" for n in range(1, 6))
    for text in (
        f'mydate,ename,logs\n2026-03-02,Squat,"{packed}"',
        f"Date,Body Weight (KG),Exercise,{header}\n2026-03-02,,Squat," + ",".join(f"{r},{x}" for x, r in wanted),
    ):
        assert [(each.load_kg, each.reps) for each in read(text, weight_unit="kg").entries] == wanted


@pytest.mark.parametrize(
    "name",
    ["jefit.csv", "stronglifts_wide.csv", "run.gpx", "run.tcx", "run.fit", "food_logs-0.json", "samsung_weight.csv"],
)
@given(st.integers(0, 10**6), st.integers(0, 12), st.text('0123456789x,.-:"{}<>\n eT', max_size=8))
def test_a_damaged_file_gives_a_reading_or_a_message(name, place, length, noise):
    whole = (FOLDER / name).read_bytes()
    at = place % len(whole)
    try:
        reading = read(whole[:at] + noise.encode() + whole[at + length :], name, weight_unit="kg", date_order="DMY")
    except InputError as error:
        assert str(error)
    else:
        assert reading.entries or reading.skipped or reading.layouts
