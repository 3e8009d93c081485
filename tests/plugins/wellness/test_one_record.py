"""Whichever way the records are changed, every screen, card, brief and command gives the same figures."""

import asyncio
import datetime as dt
import io
import json
import re
from random import Random

import pytest

from coach import clock
from coach.engine.turns.receipts import undo
from coach.plugins.wellness.importers import read_export
from coach.plugins.wellness.importers.results import Answers
from coach.plugins.wellness.importers.store import Imports
from coach.plugins.wellness.records.goals import Goal
from coach.plugins.wellness.records.receipts import change_of
from coach.plugins.wellness.today.figures import figures_of
from tests.coaching import LOSING, day, entry, give, journal, playing, profile, records, told
from tests.server import call, fail, route, say
from tests.turns import cards, only, status, whole

GOAL = Goal(measure="weight", target=70, by=day(400), downwards=True)
ZONES = ("Pacific/Kiritimati", "Europe/London", "America/Los_Angeles", "Pacific/Pago_Pago")
FOODS = ("banana", "apple", "oats", "zorblat")
STEPS = 45


class Life:
    """Each of its `DOORS` makes one random change, as a person would."""

    DOORS = (
        "tell", "tell", "state_weight", "ask_to_correct", "add", "edit", "rename", "delete", "change_on_receipt",
        "tick", "import_", "undo_receipt", "undo_form", "undo_import", "retry", "retry", "use_version",
        "travel", "wait",
    )  # fmt: skip

    def __init__(self, seed, server, coach, page, hours):
        self.chance, self.server, self.coach, self.page, self.hours = Random(seed), server, coach, page, hours
        self.undoable, self.turns = [], []

    async def stored(self, kind):
        rows = json.loads(await self.coach.export())["entries"]
        return {row["id"]: row["content"] for row in rows if row["content"]["kind"] == kind}

    async def today(self):
        return clock.local_day((await profile(self.coach)).time_zone)

    async def post(self, route, **form):
        answer = await self.page.post(f"/api/{route}", json=form)
        assert answer.status_code in (200, 400, 404), answer.text
        self.undoable += [answer.json()["undo"]["token"]] if "undo" in answer.json() else []

    async def a_food(self):
        return self.chance.choice([*await self.stored("food")] or [999])

    async def a_receipt(self):
        return self.chance.choice(await self.coach.store.chats.cards("local", "receipt") or [None])

    def a_weight(self):
        return self.chance.randrange(780, 820) / 10

    def a_report(self):
        name, ago = self.chance.choice(FOODS), self.chance.choice((0, 0, 1))
        food = {"kind": "food", "name": name, "amount": "100 g", "kcal": 210, "protein_g": 7, "days_ago": ago}
        weigh_in = {"kind": "weight", "weight": self.a_weight(), "weight_unit": "kg", "days_ago": ago}
        return call("log_entries", entries=self.chance.choice(([food], [food, weigh_in], [weigh_in])))

    async def chat(self, message, *calls):
        self.turns = [await told(self.server, self.coach, message, *calls)]

    async def tell(self):
        await self.chat("Log what I told you", self.a_report())

    async def state_weight(self):
        await self.chat(f"I weigh {self.a_weight()} kg now")

    async def ask_to_correct(self):
        wanted = self.chance.choice(({"amount": "250 g"}, {"name": "apple"}, {"delete": True}))
        await self.chat("Fix that", call("change_entries", changes=[{"id": await self.a_food()} | wanted]))

    async def add(self):
        date = str(await self.today() - dt.timedelta(self.chance.choice((0, 0, 1))))
        await self.post(
            "journal", kind="food", date=date, name="Pie", amount="100 g", energy_kcal="333", protein_g="11"
        )
        await self.post("journal", kind="weight", date=date, weight_kg=str(self.a_weight()))

    async def edit(self):
        edits = ({"amount": "50 g"}, {"energy_kcal": "123"}, {"date": str(await self.today())})
        await self.post(f"journal/{await self.a_food()}", **self.chance.choice(edits))

    async def rename(self):
        await self.post(f"journal/{await self.a_food()}", name=self.chance.choice(FOODS))

    async def delete(self):
        ids = [*await self.stored("food"), *await self.stored("weight"), 999]
        await self.post(f"journal/{self.chance.choice(ids)}/delete")

    async def change_on_receipt(self):
        if receipt := await self.a_receipt():
            id_ = next(iter(change_of(receipt).added), 999)
            await self.post("food/receipt", turn=receipt.turn, seq=str(receipt.seq), id=str(id_), amount="75 g")

    async def tick(self):
        await self.post(
            "plan/add",
            date=str(await self.today()),
            kind="meal",
            title="Bowl",
            foods="90 g tofu\n1 zorblat",
            kcal="500",
        )
        id_ = max(await records(self.coach).items())
        await self.post(f"plan/{id_}/tick", done="yes")
        await self.post(f"plan/{id_}/log", anyway="yes")

    async def import_(self):
        row = f"{await self.today()},{self.a_weight()},Stew,{self.chance.randrange(300, 600)}\n"
        sheet = f"Date,Weight (kg),Food,Calories\n{row}"
        answers = Answers(time_zone=(await profile(self.coach)).time_zone)
        await Imports(self.coach.store.database).save(
            "local", "a.csv", read_export(io.BytesIO(sheet.encode()), "a.csv", answers)
        )

    async def undo_receipt(self):
        if receipt := await self.a_receipt():
            await self.post("undo", turn=receipt.turn, seq=receipt.seq)

    async def undo_form(self):
        await self.post("records/undo", token=self.chance.choice(self.undoable or [""]))

    async def undo_import(self):
        past = await Imports(self.coach.store.database).of("local")
        await self.post("import/undo", id=self.chance.choice(past).id if past else "")

    async def retry(self):
        if self.turns:
            ending = self.chance.choice((say("Again."), say("Again."), fail("no_quota")))
            self.server.script(route("nutrition", last=True), self.a_report(), ending)
            self.turns.append(await whole(self.coach, self.coach.retry("default")))

    async def use_version(self):
        finished = [events for events in self.turns if status(events) == "ok"]
        if len(finished) > 1:
            await self.coach.use_version("default", self.chance.choice(finished)[0].turn)

    async def travel(self):
        await self.post("profile", time_zone=self.chance.choice(ZONES))

    async def wait(self):
        self.hours[0] += 9

    async def check(self):
        now, foods, weigh_ins = str(await self.today()), await self.stored("food"), await self.stored("weight")
        eaten = [food for food in foods.values() if food["date"] == now]
        kcal, protein = (round(sum(food.get(name, 0) for food in eaten)) for name in ("energy_kcal", "protein_g"))
        latest = max(weigh_ins, key=lambda id_: (weigh_ins[id_]["date"], id_), default=None)
        kg = weigh_ins[latest]["weight_kg"] if latest else 80

        figures, _ = await figures_of(records(self.coach))
        assert (figures["energy_kcal"], figures["protein_g"], figures["weight_kg"]) == (kcal, protein, kg)
        energy, grams = figures["energy_target_kcal"], figures["protein_target_g"]
        day, own, progress = [
            (await self.page.get(f"/api/{tab}")).json()["html"] for tab in ("today", "profile", "progress")
        ]
        assert all(
            words in day for words in (f"{kcal:,} of {energy:,} eaten", f"{protein} of {grams} g", f"Now: {kg:.1f} kg")
        )
        assert all(
            words in own for words in (f'name="weight_kg" value="{kg:g}"', f"{energy:,} kcal", f"{grams} g a day")
        )
        assert f"Now: {kg:.1f} kg" in progress
        assert all(shown == f"{kg:.1f}" for shown in re.findall(r"<strong>([\d.]+)</strong> kg</p>", progress))

        events = await told(self.server, self.coach, "Am I on track? And what are my targets?", thread_id="asking")
        shown, brief = " ".join(card.text for card in only(events, "card")), self.server.requests[-1].system
        assert all(words in shown for words in (f"Now: {kg:.1f} kg", f"about {energy:,} kcal", f"target: {grams} g"))
        assert f"Weight: {kg:g} kg" in brief and (
            not eaten or f"Today: {kcal:,} kcal and {protein} of {grams} g" in brief
        )
        await self.coach.delete("asking")


