"""Two of a person's actions at once, each in a process of its own, end as they would in one order or the other.

The first is held just before one of its writes, when it has read and thought, and the second runs in that gap.
"""

import asyncio
import io
import os
import random
from contextlib import AsyncExitStack
from dataclasses import dataclass
from itertools import compress, count, product
from unittest.mock import patch

import httpx2
import pytest
from sqlalchemy import func, select

from coach import Coach, CoachError
from coach.acting import act_for, person
from coach.plugins.wellness.importers.preview import read_for
from coach.plugins.wellness.importers.results import Answers
from coach.plugins.wellness.importers.store import Imports
from coach.plugins.wellness.records.profile import Profile
from coach.store.everything import owned
from coach.store.people import sample_of
from coach.store.tables import entries, files, imports, plan_items, shares
from tests.coaching import day, entry, journal, profile, put
from tests.server import call, route, say
from tests.turns import ask, cards

RANDOM_PAIRS = int(os.environ.get("TEST_RANDOM_PAIRS", 6))
TOLD = {
    "I had a pear": {"kind": "food", "name": "pear"},
    "I had a plum": {"kind": "food", "name": "plum"},
    "I had a lime": {"kind": "food", "name": "lime"},
    "I had a kiwi": {"kind": "food", "name": "kiwi"},
    "I ran 5 km in 30 minutes": {"kind": "activity", "name": "run", "minutes": 30},
}


def respond(request):
    if request.choices:
        return route("nutrition", last=True)
    if request.tool_results:
        return say("Noted.")
    return call("log_entries", entries=[TOLD[max(TOLD, key=request.turns[-1][1].rfind)]])


@dataclass
class Life:
    """A chat whose last turn has three versions, a typed entry and an import."""

    user: str
    token: str
    versions: list[str]
    receipt: dict
    steps: int
    imported: str


@dataclass
class Hand:
    """One process, acting for one person."""

    coach: Coach
    http: httpx2.AsyncClient
    life: Life

    async def post(self, path, body=None, method="POST", **query):
        headers = {"authorization": f"Bearer {self.life.token}"}
        answer = await self.http.request(method, path, json=body or {}, params=query, headers=headers)
        assert answer.status_code < 500, answer.text
        if answer.is_error:
            raise CoachError(answer.text)

    async def turn(self, starting):
        turn = await starting
        events = [event async for event in self.coach.follow(turn, user=self.life.user)]
        faults = [event for event in events if event.type == "error" or event.step.get("failed")]
        assert all("deleted everything" in event.text + event.step.get("output", "") for event in faults), faults

    async def send(self, message, chat, **options):
        await self.turn(self.coach.start(message, thread_id=chat, user=self.life.user, **options))

    async def weigh(self, kg):
        await save_sheet(self.coach, self.life.user, kg)


async def save_sheet(coach, user, kg):
    rows = [f"{day(-9)},{kg}", f"{day(-8)},80", *([f"{day(-2)},{kg}"] if kg > 80 else [])]
    sheet = io.BytesIO("\n".join(["Date,Weight (kg)", *rows]).encode())
    with act_for(user):
        reading, _ = read_for(Profile(), sheet, "sheet.csv", Answers())
        return await Imports(coach.store.database).save(user, f"{kg}.csv", reading)


ACTIONS = {
    "erase": lambda hand: hand.post("/api/everything/delete"),
    "use first": lambda hand: hand.post("/api/chat/version", chat="a", turn=hand.life.versions[0]),
    "use second": lambda hand: hand.post("/api/chat/version", chat="a", turn=hand.life.versions[1]),
    "undo": lambda hand: hand.post("/api/undo", hand.life.receipt),
    "retry": lambda hand: hand.turn(hand.coach.retry("a", user=hand.life.user)),
    "edit": lambda hand: hand.turn(hand.coach.edit("a", "I had a kiwi", user=hand.life.user)),
    "go on": lambda hand: hand.send("I had a kiwi", "a"),
    "run here": lambda hand: hand.send("I ran 5 km in 30 minutes", "b"),
    "run there": lambda hand: hand.send("I ran 5 km in 30 minutes", "c", files=[("a.txt", b"laps\n" * 50_000)]),
    "delete chat": lambda hand: hand.post("/api/chat", method="DELETE", chat="a"),
    "share": lambda hand: hand.coach.share_chat("a", hand.life.user),
    "more steps": lambda hand: hand.post(f"/api/journal/{hand.life.steps}", {"steps": "9000"}),
    "add a note": lambda hand: hand.post(f"/api/journal/{hand.life.steps}", {"note": "hills"}),
    "delete steps": lambda hand: hand.post(f"/api/journal/{hand.life.steps}/delete"),
    "weigh in": lambda hand: hand.post("/api/journal/weight", {"weight_kg": "79"}),
    "load sample": lambda hand: hand.post("/api/sample/load"),
    "import 81": lambda hand: hand.weigh(81),
    "import 82": lambda hand: hand.weigh(82),
    "undo import": lambda hand: hand.post("/api/import/undo", {"id": hand.life.imported}),
}
REPORTED = [
    ("import 81", "erase", 0),
    ("run there", "erase", 0),
    ("use first", "use second", 1),
    ("load sample", "load sample", 0),
    ("more steps", "add a note", 0),
    ("run here", "run there", 1),
    ("undo", "use first", 1),
    ("import 81", "import 82", 0),
]
"""With the number of writes that the first makes before the second begins."""
PATIENCE_SECONDS = 0.3
"""The second may be waiting for the first, which must then go on."""


