import datetime as dt

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coach.engine.turns.receipts import undo
from coach.plugins.wellness.food.lookup import looked_up
from coach.plugins.wellness.journal.changing import read_figures
from tests.coaching import LOSING, entry, give, journal, playing, told
from tests.server import call, fail, route
from tests.turns import cards, whole

LATTE = entry("food", name="latte", meal="breakfast", **looked_up("latte", "1 cup"))
OATS = entry("food", 3, name="oats", meal="breakfast", time="07:30", **looked_up("oats", "60 g"))


def change(*changes):
    return call("change_entries", changes=list(changes))


async def test_the_latte_becomes_a_black_coffee_and_undo_brings_it_back(server, coach):
    (id_,) = await give(coach, LATTE, **LOSING)
    events = await told(server, coach, "The latte was a black coffee", change({"id": id_, "name": "black coffee"}))
    assert f"#{id_} breakfast Latte (1 cup)" in server.requests[1].system
    (coffee,) = await journal(coach)
    assert (coffee.name, coffee.amount, coffee.meal) == ("black coffee", "1 cup", "breakfast")
    assert coffee.energy_kcal < 10 < LATTE.energy_kcal
    (receipt,) = cards(events, "receipt")
    assert "Was: Latte" in receipt.text and receipt.text.endswith("kcal left.")
    await undo(coach.plugins, coach.store, "local", receipt)
    assert await journal(coach) == [LATTE]


async def test_the_same_breakfast_as_last_time_is_found_and_repeated(server, coach):
    (id_,) = await give(coach, OATS)
    steps = call("read_journal", search="breakfast"), call("log_entries", entries=[{"kind": "food", "same_as": id_}])
    await told(server, coach, "Log the same breakfast as last time", *steps)
    assert f"#{id_} 07:30 breakfast Oats (60 g)" in server.requests[-1].tool_results[0]
    assert (await journal(coach))[1] == OATS.changed(date=OATS.date + dt.timedelta(3), time=None)


async def test_figures_are_corrected_and_a_deleted_set_leaves_its_sessions_length(server, coach):
    sets = [entry("strength_set", name="Squat", reps=5, load_kg=80, session_s=length) for length in (2400, None)]
    run, first, second = await give(coach, entry("activity", name="Run", duration_s=600, distance_m=2000), *sets)
    before = await journal(coach)
    wanted = (
        {"id": run, "amount": "1 h 5 min"},
        {"id": first, "delete": True},
        {"id": second, "amount": "225 lb x 3 reps"},
    )
    events = await told(server, coach, "Fix these", change(*wanted), member="fitness")
    ran, lifted = await journal(coach)
    assert (ran.duration_s, ran.distance_m) == (3900, 2000)
    assert (lifted.load_kg, lifted.reps, lifted.session_s) == (102.058, 3, 2400)
    await undo(coach.plugins, coach.store, "local", cards(events, "receipt")[0])
    assert await journal(coach) == before


@pytest.mark.parametrize(
    "wrong", [{"name": "zorblat"}, {"date": "2999-01-01"}, {"amount": "a wheelbarrow"}, {"id": 99}]
)
async def test_one_wrong_change_makes_none(server, coach, wrong):
    first, second = await give(coach, OATS, LATTE)
    await told(server, coach, "Fix", change({"id": first, "delete": True}, {"id": second} | wrong))
    assert "Nothing was changed" in server.requests[-1].tool_results[0]
    assert await journal(coach) == [OATS, LATTE]


async def test_somebody_elses_entry_can_be_neither_read_changed_nor_repeated(server, coach):
    (id_,) = await give(coach, LATTE, user="bob")
    repeat = call("log_entries", entries=[{"kind": "food", "same_as": id_}])
    await told(server, coach, "Fix", call("read_journal"), change({"id": id_, "delete": True}), repeat)
    assert (await journal(coach), await journal(coach, "bob")) == ([], [LATTE])
    assert "latte" not in server.requests[-1].text.lower()


async def test_a_journal_that_is_kept_back_shows_only_what_this_chat_logged(gemini, open_coach):
    (old,) = await give(coach := await open_coach(), OATS)
    await told(gemini, coach, "Had a latte", call("log_entries", entries=[{"kind": "food", "name": "latte"}]))
    steps = call("read_journal"), change({"id": old, "delete": True}), change({"id": old + 1, "name": "black coffee"})
    await told(gemini, coach, "It was black", *steps)
    assert [each.name for each in await journal(coach)] == ["oats", "black coffee"]
    assert not any("Oats" in request.text for request in gemini.requests)


async def test_each_version_of_a_turn_has_its_own_corrections(server, coach):
    oats, latte = await give(coach, OATS, LATTE)

    async def names():
        return [each.name for each in await journal(coach)]

    black, gone = {"id": latte, "name": "black coffee"}, {"id": oats, "delete": True}
    first = await told(server, coach, "Fix", change(black, gone))
    server.script(route("nutrition", last=True), change(black | {"name": "tea"}), fail("no_quota"))
    await whole(coach, coach.retry("default"))
    assert await names() == ["black coffee"]
    playing(server, change(black))
    await whole(coach, coach.retry("default"))
    assert "Latte (1 cup)" in server.requests[-2].system
    assert await names() == ["oats", "black coffee"]
    await coach.use_version("default", first[0].turn)
    assert await names() == ["black coffee"]


@given(st.integers(0, 30), st.integers(1, 59), st.integers(1, 999), st.text(max_size=30))
def test_figures_are_read_by_their_units_and_no_text_raises(hours, minutes, km, noise):
    assert read_figures("activity", f"{km} km in {hours} h {minutes} min") == (
        {"duration_s": hours * 3600 + minutes * 60, "distance_m": km * 1000},
        "",
    )
    assert all(value >= 0 for value in read_figures("food", noise)[0].values())


async def test_more_of_a_food_that_the_table_lacks_scales_its_estimate(server, coach):
    (id_,) = await give(coach, entry("food", name="halloumi", amount="2 slices", energy_kcal=180, estimated=True))
    again = call("log_entries", entries=[{"kind": "food", "same_as": id_, "amount": "1 slice"}])
    await told(server, coach, "It was four slices, and one more now", change({"id": id_, "amount": "4 slices"}), again)
    assert [(each.energy_kcal, each.estimated) for each in await journal(coach)] == [(360, True), (90, True)]


async def test_the_coach_is_told_how_to_mend_a_food_that_got_no_figures(server, coach):
    latte = call("log_entries", entries=[{"kind": "food", "name": "latte", "amount": "1 flask"}])
    await told(server, coach, "A big latte", latte, change({"id": 1, "amount": "450 g"}))
    assert "#1: no figures" in server.requests[-1].tool_results[0]
    assert (await journal(coach))[0].grams == 450
