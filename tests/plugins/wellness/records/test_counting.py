import datetime as dt
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coach.plugins.wellness.importers import read_export
from coach.plugins.wellness.importers.results import Answers
from coach.plugins.wellness.records.counting import counted, left_out, marks_for
from coach.plugins.wellness.records.entries import Entry
from coach.plugins.wellness.records.profile import Profile
from coach.plugins.wellness.records.series import MEASURES, series_of
from coach.plugins.wellness.records.units import KG_PER_LB
from tests.coaching import journal, put, records

DAY = dt.date(2026, 3, 2)


def made(kind, **values):
    return Entry(kind=kind, date=DAY, **values)


def total(measure, *entries):
    """Of every day, the part-logged ones too."""
    return sum(series_of(MEASURES[measure], counted(entries), Profile()).days.values())


def test_a_sheets_rows_of_one_day_add_up():
    sheet = io.BytesIO(b"Date,Calories\n2026-03-02,400\n2026-03-02,700\n2026-03-02,900\n")
    assert total("intake", *read_export(sheet, "a.csv", Answers(), None).entries) == 2000


@pytest.mark.parametrize(("typed", "minutes"), [(["yoga"], 60), (["ran"], 30), (["ran", "ran"], 60), (["walk"], 60)])
def test_only_the_same_sport_is_the_same_outing(typed, minutes):
    run = made("activity", name="Running", duration_s=1800, source="Garmin")
    assert total("active", run, *(made("activity", name=name, duration_s=1800) for name in typed)) == minutes


@pytest.mark.parametrize(("hours", "slept"), [((7, 7), 7), ((7, 6.5), 6.5), ((7, 0.5), 7.5)])
def test_a_night_counts_once_and_a_nap_adds(hours, slept):
    assert total("sleep", *(made("sleep", asleep_s=each * 3600) for each in hours)) == slept


def test_a_timed_circuit_counts_and_a_timed_set_inside_a_session_does_not():
    assert total("active", made("strength_set", name="circuit", duration_s=2700)) == 45
    assert total("active", made("strength_set", reps=5, session_s=3600), made("strength_set", duration_s=60)) == 60


SECONDS = st.sampled_from([1800, 1830, 25_000])
SHARED = {
    "date": st.sampled_from([DAY, DAY + dt.timedelta(1)]),
    "source": st.sampled_from(["", "A", "B", "Spreadsheet"]),
    "name": st.sampled_from([None, "run", "yoga", "Strength training", "Daily total"]),
    "counts": st.sampled_from([False, False, False, True]),
}
ENTRIES = st.one_of(
    st.builds(Entry, kind=st.just(kind), **SHARED, **{field: values})
    for kind, field, values in (
        ("steps", "steps", st.integers(1, 9000)),
        ("sleep", "asleep_s", SECONDS),
        ("activity", "duration_s", SECONDS),
        ("strength_set", "duration_s", SECONDS),
        ("food", "energy_kcal", st.integers(1, 900)),
    )
)


@given(st.lists(ENTRIES, max_size=25))
def test_totals_equal_the_sum_of_the_entries_shown_as_counted(entries):
    marked = marks_for(dict(enumerate(entries)))
    shown = [each for at, each in enumerate(entries) if at not in marked]
    sums = {
        "steps": ("steps", 1),
        "sleep": ("asleep_s", 3600),
        "active": ("duration_s", 60),
        "intake": ("energy_kcal", 1),
    }
    for measure, (field, unit) in sums.items():
        assert total(measure, *entries) == pytest.approx(sum(getattr(each, field) or 0 for each in shown) / unit)
    assert not any(entries[at].counts for at in marked)
    assert {(each.date, each.kind) for at, each in enumerate(entries) if at not in left_out(entries)} == {
        (each.date, each.kind) for each in entries
    }


async def test_the_journal_marks_a_duplicate_and_the_person_overrules_it(coach, client):
    page = await client("ann")
    _, second = await put(coach, "ann", [made("activity", name="run", duration_s=1800, source=each) for each in "AB"])
    assert (
        "Not counted: it looks like the same outing as the record of A" in (await page.get("/api/journal?all=yes")).text
    )
    assert (
        "because you said so"
        in (await page.post(f"/api/journal/{second}/count", json={"counts": "yes", "all": "yes"})).text
    )
    assert total("active", *await journal(coach, "ann")) == 60


async def test_a_session_keeps_its_length_when_its_first_set_goes(coach, client):
    first, _ = await put(coach, "ann", [made("strength_set", reps=5, session_s=each) for each in (3600, None)])
    await (await client("ann")).post(f"/api/journal/{first}/delete", json={})
    assert total("active", *await journal(coach, "ann")) == 60


@pytest.mark.parametrize(
    ("kind", "units", "name", "typed", "expected"),
    [
        ("strength_set", "imperial", "load_kg", "1,000", 1000 * KG_PER_LB),
        ("strength_set", "metric", "load_kg", "62,5", 62.5),
        ("strength_set", "metric", "load_kg", "1,250", "is “1,250” 1250, or 1.250?"),
        ("strength_set", "metric", "duration_s", "1:30", 90),
        ("activity", "metric", "duration_s", "1:30", "Write 1:30:00 for 1 h 30 min"),
        ("activity", "metric", "duration_s", "3:45:10", 13_510),
        ("activity", "metric", "distance_m", "42.195", 42_195),
        ("sleep", "metric", "asleep_s", "7:30", 27_000),
    ],
)
async def test_a_typed_figure_is_read_rightly_or_asked_about(coach, client, kind, units, name, typed, expected):
    answer = await (await client("ann")).post(
        "/api/journal", json={"kind": kind, "units": units, "date": str(DAY), name: typed}
    )
    stored = [getattr(each, name) for each in (await records(coach, "ann").entries()).values()]
    if isinstance(expected, str):
        assert expected in answer.json()["detail"] and not stored
    else:
        assert stored == [pytest.approx(expected, abs=0.001)]