async def begin_life(coach, user):
    (steps,) = await put(coach, user, [entry("steps", ago=1, steps=5000)])
    await coach.share_profile(True, user=user)
    versions = [await ask(coach, "I had a pear", thread_id="a", user=user)]
    for message in ("I had a plum", "I had a lime"):
        versions.append([event async for event in coach.follow(await coach.edit("a", message, user=user), user=user)])
    (receipt,) = cards(versions[-1], "receipt")
    imported = (await save_sheet(coach, user, 80)).id
    token, ids = await coach.store.people.new_session(user), [events[0].turn for events in versions]
    return Life(user, token, ids, {"turn": receipt.turn, "seq": receipt.seq}, steps, imported)


async def outcome(coach, user):
    chats = {}
    for chat in await coach.store.chats.of(user):
        chats[chat.thread_id] = [
            (turn.events[0].text, [bool(card.data.get("undone")) for card in cards(turn.events, "receipt")])
            for turn in await coach.store.chats.turns(chat)
        ]
    counts = (select(func.count()).where(owned(table, user)) for table in (entries, plan_items, imports, files, shares))
    return {
        "journal": sorted(str(entry.to_json()) for entry in await journal(coach, user)),
        "profile": (await profile(coach, user)).known(),
        "sample": len(await journal(coach, sample_of(user))),
        "chats": chats,
        "rows": [(await coach.store.database.read(count))[0][0] for count in counts],
    }


@pytest.fixture
async def processes(backend, server, open_coach, serve):
    server.respond = respond
    async with AsyncExitStack() as stack:
        coaches = [await open_coach(heartbeat_seconds=0.5) for _ in range(2)]
        yield [
            (coach, await stack.enter_async_context(httpx2.AsyncClient(base_url=await serve(coach), timeout=30)))
            for coach in coaches
        ]


async def act(name, process, life):
    """Whether it was carried out."""
    try:
        await ACTIONS[name](Hand(*process, life))
    except CoachError:
        return False
    return True


async def at_once(processes, life, first, second, writes):
    """The actions that were carried out."""
    database, gap, counter = processes[0][0].store.database, asyncio.Event(), count()
    usual = database.transact

    async def act_in_the_gap():
        await gap.wait()
        return await act(second, processes[1], life)

    async def transact(work):
        if person() == life.user and next(counter) == writes:
            gap.set()
            await asyncio.wait([other], timeout=PATIENCE_SECONDS)
        return await usual(work)

    other = asyncio.create_task(act_in_the_gap())
    with patch.object(database, "transact", transact):
        done = [await act(first, processes[0], life)]
    gap.set()
    return list(compress([first, second], [*done, await other]))


async def test_any_two_actions_at_once_end_as_they_would_in_some_order(processes, backend):
    dice, coach = random.Random(backend), processes[0][0]
    pairs = dice.sample(list(product(ACTIONS, repeat=2)), RANDOM_PAIRS)
    cases = [*REPORTED, *((*pair, dice.choice([0, 0, 1, 1, 2, 3, 5])) for pair in pairs)]

    async def in_order(user, names):
        life = await begin_life(coach, user)
        for name in names:
            await act(name, processes[0], life)
        return await outcome(coach, user)

    for number, case in enumerate(cases):
        life = await begin_life(coach, f"both {number}")
        # One that was refused with a reason, as in a chat that is still answering, must have left nothing.
        done = await at_once(processes, life, *case)
        found, one_way = await outcome(coach, life.user), await in_order(f"one way {number}", done)
        assert done, case
        assert found == one_way or found == await in_order(f"other way {number}", done[::-1]), case
