import datetime as dt

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coach.plugins.wellness.journal.offering import read_clauses
from coach.plugins.wellness.journal.reports import clauses_of

TUESDAY = dt.date(2026, 3, 3)


def read(message):
    return read_clauses([clause for clause in clauses_of(message) if clause.subject], TUESDAY)


@pytest.mark.parametrize(
    ("message", "subjects"),
    [
        ("ran 5k yesterday", ["workout"]),
        ("Weighed 83.1 kg this morning, slept 7 hours", ["weight", "sleep"]),
        ("Did 3x10 squats today how do I progress?", ["workout", None]),
        ("I only slept 4 hours and feel awful", ["sleep", None]),
        ("lunch was a chicken sandwich and a coke", ["food", "food"]),
        ("I had some rice.", ["food"]),
        ("had mac and cheese", ["food"]),
        ("log 2 eggs", ["food"]),
        ("I had a panic attack and a coffee", [None, None]),
    ],
)
def test_each_clause_is_told_apart(message, subjects):
    assert [clause.subject for clause in clauses_of(message)] == subjects


@pytest.mark.parametrize(
    "message",
    [
        "I ran out of ideas for dinner today",
        "Did I sleep 8 hours?",
        "I want to run 5k",
        "I had a bad day",
        "I ate too much",
        "Had a great date last night",
        "Dinner was awful",
        "I usually do 3x10 at 60kg",
        "I have 20 minutes today",
        "about 30 minutes today",
        "I had 2 kids",
    ],
)
def test_other_talk_reports_nothing(message):
    assert read(message) == ([], [])


@pytest.mark.parametrize(
    ("message", "count", "expected"),
    [
        ("ran 5k in 28 minutes", 1, {"name": "run", "distance_m": 5000, "duration_s": 1680}),
        ("ran 5,5 km in 1:05:00", 1, {"name": "run", "distance_m": 5500, "duration_s": 3900}),
        ("ran 10k in 52:30", 1, {"name": "run", "distance_m": 10_000, "duration_s": 3150}),
        ("ran 5k at 7:30", 1, {"name": "run", "distance_m": 5000}),
        ("hiked 30 km in 10:30", 1, {"name": "hike", "distance_m": 30_000, "duration_s": 37_800}),
        ("cycled 1 hour and 20 minutes", 1, {"name": "ride", "duration_s": 4800}),
        ("walked for an hour and a half", 1, {"name": "walk", "duration_s": 5400}),
        ("swam 800 m", 1, {"name": "swim", "distance_m": 800}),
        ("did 1 hour of yoga", 1, {"name": "yoga", "duration_s": 3600}),
        ("did squats 3x8 at 60kg", 3, {"name": "squats", "reps": 8, "load_kg": 60}),
        ("did squats, 3x8 at 60kg", 3, {"name": "squats", "reps": 8, "load_kg": 60}),
        ("benched 3x5 at 62,5 kg", 3, {"name": "bench press", "reps": 5, "load_kg": 62.5}),
        ("benched 60kg x 5", 1, {"name": "bench press", "reps": 5, "load_kg": 60}),
        ("walked 9,000 steps", 1, {"steps": 9000}),
        ("slept 6.5 hours", 1, {"asleep_s": 23_400}),
        ("slept 7h30", 1, {"asleep_s": 27_000}),
        ("slept seven and a half hours last night", 1, {"asleep_s": 27_000}),
        ("weighed 83,1 kg", 1, {"weight_kg": 83.1}),
    ],
)
def test_code_reads_the_figures(message, count, expected):
    entries, unread = read(message)
    assert (len(entries), unread) == (count, [])
    assert entries[0].model_dump(exclude_defaults=True, exclude={"kind"}) == expected | {"date": TUESDAY}


@pytest.mark.parametrize(
    ("message", "days_ago"),
    [
        ("Yesterday I ran 5k, today I had a banana", [1, 0]),
        ("Yesterday I ran 5k and had a banana", [1, 1]),
        ("Had a banana, and yesterday I ran 5k", [0, 1]),
        ("had eggs and toast yesterday", [1, 1]),
        ("slept 7 hours last night and ran 5k", [0, 0]),
        ("ran 5k on Sunday. Swam 1 km today", [2, 0]),
    ],
)
def test_each_clause_has_its_own_day(message, days_ago):
    assert [(TUESDAY - entry.date).days for entry in read(message)[0]] == days_ago


def test_each_food_has_its_own_meal():
    entries, _ = read("I had eggs and toast with butter for breakfast and an apple for lunch")
    assert [(entry.name, entry.meal) for entry in entries] == [
        ("eggs", "breakfast"),
        ("toast with butter", "breakfast"),
        ("an apple", "lunch"),
    ]


@pytest.mark.parametrize("message", ["slept from 11 to 7", "ran 4x400m in 90s", "walked 1:30", "weighed 83"])
def test_a_figure_that_cannot_be_placed_is_named_and_nothing_is_guessed(message):
    assert read(message) == ([], [message])


@given(st.integers(1, 11), st.integers(0, 59), st.sampled_from(["{}h{:02}", "{}:{:02}", "{} hours {} min", "{}h {}m"]))
def test_a_night_reads_the_same_however_it_is_written(hours, minutes, form):
    ((night,), _) = read(f"slept {form.format(hours, minutes)}")
    assert night.asleep_s == pytest.approx(hours * 3600 + minutes * 60)


WORDS = ["ran", "had", "ate", "did", "slept", "log", "5k", "3x8", "0", "0:00", "99999", "kg", "h", "and", ",", ".", "a"]


@given(st.lists(st.sampled_from([*WORDS, "banana", "yesterday", "for lunch", "?"]) | st.text(max_size=4), max_size=10))
def test_whatever_is_reported_is_either_offered_or_named(words):
    for clause in clauses_of(" ".join(words)):
        if clause.subject:
            entries, unread = read_clauses([clause], TUESDAY)
            assert bool(entries) != bool(unread)
