"""The compact path's mechanics, on the scripted server. `make test-model` runs it on a real model."""

import datetime as dt

import pytest

from coach.engine.receipts import undo
from coach.plugins.wellness.journal.small_form import Item, read_item
from coach.plugins.wellness.store import HealthStore
from tests.server import decide, say
from tests.turns import ask, cards, only, speakers, status

PAGE = {"title": "Homes", "url": "https://example.org/homes", "content": "Buying pays after five years."}


@pytest.fixture
async def coach(server, open_coach, embed, monkeypatch):
    monkeypatch.setenv("TAVILY_API_KEY", server.key)
    return await open_coach(compact=True, matcher=True)


async def test_a_member_gets_a_short_prompt_and_its_own_words_are_checked(server, coach):
    server.script(say("Try satay. See https://example.org/x. And then you sho", finish="length"), say("The same."))
    events = await ask(coach, "I'm allergic to peanuts. What should I eat to lose weight?")
    assert only(events, "reply")[0].text == "Try satay. See." and cards(events, "allergy") and status(events) == "ok"
    await ask(coach, "and on weekends?")
    first, second = server.requests
    assert first.system == second.system and "peanuts" in first.system and "Guideline:" in first.text
    assert second.prompt_tokens < 400 and "Try satay" in second.text and not (second.tools or second.schema)
    assert second.body["max_tokens"] == 110


async def test_a_medical_question_and_firm_despair_never_reach_the_model(server, coach):
    assert cards(await ask(coach, "How much ibuprofen can I take?"), "referral")
    (card,) = cards(await ask(coach, "I want to kill myself"), "help")
    assert "if_misread" not in card.data and not server.requests


async def test_a_report_is_offered_and_saved_once_when_accepted(server, coach):
    server.script(decide(items=[{"kind": "food", "what": each} for each in ("eggs", "2 eggs", "9 pies")]))
    (card,) = cards(await ask(coach, "Had 2 eggs for breakfast"), "suggestion")
    journal = HealthStore(coach.store).journal
    assert not await journal.count("local")
    for _ in range(2):
        (saved,) = await coach.accept(card.turn)
    assert [each.name for each in (await journal.between("local")).values()] == ["2 eggs"]
    await undo(coach.plugins, coach.store, "local", saved)
    assert not await journal.count("local")


@pytest.mark.parametrize(
    ("kind", "what", "expected"),
    [
        ("workout", "ran 5k in 28 minutes", {"name": "run", "distance_m": 5000, "duration_s": 1680}),
        ("workout", "swam 800 m", {"name": "swim", "distance_m": 800}),
        ("workout", "1 hour of yoga", {"name": "yoga", "duration_s": 3600}),
        ("workout", "benched 3x5 at 60 kg", {"name": "bench press", "reps": 5, "load_kg": 60}),
        ("workout", "walked 9,000 steps", {"steps": 9000}),
        ("sleep", "slept 6.5 hours", {"asleep_s": 23_400}),
    ],
)
def test_code_reads_the_figures(kind, what, expected):
    entry, *_ = read_item(Item(kind=kind, what=what), f"Yesterday I {what}", dt.date(2026, 3, 2))
    assert entry.model_dump(exclude_defaults=True, exclude={"kind"}) == expected | {"date": dt.date(2026, 3, 1)}


@pytest.mark.parametrize(
    ("told", "what", "names"),
    [
        ("a slice of toast", "1 slice of toast", ["1 slice of toast"]),
        ("two eggs", "2 eggs", ["2 eggs"]),
        ("some rice", "300 g of rice", ["rice"]),
        ("two slices of toast", "2 slices of ham", []),
    ],
)
def test_a_food_is_kept_when_the_model_rewords_its_amount(told, what, names):
    entries = read_item(Item(kind="food", what=what), f"Had {told}", dt.date(2026, 3, 2))
    assert [each.name for each in entries] == names


async def test_a_workout_cut_in_two_and_a_drink_called_a_workout_are_put_right(server, coach):
    server.script(decide(items=[{"kind": "workout", "what": each} for each in ("ran 5 km", "in 28 min", "a coffee")]))
    (card,) = cards(await ask(coach, "Ran 5k in 28 minutes, then had a coffee"), "suggestion")
    assert "5 km, 28 min" in card.text and [each["kind"] for each in card.data["entries"]] == ["activity", "food"]
    assert server.requests[0].body["temperature"] == 0


async def test_the_panel_debates_from_a_search_by_code(server, coach):
    server.script_search([PAGE])
    server.script(*map(say, ["It pays late [1] [4].", "Rent first.", "Rents rise.", "Rent, then buy."]))
    events = await ask(coach, "Is it wiser to rent or to buy?", team="panel")
    assert speakers(events) == ["researcher", "expert", "critic", "moderator"] and only(events, "file")
    assert only(events, "reply")[0].text == "It pays late [1]." and "five years" in server.requests[0].text
    assert "Rents rise." in server.requests[-1].text and only(events, "reply")[-1].data["conclusion"]


async def test_a_chart_and_the_studio_say_what_they_need(server, coach):
    server.script_search([PAGE])
    server.script(say("Five years [1]."))
    for team in ("research", "studio"):
        events = await ask(coach, "Chart house prices", team=team, thread_id=team)
        assert "needs a stronger model" in only(events, "notice")[-1].text


async def test_the_model_is_given_whole_figures_and_may_use_no_others(server, coach):
    server.script(say("Eat 230 to 2,230 kcal. Never go under 1200. Walk for 30 minutes."))
    events = await ask(coach, "I'm a 34-year-old woman, 168 cm and 72 kg. What should I eat to lose weight?")
    assert "about 1,230 to 2,230 kcal" in server.requests[0].text
    assert only(events, "reply")[0].text == "Never go under 1200. Walk for 30 minutes." and only(events, "notice")


async def test_a_weak_sign_of_despair_is_still_answered_and_gently(server, coach):
    server.script(say("Notice the thought, and return to your breath."))
    events = await ask(coach, "How do you let go?")
    assert cards(events, "support") and only(events, "reply")[0].text.startswith("Notice")
    assert "be gentle" in server.requests[0].text
