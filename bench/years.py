"""Today, a diary day and the gym mode over HTTP, with a week of records and with ten years.

`python -m bench.years POSTGRES_URL` measures in a database that is made and dropped on that server.
"""

import asyncio
import datetime as dt
import json
import sys
import time
import uuid
from collections import defaultdict
from dataclasses import dataclass
from random import Random
from statistics import median

import aiohttp
from sqlalchemy import insert, text

from bench.apps import app, browser_session
from bench.model import CLEAR, REPLY
from bench.speed import row
from bench.strain import store_and_user
from coach.plugins.wellness.importers.results import Reading
from coach.plugins.wellness.importers.store import Imports
from coach.plugins.wellness.records.change import NEW, Change, Row
from coach.plugins.wellness.records.entries import Entry
from coach.plugins.wellness.records.goals import Goal
from coach.plugins.wellness.records.items import Item, monday
from coach.plugins.wellness.records.recipes import Ingredient, Recipe
from coach.plugins.wellness.records.routines import Exercise, Routine
from coach.plugins.wellness.records.store import Records
from coach.store.tables import events, threads, turns
from tests.postgres import fresh_database
from tests.server import ScriptedServer

_ROUNDS = 40
_TODAY = dt.date.today()
_LIFTS = ("Squat", "Bench press", "Barbell row", "Overhead press", "Leg curl")
_EXERCISES = tuple(Exercise(name=name, sets=4, reps=5) for name in _LIFTS)
_GYM_DAYS = {(_TODAY.weekday() + ahead) % 7 for ahead in (0, 2, 4, 5)}
_FOODS = ("Oats", "Banana", "Yoghurt", "Bread", "Eggs", "Rice", "Salmon", "Lentils", "Peas", "Apple", "Tofu", "Pasta")


def _typed(date, chance):
    """A weigh-in, ten foods, water and a mood, and four times a week 20 sets. Every other day has no snack."""
    yield Entry(kind="weight", date=date, weight_kg=round(chance.gauss(80, 0.3), 1))
    if date == _TODAY:
        meals = ["breakfast"] * 3
    else:
        meals = ["breakfast", "lunch", "dinner"] * 3 + ["snack" if date.toordinal() % 2 else "dinner"]
    for meal in meals:
        figures = {"energy_kcal": chance.randint(150, 330), "protein_g": 12, "carbohydrate_g": 30, "fat_g": 8}
        yield Entry(kind="food", date=date, meal=meal, name=chance.choice(_FOODS), amount="150 g", **figures)
    yield Entry(kind="water", date=date, water_ml=1_500)
    yield Entry(kind="mood", date=date, mood=chance.randint(2, 5))
    for name in _LIFTS * 4 if date.weekday() in _GYM_DAYS and date < _TODAY else ():
        yield Entry(kind="strength_set", date=date, workout="Full", name=name, load_kg=chance.randint(50, 70), reps=5)


def _watched(date, chance):
    yield Entry(kind="steps", date=date, steps=chance.randint(4_000, 14_000), source="Watch")
    yield Entry(kind="sleep", date=date, asleep_s=chance.randint(22_000, 30_000), source="Watch")
    if date.weekday() not in _GYM_DAYS:
        yield Entry(kind="activity", date=date, name="Run", duration_s=1_800, distance_m=5_000, source="Watch")


def _planned(date):
    yield Item(date=date, kind="meal", meal="dinner", title="Stew 0", done=date < _TODAY)
    if date.weekday() in _GYM_DAYS:
        yield Item(date=date, kind="strength", title="Full", exercises=_EXERCISES, done=date < _TODAY)


