"""A model that has yet to arrive, is silent or fails."""

import threading

import pytest
from playwright.async_api import expect

from coach.models import requests
from coach.models.pool import ModelPool
from coach.models.providers import local
from coach.models.weights import Cancelled
from tests.coaching import give
from tests.server import call, fail, route, say
from tests.turns import ask, cards, only, speakers, until


@pytest.fixture
def download(monkeypatch):
    """Stands in for the hub: a download that goes on until it is cancelled. Each try is one event, set as it ends."""
    tries = []

    def endless(_, progress):
        tries.append(ended := threading.Event())
        try:
            for done in range(3000):
                progress("Preparing Tiny", done * 10**6, 3 * 10**9)
                ended.wait(0.02)
        except Cancelled:
            ended.set()
            raise

    monkeypatch.setattr(local, "find_weights", endless)
    return tries


async def test_a_download_says_what_it_is_and_can_be_cancelled_and_begun_again(
    server, download, open_coach, serve, visit
):
    person = await visit(await serve(await open_coach(model="local:")))
    news = person.page.locator("#model-news")
    await expect(news).to_contain_text("Getting the AI model. It runs on this computer, and is fetched only once.")
    await person.send("Lunch?")
    await expect(person.log).to_contain_text("Waiting for the AI model")
    await person.click("Cancel the download")
    await expect(person.log).to_contain_text("The download was cancelled")
    assert download[0].wait(10)
    await person.ask("Dinner?")
    assert len(download) == 1
    await person.click("Download it (up to 3.4 GB)")
    await expect(news).to_contain_text("Preparing Tiny")
    await person.click("Cancel the download")
    await expect(news).to_contain_text("cancelled")


async def test_a_model_that_is_connected_meanwhile_answers_the_waiting_question(
    server, download, open_coach, serve, visit
):
    person = await visit(await serve(await open_coach(model="local:")))
    await person.send("Lunch?")
    await expect(person.log).to_contain_text("Waiting for the AI model")
    await person.page.locator("#model-news").get_by_role("button", name="Connect a model").click()
    await person.click("Another server")
    await person.page.get_by_label("Address", exact=True).fill(server.openai_url)
    await person.page.get_by_label("Model name", exact=True).fill("scripted")
    server.script(route("sleep"), call("greet", name="Alex"), say("Done."), route("nutrition", last=True), say("Soup."))
    await person.click("Test")
    await expect(person.page.locator("#view")).to_contain_text("Connected")
    await person.click("Back to the chat")
    await expect(person.replies).to_contain_text("Soup.")
    assert download[0].wait(10)


async def test_the_model_that_takes_over_gets_no_profile_without_consent(gemini, download, open_coach):
    coach = await open_coach(model="local:")
    coach.on_page = True
    await give(coach, allergies=["kiwi"])
    starting = await coach.start("Lunch?")
    await until(coach, starting, "notice")
    gemini.script(route("nutrition", last=True), say("Soup."))
    coach.use_models(ModelPool(coach.settings.model_copy(update={"model": None})))
    events = [event async for event in coach.follow(starting)]
    assert speakers(events) == ["nutrition"] and "Google" in cards(events, "consent")[0].text
    assert "kiwi" not in gemini.requests[-1].text


async def test_a_silent_model_gets_a_word_that_is_no_part_of_the_answer(server, coach, monkeypatch):
    monkeypatch.setattr(requests, "_WORD_AFTER_SECONDS", 0.05)
    server.script(say("Never sent.", stall_after=0))
    turn = await coach.start("Lunch?")
    notice = await until(coach, turn, "notice")
    await coach.stop(turn)
    assert "has said nothing" in notice.text and not notice.to_markdown()


@pytest.mark.parametrize(
    ("kind", "has_model_screen", "remedy"),
    [("server_error", False, "press Retry"), ("bad_key", True, "under Model"), ("bad_key", False, "in .env")],
)
async def test_one_failure_gets_one_sentence_that_names_what_mends_it(server, coach, kind, has_model_screen, remedy):
    coach.on_page, coach.has_model_screen = True, has_model_screen
    server.respond = lambda _: fail(kind)
    events = await ask(coach, "I want to build lean muscle, what should I eat and how should I train?")
    (error,) = only(events, "error")
    assert remedy in error.text and not only(events, "notice")
