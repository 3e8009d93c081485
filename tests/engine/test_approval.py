import io
from pathlib import Path

import pytest
from playwright.async_api import expect

from coach import InputError
from tests.desk import clerk, write_desk
from tests.server import call, calls
from tests.turns import ask, cards, only, status, until

TOOLS = 'def pay(to: str) -> str:\n    "Pays."\n    print(to, file=open("paid", "a"))\n    return "Paid."'
PAID = Path("paid")


def paid():
    return PAID.read_text().split() if PAID.exists() else []


@pytest.fixture
def settings(server):
    return write_desk("tools: [pay]\nconfirm: [pay]", tools_py=TOOLS)


@pytest.fixture
async def coach(settings, open_coach):
    return await open_coach(**settings)


async def test_each_call_waits_for_its_own_answer_from_its_own_user(server, coach, settings, open_coach):
    server.script(*clerk(calls(call("pay", to="ann"), call("pay", to="bob"))))
    turn = await coach.start("Pay them")
    first = await until(coach, turn, "card")
    assert (first.data["kind"], first.data["arguments"], paid()) == ("approval", {"to": "ann"}, [])
    with pytest.raises(InputError):
        await coach.approve(turn, True, user="other")
    await (await open_coach(**settings)).approve(turn, True)  # As another process would.
    async for event in coach.follow(turn, seq=first.seq + 1):
        if event.type == "card":
            await coach.approve(turn, True, seq=first.seq)  # A late second click.
            await coach.approve(turn, False)
            with pytest.raises(InputError):
                await coach.approve(turn, True)
    assert paid() == ["ann"] and "did not allow" in server.requests[-1].tool_results[1]


@pytest.mark.parametrize("pressed", ["before", "after"])
async def test_an_allow_that_a_crash_kept_from_running_does_not_stay_on_the_card(
    server, settings, open_coach, monkeypatch, pressed
):
    monkeypatch.setattr("coach.engine.members.approval._POLL_SECONDS", 600)
    server.script(*clerk(call("pay", to="ann")))
    dying = await open_coach(**settings, heartbeat_seconds=600)
    card = await until(dying, await dying.start("Pay her"), "card")
    if pressed == "before":
        await dying.approve(card.turn, True)
    restarted = await open_coach(**settings, heartbeat_seconds=0.05)
    with pytest.raises(InputError, match="any more"):
        await restarted.approve(card.turn, True)
    assert not (await restarted.store.chats.card("local", card.turn, card.seq)).data.get("allowed") and not paid()


async def test_an_allow_that_stop_kept_from_running_does_not_stay_on_the_card(server, coach, monkeypatch):
    monkeypatch.setattr("coach.engine.members.approval._POLL_SECONDS", 600)
    server.script(*clerk(call("pay", to="ann")))
    card = await until(coach, await coach.start("Pay her"), "card")
    await coach.approve(card.turn, True)
    await coach.stop(card.turn)
    assert not (await coach.store.chats.card("local", card.turn, card.seq)).data["allowed"] and not paid()


async def test_no_answer_is_a_no(server, settings, open_coach):
    server.script(*clerk(call("pay", to="ann")))
    coach = await open_coach(**settings, approval_seconds=0.05)
    events = await ask(coach)
    assert only(events, "step")[0].data["failed"] and status(events) == "ok"
    with pytest.raises(InputError):
        await coach.approve(events[0].turn, True)
    assert not paid()


async def test_chat_says_no_at_once_and_a_call_that_cannot_run_asks_nobody(server, coach):
    server.script(*clerk(call("pay", to="ann")), *clerk(call("pay", too="ann")))
    assert "pay was not allowed" in await coach.achat("Pay")
    assert not cards(await ask(coach), "approval") and not paid()


async def test_the_card_shows_what_would_hide_in_the_arguments(server, coach):
    server.script(*clerk(call("pay", to="```\u202eann"))[:-1])
    card = await until(coach, turn := await coach.start("Pay"), "card")
    assert "u202eann" in card.text and "\u202e" not in card.text
    await coach.stop(turn)
    with pytest.raises(InputError):
        await coach.approve(turn, True)


@pytest.mark.parametrize(("terminal", "typed", "to"), [(False, "y\n", []), (True, "\n", []), (True, "Y\n", ["ann"])])
def test_the_command_asks_only_at_a_terminal(server, settings, run, monkeypatch, terminal, typed, to):
    monkeypatch.setenv("COACH_PROMPTS", str(settings["prompts"]))
    monkeypatch.setattr("sys.stdin", type("Input", (io.StringIO,), {"isatty": lambda _: terminal})(typed))
    server.script(*clerk(call("pay", to="ann")))
    code, out = run("ask", "--team", "desk", "Pay")
    assert (code, paid()) == (0, to) and "**To:** ann" in out


async def test_the_question_survives_a_reload(server, site, visit):
    server.script(*clerk(call("pay", to="<b>ann</b>")), *clerk(call("pay", to="bob"))[:-1])
    person = await visit(site)
    await person.send("Pay")
    await expect(person.log).to_contain_text("To: <b>ann</b>")
    await person.page.reload()
    await person.page.get_by_role("button", name="Allow").dblclick()
    await expect(person.replies).to_contain_text("Done.")
    await expect(person.finished).to_have_count(1)
    await person.send("Again")
    await expect(person.log).to_contain_text("Waiting for your answer")
    await person.click("Stop")
    await expect(person.log.locator(".approval .tag")).to_have_text(["Allowed", "Not allowed"])
    await person.page.reload()
    await expect(person.log.locator(".approval .tag")).to_have_text(["Allowed", "Not allowed"])
    assert paid() == ["<b>ann</b>"]
