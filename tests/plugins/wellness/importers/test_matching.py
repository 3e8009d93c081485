import io
from collections import Counter
from itertools import permutations
from random import Random

import pytest
from sqlalchemy import update

from coach.plugins.wellness.importers import read_export
from coach.plugins.wellness.importers.results import Answers, Reading
from coach.plugins.wellness.importers.store import Imports
from coach.plugins.wellness.records.entries import Entry
from coach.store.tables import imported
from tests.coaching import correct, records, remove

RUNS = "Date,Activity,Distance,Minutes\n2026-03-02T02:00:00Z,Run,5,30\n2026-03-03T02:00:00Z,Run,5,30\n"
NIGHTS = "Date,Sleep (h)\n2026-03-02,{}\n2026-03-03,7\n"


class Person:
    def __init__(self, store):
        self.store, self.past = store, Imports(store.database)

    async def imports(self, text, **answers):
        reading = read_export(io.BytesIO(text.encode()), "a.csv", Answers(**{"distance_unit": "km"} | answers))
        self.preview = str(await self.past.compare("ann", reading))
        return await self.past.save("ann", "a.csv", reading)

    async def entries(self):
        return await records(self.store, "ann").entries()

    async def has(self, field):
        return [getattr(each, field) for each in (await self.entries()).values()]


@pytest.fixture
def ann(store):
    return Person(store)


async def test_other_units_or_another_zone_change_the_same_entries(ann):
    await ann.imports(RUNS, time_zone="UTC")
    ids = list(await ann.entries())
    await ann.imports(RUNS, time_zone="UTC", distance_unit="mi")
    assert (ann.preview, await ann.has("distance_m")) == ("New: 0. Changed: 2. Already there: 0.", [8046.72] * 2)
    await ann.imports(RUNS + "2026-03-09T12:00:00Z,Ride,9,30", time_zone="America/New_York")
    assert ann.preview == "New: 1. Changed: 2. Already there: 0."
    assert [day.day for day in await ann.has("date")] == [1, 2, 9] and list(await ann.entries())[:2] == ids


async def test_a_corrected_sheet_replaces_the_value_and_undo_brings_it_back(ann):
    await ann.imports(NIGHTS.format(6))
    second = await ann.imports(NIGHTS.format(6.5).replace("2026-03-02", "2 March 2026"))
    assert (ann.preview, await ann.has("asleep_s")) == ("New: 0. Changed: 1. Already there: 1.", [23_400, 25_200])
    assert "earlier values of 1 entry" in str(await ann.past.undo("ann", second.id))
    assert await ann.has("asleep_s") == [21_600, 25_200]


async def test_what_the_person_deleted_stays_out_and_what_they_corrected_stays(ann):
    first = await ann.imports(NIGHTS.format(6))
    one, other = await ann.entries()
    await correct(ann.store, "ann", one, asleep_s=100)
    await remove(ann.store, "ann", other)
    second = await ann.imports(NIGHTS.format(6.5))
    assert "because you deleted them: 1" in ann.preview and await ann.has("asleep_s") == [100]
    await ann.past.undo("ann", first.id)
    assert "Kept 1 entry that you have corrected" in str(await ann.past.undo("ann", second.id))
    await ann.imports(NIGHTS.format(6))
    assert await ann.has("asleep_s") == [100, 25_200]


async def test_a_corrected_name_is_a_change_and_next_weeks_sheet_is_not(ann):
    meals = "Date,Food,Calories\n2026-03-01,Soup,300\n2026-03-02,Rice,400\n2026-03-02,{},500\n"
    await ann.imports(meals.format("Dahl"))
    await ann.imports(meals.format("Dal"))
    await ann.imports("Date,Food,Calories\n2026-03-02,Rice,250\n2026-03-03,Egg,80\n2026-03-04,Egg,80\n")
    assert await ann.has("name") == ["Soup", "Rice", "Dal", "Rice", "Egg", "Egg"]


async def test_a_file_that_ends_in_the_middle_of_a_day_does_not_lower_its_steps(ann):
    await ann.imports("date,time,steps\n2026-03-02,08:00,90\n2026-03-02,08:01,80")
    await ann.imports("date,time,steps\n2026-03-02,23:58,20")
    assert await ann.has("steps") == [170]


@pytest.mark.parametrize(
    ("column", "cell", "field"), [("Protein", 90, "protein_g"), ("Notes", "ok", "note"), ("Time", "08:00", "time")]
)
async def test_a_sheet_with_one_more_column_fills_in_its_entries(ann, column, cell, field):
    header = "Date,Calories eaten,Sleep (h),Activity,Minutes,Weight (kg)"
    rows = [f"2026-03-0{day},200{day},7.5,Run,30,80" for day in range(1, 5)]
    await ann.imports("\n".join([header, *rows]))
    foods = [id_ for id_, entry in (await ann.entries()).items() if entry.kind == "food"]
    await correct(ann.store, "ann", foods[0], energy_kcal=1500)
    await remove(ann.store, "ann", foods[1])
    before = await ann.entries()
    grown = "\n".join([f"{header},{column}", *(f"{row},{cell}" for row in rows)]).replace("2004", "2400")
    second = await ann.imports(grown)
    after = await ann.entries()
    assert after.keys() == before.keys()
    assert [after[id_].energy_kcal for id_ in foods if id_ in after] == [1500, 2003, 2400]
    assert all(getattr(after[id_], field) for id_ in foods if id_ in after)
    await ann.past.undo("ann", second.id)
    assert await ann.entries() == before


