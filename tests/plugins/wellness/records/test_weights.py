import pytest
from hypothesis import given
from hypothesis import strategies as st

from coach import InputError
from coach.plugins.wellness.journal.changing import read_figures
from coach.plugins.wellness.journal.measures import measures
from coach.plugins.wellness.journal.tool import Said, entries_of
from coach.plugins.wellness.language.statements import facts
from coach.plugins.wellness.profile.saving import with_facts
from coach.plugins.wellness.records.goals import Goal
from coach.plugins.wellness.records.profile import Profile
from coach.plugins.wellness.records.weights import read_weight
from tests.coaching import LOSING, TODAY, day, entry, give, profile

ELEVEN_THIRTEEN = pytest.approx(75.75, abs=0.005)


@pytest.mark.parametrize("unit", ["kg", "lb", "st"])
def test_a_weight_with_its_unit_is_the_same_in_any_box(unit):
    for text in ("11 st 13", "11st13lb", "11 Stone 13 lbs", "11 stone and 13 pounds", "167 lb", "75,75kg"):
        assert read_weight(text, unit) == ELEVEN_THIRTEEN, text


def test_a_number_with_two_readings_in_stones_gets_a_question():
    assert (read_weight("11 13", "st"), read_weight("12", "st")) == (ELEVEN_THIRTEEN, 76.204)
    for text, question in {
        "11.5": "11 st 5, or 11.5 st",
        "75": "pounds or kilograms",
        "11 st 14": "not a weight",
    }.items():
        with pytest.raises(InputError, match=question):
            read_weight(text, "st")


@given(st.floats(20, 400), st.sampled_from(["kg", "lb", "st"]))
def test_a_weight_reads_back_as_it_is_shown(kg, unit):
    assert read_weight(Profile(body_unit=unit).mass(kg), unit) == pytest.approx(kg, abs=0.051)


def test_11_st_13_is_a_weight_by_every_door():
    assert read_figures("weight", "11 st 13") == ({"weight_kg": ELEVEN_THIRTEEN}, "")
    assert measures("weighed 11 st 13", "weight")["weight"] == ELEVEN_THIRTEEN
    (logged,) = entries_of(Said(kind="weight", weight=11, weight_unit="stone", and_lb=13), TODAY)
    assert logged.weight_kg == ELEVEN_THIRTEEN
    newcomer = with_facts(Profile(), facts("I'm 11 st 13"))
    assert (newcomer.line("weight_kg"), newcomer.load(60)) == ("Weight: 11 st 13 lb", "60 kg")
    assert with_facts(Profile(weight_kg=75, units="metric"), facts("I'm 11 st 13")).line("weight_kg").endswith("kg")
    assert facts("I'm 11 stone 5 ft 6")["weight_kg"] == 69.85


async def test_forms_and_charts_show_the_body_in_stones_and_the_bar_in_kilograms(coach, client):
    weights = [entry("weight", ago, weight_kg=75.75 + ago / 10) for ago in range(0, 28, 4)]
    lift = Goal(measure="lift", lift="Squat", target=80, by=day(90))
    squat = entry("strength_set", name="Squat", load_kg=61.25, reps=5)
    await give(coach, *weights, squat, **LOSING, units="imperial", body_unit="st", goals=[lift])
    page = await client("local")
    goal = {"measure": "weight", "target": "11 st 2", "by": str(day(200)), "units": (await profile(coach)).units_mark}
    await page.post("/api/goals", json=goal)
    tabs = ("progress", "journal?kind=strength_set", "journal?kind=weight", "profile")
    progress, sets, weigh_in, form = [(await page.get(f"/api/{tab}")).json()["html"] for tab in tabs]
    for shown in (
        "Weight: 11 st 2 lb by",
        "Now: 11 st 13 lb, 11 lb to go",
        "Squat: 80 kg by",
        ">12 st 0<",
        "lb a week",
    ):
        assert shown in progress
    assert "Load (kg)" in sets and "61.25 kg" in sets and "Weight (st and lb)" in weigh_in
    assert 'name="weight_kg" value="11 st 13 lb"' in form


async def test_a_first_weight_in_stones_chooses_stones_in_any_form(coach, client):
    for user, route in {"ann": "profile", "bob": "journal/weight", "cat": "journal"}.items():
        page, form = await client(user), {"kind": "weight", "date": str(TODAY), "weight_kg": "11 st 13"}
        await page.post(f"/api/{route}", json=form)
        assert (await profile(coach, user)).line("weight_kg") == "Weight: 11 st 13 lb", route
    pounds = await page.post("/api/journal/weight", json={"units": "metric,st,", "stones": "11", "weight_kg": "166 lb"})
    assert "11 st 12 lb" in pounds.json()["said"]
    await give(coach, user="dan", weight_kg=76)
    await (await client("dan")).post("/api/journal/weight", json=form)
    assert (await profile(coach, "dan")).body_unit is None