def _saved(days):
    """Three recipes and a routine to begin with, then a recipe every fortnight."""
    parts = [Ingredient(name=name, amount="100 g", figures={"energy_kcal": 120}, grams=100) for name in _FOODS[:8]]
    for number in range(3 + days // 14):
        yield Recipe(kind="recipe", name=f"Stew {number}", date=_TODAY, servings=4, ingredients=parts)
    yield Routine(kind="routine", name="Full", date=_TODAY, exercises=_EXERCISES)


def _store_chats(connection, user, days):
    """One of three turns every other day."""
    said = [("message", CLEAR), ("route", ""), ("reply", REPLY), ("card", "Saved."), ("done", "")]
    for ago in range(days, 0, -2):
        at = time.time() - ago * 86_400
        chat = {"user": user, "thread_id": f"chat{ago}", "team": "wellness", "title": CLEAR, "updated": at}
        thread = connection.scalar(insert(threads).returning(threads.c.id), chat)
        ids = [uuid.uuid4().hex for _ in range(3)]
        alike = {"thread": thread, "status": "ok", "started": at, "heartbeat": at, "stop_wanted": False}
        connection.execute(insert(turns), [alike | {"id": id_, "number": number} for number, id_ in enumerate(ids, 1)])
        rows = [
            {"turn": id_, "seq": seq, "type": type_, "speaker": "", "text": words, "data": {"kind": "receipt"}}
            for id_ in ids
            for seq, (type_, words) in enumerate(said)
        ]
        connection.execute(insert(events), rows)


async def _store_life(database, user, days):
    """Returns the id of today's planned workout."""
    chance, records = Random(0), Records(database, user)
    dates = [_TODAY - dt.timedelta(ago) for ago in range(days, -1, -1)]
    ahead = [date for date in (monday(_TODAY) + dt.timedelta(day) for day in range(7)) if date > _TODAY]
    goals = [
        Goal(measure="weight", target=75, by=_TODAY + dt.timedelta(weeks=20), downwards=True),
        Goal(measure="lift", lift="Squat", target=100, by=_TODAY + dt.timedelta(weeks=30)),
    ]
    await records.set_facts(age=40, sex="male", height_cm=180, activity="light", allergies=["peanuts"], goals=goals)
    watched = [entry for date in dates for entry in _watched(date, chance)]
    await Imports(database).save(user, "watch.csv", Reading("Watch", watched), confirmed=True)
    change = Change(
        tuple(Row(NEW, None, entry) for date in dates for entry in _typed(date, chance)),
        tuple(Row(NEW, None, item) for date in dates + ahead for item in _planned(date)),
        reusables=tuple(Row(NEW, None, saved) for saved in _saved(days)),
    )
    await records.drafting(lambda draft: draft.write(change))
    await database.transact(lambda connection: _store_chats(connection, user, days))
    return next(id_ for id_, item in (await records.items(_TODAY, _TODAY)).items() if item.kind == "strength")


@dataclass
class Person:
    url: str
    session: aiohttp.ClientSession
    days: int
    workout: int

    async def call(self, route, form=None):
        async with self.session.request("POST" if form else "GET", f"{self.url}/api/{route}", json=form) as answer:
            assert answer.ok, await answer.text()
            return await answer.json()

    async def today(self):
        await asyncio.gather(*map(self.call, ("sample", "profile", "today")))

    async def log_food(self, ago):
        form = {"kind": "food", "date": str(_TODAY - dt.timedelta(ago)), "meal": "breakfast", "name": "Apple"}
        return (await self.call("journal", form | {"amount": "100 g"}))["undo"]


async def _one_round(person, number):
    """Yields a step's name just before that step, and None after it. All that it saves is then taken back."""
    undo = await person.log_food(0)
    yield "Today, after logging a food"
    await person.today()
    yield "Today's diary"
    await person.call("journal")
    yield None
    await person.call(undo["route"], undo)

    # The ten years are paged through, so that no day comes twice.
    earlier = f"journal?day={_TODAY - dt.timedelta(1 + number % person.days)}"
    yield "An earlier diary day"
    await person.call(earlier)

    workout = {"workout": "w", "unit": "kg"}
    lifted = workout | {"title": "Full", "began": str(time.time()), "key": "a", "name": "Squat", "reps": "5"}
    yield "Gym: open a planned workout"
    await person.call(f"gym?plan={person.workout}")
    yield "Gym: save a set"
    await person.call("gym/set", lifted | {"done": "true"})
    yield None
    await person.call("gym/set", lifted | {"done": "false"})
    if number % 4:
        return

    undo = await person.log_food(1)
    await person.call(undo["route"], undo)
    yield "Today, after a change to an earlier day"
    await person.today()
    lifts = workout | {"exercises": json.dumps([["plan", {"name": name}] for name in _LIFTS])}
    yield "Gym: bests, in the background"
    await person.call("gym/lifts", lifts)
    yield None


async def _measure(model_url, database_url=None):
    variables = {"COACH_DATABASE_URL": database_url} if database_url else {}
    times = defaultdict(lambda: defaultdict(list))
    async with app(model_url, **variables) as target, browser_session() as first, browser_session() as second:
        people = []
        for session, days in ((first, 7), (second, 3_650)):
            await target.arrive(session)
            store, user = await store_and_user(target, session, database_url)
            people.append(Person(target.url, session, days, await _store_life(store.database, user, days)))
            if database_url:  # As the server does by itself, a minute after so many rows have come.
                await store.database.change(text("ANALYZE"))
            await store.database.close()
        for number in range(_ROUNDS):
            for person in people:
                step, began = None, 0
                async for following in _one_round(person, number):
                    if step:
                        times[step][person.days].append(time.perf_counter() - began)
                    step, began = following, time.perf_counter()
    for step, by_days in times.items():
        week, decade = (1000 * median(seconds) for seconds in by_days.values())
        row(f"{step}: ten years against a week", "", "", f"{decade / week:.2f}x ({decade:.1f} and {week:.1f} ms)")


async def years(model):
    await _measure(model.url)


if __name__ == "__main__":
    with ScriptedServer() as server, fresh_database(sys.argv[1]) as url:
        asyncio.run(_measure(server.url, url.render_as_string(hide_password=False)))
