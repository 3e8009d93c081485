"""What particular apps write: stated units, deleted rows, targets, sources, cardio and what the gym mode needs."""

import io
import zipfile
from datetime import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from coach.plugins.wellness.importers import read_export
from coach.plugins.wellness.importers.results import Answers, Unsettled

STRONG = (
    "Workout #;Date;Workout Name;Duration (sec);Exercise Name;Set Order;Weight (kg);Reps;RPE;Distance (meters);"
    "Seconds;Notes;Workout Notes\n"
)
LOSE_IT = "Date,Name,Icon,Type,Quantity,Units,Calories,Deleted,Protein (g)\n"
GYMBOOK = (
    "Data,Programma,Orario,Esercizio,Zona,Gruppi muscolari (Primari),Gruppi muscolari (Secondari),"
    "Set / Set di riscaldamento,Ripetizioni / Tempo,Peso / Distanza,Appunti,Saltato\n"
)
JEFIT = """### SETTING ###

row_id,length,mass
1," cm"," kg"

### ROUTINES ###

row_id,_id,name,focus
1,71,Whole plan,1

row_id,package,_id,name
2,7,70,Upper

row_id,package,_id,name
3,7,71,Lower

### WORKOUT SESSIONS ###

rowid,_id,day_id,starttime
1,10,71,1773684000

### EXERCISE LOGS ###

logs,_id,mydate,ename,belongsession
"{logs}",1,2026-03-16,{name},10
"""


def read(content, name="log.csv", **answers):
    return read_export(io.BytesIO(content.encode() if isinstance(content, str) else content), name, Answers(**answers))


def told(reading, *fields):
    assert not reading.skipped
    return [tuple(getattr(entry, field) for field in fields) for entry in reading.entries]


def strong(*rows):
    return STRONG + "".join(f"3;2026-03-16 18:00:00;Legs;3000;{row}\n" for row in rows)


def workbook(sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row.split(","))
    book.save(saved := io.BytesIO())
    return saved.getvalue()


@pytest.mark.parametrize(
    "header", ["#date;weight;weight trend;body fat;body fat trend;log", "#date;weight;weight trend"]
)
@pytest.mark.parametrize(
    ("line", "own_unit", "kg"),
    [("#Units: kg", "lb", 100), ("#Units:lbs", "kg", 45.36), ("Values in pounds", "kg", 45.36)],
)
def test_a_unit_stated_above_the_header_wins_over_the_persons(header, line, own_unit, kg):
    reading = read(f"#Version: 6\n{line}\n\n{header}\n2026-03-16 06:30:00;100;101\n", weight_unit=own_unit)
    assert told(reading, "weight_kg") == [(pytest.approx(kg, abs=0.01),)]


def test_a_columns_own_unit_wins_over_the_line_above():
    assert told(read("Units: lb\nDate,Weight (kg)\n2026-03-16,80\n"), "weight_kg") == [(80,)]


@pytest.mark.parametrize("mark", ["1", "4", "true", "WAHR", "yes", "2026-03-17T07:00:00"])
def test_a_deleted_row_is_no_entry(mark):
    foods = f"03/16/2026,Oats,,Morning Snacks,1,Cup,210,0,8\n03/16/2026,Bun,,Lunch,1,Each,430,{mark},6\n"
    assert told(read(LOSE_IT + foods), "name", "meal", "energy_kcal") == [("Oats", "snack", 210)]
    assert told(read(f"Date,Weight (kg),Deleted\n2026-03-16,80,\n2026-03-17,97,{mark}\n"), "weight_kg") == [(80,)]


def test_lose_its_zip_gives_each_food_once_and_no_budget():
    files = {
        "food-logs.csv": LOSE_IT + '03/02/2026,Pie,,Dinner,2,Slices,"1,050",0,n/a\n',
        "exercise-logs.csv": LOSE_IT + "03/02/2026,Walking,,Exercise,30,minutes,-120,0\n",
        "daily-calorie-summary.csv": "Date,Food cals,Exercise cals,Budget cals,EER\n03/02/2026,1050,120,1800,2300\n",
        "steps.csv": "Date,Value,Secondary Value,Last Updated\n03/02/2026,8200.0,-1,\n",
    }
    with zipfile.ZipFile(saved := io.BytesIO(), "w") as writing:
        for name, content in files.items():
            writing.writestr(name, content)
    reading = read(saved.getvalue(), "export.zip")
    assert told(reading, "name", "energy_kcal", "steps") == [
        ("Pie", 1050, None),
        ("Walking", 120, None),
        (None, None, 8200),
    ]
    assert {str(entry.date) for entry in reading.entries} == {"2026-03-02"}


