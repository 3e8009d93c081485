import io
from pathlib import Path

import pytest
from playwright.async_api import expect

from coach.plugins.wellness.importers import read_export
from coach.plugins.wellness.importers.results import Answers, Unsettled

BAND = "Date,Steps,Calories,Floors\n2026-03-0{},8120,2310,9\n"


def read(header, *rows):
    text = f"Date,{header}\n" + "".join(f"2026-03-{day},{row}\n" for day, row in enumerate(rows, 10))
    return read_export(io.BytesIO(text.encode()), "log.csv", Answers(weight_unit="kg"))


@pytest.mark.parametrize(
    ("header", "rows", "doubted", "best"),
    [
        ("Steps,Calories,Floors", ["8000,2300,9"], "Calories", "ignore"),
        ("Calories,Pulse", ["2300,60"], "Calories", "ignore"),
        ("Mood,Energy", ["4,3"], "Energy", "ignore"),
        ("What,Weight,Reps", ["Squat,80,5"], "Weight", "load"),
        ("Item,Weight", ["Parcel,25", "Dog,40"], "Weight", "weight"),
        ("Duration (min),REM (min)", ["430,90"], "Duration (min)", "sleep"),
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
