import html
import json
import re
import time

from coach.plugins.wellness.gym.history import RECENT_SETS
from coach.plugins.wellness.records.items import Item
from coach.plugins.wellness.records.routines import Exercise, Routine
from coach.plugins.wellness.records.shelves import Shelf
from tests.coaching import TODAY, day, entry, give, journal, put, records, told
from tests.server import call

SQUATS = (Exercise(name="Squat", sets=3, reps=5),)


async def opened(page, **query):
    tab = (await page.get("/api/gym", params=query)).json()["html"]
    return json.loads(re.search(r"data-opening='([^']*)'", tab)[1])


async def send(page, key, **fields):
    usual = {"workout": "w", "title": "Legs", "began": time.time(), "unit": "kg", "done": True, "name": "Squat"}
    form = usual | {"key": key, "load": 60, "reps": 5} | fields
    return await page.post("/api/gym/set", json={name: str(value) for name, value in form.items()})


async def test_a_planned_workout_is_saved_once_resumed_ticked_and_not_offered_as_minutes(coach, client):
    ann, bob = await client("ann"), await client("bob")
    other, id_, late = await put(
        coach,
        "ann",
        [
            Item(date=TODAY, kind="strength", title="Arms", details="Hammer curl 2x12"),
            Item(date=TODAY, kind="strength", title="Legs", minutes=55, exercises=SQUATS),
            Item(date=day(-8), kind="strength", title="Late", minutes=55),
        ],
    )
    assert (await opened(ann, plan=other))["blocks"][0]["wanted"] == {"name": "Hammer curl", "sets": 2, "reps": 12}
    for key, lasted in (("a", 0), ("a", 0), ("b", 300), ("a", 0)):
        await send(ann, key, planned=id_, lasted=lasted, rpe=8)
    saved = [(logged.load_kg, logged.rpe, logged.planned, logged.session_s) for logged in await journal(coach, "ann")]
    assert saved == [(60, 8, id_, 300), (60, 8, id_, None)]
    resumed = await opened(ann, plan=id_)
    assert resumed["key"] == "w" and [slot["done"] for slot in resumed["blocks"][0]["sets"]] == [True, True, False]

    plan = (await ann.get("/api/plan")).json()["html"]
    assert all(words in plan for words in ("1 of 2 done", "2 sets, 5 min", "Continue Legs", "Start Arms"))
    assert "Log it" not in plan
    assert "already" in (await ann.post(f"/api/plan/{id_}/log", json={})).json()["said"]
    await send(ann, "a", workout="x", planned=late)
    assert "Log it" not in (await ann.get(f"/api/plan?week={day(-8)}")).text

    for key in "aab":
        await send(ann, key, done=False)
    assert len(await journal(coach, "ann")) == 1 and not (await records(coach, "ann").items())[id_].done
    assert (await bob.get(f"/api/gym?plan={id_}")).status_code == 400
    await send(bob, "a", planned=id_, began=time.time() - 3 * 86_400)
    assert [(logged.date, logged.planned) for logged in await journal(coach, "bob")] == [(day(-3), None)]
    for wrong, named in (({"rpe": 11}, "rpe"), ({"load": "nan"}, "Load"), ({"load": "", "reps": ""}, "needs reps")):
        assert named in (await send(ann, "c", **wrong)).json()["detail"]