@pytest.mark.parametrize("seed", [1, 2])
async def test_all_readers_agree_with_a_plain_sum_after_every_change(server, coach, client, monkeypatch, seed):
    hours, local = [-9 * STEPS], clock._local
    monkeypatch.setattr(clock, "_local", lambda zone, moment: local(zone, moment) + dt.timedelta(hours=hours[0]))
    hours[0] -= 72
    await give(coach, **LOSING, goals=[GOAL], time_zone=ZONES[1])
    hours[0] += 72
    await coach.share_profile(True)
    life = Life(seed, server, coach, await client("local"), hours)
    for door in life.chance.sample(Life.DOORS * 3, STEPS):
        print(door)
        await getattr(life, door)()
        await life.check()


async def test_a_card_waits_for_what_the_same_message_logs(server, coach):
    await give(coach, *(entry("weight", 7 * ago, weight_kg=91 + ago * 0.4) for ago in (4, 3, 2, 1)), goals=[GOAL])
    weigh_in = {"kind": "weight", "weight": 93, "weight_unit": "kg"}
    logging = call("log_entries", entries=[weigh_in, {"kind": "activity", "name": "run", "minutes": 41}])
    events = await told(server, coach, "Weighed in at 93 and ran. Am I on track? How is this week going?", logging)
    assert [card.kind for card in only(events, "card")] == ["receipt", "review", "goal"]
    for text in (" ".join(card.text for card in only(events, "card")), server.requests[-1].tool_results[0]):
        assert "Now: 93.0 kg" in text and "41 min recorded" in text


