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
    ],
)
def test_a_report_for_the_journal_is_told_from_other_talk(message, expected):
    assert reports(message) == expected