def test_macrofactors_targets_trends_and_totals_are_not_entries():
    sheets = {
        "Calories & Macros": ["Date,Calories (kcal),Protein (g)", "2026-03-16,2140,135", "2026-03-17,500,30"],
        "Food Log": ["Date,Food Name,Serving Qty,Serving Weight (g),Calories (kcal)", "2026-03-17,Chili,1,300,500"],
        "Scale Weight": ["Date,Weight (kg),Fat Percent", "2026-03-16,72.4"],
        "Weight Trend": ["Date,Trend Weight (kg)", "2026-03-16,72.7"],
        "Nutrition Program Settings": ["Program Update Date,Calories (kcal),Protein (g)", "2026-03-16,2050,140"],
    }
    reading = read(workbook(sheets), "export.xlsx")
    assert reading.source == "MacroFactor"
    assert told(reading, "name", "energy_kcal", "weight_kg") == [
        (None, 2140, None),
        (None, None, 72.4),
        ("Chili", 500, None),
    ]


def test_the_reading_offered_for_a_sheet_of_goals_leaves_them_out():
    header = "Date,Calories,Protein (g)"
    content = workbook({"Diary": [header + ",Note", "2026-03-16,2140,135"], "Goals": [header, "2026-03-16,2000,140"]})
    with pytest.raises(Unsettled, match="may be a target") as raised:
        read(content, "diet.xlsx")
    offered = {layout: [column.meaning for column in columns] for layout, columns in raised.value.layouts.items()}
    assert told(read(content, "diet.xlsx", layouts=offered), "energy_kcal") == [(2140,)]


def test_a_column_or_row_of_targets_is_not_what_was_eaten():
    text = (
        "Date,Type,Calories (goal),Calories,Protein (g)\n2026-03-16,Eaten,2000,2140,135\n2026-03-16,Target,,2000,140\n"
    )
    assert told(read(text), "energy_kcal") == [(2140,)]


@pytest.mark.parametrize("label", ["Sleep (Garmin)", "Sleep (Apple Health)", "Oura sleep", "Sleep - Fitbit"])
def test_a_name_may_carry_its_source(label):
    rows = [f"{label},hours,7.5", "Sleep Score (Oura),score,80", "Sleep (Whoop),hours,7", "Deep Sleep (Oura),hours,1"]
    text = "Day,Group,Metric,Unit,Amount\n" + "".join(f"2026-03-16,Uncategorized,{row}\n" for row in rows)
    assert told(read(text), "asleep_s") == [(27_000,)]
    assert told(read(f"Date,{label}\n2026-03-16,7.5\n"), "asleep_s") == [(27_000,)]


@settings(max_examples=15, derandomize=True)
@given(st.lists(st.integers(10, 59), min_size=1, max_size=4))
def test_of_rows_with_one_start_the_fullest_is_kept(minutes):
    walks = "from,to,from (manual),to (manual),Timezone,Activity type,Data\n"
    nights = "from,to,light (s),deep (s),rem (s),awake (s),Snoring (s)\n"
    for end in minutes:
        walks += f"2026-03-16T08:00:00+02:00,2026-03-16T08:{end}:00+02:00,,,Europe/Athens,Walking,{{}}\n"
        nights += f"2026-03-15T23:00:00+02:00,2026-03-16T06:{end}:00+02:00,{end * 60},18000,0,0,0\n"
    assert told(read(walks), "duration_s") == [(max(minutes) * 60,)]
    assert told(read(nights), "asleep_s") == [(18_000 + max(minutes) * 60,)]


@pytest.mark.parametrize(
    ("row", "kind"),
    [
        ("Running (Treadmill);1;;;;3000;1080", "activity"),
        ("Aerobics;1;0;0;;0;300", "activity"),
        ("Rowing (Machine);1;;;;;240", "activity"),
        ("Hiking;1;10;;;5000;3600", "activity"),
        ("Löpband;1;;;;;1200", "activity"),
        ("Plank;1;;;;10;60", "strength_set"),
        ("Farmer's Walk;1;40;;;30;45", "strength_set"),
        ("Bicycle Crunch;1;;;;;45", "strength_set"),
    ],
)
def test_cardio_among_lifts_is_an_activity_under_its_own_name(row, kind):
    assert told(read(strong(row, row)), "kind", "name") == [(kind, row.partition(";")[0])] * 2


@pytest.mark.parametrize(
    ("name", "logs", "entries"),
    [
        ("Running", "0x102.0,0x1.3,0x5.0,0x0.0,0x600", [("activity", None, 600)]),
        (
            "Plank",
            "0x0,0x0,0x0,0x0,0x60,0x0,0x0,0x0,0x0,0x45",
            [("strength_set", None, 60), ("strength_set", None, 45)],
        ),
        ("Push Up", "0x30,0x30,0x25,0x25,0x20", [("strength_set", reps, None) for reps in (30, 30, 25, 25, 20)]),
    ],
)
def test_jefits_timed_sets_are_not_five_sets(name, logs, entries):
    assert told(read(JEFIT.format(name=name, logs=logs)), "kind", "reps", "duration_s") == entries


@pytest.mark.parametrize(
    ("cell", "why"), [("20 kg", "“kg” is no unit for that"), ("8-10 or so", "it is not one number")]
)
def test_a_refused_cell_is_given_its_reason(cell, why):
    reading = read(
        f'Date,Exercise,Reps,Weight\n2026-03-16,Squat,{cell},60 kg\n2026-03-16,Squat,20 ripetizioni,"80,00 kg"\n'
    )
    assert [skip.why for skip in reading.skipped] == [f"Cannot read “{cell}” as reps: {why}."]
    assert [(entry.reps, entry.load_kg) for entry in reading.entries] == [(20, 80)]


