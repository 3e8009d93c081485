import asyncio
import threading

import pytest
from langchain_core.tools import tool

from coach import Coach, Settings, SetupError
from tests.desk import clerk, write_desk
from tests.server import call, calls, route, say
from tests.turns import ask, only, status, until

TOOLS = '''\
from __future__ import annotations

import sys
from dataclasses import dataclass

from desk_prices import PRICE
from langchain_core.tools import tool


@dataclass
class Line:
    item: str
    count: int


def getTotal(lines: list[Line], rush: bool | None = None) -> dict:
    """The price."""
    return {"total": PRICE * sum(line.count for line in lines)}


async def whoami(turn) -> str:
    """The user."""
    return turn.chat.user


@tool("stock_level")
def stock(item: str) -> int:
    """How many are left."""
    return len(item)


def fail(how: str) -> None:
    """Goes wrong."""
    {"raise": lambda: int("secret-value-1"), "exit": sys.exit, "stop": lambda: next(iter(()))}[how]()


def helper(untyped):
    pass
'''


@pytest.fixture
async def desk(server, open_coach):
    fields = "tools: [getTotal, whoami, stock_level, fail]"
    return await open_coach(**write_desk(fields, tools_py=TOOLS, desk_prices_py="PRICE = 3"))


async def test_sync_async_and_langchain_tools_run_through_every_client(server, api, desk):
    made = calls(call("getTotal", lines=[{"item": "tea", "count": 2}]), call("whoami"), call("stock_level", item="tea"))
    server.script(*clerk(made))
    events = await ask(desk, user="ann")
    assert [step.data["output"] for step in only(events, "step")] == ['{"total":6}', "ann", "3"]
    assert server.requests[-1].tools == ["getTotal", "whoami", "stock_level", "fail"] and status(events) == "ok"


@pytest.mark.parametrize(
    ("how", "told"), [("raise", "ValueError: invalid"), ("exit", "SystemExit"), ("stop", "StopIteration"), (1, "Wrong")]
)
async def test_an_exception_is_a_failed_step_that_the_model_reads(server, desk, monkeypatch, how, told):
    monkeypatch.setenv("SHOP_TOKEN", "secret-value-1")
    server.script(*clerk(call("fail", how=how)))
    events = await ask(desk)
    assert only(events, "step")[0].data["failed"] and status(events) == "ok"
    assert told in server.requests[-1].tool_results[0]
    assert "secret-value-1" not in server.requests[-1].text + await desk.export()


@pytest.mark.parametrize("wrap", [lambda function: function, tool], ids=["function", "langchain"])
async def test_slow_functions_hold_up_nobody_else(server, wrap):
    entered, release = threading.Semaphore(0), threading.Event()

    def slow() -> str:
        """Waits."""
        entered.release()
        return str(release.wait(60))

    def respond(request):
        if request.schema:
            return route("clerk", last=True)
        return call("slow") if "Wait" in request.text and not request.tool_results else say("Done.")

    server.respond = respond
    async with Coach(Settings(**write_desk("tools: [slow]")), tools=[wrap(slow)]) as coach:
        turns = [await coach.start("Wait", thread_id=str(number)) for number in range(40)]
        for _ in turns:
            assert await asyncio.to_thread(entered.acquire, timeout=30)
        assert "Done." in await coach.achat("Hello")
        release.set()
        assert {(await until(coach, turn, "step")).data["output"] for turn in turns} == {"True"}


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("x = 1\ndef f(:\n", "tools.py, line 2: SyntaxError"),
        ("\n\nimport not_installed", "tools.py, line 3: ModuleNotFoundError.*not_installed"),
        ("def g():\n    1 / 0\ng()", "tools.py, line 2: ZeroDivisionError"),
        ("\ndef f(a: int): pass", "tools.py, line 2: The tool f needs a docstring"),
        ("def f(a):\n    'Doc.'", "tools.py, line 1: .*a needs a type"),
        ("def f(*a: int):\n    'Doc.'", "tools.py, line 1: .*plain, named parameter"),
        ("class C: pass\ndef f(a: C):\n    'Doc.'", "tools.py, line 2: .*cannot fill in"),
        ("def g(): pass", "clerk.md: field 'tools' names 'f'"),
    ],
)
def test_a_faulty_file_stops_the_start_and_names_the_line(code, message):
    with pytest.raises(SetupError, match=message):
        Coach(Settings(**write_desk("tools: [f]", tools_py=code)))


def test_a_misspelt_name_under_confirm_stops_the_start():
    with pytest.raises(SetupError, match="field 'confirm' names 'refnd'"):
        Coach(Settings(**write_desk("confirm: [refnd]")))
