import json
from pathlib import Path

import pytest
from hypothesis import given, seed
from hypothesis import strategies as st

from coach import InputError
from coach.sheets.describing import describe
from coach.sheets.files import read_sheets
from coach.sheets.tables import Table, read_tables

EXPORTS = Path(__file__).parents[1] / "exports"
VALUES = st.none() | st.integers() | st.floats(allow_nan=False) | st.text('a,\n"]é\\\ud800')


@seed(1)
@given(st.lists(st.lists(VALUES, min_size=2, max_size=2), max_size=9))
def test_a_stored_table_is_json_and_comes_back_row_for_row(rows):
    table = Table("t", ["a", "b"], rows, ["a\nnote"])
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("coach.sheets.packing._BATCH_CELLS", 6)
        stored = table.to_json()
    back = Table.from_json(stored)
    assert json.loads(stored) == vars(table) and back == table == Table.from_json(back.to_json())
    assert (len(back.rows), back.rows[2:7], back.rows[::-1]) == (len(rows), rows[2:7], rows[::-1])
    assert Table.from_json(json.dumps(vars(table)).encode()) == table  # As the release stored it.


def outcome(path):
    try:
        return [(list(table.rows), describe(table)) for table in read_tables(path.name, path.read_bytes())]
    except InputError as error:
        return str(error)


def test_packed_rows_read_as_plain_ones_do(monkeypatch):
    paths = sorted([*EXPORTS.glob("*.csv"), *EXPORTS.glob("*.json")])
    plain = list(map(outcome, paths))
    monkeypatch.setattr("coach.sheets.sheet._UNPACKED_CELLS", 0)
    monkeypatch.setattr("coach.sheets.packing._BATCH_CELLS", 7)
    assert len(paths) > 10 and list(map(outcome, paths)) == plain
    first, second = read_sheets(b"a,b\na,b", "a")[0].rows
    first.change(1, "c")
    assert (first.cells, second.cells) == (["a", "c"], ["a", "b"])


def test_short_rows_count_as_wide_as_the_table(monkeypatch):
    monkeypatch.setattr("coach.sheets.sheet.MAX_CELLS", 100)
    with pytest.raises(InputError, match="too large"):
        read_tables("a.csv", b"a,b\n" + b"1,2\n" * 20 + b"3," * 20)
