"""Retry, Edit and Undo lose nothing, double nothing, and leave later changes alone."""

import asyncio
import datetime as dt
from unittest.mock import AsyncMock

import pytest
from sqlalchemy import update

from coach.cli.options import on_store
from coach.engine.turns.receipts import undo
from coach.plugins.wellness.records.items import Item
from coach.plugins.wellness.records.store import Search
from coach.store.tables import turns
from tests.coaching import correct, journal, playing, put, records, remove, told
from tests.server import call, fail, route, say
from tests.turns import ask, cards, until, whole

MONDAY = dt.date.today() + dt.timedelta(days=7 - dt.date.today().weekday())


@pytest.fixture(autouse=True)
def fitness(server):
    server.respond = lambda request: route("fitness", last=True) if request.schema else say("Good.")


async def facts(coach):
    return (await records(coach).profile()).known()


async def minutes(coach):
    return [each.duration_s / 60 for each in (await records(coach).entries()).values()]


async def week(coach):
    return {id_: each.title for id_, each in (await records(coach).items()).items()}


async def press_undo(coach, events):
    return await undo(coach.plugins, coach.store, "local", cards(events, "receipt")[-1])


def logs(server, length, *then, **more):
    ran = {"kind": "activity", "name": "run", "minutes": length, **more}
    server.script(route("fitness", last=True), call("log_entries", entries=[ran]), *then or [say("Logged that.")])


def plans(server, *titles):
    days = [(str(MONDAY + dt.timedelta(at)), title) for at, title in enumerate(titles) if title]
    items = [{"date": date, "kind": "cardio", "title": title} for date, title in days]
    server.script(route("fitness", last=True), call("save_plan", items=items), say("There."))


async def test_a_workout_stays_through_failures_and_is_never_doubled(server, coach):
    logs(server, 30)
    first = await ask(coach, "Ran today")
    server.script(fail("no_quota"))
    await whole(coach, coach.retry("default"))
    logs(server, 45, fail("no_quota"))
    assert "45 min" in cards(await whole(coach, coach.edit("default", "Ran longer")), "taken_back")[0].text
    assert await minutes(coach) == [30]

    ids = list(await records(coach).entries())
    logs(server, 30)
    events = await whole(coach, coach.retry("default", of=first[0].turn))
    assert cards(events, "receipt") and not cards(events, "taken_back") + cards(events, "unsaved")
    assert list(await records(coach).entries()) == ids and "Latest activities" not in server.requests[-1].text

    logs(server, 45)
    assert "30 min" in cards(await whole(coach, coach.edit("default", "Ran longer")), "taken_back")[0].text
    assert await minutes(coach) == [45]
    assert "45 min" in await coach.use_version("default", first[0].turn)
    assert await minutes(coach) == [30]


async def test_retry_logs_neither_what_was_undone_nor_over_a_correction(server, coach):
    logs(server, 30)
    await press_undo(coach, await ask(coach, "Ran today"))
    logs(server, 31)
    await whole(coach, coach.retry("default"))
    assert await minutes(coach) == []

    logs(server, 30)
    events = await ask(coach, "Ran today", thread_id="b")
    (id_,) = await records(coach).entries()
    await correct(coach, "local", id_, duration_s=2400)
    assert "since corrected" in (await press_undo(coach, events)).data["kept"]
    logs(server, 30)
    await whole(coach, coach.retry("b"))
    assert await minutes(coach) == [40]


async def test_retry_in_an_old_chat_keeps_the_day_of_the_message(server, coach):
    await ask(coach, "Ran yesterday")
    await coach.store.database.change(update(turns).values(started=turns.c.started - 10 * 86400))
    logs(server, 30, days_ago=1)
    await whole(coach, coach.retry("default"))
    (entry,) = (await records(coach).entries()).values()
    assert entry.date == dt.date.today() - dt.timedelta(11)


async def test_a_night_that_is_told_twice_is_saved_once(server, coach):
    for thread in "ab":
        slept = call("log_entries", entries=[{"kind": "sleep", "hours_asleep": 7}])
        server.script(route("sleep", last=True), slept, say("I've logged that."))
        events = await ask(coach, "Slept 7 hours", thread_id=thread)
    assert "Already in the journal" in cards(events, "known")[0].text and not cards(events, "unsaved")
    assert await records(coach).count(Search()) == 1


