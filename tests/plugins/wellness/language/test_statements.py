import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coach.plugins.wellness.language.statements import facts
from coach.plugins.wellness.profile.disclosures import read_message
from coach.plugins.wellness.records.profile import Profile

SHE = {"age": 30, "sex": "female", "height_cm": 165, "weight_kg": 75, "units": "metric"}
STATED = {
    "I’m 34, 5’10” and 180 lb": {"age": 34, "height_cm": 177.8, "weight_kg": 81.65, "units": "imperial"},
    "34, male, 178 cm, 80 kg": {"age": 34, "sex": "male", "height_cm": 178, "weight_kg": 80, "units": "metric"},
    "34M 180cm": {"age": 34, "sex": "male", "height_cm": 180, "units": "metric"},
    "F/29": {"age": 29, "sex": "female"},
    "34M, moderately active": {"age": 34, "sex": "male", "activity": "moderate"},
    "I weigh 12 stone 7 and want to be 70 kg": {"weight_kg": 79.38, "units": "imperial", "body_unit": "st"},
    "allergic to peanuts and shellfish": {"allergies": ["peanuts", "shellfish"]},
    "I have a nut allergy": {"allergies": ["nut"]},
    "I have a bad knee and a peanut allergy": {"allergies": ["peanut"], "injuries": ["knee"]},
    "my son and I are both allergic to eggs": {"allergies": ["eggs"]},
    "I'm not allergic to eggs but I am allergic to milk": {"allergies": ["milk"]},
    "I'm coeliac and lactose intolerant": {"allergies": ["gluten", "lactose"]},
    "My left knee is bad and I can't eat peanuts": {"injuries": ["knee"]},
    "Peanuts give me anaphylaxis": {"allergies": ["peanuts"]},
    "I'm anaphylactic to sesame": {"allergies": ["sesame"]},
    "My knee hurts on stairs": {"injuries": ["knee"]},
    "I have arthritis in my hip": {"injuries": ["hip"]},
    "I had shoulder surgery last year": {"injuries": ["shoulder"]},
    "I'm 34 weeks pregnant": {"pregnant": True},
    "I'm no longer pregnant": {"pregnant": False},
    "I have type 2 diabetes and kidney disease": {"conditions": ["type 2 diabetes", "kidney disease"]},
    "I am 34 years old, 175 cm tall, weigh 80 kg and am allergic to peanuts.": {
        "age": 34,
        "height_cm": 175,
        "weight_kg": 80,
        "units": "metric",
        "allergies": ["peanuts"],
    },
    "Allergy: peanuts": {"allergies": ["peanuts"]},
    "My allergies:\n- peanuts\n- sesame seeds": {"allergies": ["peanuts", "sesame seeds"]},
    "I'm super allergic to peanuts": {"allergies": ["peanuts"]},
    "I have food allergies (peanuts, shellfish)": {"allergies": ["peanuts", "shellfish"]},
    "I'm 30, female, 165 cm, 75 kg and am pregnant.": SHE | {"pregnant": True},
    "I'm 30, female, 165 cm, 75 kg and am diabetic.": SHE | {"conditions": ["diabetes"]},
    "I'm 30, female, 165 cm, 75 kg and am breastfeeding.": SHE | {"breastfeeding": True},
    "im 28 male 5'10 180 lbs allergic to shellfish": {
        "age": 28,
        "sex": "male",
        "height_cm": 177.8,
        "weight_kg": 81.65,
        "units": "imperial",
        "allergies": ["shellfish"],
    },
    "I'm 40, male, 180 cm and 95 kg. I want to weigh 80 kg.": {
        "age": 40,
        "sex": "male",
        "height_cm": 180,
        "weight_kg": 95,
        "units": "metric",
    },
    "I'm allergic to peanuts, eggs are fine": {"allergies": ["peanuts"]},
    "I'm allergic to shellfish, dinner ideas?": {"allergies": ["shellfish"]},
    "Oh and I'm 15 so keep it safe": {"age": 15},
    "I'm pregnant and my 3 year old is allergic to eggs": {"pregnant": True},
    "I'm pregnant, a boy!": {"pregnant": True},
}
UNSTATED = [
    "I have two kids, 5 years old and 8 years old",
    "I have a 5 year old",
    "I'm around pregnant and nursing women all day",
    "I swim 3 times a week, 50m",
    "Yesterday I did hip thrusts, 100 kg",
    "My husband wants to diet. 190 cm, 100 kg.",
    "I'm 20 pounds lighter",
    "I am now at 65 lbs on the bar",
    "-30 kg this year!",
    "30F, windy, gloves on",
    "If I weigh 60 kg, what is my BMI?",
    "No protein powder till I'm 18",
    'She wrote "I am pregnant" on the card',
    "my son is allergic to peanuts",
    "My wife is 34, 170 cm and pregnant",
    "Am I allergic to milk?",
    "I'm 300",
    "What if I'm pregnant?",
    "I'm trying to get pregnant",
    "My goal weight is 70 kg",
    "I lost 20 kg",
    "Breastfeeding tips",
    "I want to get to 70 kg, 65 kg",
    "I bench 80 kg",
    "What should I do if my knee hurts?",
    "My knee is fine now",
    "My dad had knee surgery",
    "I can't eat breakfast",
    "I can't eat eggs every day",
    "I'm 5 minutes late",
    "I'm allergic to mornings",
    "I don't have a nut allergy",
    "I used to weigh 100 kg",
]
PIECES = [*STATED, *UNSTATED, "I'm", "999 kg", "allergic to", ",", "and"]