LIFTS = {
    "Strong": strong("Squat;W;40;5", "Squat;Note;;;;;;Belt", "Squat;1;60;5;8", "Squat;Rest Timer;;;;;120"),
    "Hevy": "title,start_time,description,exercise_title,exercise_notes,set_index,set_type,weight_kg,reps,rpe\n"
    'Legs,"16 Mar 2026, 18:00",,Squat,,0,warmup,40,5,\nLegs,"16 Mar 2026, 18:00",Belt,Squat,,1,normal,60,5,8\n',
    "Liftosaur": "Workout DateTime,Day Name,Exercise,Is Warmup Set?,Required Reps,Completed Reps,Required RPE,"
    "Completed RPE,Required Weight Value,Completed Weight Value,Completed Weight Unit,Notes\n"
    "2026-03-16T18:00:00Z,Legs,Squat,1,5,5,,,40,40,kg,\n2026-03-16T18:00:00Z,Legs,Squat,0,6,5,7,8,65,60,kg,Belt\n"
    "2026-03-16T18:00:00Z,Legs,Squat,0,6,,7,,65,,kg,\n",
    "MacroFactor": "Date,Workout Duration,Workout,Exercise,Exercise Base Weight (kg),Set Type,"
    "Weight (kg),Reps,RIR,Notes\n"
    "2026-03-16,3000,Legs,Squat ∈ SS1,20,Warm-Up Set,40,5,,\n2026-03-16,3000,Legs,Squat,20,Standard Set,60,5,2,Belt\n",
    "Spreadsheet": "Date,Time,Routine,Exercise,Weight (kg),Reps,RPE,Warm-up,Notes\n"
    "2026-03-16,18:00,Legs,Squat,40,5,,x,\n2026-03-16,18:04,Legs,Squat,60,5,8,,Belt\n",
}


@pytest.mark.parametrize("source", LIFTS)
def test_sets_keep_their_title_effort_warm_up_mark_and_note(source):
    reading = read(LIFTS[source])
    assert told(reading, "source", "workout", "name", "load_kg", "set_type", "rpe", "note") == [
        (source, "Legs", "Squat", 40, "warmup", None, None),
        (source, "Legs", "Squat", 60, None, 8, "Belt"),
    ]
    assert len(set(told(reading, "time"))) == 1


def test_jefits_titles_are_found_in_its_other_sections():
    assert told(read(JEFIT.format(name="Squat", logs="60x5")), "workout", "load_kg") == [("Lower", 60)]


def test_repcounts_name_is_the_title_and_its_cardio_an_activity():
    text = (
        "Workout Start,Workout End,Exercise,Weight,Reps,Notes,Kcal,Distance,Duration,Category,Name,Bodyweight\n"
        "2026-03-16 18:00,2026-03-16 19:00,Squat,60,5,,,,,Legs,Monday,80\n"
        "2026-03-16 18:00,2026-03-16 19:00,Arc trainer,,,,90,,480,Cardio,Monday,80\n"
    )
    assert told(read(text, weight_unit="kg"), "kind", "workout", "session_s", "duration_s") == [
        ("strength_set", "Monday", 3600, None),
        ("activity", None, None, 480),
    ]


def test_gymbooks_sets_share_their_workouts_start_and_skipped_ones_are_left_out():
    rows = (
        '16/03/26,Gambe,19:30,Squat,,,,Set di riscaldamento,12 ripetizioni,"20,00 kg",,No\n'
        '16/03/26,Gambe,19:33,Squat,,,,Set,8 ripetizioni,"62,50 kg",,No\n'
        '16/03/26,Gambe,19:36,Squat,,,,Set,8 ripetizioni,"62,50 kg",,Si\n'
        '16/03/26,Gambe,19:40,Tapis Roulant,,,,Set,5 minuti,"0,51 km",,No\n'
    )
    assert told(read(GYMBOOK + rows, date_order="DMY"), "time", "workout", "set_type", "load_kg", "distance_m") == [
        (time(19, 30), "Gambe", "warmup", 20, None),
        (time(19, 30), "Gambe", None, 62.5, None),
        (time(19, 40), None, None, None, 510),
    ]


@pytest.mark.parametrize("zone", ["PDT", "-05", "UTC", "+01", "CET"])
def test_pelotons_classes_keep_their_names(zone):
    text = (
        "Workout Timestamp,Length (minutes),Fitness Discipline,Type,Title,Class Timestamp,"
        "Distance (km),Calories Burned\n"
        f"2026-03-16 11:15 ({zone}),20,Cycling,Theme,20 min Pop Ride,2025-05-21 12:07 ({zone}),8.5,210\n"
        f"2026-03-16 11:40 ({zone}),None,Running,,,,2,90\n"
    )
    assert told(read(text, time_zone="UTC"), "time", "name", "duration_s", "distance_m") == [
        (time(11, 15), "20 min Pop Ride", 1200, 8500),
        (time(11, 40), "Running", None, 2000),
    ]