async def test_past_workouts_become_routines_and_bests_reach_back_further_than_the_tab_reads(
    backend, coach, client, monkeypatch
):
    ann = await client("ann")
    old = [entry("strength_set", 900, name="Deadlift (Barbell)", load_kg=140, reps=3, source="Hevy")]
    old += [entry("strength_set", 901, name="Deadlift", load_kg=200, reps=1, set_type="warmup")]
    titled = {"name": "Squat", "load_kg": 60, "reps": 5, "workout": "<b>Legs"}
    ids = await give(coach, *old, *(entry("strength_set", 1 + n // 3, **titled) for n in range(300)), user="ann")
    parse, parsed = Shelf.parse, []

    def counting(shelf, rows):
        found = parse(shelf, rows)
        parsed.extend(found)
        return found

    monkeypatch.setattr(Shelf, "parse", counting)
    again = await opened(ann, past=ids[2])
    await send(ann, "a", name="Deadlift", load=150)
    assert len(parsed) < RECENT_SETS + 20
    assert (again["title"], [slot["load"] for slot in again["blocks"][0]["sets"]]) == ("<b>Legs", [62.5] * 3)
    asked = {"workout": "w", "unit": "lb", "exercises": json.dumps([["nothing", {"name": "deadlifts"}]])}
    (lift,) = (await ann.post("/api/gym/lifts", json=asked)).json()["lifts"]
    assert lift["bests"] == [{"load": 308.6, "reps": 3, "seconds": 0}]
    assert [slot["last"] for slot in lift["block"]["sets"]] == ["308.6 × 3"]
    assert (await ann.get("/api/gym/exercises?search=dead")).json()["found"][0]["about"] == "done before"

    tab = (await ann.get("/api/gym")).json()["html"]
    assert html.escape("<b>Legs") in tab and f'"until": "{day(-4)}"' in tab
    assert "Deadlift (Barbell): 140 kg × 3" in (await ann.get(f"/api/gym?until={day(-200)}")).json()["html"]

    await ann.post(f"/api/gym/past/{ids[2]}/keep", json={})
    ((id_, routine),) = (await records(coach, "ann").reusables(Routine)).items()
    assert routine.exercises == (Exercise(name="Squat", sets=3, reps=5, load_kg=60),)
    await ann.post(f"/api/gym/routines/{id_}/save", json={"name": "A", "exercises": "Plank 2x30s, rest 45 s"})
    (block,) = (await opened(ann, routine=id_))["blocks"]
    assert (block["timed"], block["rest"], len(block["sets"])) == (True, 45, 2)
    assert (await ann.post("/api/gym/routines/0/save", json={"name": "B"})).status_code == 400
    deleted = (await ann.post(f"/api/gym/routines/{id_}/delete", json={})).json()
    assert (await ann.get(f"/api/gym?routine={id_}")).status_code == 400
    await ann.post("/api/records/undo", json={"token": deleted["undo"]["token"]})
    assert (await opened(ann, routine=id_))["title"] == "A"


async def test_fitness_plans_exercises_and_sees_how_they_went(server, coach, client):
    await give(coach, load_unit="lb", injuries=["shoulder"])
    await coach.share_profile(True)
    squat = {"name": "Squat", "sets": 2, "reps": 5, "weight": 135, "weight_unit": "lb", "seconds": 0}
    legs = {"date": str(TODAY), "kind": "strength", "title": "Legs"}
    risky = call("save_plan", items=[legs | {"exercises": [{"name": "Bench", "sets": 3}]}])
    safe = call("save_plan", items=[legs | {"exercises": [squat, {"name": "Lunge", "sets": 2, "reps": 8}]}])
    await told(server, coach, "Plan my day", risky, safe, member="fitness")
    assert "can load your shoulder" in server.requests[-1].tool_results[0]
    ((id_, item),) = (await records(coach).items()).items()
    assert item.exercises[0] == Exercise(name="Squat", sets=2, reps=5, load_kg=61.235)

    page = await client("local")
    form = legs | {"exercises": "Squat 2 × 5 at 135 lb\nLunge 3x8"}
    assert "Lunge 3 × 8" in (await page.post(f"/api/plan/{id_}/edit", json=form)).json()["view"]
    await send(page, "a", planned=id_, unit="lb", load=135, rpe=8)
    await send(page, "b", planned=id_, unit="lb", load=135, reps=4, rpe=9.5)
    shrugs = {"kind": "strength_set", "name": "Shrug", "reps": 9, "rpe": 7, "workout": "Extras"}
    await told(server, coach, "Also did shrugs", call("log_entries", entries=[shrugs]), member="fitness")
    went = "Legs: Squat 2 × 5 at 135 lb, did 135 lb × 5, 4 (RPE 8, 9.5) | Lunge 3 × 8, not done"
    assert went in server.requests[-1].system
    assert [(logged.rpe, logged.workout) for logged in await journal(coach)][-1] == (7, "Extras")