async def test_retry_puts_no_old_weight_back_and_saves_no_undone_fact(coach):
    await ask(coach, "I weigh 80 kg", thread_id="old")
    await ask(coach, "I weigh 78 kg", thread_id="new")
    await press_undo(coach, await ask(coach, "I'm allergic to sesame"))
    for thread in ("old", "default") * 2:
        await whole(coach, coach.retry(thread))
        assert (await facts(coach))["weight_kg"] == 78 and "allergies" not in await facts(coach)


@pytest.mark.parametrize("retried", [False, True])
async def test_undo_leaves_an_allergy_that_another_chat_stated(coach, retried):
    first = await ask(coach, "I'm 34 and allergic to sesame", thread_id="a")
    await ask(coach, "I'm allergic to sesame and kiwi", thread_id="b")
    if retried:
        await whole(coach, coach.retry("b"))
    assert "sesame" in (await press_undo(coach, first)).data["kept"]
    assert await facts(coach) == {"allergies": ["sesame", "kiwi"]}


async def test_undo_in_any_order_ends_where_it_began(coach):
    told = [await ask(coach, f"I'm {age}", thread_id=str(age)) for age in (30, 31, 32)]
    for at, age in ((1, 32), (2, 30), (0, None)):
        await press_undo(coach, told[at])
        assert (await facts(coach)).get("age") == age


async def test_an_edit_replaces_the_facts_of_its_message_once_it_succeeds(server, coach):
    first = await ask(coach, "I'm 43 and allergic to kiwi and sesame")
    server.script(fail("no_quota"))
    await whole(coach, coach.edit("default", "I'm 34 and allergic to kiwi"))
    assert await facts(coach) == {"age": 43, "allergies": ["kiwi", "sesame"]}
    events = await whole(coach, coach.retry("default"))
    assert await facts(coach) == {"age": 34, "allergies": ["kiwi"]} and "sesame" in cards(events, "taken_back")[0].text
    await coach.use_version("default", first[0].turn)
    assert await facts(coach) == {"age": 43, "allergies": ["kiwi", "sesame"]}


async def test_retry_keeps_what_only_the_first_model_understood(server, coach):
    server.script(route("nutrition", last=True), call("save_profile", allergies=["sesame"]), say("Gut."))
    await ask(coach, "Ich vertrage keinen Sesam")
    events = await whole(coach, coach.retry("default"))
    assert await facts(coach) == {"allergies": ["sesame"]}
    assert (await press_undo(coach, events)).to_markdown().startswith("**Undone:**") and not await facts(coach)


async def test_the_middle_of_three_revisions_waits_for_the_last_to_be_undone(server, coach):
    told, weeks = [], []
    for titles in (("A", "B", "C"), ("A", "", "D"), ("A", "", "", "E")):
        plans(server, *titles)
        told.append(await ask(coach))
        weeks.append(await week(coach))
    assert len({min(each) for each in weeks}) == 1  # Monday keeps its id, and so its UID.
    card = await press_undo(coach, told[1])
    assert "Undo that first" in card.data["kept"] and "undone" not in card.data and await week(coach) == weeks[2]
    for at in (2, 1, 0):
        await press_undo(coach, told[at])
        assert await week(coach) == [{}, *weeks][at]


async def test_a_revision_keeps_the_persons_edit_and_the_uids(server, coach, client):
    plans(server, "Easy run", "Swim", "Ride")
    await ask(coach)
    page, ids = await client("local"), list(await week(coach))
    await page.post(f"/api/plan/{ids[0]}/edit", json={"date": str(MONDAY), "kind": "cardio", "title": "Hill run"})

    async def uids():
        return [line for line in (await page.get(f"/api/plan/calendar?week={MONDAY}")).text.split() if "UID" in line]

    before = await uids()
    plans(server, "Easy run", "Swim", "Row")
    await ask(coach)
    assert list((await week(coach)).values()) == ["Hill run", "Swim", "Row"] and await uids() == before