async def test_a_file_that_is_read_more_fully_fills_in_around_corrections(ann):
    lift = Entry(kind="strength_set", date="2026-03-02", time="18:00", name="Squat", reps=5, note="Hm", source="Strong")
    run = Entry(kind="activity", date="2026-03-02", time="18:00", name="12", duration_s=600, source="Strong")
    bike = lift.changed(name="Bike", reps=None, duration_s=900)
    await ann.past.save("ann", "a.csv", Reading("Strong", [lift, lift, run, bike], fingerprint="same"))
    ids = list(await ann.entries())
    await correct(ann.store, "ann", ids[0], reps=6, note=None)
    fuller = [lift.changed(workout="Legs", rpe=rpe) for rpe in (8, 9)]
    fuller += [run.changed(name="Running"), bike.changed(kind="activity")]
    for fingerprint in ("same", "later"):
        await ann.past.save("ann", "a.csv", Reading("Strong", fuller, fingerprint=fingerprint))
        assert await ann.entries() == dict(zip(ids, [fuller[0].changed(reps=6, note=None), *fuller[1:]], strict=True))
    assert list(await records(ann.store, "ann").entries(kinds=["activity"])) == ids[2:]


async def test_any_order_of_undoing_leaves_what_the_remaining_files_would_give(store):
    past = Imports(store.database)

    def sheet(dice):
        columns = {"Weight (kg)": (80, 81, 82), "Sleep (h)": (7, 8), "Calories eaten": (2000,)}
        columns |= dice.sample([("Protein", (90, 95, "")), ("Notes", ("a", "b", ""))], dice.randrange(3))
        rows = [[f"2026-03-0{day}", *map(dice.choice, columns.values())] for day in dice.sample(range(1, 4), 2)]
        text = "\n".join(",".join(map(str, row)) for row in [["Date", *columns], *rows])
        return read_export(io.BytesIO(text.encode()), "a.csv", Answers())

    async def journal(user):
        return Counter((await records(store, user).entries()).values())

    for seed in range(15, 23):
        dice, user = Random(seed), f"undoes{seed}"
        files = {}
        for reading in [sheet(dice) for _ in range(4)]:
            saved = await past.save(user, "a.csv", reading)
            files.pop(saved.id, None)  # A file that is imported again becomes the latest.
            files[saved.id] = reading
        for id_ in dice.sample(list(files), len(files)):
            await past.undo(user, id_)
            del files[id_]
            fresh = f"fresh{seed}-{len(files)}"
            for reading in files.values():
                await past.save(fresh, "a.csv", reading)
            assert await journal(user) == await journal(fresh), seed


@pytest.mark.parametrize("order", list(permutations(range(3))))
async def test_imports_that_an_earlier_release_stored_are_undone_in_any_order(ann, order):
    left, before = {}, None
    for kg in (80, 81, 82):
        left[(await ann.imports(f"Date,Weight (kg)\n2026-03-02,{kg}")).id] = kg
    ids = list(left)
    for id_, kg in left.items():
        await ann.store.database.change(update(imported).where(imported.c.import_id == id_).values(before=before))
        before = {"kind": "weight", "date": "2026-03-02", "weight_kg": float(kg), "source": "Spreadsheet"}
    for at in order:
        await ann.past.undo("ann", ids[at])
        del left[ids[at]]
        assert await ann.has("weight_kg") == list(left.values())[-1:]


async def test_an_entry_of_the_first_release_is_known_again_in_another_zone(ann):
    run = Entry(kind="activity", date="2026-03-02", time="02:00", name="Run", duration_s=600, source="GPX")
    await ann.past.save("ann", "a.gpx", Reading("GPX", [run]))
    await ann.store.database.change(update(imported).values(marks=None))
    moved = run.changed(date="2026-03-01", time="18:00")
    await ann.past.save("ann", "a.gpx", Reading("GPX", [moved]))
    assert list((await ann.entries()).values()) == [moved]


async def test_a_days_total_gives_way_to_its_meals(ann):
    await ann.imports("Date,Calories,Protein\n2026-03-02,1400,90")
    second = await ann.imports("Date,Calories,Protein,Lunch,Dinner\n2026-03-02,1400,90,600,800")
    assert (await ann.has("energy_kcal"), await ann.has("protein_g")) == ([600, 800, None], [None, None, 90])
    await ann.past.undo("ann", second.id)
    assert (await ann.has("energy_kcal"), await ann.has("protein_g")) == ([1400], [90])


async def test_an_older_file_imported_again_has_the_last_word(ann):
    saves = [await ann.imports(f"Date,Weight (kg)\n2026-03-02,{kg}") for kg in (80, 81, 80)]
    assert await ann.has("weight_kg") == [80]
    await ann.past.undo("ann", saves[2].id)
    assert await ann.has("weight_kg") == [81]
