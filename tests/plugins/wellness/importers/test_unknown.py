import io
from pathlib import Path
from random import Random

import pytest
from playwright.async_api import expect

from coach.plugins.wellness.importers import read_export
from coach.plugins.wellness.importers.results import Answers, Unsettled

BAND = "Date,Steps,Calories,Floors\n2026-03-0{},8120,2310,9\n"


def read(header, *rows, **answers):
    text = f"Date,{header}\n" + "".join(f"2026-03-{day},{row}\n" for day, row in enumerate(rows, 10))
    return read_export(io.BytesIO(text.encode()), "log.csv", Answers(weight_unit="kg", **answers))


@pytest.mark.parametrize(
    ("header", "rows", "doubted", "best"),
    [
        ("Steps,Calories,Floors", ["8000,2300,9"], "Calories", "ignore"),
        ("Calories,Pulse", ["2300,60"], "Calories", "ignore"),
        ("Mood,Energy", ["4,3"], "Energy", "ignore"),
        ("What,Weight,Reps", ["Squat,80,5"], "Weight", "load"),
        ("Item,Weight", ["Parcel,25", "Dog,40"], "Weight", "weight"),
        ("Duration (min),REM (min)", ["430,90"], "Duration (min)", "sleep"),
        ("Bedtime,Wake up,Duration", ["23:00,7:00,7:30"], "Duration", "sleep"),
        ("Start,End", ["2026-03-09 23:00,2026-03-10 07:00"], "Start", "start"),
        ("Minutes", ["20"], "Minutes", "duration"),
        ("Activity,Minutes,Steps", ["Walk,30,3000"], "Steps", "ignore"),
        ("Wgt", ["80"], "Wgt", "ignore"),
    ],
)
def test_a_column_that_can_mean_two_things_is_asked_about(header, rows, doubted, best):
    with pytest.raises(Unsettled) as raised:
        read(header, *rows)
    (columns,) = raised.value.layouts.values()
    assert [(each.label, each.meaning) for each in columns if each.doubt] == [(doubted, best)]


def test_steps_that_only_rise_within_a_day_are_asked_about():
    with pytest.raises(Unsettled, match="totals so far"):
        read_export(io.BytesIO(b"Timestamp,Steps\n2026-03-02 12:00,3000\n2026-03-02 21:00,9000"), "a.csv", Answers())


@pytest.mark.parametrize(
    ("header", "row", "kinds"),
    [
        ("Weight,Calories,BMI", "80,2000,24", ["weight", "food"]),
        ("Exercise,Weight,Reps,Body weight", "Squat,100,5,80", ["strength_set", "weight"]),
        ("Water (l),Waist (in)", "2,34", ["water", "waist"]),
    ],
)
def test_columns_that_can_mean_one_thing_need_no_question(header, row, kinds):
    assert [each.kind for each in read(header, row).entries] == kinds


def test_a_value_that_makes_no_entry_gets_a_line():
    notes = " ".join(read("Steps,Km,Food,Pulse", "9000,6.5,Toast,60").notes)
    assert all(words in notes for words in ("“Km” makes no entry", "“Food” makes no entry", "not imported: Pulse"))


def test_the_command_shows_the_columns_takes_a_map_and_remembers_it(run):
    for day in 2, 3:
        Path(f"{day}.csv").write_text(BAND.format(day))
    asked = run("import", "2.csv")[0]
    assert "Calories (2310): ignore?" in asked and "--map Calories=ignore" in asked
    assert "no meaning for a column" in run("import", "2.csv", "--map", "Calories=yum")[0]
    assert "has no column “Cal”" in run("import", "2.csv", "--map", "Calories=eaten", "--map", "Cal=eaten")[0]
    assert "Added 2 entries" in run("import", "2.csv", "--map", "calories=eaten")[1]
    assert "Added 2 entries" in run("import", "3.csv")[1]
    assert "--map" in run("import", "3.csv", "--user", "bob")[0]
    assert "Removed 1 entry" in run("import", "3.csv", "--map", "Calories=ignore")[1]


