"""What is filled in, searched and read, with no server."""

import pytest

from coach.errors import InputError
from coach.plugins.wellness.gym.catalogue import search
from coach.plugins.wellness.gym.filling import fill
from coach.plugins.wellness.gym.history import Past
from coach.plugins.wellness.gym.prose import exercises_in_prose
from coach.plugins.wellness.records.items import Item, wording
from coach.plugins.wellness.records.profile import Profile
from coach.plugins.wellness.records.routines import Exercise, read_exercise, read_exercises
from coach.plugins.wellness.safety.cautions import cautions
from coach.plugins.wellness.sample.data import sample
from tests.coaching import TODAY, day, entry

KG, LB = Profile(body_unit="st"), Profile(load_unit="lb")


def past(*sets, name="Squat (Barbell)", ago=3, **fields):
    return Past(1, [entry("strength_set", ago, name=name, load_kg=load, reps=reps, **fields) for load, reps in sets])


MADE = past((60, 5), (60, 5))


@pytest.mark.parametrize(
    ("line", "origin", "last", "profile", "expected"),
    [
        ("Squat 2x5", "plan", MADE, KG, [(62.5, 5)] * 2),
        ("Squat 2x5", "plan", past((61.235, 5), (61.235, 5)), LB, [(140, 5)] * 2),
        ("Squat 2x5", "plan", past((60, 5), (60, 4)), KG, [(60, 5)] * 2),
        ("Squat 3x5", "plan", MADE, KG, [(60, 5)] * 3),
        ("Squat 2x5", "plan", MADE, Profile(injuries=["knee"]), [(60, 5)] * 2),
        ("Squat 2x5", "plan", MADE, Profile(injuries=["lower back"]), [(60, 5)] * 2),
        ("Squat 2x5", "plan", MADE, Profile(injuries=["knee"], cleared=["squats (knee)"]), [(62.5, 5)] * 2),
        ("Squat 2x5", "plan", MADE, Profile(injuries=["wrist"]), [(62.5, 5)] * 2),
        ("Squat 2x5", "plan", past((60, 5), (60, 5), ago=29), KG, [(60, 5)] * 2),
        ("Squat 2x5 at 50", "plan", MADE, KG, [(50, 5)] * 2),
        ("Squat 2x5 at 50", "routine", MADE, KG, [(62.5, 5)] * 2),
        ("Deadlift 1x5 at 50", "routine", MADE, KG, [(50, 5)]),
        ("Squat 2x8", "past", past((60, 8), (60, 6)), KG, [(60, 8), (60, 6)]),
        ("Squat", "nothing", past((40, 12), (60, 8)), KG, [(40, 12), (62.5, 8)]),
        ("DB row", "nothing", past((20, 8), name="Dumbbell row"), KG, [(22, 8)]),
        ("Lateral raise", "nothing", past((6, 12), name="Lateral raise"), KG, [(7, 12)]),
        ("Pull-up", "nothing", past((None, 8), name="Pull Up"), KG, [(None, 8)]),
        ("Dip", "nothing", past((20, 8), name="Dip", set_type="assisted"), KG, [(20, 8)]),
        ("Plank 1 x 45 s", "plan", MADE, KG, [(None, 45)]),
    ],
)
def test_sets_come_from_last_time_with_a_step_once_all_reps_were_made(line, origin, last, profile, expected):
    block = fill(read_exercise(line, profile), origin, [last], profile)
    assert [(slot.load, slot.amount) for slot in block.sets] == expected


def test_warm_ups_are_repeated_and_a_light_day_is_not_the_heavy_ones_last_time():
    heavy = Past(1, [*past((20, 2), set_type="warmup").sets, *MADE.sets])
    block = fill(Exercise(name="Squat", sets=2, reps=5), "plan", [past((40, 12), ago=1), heavy], KG)
    assert [(slot.type, slot.load, slot.last) for slot in block.sets[:2]] == [
        ("warmup", 20, "20 × 2"),
        ("", 62.5, "60 × 5"),
    ]
    assert (block.advice, block.other) == ("All reps made: add 2.5 kg.", 60)


def test_exercises_are_typed_a_line_each_and_an_unchanged_line_keeps_its_load():
    typed = "Squat 3x5 @ 62,5kg, rest 3 min\n\nBench: 3 sets of 8 at 135\nPlank 2 × 45 s\n3/4 Sit-Up\nDip 2 sets"
    lines = [exercise.line(LB) for exercise in read_exercises(typed, LB)]
    assert lines == [
        "Squat 3 × 5 at 137.8 lb, rest 180 s",
        "Bench 3 × 8 at 135 lb",
        "Plank 2 × 45 s",
        "3/4 Sit-Up",
        "Dip 2 sets",
    ]
    assert read_exercises("\n".join(lines), LB, read_exercises(typed, LB))[0].load_kg == 62.5
    loose = read_exercises("RDL 3 x 8-10 40kg\nRow 3x8, 32,5 kg\nPlank 2x30–45s", KG)
    assert [exercise.line(KG) for exercise in loose] == [
        "RDL 3 × 10 at 40 kg",
        "Row 3 × 8 at 32.5 kg",
        "Plank 2 × 45 s",
    ]
    refused = {
        "Squat 99x5": "Squat, sets",
        "3x5": "name",
        "Squat 60 kg 3x5": "cannot be read",
        "a\n" * 31: "at most 30",
    }
    for text, why in refused.items():
        with pytest.raises(InputError, match=why):
            read_exercises(text, KG)


@pytest.mark.parametrize(
    ("details", "lines"),
    [
        (
            "3 sets of 10: goblet squat, dumbbell row and push-ups.",
            "Goblet squat 3 × 10|Dumbbell row 3 × 10|Push-ups 3 × 10",
        ),
        (
            "Warm up for 5 min. Squat 3x5 at 62.5 kg; RDL 3 x 8-10, plank 3×30s. Rest 90 s.",
            "Squat 3 × 5 at 62.5 kg|RDL 3 × 8|Plank 3 × 30 s",
        ),
        (
            "Upper: bench press: 4 sets of 6 reps (60kg), then 3x12 lateral raises",
            "Bench press 4 × 6 at 60 kg|Lateral raises 3 × 12",
        ),
        ("Whatever feels good.", ""),
    ],
)
def test_an_old_plans_paragraph_gives_its_exercises(details, lines):
    assert "|".join(exercise.line(KG) for exercise in exercises_in_prose(details, KG)) == lines


def test_the_search_puts_their_own_names_first_and_knows_short_forms_and_muscles():
    def names(text):
        return [found.name for found in search(text, ["Bench Press (Barbell)"], KG)]

    assert names("ben")[:2] == ["Bench Press (Barbell)", "Dumbbell bench press"]
    assert [names(text)[0] for text in ("rdl", "pullups", "quads", "zerch")] == [
        "Romanian deadlift",
        "Pull-up",
        "Squat",
        "Zercher Squats",
    ]
    assert not names("xyzzy")


def test_the_cautions_read_a_plans_exercises_however_they_are_named():
    item = Item(date=TODAY, kind="strength", title="Day A", exercises=[Exercise(name="OHP (DB)")])
    assert cautions(wording([item]), Profile(injuries=["shoulder"]))[0].found == ("overhead press",)


def test_the_sample_has_one_workout_today_on_every_weekday():
    for today in map(day, range(7)):
        _, entries, plan = sample(today)
        assert [len(item.exercises) for item in plan if (item.date, item.kind) == (today, "strength")] == [3]
        assert {logged.workout for logged in entries if logged.reps} == {"Full-body strength"}
