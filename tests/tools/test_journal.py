from datetime import date, timedelta

import pytest

from coach.errors import InputError
from coach.tools.journal import LOG_ENTRIES, Log, journal_tables
from coach.tools.python import RUN_PYTHON, Code, readable_tables
from coach.tools.tables import Table, keep_tables
from coach.wellness.journal import Entry, today
from coach.wellness.profile import Profile
from tests.turns import context_for

RUN = {"kind": "activity", "name": "run", "days_ago": 1, "distance": 5, "distance_unit": "km", "minutes": 28}


async def log(context, *entries):
    return await LOG_ENTRIES.run(context, Log(entries=entries))


async def test_entries_are_converted_dated_and_saved_once_a_turn(coach):
    context = await context_for(coach, events := [])
    context.person.saved = profile = Profile(units="imperial", time_zone="Pacific/Kiritimati")
    await coach.store.profiles.change("local", lambda _: profile)
    squats = {"kind": "strength_set", "name": "squat", "sets": 3, "reps": 5, "weight": 225, "weight_unit": "lb"}
    meals = [{"kind": "food", "name": "[pie](x)", "kcal": 500}, {"kind": "food", "kcal": 90, "figures_stated": True}]
    await log(context, RUN, squats, *meals)
    await log(context, RUN)
    saved = await coach.store.journal.between("local")
    run, *sets, pie, snack = saved.values()
    assert (run.date, run.distance_m, run.duration_s) == (today(profile) - timedelta(1), 5000, 1680)
    assert [each.load_kg for each in sets] == [102.058] * 3
    assert (pie.estimated, snack.estimated) == (True, False)
    (receipt,) = events
    assert receipt.data["saved"] == {"entries": list(saved)}
    for line in "Run: 3.11 mi, 28 min", "3 × Squat: 5 reps, 225 lb", r"\[pie\](x): 500 kcal (estimate)":
        assert line in receipt.text


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [({"days_ago": -1}, "future"), ({"date": "2999-01-01"}, "future"), ({"distance_unit": None}, "distance_unit")],
)
async def test_one_wrong_entry_saves_none(coach, wrong, cause):
    with pytest.raises(InputError, match=cause):
        await log(await context_for(coach), RUN, RUN | wrong)
    assert not await coach.store.journal.between("local")


async def test_a_chat_without_the_profile_saves_nothing(coach):
    context = await context_for(coach)
    context.person.remembered = False
    await log(context, RUN)
    assert not await coach.store.journal.between("local")


async def test_the_coder_reads_only_this_persons_shared_journal(coach):
    first, second = date(2024, 3, 1), date(2024, 3, 2)
    mine = [
        Entry(kind="steps", date=first, steps=9000, source="phone"),
        Entry(kind="steps", date=first, steps=9500, source="watch"),
        Entry(kind="activity", date=first, duration_s=1800),
        Entry(kind="sleep", date=second, asleep_s=27000),
    ]
    await coach.store.journal.add("local", mine)
    await coach.store.journal.add("bob", [Entry(kind="steps", date=second, steps=1)])
    context = await context_for(coach)
    code = "[list(row.values()) for row in sql('SELECT steps, trained, active_minutes, sleep_hours FROM days')]"
    assert (await RUN_PYTHON.run(context, Code(code=code))).output == "[[9500, 1, 30.0, None], [None, 0, None, 7.5]]"
    await keep_tables(coach.store, context.chat, [Table("days", ["a"], [[1]])])
    assert [table.name for table in await readable_tables(context)] == ["days", "journal_days", "activities"]
    context.person.saved = Profile(hide_calories=True)
    assert not {"weight_kg", "intake_kcal", "kcal"} & {
        name for each in await journal_tables(context) for name in each.columns
    }
    for context.person.shared, context.person.remembered in (False, True), (True, False):
        assert await journal_tables(context) == []
