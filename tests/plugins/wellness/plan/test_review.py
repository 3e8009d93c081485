import datetime as dt

import pytest

from coach.plugins.wellness.plan import review as reviews
from coach.plugins.wellness.plan.review import asks_for_review, week_meant
from coach.plugins.wellness.records.entries import Entry
from coach.plugins.wellness.records.items import Item, as_markdown
from coach.plugins.wellness.records.profile import Profile

MON, TUE, WED, THU, FRI, SAT, SUN = (dt.date(2026, 3, day) for day in range(2, 9))


def run(day, **more):
    return Item(date=day, kind="cardio", title="Easy run", minutes=30, **more)


def did(day, name, minutes, **more):
    return Entry(kind="activity", date=day, name=name, duration_s=minutes * 60, **more)


def review(items, entries, profile, today, message):
    return reviews.review(dict(enumerate(items, 1)), entries, profile, today, week_meant(message, today))


@pytest.mark.parametrize(
    ("message", "weeks_ago"),
    [("How is this week going?", 0), ("How's my week so far", 0), ("How did my week go?", 1), ("Review last week", 1)],
)
def test_on_a_monday_the_words_say_which_week(message, weeks_ago):
    assert week_meant(message, MON) == MON - dt.timedelta(weeks=weeks_ago)


def test_a_treadmill_at_the_gym_is_no_strength_session():
    item = Item(date=MON, kind="cardio", title="Treadmill at the gym", minutes=30)
    text = review([item], [did(MON, "Treadmill at the gym", 30)], Profile(), TUE, "")
    assert "1 of 1 done" in text and "Not in the plan" not in text


@pytest.mark.parametrize(
    "text", ["How did my week go?", "review last week", "Did I stick to my plan?", "How’s my week"]
)
def test_a_review_is_asked_for(text):
    assert asks_for_review(text)


@pytest.mark.parametrize("text", ["Plan my week", "How do I stick to my plan?", "Review this week's research"])
def test_other_talk_of_weeks_is_no_review(text):
    assert not asks_for_review(text)


def test_each_record_counts_once_and_only_what_is_past_and_visible_is_missed():
    items = [run(MON), run(WED), run(SAT), Item(date=TUE, kind="strength", title="Legs", minutes=40)]
    items += [Item(date=TUE, kind="meal", title="Soup"), Item(date=MON, kind="habit", title="Stretch", done=True)]
    entries = [did(WED, "Running", 28, source=app, distance_m=5000) for app in ("Garmin", "Apple Health")]
    entries += [Entry(kind="strength_set", date=THU, reps=5), did(THU, "Strength training", 45)]
    assert review(items, entries, Profile(units="imperial"), FRI, "").splitlines()[2:] == [
        "3 of 6 done, 1 still ahead.",
        "",
        "| Day | Planned | Done |",
        "|-|-|-|",
        "| Mon 2 Mar | Easy run, 30 min | Missed, or not logged |",
        "| Mon 2 Mar | Stretch | ✓ Ticked off |",
        "| Tue 3 Mar | Legs, 40 min | ✓ Strength training, 45 min on Thu 5 Mar |",
        "| Tue 3 Mar | Soup | Not ticked; the journal cannot tell |",
        "| Wed 4 Mar | Easy run, 30 min | ✓ Running, 3.1 mi, 28 min |",
        "| Sat 7 Mar | Easy run, 30 min | Still ahead |",
        "",
        "Training: 73 min recorded, against 130 min planned (30 min still ahead).",
    ]


def test_a_walk_does_not_stand_for_a_run_that_is_still_ahead():
    text = review([run(SAT)], [did(MON, "Walk", 20)], Profile(), TUE, "")
    assert "Still ahead" in text
    assert "Not in the plan: Walk, 20 min on Mon 2 Mar." in text


@pytest.mark.parametrize(("days", "message"), [(1, "how did my week go"), (3, "review last week")])
def test_last_week_with_no_record_misses_nothing(days, message):
    text = review([run(MON)], [], Profile(), SUN + dt.timedelta(days), message)
    assert text.startswith("**Last week: Mon 2 Mar to Sun 8 Mar**")
    assert text.endswith("The journal has no record of this week.")
    assert "Missed" not in text


def test_a_week_without_training_still_shows_its_sleep_and_weight():
    entries = [Entry(kind="sleep", date=day, asleep_s=hours * 3600) for day, hours in ((MON, 4), (TUE, 7))]
    entries += [Entry(kind="weight", date=MON, weight_kg=80), Entry(kind="food", date=FRI, energy_kcal=300)]
    assert review([], entries, Profile(), FRI, "").endswith("- Weight: 80.0 kg (1 day)\n- Sleep: 5.5 h (2 days)")
    assert "kg" not in review([], entries, Profile(hide_calories=True), FRI, "")


def test_no_plan_is_said_plainly():
    assert "There is no plan" in review([], [], Profile(), FRI, "")


def test_a_plan_reads_by_day_and_its_text_stays_text():
    assert as_markdown([run(TUE, details="[a](b)\n*c*"), run(MON, done=True)], Profile()).splitlines() == [
        "- **Mon 2 Mar**: Easy run (cardio, 30 min, done)",
        r"- **Tue 3 Mar**: Easy run (cardio, 30 min): \[a\](b) \*c\*",
    ]


@pytest.mark.parametrize(
    ("planned", "done", "today", "state"),
    [
        (SAT, did(MON, "Run", 60), FRI, "Still ahead"),
        (SAT, did(MON, "Run", 60), SUN, "Missed"),
        (WED, did(FRI, "Walk", 5), SAT, "Missed"),
        (WED, did(WED, "Walk", 60), SAT, "Missed"),
        (WED, did(WED, "Run", 5), SAT, "Missed"),
        (WED, did(THU, "Jog", 50), SAT, "✓ Jog"),
    ],
)
def test_code_ticks_only_a_clear_match(planned, done, today, state):
    item = Item(date=planned, kind="cardio", title="Long run", minutes=60)
    assert f"Long run, 60 min | {state}" in review([item], [done], Profile(), today, "")
    assert "✓" not in review([item.model_copy(update={"not_done": True})], [done], Profile(), today, "")
