"""`python -m bench.gym`: what the gym mode's routes cost with a week of workouts, and with ten years of them."""

import asyncio
import datetime as dt
import json
import time
from collections import defaultdict
from statistics import median
from tempfile import TemporaryDirectory

from coach import Settings
from coach.plugins.wellness.gym import page
from coach.plugins.wellness.records.change import NEW, Change, Row
from coach.plugins.wellness.records.entries import Entry
from coach.plugins.wellness.records.items import Item
from coach.plugins.wellness.records.routines import Exercise
from coach.plugins.wellness.records.store import Records
from coach.store import Store

LIFTS = ("Squat", "Bench press", "Barbell row", "Overhead press", "Leg curl")
DAYS = {"A week": 7, "Ten years": 3_650}
ROUNDS = 60


def journal(days):
    """Four workouts a week of 20 sets each, and a daily weigh-in."""
    for ago in range(days, 0, -1):
        date = dt.date.today() - dt.timedelta(ago)
        yield Entry(kind="weight", date=date, weight_kg=80)
        for name in LIFTS * 4 if ago % 7 in (1, 3, 5, 6) else ():
            yield Entry(kind="strength_set", date=date, workout="Full", name=name, load_kg=60 + ago % 20 * 2.5, reps=5)


async def person(store, days):
    records = Records(store.database, f"days{days}")
    exercises = [Exercise(name=name, sets=4, reps=5) for name in LIFTS]
    item = Item(date=dt.date.today(), kind="strength", title="Full", exercises=exercises)
    change = Change(tuple(Row(NEW, None, entry) for entry in journal(days)), (Row(NEW, None, item),))
    return records, (await records.drafting(lambda draft: draft.write(change))).items[0].key


async def one_round(records, item):
    """Each step's seconds of processor time. The set is then taken back, so that every round meets the same journal."""
    workout = {"workout": "w", "unit": "kg"}
    done = workout | {"title": "Full", "began": time.time(), "key": "a", "name": "Squat", "reps": 5, "done": True}
    asked = workout | {"exercises": json.dumps([["plan", {"name": name}] for name in LIFTS])}
    steps = {
        "Open the tab": lambda: page.show(records),
        "Open a planned workout": lambda: page.show(records, plan=item),
        "Save a set": lambda: page.save(done, records),
        "Bests, in the background": lambda: page.lifts(asked, records),
    }
    seconds = {}
    for name, step in steps.items():
        began = time.process_time()
        await step()
        seconds[name] = time.process_time() - began
    await page.save(done | {"done": False}, records)
    return seconds


async def main():
    times = defaultdict(lambda: defaultdict(list))
    with TemporaryDirectory() as home:
        async with Store(Settings(home=home, database_url=None)) as store:
            people = {label: await person(store, days) for label, days in DAYS.items()}
            for _ in range(ROUNDS):
                for label, (records, item) in people.items():
                    for name, seconds in (await one_round(records, item)).items():
                        times[name][label].append(seconds * 1000)
    for name, by_label in times.items():
        week, years = (median(by_label[label]) for label in DAYS)
        print(f"| {name} | {week:.1f} ms | {years:.1f} ms | {years / week:.1f}× |")


if __name__ == "__main__":
    asyncio.run(main())
