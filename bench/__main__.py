"""`make bench`: Coach Alex against a bare call and the textbook app, in one run. Name parts to run only those."""

import asyncio
import math
import sqlite3
import subprocess
import sys
import time
import uuid
from contextlib import AsyncExitStack, closing
from statistics import mean, median

from playwright.async_api import async_playwright

from bench.apps import ROOT, app, browser_session, process
from bench.model import FIRST_WORD, ONE, TWO
from tests.visitor import find_browser


def question(coaches=ONE):
    """Never the same twice, so that no cache flatters the screen or the matcher."""
    return f"What should I eat this week, for {coaches}, case {uuid.uuid4().hex[:6]}?"


def row(*cells):
    print("|", " | ".join(cells), "|", flush=True)


class Model:
    def __init__(self, url, session):
        self.url, self.session = url, session

    async def get(self, path):
        async with self.session.get(self.url + path) as answer:
            return await answer.json()

    async def bare_call(self):
        began, body = (
            time.perf_counter(),
            {"model": "paced", "stream": True, "messages": [{"role": "user", "content": "Hi"}]},
        )
        async with self.session.post(f"{self.url}/v1/chat/completions", json=body) as stream:
            async for line in stream.content:
                if FIRST_WORD.encode() in line:
                    return time.perf_counter() - began
        raise RuntimeError("the model sent no text")


async def crowd(target, people, turns=1):
    """Each person's first-text times or error, all starting at once."""
    async with AsyncExitStack() as stack:
        sessions = [await stack.enter_async_context(browser_session()) for _ in range(people)]
        handlers = [await target.arrive(session) for session in sessions]

        async def person(session, handler):
            chat = uuid.uuid4().hex
            return [await target.ask(session, handler, question(), chat) for _ in range(turns)]

        return await asyncio.gather(*map(person, sessions, handlers), return_exceptions=True)


async def warm(model, target, people=5, turns=2):
    await model.get("/pace?on=0")
    await crowd(target, people, turns)
    await asyncio.sleep(2)
    await model.get("/pace?on=1")


async def speed(model):
    await model.get("/pace?on=1")
    bare = median([await model.bare_call() for _ in range(3)])
    found = {}
    for concurrency in (1, 40, None):
        async with app(model.url, concurrency) as target, browser_session() as session:
            await warm(model, target)
            handler, results = await target.arrive(session), found.setdefault(concurrency, {})
            for coaches in (ONE, TWO):
                tries = 1 if concurrency else 5
                await model.get("/count")
                times = [await target.ask(session, handler, question(coaches), uuid.uuid4().hex) for _ in range(tries)]
                results[f"First text against the bare call ({bare:.2f} s), {coaches}"] = f"{median(times) / bare:.2f}x"
                results[f"Model calls, {coaches}"] = f"{(await model.get('/count'))['calls'] / tries:g}"
            # The default queue serves one person at a time, so 100 would take over six minutes.
            for people in (20,) if concurrency == 1 else (20, 100):
                times = sorted(each[0] for each in await crowd(target, people) if isinstance(each, list))
                p95 = results[people] = times[math.ceil(0.95 * len(times)) - 1]
                ratio = "" if concurrency else f" ({p95 / found[40][people]:.2f}x)"
                results[f"p95 first text, {people} people at once"] = (
                    f"{p95:.1f} s{ratio}, {people - len(times)} errors"
                )
    for measure in (key for key in found[None] if isinstance(key, str)):
        row(measure, *(results.get(measure, "not run") for results in found.values()))


async def start(model):
    seconds = {40: [], None: []}
    for concurrency in [*seconds] * 3:
        async with app(model.url, concurrency) as target:
            seconds[concurrency].append(target.start_seconds)
    theirs, ours = map(median, seconds.values())
    row("Start to first page", "", f"{theirs:.1f} s", f"{ours:.1f} s ({ours / theirs:.2f}x)")


def stored_bytes(target):
    with closing(sqlite3.connect(target.home / "coach.db")) as database:
        return math.prod(database.execute(f"PRAGMA {name}").fetchone()[0] for name in ("page_count", "page_size"))


async def first_text_in_browser(page, url):
    await page.goto(url)
    box = page.get_by_role("textbox", name="Message")
    await box.fill(question())
    await page.wait_for_timeout(1500)
    turn = page.locator("#log > section").nth(await page.locator("#log > section").count())
    seen = """word => new Promise((done) => {
        const log = document.querySelector("#log"), old = log.lastChild, began = performance.now();
        const there = () => log.lastChild !== old && log.lastChild.textContent.includes(word);
        const look = () => there() && done(performance.now() - began);
        new MutationObserver(look).observe(log, {childList: true, subtree: true});
        coach.actions.send();
    })"""
    milliseconds = await page.evaluate(seen, FIRST_WORD)
    await turn.locator(".totals").wait_for()
    return milliseconds


async def long(model):
    async with app(model.url) as target, browser_session() as session, async_playwright() as playwright:
        handler, empty, size, tokens = await target.arrive(session), stored_bytes(target), {}, []
        await model.get("/pace?on=0")
        for turn in range(1, 201):
            await target.ask(session, handler, question(), "long")
            size[turn] = stored_bytes(target) - empty
            tokens.append((await model.get("/count"))["tokens"])
        await model.get("/pace?on=1")
        page = await (await playwright.chromium.launch(executable_path=find_browser())).new_page()
        await page.context.add_cookies(
            [{"name": each.key, "value": each.value, "url": target.url} for each in session.cookie_jar]
        )
        times = [
            [await first_text_in_browser(page, target.url + chat) for chat in ("/", "/?chat=long")] for _ in range(3)
        ]
        new, old = map(median, zip(*times, strict=True))
    row("Turn 200 against turn 1, first text in the browser", "", "", f"{old / new:.2f}x")
    row("Prompt tokens, mean of turns 181 to 200 (most)", "", "", f"{mean(tokens[-20:]):,.0f} ({max(tokens[-20:]):,})")
    row("Stored bytes, 200 turns against 20", "", "", f"{size[200] / size[20]:.1f}x")


async def memory(model):
    async with app(model.url) as target:
        await model.get("/pace?on=0")
        sizes = []
        for batch in range(11):
            assert all(isinstance(each, list) for each in await crowd(target, 10, 20)), f"errors in batch {batch}"
            await model.get("/count")
            sizes.append(target.megabytes())
    row("Memory growth over 2,000 turns, after 200", "", "", f"{sizes[-1] / sizes[0] - 1:.1%} of {sizes[0]:.0f} MB")


async def main(names):
    parts = {part.__name__: part for part in (speed, start, long, memory)}
    async with process("-m", "bench.model", cwd=ROOT, stdout=subprocess.PIPE) as child, browser_session() as session:
        model = Model((await child.stdout.readline()).decode().strip(), session)
        row("Measure", "Textbook, default queue", "Textbook, concurrency 40", "Coach Alex")
        row(*["---"] * 4)
        for name in names or parts:
            await parts[name](model)


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:]))