async def test_a_stated_weight_is_one_weigh_in_that_the_goal_follows_and_undo_takes_back(server, coach, run):
    await give(coach, entry("weight", 1, weight_kg=79.4), units="imperial", goals=[GOAL])
    again = call("log_entries", entries=[{"kind": "weight", "weight": 168, "weight_unit": "lb"}])
    events = await told(server, coach, "I weigh 168 lb now. Am I on track?", again)
    assert [card.kind for card in only(events, "card")] == ["receipt", "goal"]
    assert "Now: 168.0 lb" in cards(events, "goal")[0].text and len(await journal(coach)) == 2
    playing(server)
    events = await whole(coach, coach.retry("default"))
    assert json.loads((await asyncio.to_thread(run, "today", "--json"))[1])["weight_kg"] == 76.2
    await undo(coach.plugins, coach.store, "local", cards(events, "receipt")[0])
    assert [weigh_in.weight_kg for weigh_in in await journal(coach)] == [79.4]


async def test_a_goal_in_words_gives_the_same_targets_everywhere(server, coach, client):
    await give(coach, age=35, sex="female", height_cm=168, weight_kg=80, goal="get fitter and eat better")
    page = await client("local")
    asked = cards(await told(server, coach, "What are my calorie and protein targets?"), "targets")
    day, own = [(await page.get(f"/api/{tab}")).json()["html"] for tab in ("today", "profile")]
    for text in (" ".join(card.text for card in asked), day, own):
        assert "2,080 kcal" in text and "128 g" in text  # 1,514 kcal at rest, times 1.375; and 1.6 g for each kg.
    assert "get fitter and eat better" in day


def test_the_command_gives_null_for_what_is_unknown(run):
    figures = json.loads(run("today", "--json")[1])
    assert {name for name, value in figures.items() if value is not None} == {"date", "energy_kcal", "protein_g"}
    assert figures.keys() > {
        "weight_kg",
        "energy_target_kcal",
        "protein_target_g",
        "expenditure_kcal",
        "expenditure_from",
    }