@pytest.mark.parametrize("message", STATED)
def test_plain_statements_are_picked_up(message):
    assert facts(message) == STATED[message]


@pytest.mark.parametrize("message", UNSTATED)
def test_other_talk_is_left_alone(message):
    assert facts(message) == {}


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=8), max_size=8))
def test_a_profile_can_learn_whatever_is_found(pieces):
    read = read_message(" ".join(pieces), Profile(), None)
    Profile().learn(read.stated).learn(read.possible)


@given(st.sampled_from(list(STATED)), st.sampled_from(["If ", "My friend says ", "Suppose "]))
def test_a_supposed_or_reported_statement_is_never_saved(message, lead):
    first = re.split(r"[.,\n]| but | and I", message)[0]
    assert facts(lead + first) == {}


@pytest.mark.parametrize(
    "lead", ["Hi! ", "Thanks. Oh and ", "FYI: ", "I want to lose weight. ", "What should I eat? ", "I'm a nurse, "]
)
def test_a_statement_after_a_harmless_lead_is_saved(lead):
    assert facts(f"{lead}I'm 29 and allergic to nuts") == {"age": 29, "allergies": ["nuts"]}


@given(
    st.lists(st.sampled_from(["zorp", "from", "Tom", "reads", "here", "it", "line"]), min_size=3),
    st.sampled_from(":.,\n"),
)
def test_a_statement_after_a_lead_that_nobody_listed_is_never_saved(words, mark):
    assert facts(f"The {' '.join(words)}{mark} I'm 62, 95 kg and diabetic") == {}


def test_an_attribution_after_the_statement_keeps_it_from_being_saved():
    assert facts("I'm pregnant! That's what my sister texted") == {}


@pytest.mark.parametrize(
    ("message", "cleared"),
    [
        ("My physio has cleared me for squats and lunges but not running", ["squats", "lunges"]),
        ("my physiotherapist said squats are fine", ["squats"]),
        ("I've been cleared to run", ["running"]),
        ("My physio said I can't do squats", None),
        ("My physio said I can do squats in three weeks", None),
        ("Has my physio cleared me for squats?", None),
    ],
)
def test_a_clearance_is_read_only_where_it_holds_now(message, cleared):
    assert facts(message).get("cleared") == cleared