async def test_a_plan_follows_the_version_that_stands(server, coach):
    plans(server, "A", "B")
    first = await ask(coach)
    plans(server, "", "C", "D")
    await whole(coach, coach.retry("default"))
    assert list((await week(coach)).values()) == ["C", "D"]
    await whole(coach, coach.retry("default"))
    assert not await week(coach)
    await coach.use_version("default", first[0].turn)
    assert list((await week(coach)).values()) == ["A", "B"]


async def test_an_answered_consent_card_stays_answered(gemini, open_coach):
    coach = await open_coach()
    (card,) = cards(await ask(coach, "I'm allergic to kiwi"), "consent")
    await coach.share_profile(False)
    assert (await coach.store.chats.events(card.turn, card.seq))[0].data["shared"] is False


def eats(*names, **more):
    return call("log_entries", entries=[{"kind": "food", "name": name, **more} for name in names])


async def test_a_retry_in_other_words_keeps_what_stands_and_leaves_out_what_was_deleted(server, coach):
    await told(server, coach, "Toast and an apple", eats("toast", "apple"))
    await remove(coach, "local", min(await records(coach).entries()))
    playing(server, eats("apple"), eats("white toast"))
    await whole(coach, coach.retry("default"))
    assert [food.name for food in await journal(coach)] == ["apple"]


async def test_an_edit_does_not_double_a_food_that_was_corrected(server, coach):
    await told(server, coach, "Had a banana", eats("banana"))
    await correct(coach, "local", *await records(coach).entries(), energy_kcal=200)
    playing(server, eats("banana", "apple", amount="1 medium"))
    await whole(coach, coach.edit("default", "Had a banana and an apple"))
    assert [food.name for food in await journal(coach)] == ["banana", "apple"]


async def test_an_edited_item_that_is_kept_back_is_not_named_to_the_model(gemini, open_coach):
    coach = await open_coach()
    edited = Item(date=MONDAY, kind="habit", title="After my hernia op", by="fitness", planned_as=(MONDAY, "Walk"))
    await put(coach, "local", [edited])
    plans(gemini, "", "Swim")
    assert "hernia" in cards(await ask(coach), "receipt")[0].text
    assert not any("hernia" in request.text for request in gemini.requests)


async def retry_up_to_its_receipt(server, coach, first_length, second_length):
    logs(server, first_length)
    events = await ask(coach, "I ran")
    logs(server, second_length, say("", stall_after=0))
    return cards(events, "receipt")[0], await until(coach, await coach.retry("default"), "card")


async def test_undo_during_a_retry_that_is_then_stopped_shows_on_the_version_that_stands(server, coach):
    first, second = await retry_up_to_its_receipt(server, coach, 30, 30)
    await press_undo(coach, [second])
    await coach.stop(second.turn)
    assert not await minutes(coach)
    assert (await coach.store.chats.card("local", first.turn, first.seq)).data["undone"]


async def test_undo_of_what_only_the_retry_saved_leaves_the_first_version_whole(server, coach):
    first, second = await retry_up_to_its_receipt(server, coach, 30, 45)
    await press_undo(coach, [second])
    await coach.stop(second.turn)
    assert await minutes(coach) == [30]
    assert not (await coach.store.chats.card("local", first.turn, first.seq)).data.get("undone")


@pytest.mark.parametrize("by", ["a process that runs", "a process that starts", "a command"])
async def test_a_crash_in_a_retry_is_settled_though_nobody_opens_the_chat(server, open_coach, monkeypatch, by):
    monkeypatch.setenv("COACH_HEARTBEAT_SECONDS", "0.1")
    dying = await open_coach()
    await retry_up_to_its_receipt(server, dying, 30, 45)
    if by == "a process that runs":
        await open_coach()
    monkeypatch.setattr(dying.store.turns, "beat", AsyncMock(return_value=[]))
    if by == "a process that starts":
        await open_coach()
    elif by == "a command":
        await asyncio.to_thread(on_store, lambda store: store.database.answers())
    else:
        for _ in range(400):
            await asyncio.sleep(0.05)
            if not await dying.store.turns.running():
                break
    assert await minutes(dying) == [30]
