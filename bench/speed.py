"""First text, CPU, crowds and starting, for the textbook app, the last release and today's code."""

import asyncio
import json
import math
import subprocess
import time
import uuid
from contextlib import AsyncExitStack
from statistics import median
from tempfile import TemporaryDirectory

from bench.apps import ROOT, app, browser_session, environment, process, released
from bench.model import CLEAR, FOLLOW_UP, MEAL, TWO, VAGUE, question

_IDLE_SECONDS = 10
_COLUMNS = 6
_COMMAND = ("-c", "from coach.cli import main; main()")


def row(*cells):
    print("|", " | ".join((*cells, *[""] * (_COLUMNS - len(cells)))), "|", flush=True)


async def side_by_side(measure, model):
    """A row for each figure that `measure` returns: its value for each app, and today's against the other two."""
    with released() as old:
        found = [await measure(model, root) for root in (None, old, ROOT)]
    for name, today in found[-1].items():
        values = [each.get(name) for each in found]
        ratios = (f"{today / each:.2f}x" if each else "" for each in values[:2])
        row(name, *("" if each is None else f"{each:.3g}" for each in values), *ratios)


async def crowd(target, people, turns=1):
    """Each person's timings or error, all starting at once."""
    async with AsyncExitStack() as stack:
        sessions = [await stack.enter_async_context(browser_session()) for _ in range(people)]
        handlers = [await target.arrive(session) for session in sessions]

        async def person(session, handler):
            chat = question()
            return [await target.ask(session, handler, question(), chat) for _ in range(turns)]

        return await asyncio.gather(*map(person, sessions, handlers), return_exceptions=True)


async def warm(model, target, people=5):
    await model.get("/pace?on=0")
    await crowd(target, people, 2)
    await asyncio.sleep(5)
    await model.get("/pace?on=1")


def p95(values):
    return sorted(values)[math.ceil(0.95 * len(values)) - 1]


async def rush(target, people):
    cpu = await target.cpu_seconds_at_rest()
    timings = [each[0] for each in await crowd(target, people) if isinstance(each, list)]
    assert len(timings) == people, f"{people - len(timings)} of {people} got no answer"
    return {
        "CPU seconds for a turn": (await target.cpu_seconds_at_rest() - cpu) / people,
        "p95 first text, s": p95([each.first for each in timings]),
        "p95 whole answer, s": p95([each.whole for each in timings]),
    } | ({} if target.textbook else {"longest pause in a reply, s": max(each.pause for each in timings)})


async def _daily_use(model, target, session, handler, bare):
    """A follow-up, and a logged meal. The longest of that turn's calls before the receipt is the router's."""
    follow_ups, receipts, chat = [], [], uuid.uuid4().hex
    await target.ask(session, handler, question(), chat)
    for _ in range(1 if target.textbook else 5):
        follow_ups.append((await target.ask(session, handler, question(FOLLOW_UP), chat)).first)
    found = {"First text in bare calls, a follow-up": median(follow_ups) / bare}
    if target.textbook:
        return found
    await model.get("/count")
    for _ in range(5):
        receipts.append((await target.ask(session, handler, question(MEAL), first_word="Saved to your journal")).first)
    calls = (await model.get("/count"))["calls"] / 5
    one_call = median([await model.whole_decision() for _ in range(3)])
    return found | {"A meal's receipt, in router's calls": median(receipts) / one_call, "Model calls, a meal": calls}


async def _programs(model, root, bare):
    """Through the Python API once it is warm, and through `coach ask --json`, from its first request."""
    with TemporaryDirectory() as home:
        options = {"env": environment(model.url, home, root), "cwd": home, "stdout": subprocess.PIPE}
        async with process(ROOT / "bench/program.py", *(question() for _ in range(6)), **options) as child:
            api = median(map(float, (await child.stdout.read()).split()[1:]))
            await child.wait()
        commands = []
        for _ in range(3):
            await model.get("/count")
            async with process(*_COMMAND, "ask", "--json", question(), **options) as child:
                came = {}
                async for line in child.stdout:
                    came.setdefault(json.loads(line)["type"], time.monotonic())
                await child.wait()
            commands.append(came["token"] - (await model.get("/count"))["began"])
    return {
        "First text in bare calls, the Python API": api / bare,
        "First text in bare calls, the CLI": median(commands) / bare,
    }


async def speed_of(model, root):
    found = {}
    async with app(model.url, root) as target, browser_session() as session:
        await warm(model, target)
        bare, handler = median([await model.bare_call() for _ in range(3)]), await target.arrive(session)
        for name, text in {"a clear topic": CLEAR, "a vague message": VAGUE, "two coaches": TWO}.items():
            await model.get("/count")
            tries, cpu = 5 if root else 2, await target.cpu_seconds_at_rest()
            timings = [await target.ask(session, handler, question(text)) for _ in range(tries)]
            found[f"First text in bare calls, {name}"] = median(each.first for each in timings) / bare
            found[f"Model calls, {name}"] = (await model.get("/count"))["calls"] / tries
            found.setdefault("CPU seconds for a turn, alone", (await target.cpu_seconds_at_rest() - cpu) / tries)
        found |= await _daily_use(model, target, session, handler, bare)
        if root:
            found |= await _programs(model, root, bare)
        for people in (20, 100):
            runs = [await rush(target, people) for _ in range(3)]
            found |= {f"{people} people: {name}": median(run[name] for run in runs) for name in runs[0]}
        cpu = await target.cpu_seconds_at_rest()
        await asyncio.sleep(_IDLE_SECONDS)
        found["Idle, % of a core"] = 100 * (target.cpu_seconds() - cpu) / _IDLE_SECONDS
    return found


async def start_of(model, root):
    """Medians of three, after one start that fills the caches on disk."""
    await model.get("/pace?on=1")
    pages, texts, commands = [], [], []
    for _ in range(4):
        async with app(model.url, root) as target, browser_session() as session:
            handler = await target.arrive(session)
            waited = time.perf_counter() - target.launched
            texts.append(waited + (await target.ask(session, handler, question())).first)
            pages.append(target.start_seconds)
    with TemporaryDirectory() as home:
        for _ in range(4 if root else 0):
            began, asking = time.perf_counter(), (*_COMMAND, "ask", question())
            quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
            async with process(*asking, env=environment(model.url, home, root), cwd=home, **quiet) as child:
                assert await child.wait() == 0
            commands.append(time.perf_counter() - began)
    found = {"Launch to first page, s": pages, "Launch to first text, s": texts, "`coach ask`, whole, s": commands}
    return {name: median(seconds[1:]) for name, seconds in found.items() if seconds}


async def speed(model):
    await side_by_side(speed_of, model)


async def start(model):
    await side_by_side(start_of, model)
