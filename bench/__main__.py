"""`make bench`: Coach Alex beside a bare call, the textbook app and the last release. It takes names of parts."""

import asyncio
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from statistics import mean, median

from playwright.async_api import async_playwright

from bench.apps import ROOT, app, browser_session, process
from bench.model import FIRST_WORD, question
from bench.speed import crowd, row, speed, start
from bench.strain import strain
from bench.workers import workers
from bench.years import years
from tests.visitor import find_browser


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

    async def whole_decision(self):
        schema = {"properties": {"risk": {}, "next_agent": {"enum": ["nutrition"]}, "task": {}, "last": {}, "why": {}}}
        form = {"type": "json_schema", "json_schema": {"name": "Decision", "schema": schema | {"type": "object"}}}
        body = {"model": "paced", "messages": [{"role": "user", "content": "Hi"}], "response_format": form}
        began = time.perf_counter()
        async with self.session.post(f"{self.url}/v1/chat/completions", json=body | {"stream": True}) as stream:
            stream.raise_for_status()
            await stream.read()
        return time.perf_counter() - began


async def stored_bytes(target, turns):
    """What the pages hold once all the turns are indexed. The file's size would hide the first rows of every table."""
    with closing(sqlite3.connect(target.home / "coach.db")) as database:
        async with asyncio.timeout(60):
            while database.execute("SELECT count(vector) FROM exchanges").fetchone()[0] < turns:  # noqa: ASYNC110
                await asyncio.sleep(0.1)
        return database.execute("SELECT sum(pgsize - unused) FROM dbstat").fetchone()[0]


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
        handler, empty, size, tokens = await target.arrive(session), await stored_bytes(target, 0), {}, []
        await model.get("/pace?on=0")
        for turn in range(1, 201):
            await target.ask(session, handler, question(), "long")
            if turn in (20, 200):
                size[turn] = await stored_bytes(target, turn) - empty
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
    row("Stored bytes for each turn", "", "", f"{size[200] / 200:,.0f}")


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
    parts = {part.__name__: part for part in (speed, start, workers, strain, years, long, memory)}
    async with process("-m", "bench.model", cwd=ROOT, stdout=subprocess.PIPE) as child, browser_session() as session:
        model = Model((await child.stdout.readline()).decode().strip(), session)
        row("Measure", "Textbook", "Last release", "Today", "Against the textbook", "Against the last release")
        row(*["---"] * 6)
        for name in names or parts:
            await parts[name](model)


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:]))
