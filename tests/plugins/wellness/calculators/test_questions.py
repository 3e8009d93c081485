import pytest

from coach.plugins.wellness.calculators.questions import reports


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("ran 5k yesterday", [True]),
        ("Weighed 83.1 kg this morning, slept 7 hours", [True, True]),
        ("I had porridge for breakfast and a salad for lunch", [True]),
        ("Did 3x10 squats today how do I progress?", [True, False]),
        ("I only slept 4 hours and feel awful", [True, False]),
        ("I ran out of ideas for dinner today", [False]),
        ("Did I sleep 8 hours?", [False]),
        ("I want to run 5k", [False]),
        ("ate a banana, porridge with honey and a coffee", [True, False]),
        ("lunch was a chicken sandwich and a coke", [True]),
        ("I had some rice.", [True]),
        ("I had a bad day", [False]),
        ("I had a panic attack and a coffee", [False]),
        ("I ate too much", [False]),
        ("Had a great date last night", [False]),
        ("Dinner was awful", [False]),
    ],
)
def test_a_report_for_the_journal_is_told_from_other_talk(message, expected):
    assert reports(message) == expected
