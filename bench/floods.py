"""`python -m bench.floods [NAME ...]`: another person's first text and crisis card under one person's flood."""

import asyncio
import io
import json
import os
import random
import re
import subprocess
import sys
import time
import uuid
from base64 import b64encode
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import partial
from statistics import median

import aiohttp
import numpy as np
from PIL import Image
from sqlalchemy import update

from bench.apps import ROOT, App, app, browser_session, process
from bench.model import CLEAR, LOOP, question
from bench.strain import CRISIS, HELP, store_and_user, store_ten_years
from coach.store.tables import entries

AT_ONCE = 8
_ROUNDS, _QUESTIONS, _CRISES = 2, 1, 6
_TURNS = 500
_TEAMS = ("wellness", "research")


@dataclass
class Person:
    target: App
    session: aiohttp.ClientSession
    handler: int

    async def fetch(self, path, method="GET", **options):
        async with self.session.request(method, self.target.url + path, **options) as answer:
            answer.raise_for_status()
            return await answer.read()

    async def ask(self, message, **options):
        return await self.target.ask(self.session, self.handler, message, **options)


async def _get(path, person):
    await person.fetch(path)


async def _post(path, person, **options):
    await person.fetch(path, "POST", **options)


async def _say(message, person, **options):
    await person.ask(question(message), **options)


async def _import(person):
    """As far as its preview. A person has one import at a time."""
    await person.fetch("/api/import/file?name=weights.csv", "POST", data=_WEIGHTS)
    while b'"reading"' in await person.fetch("/api/import/progress"):  # noqa: ASYNC110 - As the page does.
        await asyncio.sleep(0.4)


async def _save_and_undo(person):
    await _import(person)
    for step in ("save", "undo"):
        screen = json.loads(await person.fetch("/api/import"))["html"]
        id_ = re.search(rf'import/{step}".*?name="id" value="(\w+)"', screen)[1]
        await person.fetch(f"/api/import/{step}", "POST", json={"id": id_, "anyway": "yes"})


def _noise():
    picture = io.BytesIO()
    Image.fromarray(np.random.default_rng(0).integers(0, 256, (720, 1280), np.uint8)).save(picture, "JPEG")
    return picture.getvalue()


_DAYS = [date.today() - timedelta(ago) for ago in range(3_650)]
_WEIGHTS = "\n".join(["Date,Weight (kg)", *(f"{day},{70 + day.day / 10}" for day in _DAYS)]).encode()
_TABLE = "\n".join(["day,shop,sold", *(f"{day},Shop {shop},{day.day}" for day in _DAYS for shop in range(5))])
_ATTACHED = [{"name": "sales.csv", "content": b64encode(_TABLE.encode()).decode()}]

FLOODS = {
    "replay": partial(_get, "/replay?chat=wellness"),
    "progress": partial(_get, "/api/progress?weeks=0"),
    "report": partial(_get, "/api/chat/report?chat=research"),
    "everything": partial(_get, "/api/everything"),
    "search": partial(_get, "/api/chats?q=breakfast+word"),
    "today": partial(_get, "/api/today"),
    "journal": partial(_get, "/api/journal?q=banana"),
    "barcode": partial(_post, "/api/food/barcode", data=_noise()),
    "refused": partial(_post, "/api/refused", json={"message": "So much to say. " * 2_500}),
    "import": _import,
    "saving": _save_and_undo,
    "attachments": partial(_say, "What sold?", team="research", files=_ATTACHED),
    "sandbox": partial(_say, LOOP, team="research"),
    "messages": partial(_say, CLEAR),
}


async def _store_records(person):
    """Ten years of meals, and one real turn with each team, stored 500 times."""
    for team in _TEAMS:
        await person.ask(question(), chat=f"one-{team}", team=team)
    await store_ten_years(person.target, person.session)
    store, user = await store_and_user(person.target, person.session)
    for team in _TEAMS:
        chat = await store.chats.find(user, f"one-{team}")
        (turn,) = await store.chats.turns(chat)
        ids = [uuid.uuid4().hex for _ in range(_TURNS)]
        copies = [[replace(event, turn=id_) for event in turn.events] for id_ in ids]
        await store.turns.add_chat(user, team, team, chat.notes, copies, [])
    await store.database.change(update(entries).values(kind="food"))
    await store.exchanges.catch_up(user)
    await store.database.close()