async def test_the_page_shows_the_columns_to_confirm_or_change(site, visit, tmp_path):
    person = await visit(site, viewport={"width": 390, "height": 844})
    page = person.page
    await page.get_by_role("tab", name="Journal").click()
    await person.click("Import from an app")
    await page.set_input_files(
        "#import-file", {"name": "b.csv", "mimeType": "text/csv", "buffer": BAND.format(2).encode()}
    )
    await expect(page.locator(".columns .doubt")).to_contain_text("2310")
    await page.screenshot(path=tmp_path / "columns.png")
    await page.get_by_label("Meaning of Calories").select_option("steps")
    await person.click("Continue")
    await expect(page.locator("#alert")).to_contain_text("Only one column")
    await page.get_by_label("Meaning of Calories").select_option("eaten")
    await person.click("Continue")
    await expect(page.locator("#imports")).to_contain_text("New: 2. Changed: 0. Already there: 0.")
    await person.click("Save")
    await expect(page.locator("#alert")).to_contain_text("Added 2 entries")


@pytest.mark.parametrize("header", ["Bedtime,Wake up", "Sleep time,Wake time", "Lights out,Got up"])
def test_a_bedtime_and_a_time_of_waking_make_a_night(header):
    rows = ["23:00,07:00", "0:30,7:00", "11pm,6:30 am", "11:00,7:00", "22.30,6h30", "24:00,7:00", "23:00,"]
    reading = read(header, *rows)
    assert [each.asleep_s / 3600 for each in reading.entries] == [8, 6.5, 7.5, 8, 8, 7]
    assert [each.date.day for each in reading.entries] == list(range(10, 16))
    assert "needs both a bedtime" in reading.skipped[0].why


def test_any_two_times_of_a_night_give_its_length():
    dice = Random(1)
    nights = [(dice.randrange(20 * 60, 27 * 60), dice.randrange(4 * 60, 10 * 60)) for _ in range(20)]
    rows = [",".join(f"{at // 60 % 24}:{at % 60:02}" for at in (bed, bed + length)) for bed, length in nights]
    assert [each.asleep_s for each in read("Bedtime,Wake up", *rows).entries] == [60 * length for _, length in nights]


def test_a_bare_start_and_end_are_a_night_only_once_confirmed():
    with pytest.raises(Unsettled, match="those of a night"):
        read("From,To", "23:00,07:00")
    assert read("A,B", "23:00,07:00", columns={"A": "start", "B": "end"}).entries[0].asleep_s == 8 * 3600
    assert "“End” makes no entry" in read("Start,End", "9:00,17:00").notes[0]
    assert read("Activity,Start,End", "Run,18:00,18:40").entries[0].duration_s == 2400


@pytest.mark.parametrize(
    ("header", "row", "foods"),
    [
        ("Breakfast,Lunch,Dinner", "400,,800", [("breakfast", 400), ("dinner", 800)]),
        ("Lunch (kJ),Snack 1 kJ,Snack 2 kJ", "4184,418.4,418.4", [("lunch", 1000), ("snack", 100), ("snack", 100)]),
        ("Lunch calories,Dinner calories,Calories", "600,800,1400", [("lunch", 600), ("dinner", 800)]),
        ("Lunch,Dinner,Calories eaten", "600,800,1500", [("lunch", 600), ("dinner", 800), (None, 100)]),
        ("Lunch,Dinner,Calories", "Soup,Rice,1400", [(None, 1400)]),
    ],
)
def test_columns_of_meals_are_foods_and_their_total_is_not_one_more(header, row, foods):
    assert [(each.meal, each.energy_kcal) for each in read(header, row).entries] == foods


@pytest.mark.parametrize(
    ("header", "cell", "meaning"),
    [
        ("Water (fl oz)", "64", None),
        ("Water intake (US fluid ounces)", "64", None),
        ("Water (cups)", "8", None),
        ("Drinks (fl. oz.)", "64", "water_ml"),
        ("Drinks", "64 fl oz", "water"),
    ],
)
def test_water_is_read_in_the_unit_that_the_file_states(header, cell, meaning):
    (water,) = read(header, cell, columns={"2": meaning} if meaning else {}).entries
    assert round(water.water_ml) == 1893
