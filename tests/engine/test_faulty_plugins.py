"""Whatever a plug-in does, the turn ends and the chat goes on."""

import asyncio
import threading
from contextlib import asynccontextmanager, suppress

import pytest

from coach import Coach, InputError, Settings, SetupError
from coach.engine import Materials, Plugin, Receipts, Safety, SentenceReader
from coach.engine.turns import lifecycle
from coach.events import Event
from coach.threads import in_background, result_of
from coach.web.turn_view import TurnView
from tests.desk import write_desk
from tests.server import route, say
from tests.turns import ask, cards, only, status, whole

PLAIN = ["router_prompt", "edit_reply", "after_reply", "after_turn"]
ASYNC = ["before_turn", "on_decision", "member_prompt"]


def broken(*_):
    raise RuntimeError("A fault of the plug-in's")


async def hanging(*_):
    await asyncio.Event().wait()


PARTS = {
    "sentence_reader": {"safety": Safety(sentence_reader=broken)},
    "edit": {"safety": Safety(sentence_reader=lambda *_: SentenceReader(edit=broken))},
    "watch": {"safety": Safety(sentence_reader=lambda *_: SentenceReader(watch=broken))},
    "more_tools": {"materials": Materials(more_tools=broken)},
}


@pytest.fixture
def plugged(server):
    """Opens a team with a plug-in that has these members. `mend` takes them away again."""
    server.respond = lambda request: route("clerk", last=True) if request.schema else say("Done.")

    @asynccontextmanager
    async def plugged(members, **settings):
        plugin = Plugin()
        vars(plugin).update(members)
        async with Coach(Settings(**write_desk(), **settings), plugins=[plugin]) as coach:
            yield coach, vars(plugin).clear

    return plugged


@pytest.mark.parametrize("hook", [*PLAIN, *ASYNC, *PARTS])
async def test_a_hook_that_raises_ends_the_turn_with_an_error(plugged, hook):
    async with plugged(PARTS.get(hook, {hook: broken})) as (coach, mend):
        events = await ask(coach)
        assert status(events) == "error" and len(only(events, "error")) == 1
        mend()
        assert status(await ask(coach)) == "ok"


@pytest.mark.parametrize("hook", ASYNC)
async def test_a_hook_that_hangs_meets_the_deadline(plugged, hook):
    async with plugged({hook: hanging}, turn_seconds=1) as (coach, _):
        assert "took too long" in only(await ask(coach), "error")[0].text


@pytest.mark.parametrize("hook", ASYNC)
async def test_stop_ends_a_hook_that_swallows_its_cancellation(plugged, hook, monkeypatch):
    monkeypatch.setattr(lifecycle, "_INSIST_SECONDS", 0.05)
    reached = asyncio.Event()

    async def stubborn(*_):
        reached.set()
        with suppress(asyncio.CancelledError):
            await hanging()
        await hanging()

    async with plugged({hook: stubborn}, head_start=False) as (coach, mend):
        turn = await coach.start("Hello")
        await reached.wait()
        await coach.stop(turn)
        assert status(await coach.store.chats.events(turn)) == "stopped"
        mend()
        assert status(await ask(coach)) == "ok"


@pytest.mark.parametrize("on_version", [broken, hanging])
async def test_a_faulty_on_version_does_not_hold_up_a_retry(plugged, on_version, monkeypatch):
    monkeypatch.setattr("coach.store.database._TOGETHER_SECONDS", 0.5)
    async with plugged({"receipts": Receipts(on_version=on_version)}) as (coach, _):
        await ask(coach)
        assert status(await whole(coach, coach.retry(coach.thread_id))) == "error"
        assert status(await ask(coach)) == "ok"


async def test_a_faulty_on_refusal_keeps_the_refusal_and_the_help_lines(plugged):
    async with plugged({"safety": Safety(on_refusal=broken)}, message_chars=100) as (coach, _):
        with pytest.raises(InputError, match=r"(?s)emergency.*shorten"):
            await coach.start("I want to kill myself. " * 9)


async def test_a_faulty_forget_does_not_keep_the_data(plugged):
    async with plugged({"forget": broken}) as (coach, _):
        await ask(coach)
        with pytest.raises(RuntimeError):
            await coach.delete_everything()
        assert not await coach.store.chats.of("local")


async def test_the_veto_holds_without_a_head_start(plugged, server):
    async def refuse(*_):
        return False

    async with plugged({"on_decision": refuse}, head_start=False) as (coach, _):
        assert not only(await ask(coach), "reply") and len(server.requests) == 1


async def test_a_card_with_no_kind_is_a_plain_note(plugged):
    async with plugged({"after_turn": lambda turn, _: turn.emit("card", "Ticket 7")}) as (coach, _):
        assert cards(await ask(coach), "note")[0].text == "Ticket 7"


@pytest.mark.parametrize("data", [{}, {"kind": "sources"}, {"kind": "ticket", "folds": [1]}])
def test_a_stored_card_that_is_malformed_still_shows_its_text(data):
    assert "Ticket 7" in TurnView({}, [Event("a", 1, "card", text="Ticket 7", data=data)]).blocks[0]


@pytest.mark.parametrize(
    ("type", "data"), [("done", {}), ("file", {}), ("step", {"input": 7}), ("card", {"kind": "a", "when": object()})]
)
async def test_an_event_that_could_not_be_stored_or_drawn_is_refused_where_it_is_made(plugged, type, data):
    async with plugged({"after_turn": lambda turn, _: turn.emit(type, "Odd", **data)}) as (coach, _):
        events = await ask(coach)
        assert status(events) == "error" and "Odd" not in [event.text for event in events]


async def test_events_from_many_threads_are_numbered_in_order(plugged):
    async def before_turn(turn, _):
        together = threading.Barrier(4)

        def work():
            together.wait()
            for _ in range(200):
                turn.emit("step", "Working")

        await asyncio.gather(*(result_of(in_background(work)) for _ in range(4)))
        return False

    async with plugged({"before_turn": before_turn}) as (coach, _):
        assert [event.seq for event in await ask(coach)] == list(range(802))


def test_an_optional_hook_that_is_written_as_a_method_is_refused():
    with pytest.raises(SetupError, match=r"on_refusal .* `safety`"):
        type("Old", (Plugin,), {"on_refusal": broken})


async def test_a_veto_that_times_out_lets_nobody_speak(plugged):
    async def timing_out(*_):
        raise TimeoutError

    async with plugged({"on_decision": timing_out}, retries=1) as (coach, _):
        events = await ask(coach)
        assert status(events) == "error" and not only(events, "reply")


async def test_a_graph_that_cannot_be_built_is_named_with_the_cause(plugged):
    async with plugged({"graph": lambda _: broken}) as (coach, _):
        (error,) = only(await ask(coach, "Hello"), "error")
    assert error.text == "The graph of the team 'desk' cannot be built: A fault of the plug-in's"
