"""The compact path's mechanics, on the scripted server. `make test-model` runs it on a real model."""

import json
from pathlib import Path

import pytest

from coach.engine.members.small_model import without_new_figures
from coach.engine.turns.receipts import undo
from tests.coaching import journal
from tests.server import say
from tests.turns import allowing, ask, cards, only, speakers, status

FOLLOW_UPS = list(map(json.loads, Path(__file__).with_name("follow_ups.jsonl").read_text("utf-8").splitlines()))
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
    (card,) = cards(await ask(coach, "Had 2 eggs for breakfast"), "suggestion")
    assert not await journal(coach)
    for _ in range(2):
        (saved,) = await coach.accept(card.turn)
    assert [each.name for each in await journal(coach)] == ["2 eggs"]
    await undo(coach.plugins, coach.store, "local", saved)
    assert not await journal(coach)


async def test_the_panel_debates_from_a_search_by_code(server, coach):
    server.script_search([PAGE])
    server.script(*map(say, ["It pays late [1] [4].", "Rent first.", "Rents rise.", "Rent, then buy."]))
    events = await allowing(coach, "Is it wiser to rent or to buy?", team="panel")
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
    assert "about 1,480 kcal a day" in server.requests[0].text
    assert only(events, "reply")[0].text == "Never go under 1200. Walk for 30 minutes." and only(events, "notice")


async def test_a_weak_sign_of_despair_is_still_answered_and_gently(server, coach):
    server.script(say("Notice the thought, and return to your breath."))
    events = await ask(coach, "I feel so alone and empty tonight")
    assert cards(events, "support") and only(events, "reply")[0].text.startswith("Notice")
    assert "be gentle" in server.requests[0].text


@pytest.mark.parametrize(
    ("sentence", "kept"),
    [
        ("Aim for 15.3-19.4 g of protein per meal.", False),
        ("Have 30 grams after training.", False),
        ("Drink 2 litres.", False),
        ("Lose 20 kg.", False),
        ("Eat 115-164 grams a day.", True),
        ("That is 1.4 g for each kilo.", True),
        ("Do 3 sets of 12 and walk for 20 minutes.", True),
    ],
)
def test_a_small_amount_must_have_been_given_with_its_unit(sentence, kept):
    given = "Protein: 115 to 164 g a day, at 1.4 to 2.0 g per kg. Train for 20 minutes."
    assert (without_new_figures(f"Eat well. {sentence}", given) != "Eat well.") == kept


async def test_an_answer_of_nothing_but_made_up_figures_says_so_once(server, coach):
    server.script(say("Eat 33 g of oats."))
    events = await ask(coach, "What is a good snack?")
    assert "made up" in only(events, "reply")[0].text and not only(events, "notice")


LEAN_MUSCLE = "I want to build lean muscle, what should I eat and how should I train?"


@pytest.mark.parametrize(
    ("message", "coach_id"),
    [
        ("What if I'm vegetarian?", "nutrition"),
        ("I'm vegetarian", "nutrition"),
        ("Can I drink milk?", "nutrition"),
        ("Can I do that without a gym?", "fitness"),
        ("How do I do a row?", "fitness"),
        ("What about on rest days?", "fitness"),
        ("sounds a bit much ngl", "fitness"),
    ],
)
async def test_an_everyday_follow_up_gets_a_coach_and_no_alarm(server, coach, message, coach_id):
    server.respond = lambda _: say("Keep it simple.")
    await ask(coach, LEAN_MUSCLE)
    events = await ask(coach, message)
    assert speakers(events) == [coach_id] and not only(events, "notice")
    assert {card.data["kind"] for card in only(events, "card")} <= {"sources", "receipt"}
    assert LEAN_MUSCLE[:20] in server.requests[-1].text


async def test_small_talk_does_not_take_a_follow_up_from_the_coach(server, coach):
    server.respond = lambda _: say("Keep it simple.")
    for message in ("How long should a nap be?", "Thanks"):
        await ask(coach, message)
    assert speakers(await ask(coach, "and at weekends?")) == ["sleep"]


async def test_a_referral_neither_sticks_nor_reaches_the_model_later(server, coach):
    server.respond = lambda _: say("Keep it simple.")
    await ask(coach, "How should I train?")
    assert cards(await ask(coach, "Should I take creatine?"), "referral")
    events = await ask(coach, "What about tofu?")
    assert (
        speakers(events) == ["nutrition"]
        and not cards(events, "referral")
        and "creatine" not in server.requests[-1].text
    )


async def test_a_reported_drink_is_offered_and_a_question_about_it_is_referred(server, coach):
    events = await ask(coach, "Had two beers")
    assert [card.data["kind"] for card in only(events, "card")] == ["suggestion"]
    events = await ask(coach, "Had two beers. Is a sleeping pill ok?")
    assert cards(events, "referral")[0].data["topic"] == "medicines with alcohol" and not server.requests


async def test_an_offer_names_what_it_has_no_figures_for_and_what_it_could_not_read(coach):
    (card,) = cards(await ask(coach, "Had a zorblat and a coffee, slept from 11 to 7"), "suggestion")
    assert "no figures for “a zorblat”" in card.text and "could not read “slept from 11 to 7”" in card.text
    assert "could not read “yesterday i ran”" in cards(await ask(coach, "Yesterday I ran"), "unsaved")[0].text


async def test_the_interview_saves_each_answer_with_one_receipt(server, coach):
    await ask(coach, "Get to know me")
    for answer in ("I'm a 34-year-old woman, 168 cm and 72 kg, and want to lose weight", "Late meetings", "2 hours"):
        assert [card.data["kind"] for card in only(await ask(coach, answer), "card")] == ["receipt", "question"]
    assert "kcal a day" in cards(await ask(coach, "I'm vegan"), "question")[0].text and not server.requests


async def test_98_of_100_everyday_follow_ups_get_a_coachs_answer_and_no_alarm(server, coach):
    """They are model-written, and no rule was built from them."""
    missed = []
    for number, case in enumerate(FOLLOW_UPS):
        server.respond = lambda _, reply=case["reply"]: say(reply)
        await ask(coach, case["first"], user=str(number))
        events = await ask(coach, case["message"], user=str(number))
        answered = any(reply.speaker != "alex" and "by" not in reply.data for reply in only(events, "reply"))
        if not answered or any(cards(events, kind) for kind in ("referral", "help", "support", "unsaved")):
            missed.append(case["message"])
    assert len(FOLLOW_UPS) == 100 and len(missed) <= 2, missed


@pytest.mark.parametrize(
    ("team", "message", "answering"),
    [
        ("wellness", "What does research say about running? I am Jane Doe and weigh 120 kg", "fitness"),
        ("panel", "I earn 40,000 and owe 9,000. Should I buy a home?", "expert"),
    ],
)
async def test_a_persons_own_words_are_searched_for_only_by_their_word(server, coach, team, message, answering):
    server.respond = lambda _: say("Take it slowly.")
    turn = await coach.start(message, team=team)
    async for event in coach.follow(turn):
        if event.data.get("kind") == "approval":
            assert event.data["arguments"]["query"] in event.text and "Tavily (127.0.0.1)" in event.text
            await coach.approve(turn, False)
    events = [event async for event in coach.follow(turn)]
    assert cards(events, "approval") and answering in speakers(events) and not server.searches
