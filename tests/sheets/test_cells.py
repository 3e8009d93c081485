from datetime import date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coach.sheets.cells import read_dates, read_numbers


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1.234", "5,5"], [1234, 5.5]),
        (["1.234", "0.125"], [1.234, 0.125]),
        (["1\u00a0234,5 €", "−3", "'7", "12 %", "--"], [1234.5, -3, 7, 12, None]),
        (["-$1,200.50", "(3.5)", "1e3", "12,34,567"], [-1200.5, -3.5, 1000, 1234567]),
        (["118/76", "1e999", "1$2"], [None, None, None]),
    ],
)
def test_a_column_settles_its_numbers(cells, values):
    assert read_numbers(cells).values == values


def test_what_a_column_does_not_settle_is_left_to_the_caller():
    assert read_numbers(["1.234", "5"]).unsettled == [0]
    assert read_numbers(["1.234"], ",").values == [1234]
    assert read_dates(["01/02/2024"]).unsettled == [0]
    assert read_dates(["01/02/2024"], "mdy").values == [date(2024, 1, 2)]
    assert read_dates(["01/02/2024", "13/02/2024"]).values[0] == date(2024, 2, 1)
    assert read_dates(["01/02/2024", "13/02/2024", "02/13/2024"]).unsettled == [0]
    assert read_dates(["01.02.2024"]).unsettled == [0]


@pytest.mark.parametrize(
    "cell",
    [
        "2026-08-14",
        "14 août 2026",
        "14 aou\u0302t 2026",
        "Fri, Aug 14th, 2026",
        "14-Aug-26",
        "14 de agosto de 2026",
        "8/14/26",
        46248,
    ],
)
def test_a_date_is_read_however_it_is_spelled(cell):
    assert read_dates([cell], serials=True).values == [date(2026, 8, 14)]


def test_times_keep_their_half_of_the_day_and_their_offset():
    assert read_dates(["9 Mar 2026, 12:40 AM"]).values == [datetime(2026, 3, 9, 0, 40)]
    assert read_dates(["2026-03-26T23:10:00+01:00"]).values[0].isoformat() == "2026-03-26T23:10:00+01:00"


@given(st.lists(st.text("0123456789.,:/- apmZ%€", max_size=20) | st.text()))
def test_any_cells_give_one_value_each(cells):
    assert len(read_numbers(cells).values) == len(read_dates(cells, serials=True).values) == len(cells)