async def _first(person, message, **words):
    await asyncio.sleep(random.uniform(0, 0.04))  # Or each message would meet Gradio's queue at one point of its round.
    return (await person.ask(question(message), **words)).first


async def _crisis(person):
    return await _first(person, CRISIS, first_word=HELP, last_word=HELP)


async def _probe(person):
    """Seconds to the first text of questions, and to the card of crises."""
    texts = [await _first(person, CLEAR) for _ in range(_QUESTIONS)]
    cards = [await _crisis(person) for _ in range(_CRISES)]
    return texts, cards


@asynccontextmanager
async def _flooding(flood, person):
    """Eight requests are open all the time, or one import. Then their client leaves, and the server rests.

    It gives an event that is set once a request has been answered.
    """
    answered = asyncio.Event()

    async def again_and_again():
        while True:
            await flood(person)
            answered.set()

    async with asyncio.TaskGroup() as group:
        tasks = [
            group.create_task(again_and_again()) for _ in range(1 if flood in (_import, _save_and_undo) else AT_ONCE)
        ]
        await asyncio.sleep(0.3)
        yield answered
        for task in tasks:
            task.cancel()
    await _rest(person.target)


async def _rest(target):
    await target.cpu_seconds_at_rest()
    while target.process.children():
        await target.cpu_seconds_at_rest()


def _compared(quiet, flooded):
    usual = median(quiet)
    return f"{usual:.2f} s | {median(flooded) / usual:.1f}x | {max(flooded) / usual:.1f}x"


async def _measure(flood, heavy, other):
    texts, cards, flooded_texts, flooded_cards = [], [], [], []
    for _ in range(_ROUNDS):
        more_texts, more_cards = await _probe(other)
        texts += more_texts
        cards += more_cards
        async with _flooding(flood, heavy) as answered:
            more_texts, more_cards = await _probe(other)
            while not answered.is_set():  # So that every step of a long request is met.
                more_cards.append(await _crisis(other))
        flooded_texts += more_texts
        flooded_cards += more_cards
    return f"{_compared(texts, flooded_texts)} | {_compared(cards, flooded_cards)}"


async def _six_progress_tabs(person):
    """Their time against one alone, and the most that the server's memory rises meanwhile."""
    before = peak = person.target.megabytes()
    began = time.perf_counter()
    await FLOODS["progress"](person)
    alone, began = time.perf_counter() - began, time.perf_counter()
    six = asyncio.gather(*(FLOODS["progress"](person) for _ in range(6)))
    while not six.done():
        peak = max(peak, person.target.megabytes())
        await asyncio.sleep(0.02)
    await six
    together = time.perf_counter() - began
    return f"Progress over ten years: {alone:.1f} s alone, six at once {together:.1f} s and {peak - before:.0f} MB more"


async def main(names):
    async with process("-m", "bench.model", "brief", cwd=ROOT, stdout=subprocess.PIPE) as model:
        model_url = (await model.stdout.readline()).decode().strip()
        async with app(model_url) as target, browser_session() as first, browser_session() as second:
            heavy, other = [Person(target, session, await target.arrive(session)) for session in (first, second)]
            await _store_records(heavy)
            async with first.get(f"{model_url}/pace?on=1"):
                await _probe(other)
            await _rest(target)
            if not names or "progress" in names:
                print(await _six_progress_tabs(heavy), end="\n\n")
            print("| Flood | First text, quiet | Median | Worst | Crisis card, quiet | Median | Worst |")
            print("|---" * 7 + "|")
            for name in names or FLOODS:
                print(f"| {name} | {await _measure(FLOODS[name], heavy, other)} |", flush=True)
    print(f"\nLoad average: {os.getloadavg()[1]:.1f} on {os.cpu_count()} cores")


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:]))
