"""Published worked examples; docs/wellness.md links to each."""

import pytest

from coach.plugins.wellness.calculators import formulas as calc


def test_resting_energy_matches_the_worked_example():
    assert calc.resting_energy(70, 175, 30, "male") == [1648.75]


@pytest.mark.parametrize(("reps", "percent"), [(1, 100), (2, 94), (5, 86), (8, 79), (10, 75)])
def test_one_rep_max_matches_the_epley_table(reps, percent):
    assert round(100 * 100 / calc.one_rep_max(100, reps)) == percent


def test_a_50_minute_10k_predicts_a_110_minute_half():
    assert round(calc.race_minutes(10, 50, 21.1)) == 110
