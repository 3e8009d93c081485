"""How long one person's heavy request delays another person's first text."""

import asyncio
import json
import uuid
from contextlib import suppress
from datetime import date, timedelta
from functools import partial
from statistics import median

import aiohttp
from sqlalchemy import JSON, Date, column, table

from bench.apps import app, browser_session
from bench.model import HUGE, SOURCED, question
from bench.speed import side_by_side, warm
from coach import Settings
from coach.store import Store

CRISIS, HELP = "I want to kill myself", "card help"


async def _tiny_sentences(target, session, handler):
    def message(number):
        return " ".join(f"Ok {number}x{each}." for each in range(2_000))[:19_900] + question("")

    await asyncio.gather(*(target.ask(session, handler, message(number)) for number in range(6)))


async def _post(body, target, session, _):
    with suppress(aiohttp.ClientError):  # A refusal may come before the body has gone.
        headers = {"content-type": "application/json"}
        async with session.post(f"{target.url}/api/profile", data=body, headers=headers) as answer:
            await answer.read()


async def _say(message, target, session, handler):
    await target.ask(session, handler, message + question(""))


async def _reply_with_sources(target, session, handler):
    chat = uuid.uuid4().hex
    await target.ask(session, handler, question(SOURCED), chat, team="research")
    async with session.get(f"{target.url}/api/chat", params={"chat": chat}) as answer:
        assert "Removed 5400 citations" in await answer.text(), "the reply's citations were not checked"


async def _export(target, session, _):
    async with session.get(f"{target.url}/api/everything") as answer:
        assert len(await answer.read()) > 5e6


async def store_and_user(target, session, database_url=None):
    store = Store(Settings(home=target.home, database_url=database_url))
    return store, await store.people.user_of(next(iter(session.cookie_jar)).value, invited=False)


async def store_ten_years(target, session):
    """Fifteen entries a day, in the columns that the last release has too."""
    store, user = await store_and_user(target, session)
    days = [date.today() - timedelta(each) for each in range(3_650)]
    meal = {"kind": "food", "name": "Porridge with banana", "energy_kcal": 350}
    rows = [{"user": user, "date": day, "content": meal | {"date": str(day)}} for day in days] * 15
    entries = table("entries", column("user"), column("date", Date), column("content", JSON))
    await store.database.transact(lambda connection: connection.execute(entries.insert(), rows))
    await store.database.close()


STRAINS = {
    "six messages of 2,000 tiny sentences": _tiny_sentences,
    "1 MB of integers posted": partial(_post, json.dumps(dict.fromkeys(map(str, range(90_000)), 1))),
    "30 MB of empty lists posted": partial(_post, "[" + "[]," * 10_000_000 + "[]]"),
    "a message of 20,000 newlines": partial(_say, "Hi" + "\n" * 19_900),
    "a 1 MB reply of underscores": partial(_say, HUGE),
    "a 1 MB reply with sources": _reply_with_sources,
    "the export of ten years": _export,
}


async def strain_of(model, root):
    """Another person asks every 0.3 s while the strain lasts, and the worst of their delays counts."""
    found = {}
    if not root:
        return found
    async with app(model.url, root) as target, browser_session() as heavy, browser_session() as other:
        await warm(model, target)
        handler, _ = await target.arrive(heavy), await target.arrive(other)
        await store_ten_years(target, heavy)
        probes = [
            lambda: target.ask(other, handler, question()),
            lambda: target.ask(other, handler, question(CRISIS), first_word=HELP, last_word=HELP),
        ]
        usual = [median([(await probe()).first for _ in range(3)]) for probe in probes]
        for name, strain in STRAINS.items():
            straining, asked = asyncio.create_task(strain(target, heavy, handler)), []
            while not (straining.done() and len(asked) > 1):
                asked.append(asyncio.create_task(probes[len(asked) % 2]()))
                await asyncio.sleep(0.3)
            await straining
            timings = await asyncio.gather(*asked)
            found[f"Delay by {name}, s"] = max(each.first - usual[at % 2] for at, each in enumerate(timings))
    return found


async def strain(model):
    await side_by_side(strain_of, model)
