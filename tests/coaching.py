"""Short ways to set up a person and to have a coach use a tool."""

import datetime as dt

from coach.plugins.wellness.journal.entries import Entry, today
from coach.plugins.wellness.profile.model import Profile
from coach.plugins.wellness.store import HealthStore
from tests.server import route, say
from tests.turns import ask

TODAY = today(Profile())
LOSING = {"age": 35, "sex": "female", "height_cm": 168, "weight_kg": 80, "activity": "light", "goal": "lose weight"}


def day(ahead):
    return TODAY + dt.timedelta(ahead)


def entry(kind, ago=0, **fields):
    return Entry(kind=kind, date=day(-ago), **fields)


async def give(coach, *entries, user="local", **facts):
    health = HealthStore(coach.store)
    await health.profiles.change(user, lambda profile: profile.changed(**facts))
    return await health.journal.add(user, entries)


async def journal(coach, user="local"):
    return list((await HealthStore(coach.store).journal.between(user)).values())


async def profile(coach, user="local"):
    return (await HealthStore(coach.store).profiles.of(user))[0]


def playing(server, *calls, member="nutrition", reply="Done."):
    server.script(route(member, last=True), *calls, say(reply))


async def told(server, coach, message, *calls, member="nutrition", reply="Done.", **options):
    """The events of a turn in which one coach makes these calls."""
    playing(server, *calls, member=member, reply=reply)
    return await ask(coach, message, **options)
