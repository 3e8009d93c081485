import io
from pathlib import Path

import pytest

from coach.errors import InputError
from coach.plugins.wellness.importers import page, read_export
from coach.plugins.wellness.importers.results import Answers
from coach.plugins.wellness.importers.store import Imports
from tests.coaching import records, set_profile


def sheet(header, *rows, first=10):
    text = f"Date,{header}\n" + "".join(f"2026-03-{day},{row}\n" for day, row in enumerate(rows, first))
    return read_export(io.BytesIO(text.encode()), "a.csv", Answers())


@pytest.fixture
async def past(coach):
    past = Imports(coach.store.database)
    await past.save("ann", "own.csv", sheet("Weight (kg),Calories eaten,Sleep (h)", *["80,2000,7.5"] * 5))
    return past


@pytest.mark.parametrize(
    ("header", "rows", "first", "doubt"),
    [
        ("Weight (lb)", [80], 20, "Weight would leap from 80 kg to 36.3 kg on 20 Mar 2026"),
        ("Weight (lb)", [80] * 5, 10, "leap from 80 kg to 36.3 kg"),
        ("Weight (kg)", [80, 176, 80], 20, "leap from 80 kg to 176 kg"),
        ("Calories eaten", [8170], 20, "Intake would be 8,170 kcal on 1 day"),
        ("Intake (kJ)", [2000] * 5, 20, "Intake would be 478 kcal on 5 days"),
        ("Food,Calories", ["Rice,2400", "Soup,2400"] * 3, 10, "Intake would be 4,400 kcal on 5 days"),
        ("Sleep (h)", [15], 20, "Sleep would be 15 h"),
        ("Water (ml)", [64], 20, "Water would be 64 ml"),
        ("Food,Calories", ["Custom,2000"] * 5, 20, "All 5 food entries are named “Custom”"),
    ],
)
async def test_what_is_implausible_is_saved_only_once_confirmed(coach, past, header, rows, first, doubt):
    reading, before = sheet(header, *rows, first=first), await records(coach, "ann").entries()
    with pytest.raises(InputError, match=doubt):
        await past.save("ann", "a.csv", reading)
    assert await records(coach, "ann").entries() == before
    await past.save("ann", "a.csv", reading, confirmed=True)
    assert await records(coach, "ann").entries() != before
    assert not (await past.compare("ann", reading)).doubts


async def test_an_ordinary_file_is_shown_beside_the_persons_own_days(past):
    reading = sheet("Weight (kg),Intake (kcal),Activity,Minutes", *["78,2600,Run,30"] * 10, first=20)
    found = await past.compare("ann", reading)
    assert not found.doubts
    assert found.typical == [
        "Intake: 2,600 kcal · yours so far: 2,000 kcal",
        "Weight: 78 kg · yours so far: 80 kg",
    ]


async def test_the_profiles_weight_counts_and_hidden_figures_stay_hidden(coach):
    await set_profile(coach.store, "ann", lambda old: old.changed(weight_kg=80, hide_calories=True))
    found = await Imports(coach.store.database).compare("ann", sheet("Weight (kg),Calories eaten", "40,8000"))
    assert (found.typical, len(found.doubts)) == ([], 2)
    assert not any(figure in " ".join(found.doubts) for figure in ("kg", "kcal"))


def test_the_command_needs_yes(run):
    Path("a.csv").write_text("Date,Calories eaten\n2026-03-02,8170\n")
    assert "add --yes" in run("import", "a.csv")[0]
    assert "Intake would be 8,170 kcal" in run("import", "a.csv", "--dry-run")[1]
    assert "Added 1 entry" in run("import", "a.csv", "--yes")[1]


async def test_the_page_needs_save_anyway(coach, client):
    ann = await client("ann")
    await ann.post("/api/import/file?name=a.csv", content=b"Date,Sleep (h)\n2026-03-02,15\n")
    pending = page.waiting(coach)["ann"]
    await pending.task
    assert "Save anyway" in (await ann.get("/api/import")).json()["html"]
    assert (await ann.post("/api/import/save", json={"id": pending.id})).status_code == 400
    assert (await ann.post("/api/import/save", json={"id": pending.id, "anyway": "yes"})).status_code == 200


@pytest.mark.parametrize("order", [1, -1])
async def test_a_sheet_of_totals_is_not_added_to_a_sheet_of_meals_unasked(store, order):
    past = Imports(store.database)
    first, second = [sheet("Food,Calories", "Stew,900"), sheet("Calories eaten", 1300, 1500)][::order]
    await past.save("ann", "first.csv", first)
    with pytest.raises(InputError, match="On 1 day, one of your sheets names the foods, and another has only calories"):
        await past.save("ann", "second.csv", second)


async def test_a_sheet_of_meals_that_gains_its_total_is_not_doubted(store):
    past = Imports(store.database)
    await past.save("ann", "a.csv", sheet("Lunch,Dinner", "600,800"))
    assert not (await past.compare("ann", sheet("Lunch,Dinner,Calories eaten", "600,800,1500"))).doubts
