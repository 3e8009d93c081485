"""What is plausible one way only is read that way, and the rest is asked."""

import io
import time

import pytest

from coach.plugins.wellness.importers import read_export
from coach.plugins.wellness.importers.results import Answers, Unsettled

RUN = "Date,Activity,Duration (min)\n2026-03-03T02:30:00Z,Run,30\n"


def read(text, **answers):
    return read_export(io.BytesIO(text.encode()), "table.csv", Answers(**answers))


def table(header, *cells):
    return f"Date,{header}\n" + "".join(f'2026-03-0{day},"{cell}"\n' for day, cell in enumerate(cells, 1))


def measure(name, value):
    return f"Date,Metric,Value\n2026-03-01,{name},{value}\n"


@pytest.mark.parametrize(
    ("name", "cell", "field", "value"),
    [("Water", 1500, "water_ml", 1500), ("Waist", 32, "waist_cm", 81.28), ("Waist", 82, "waist_cm", 82)],
)
def test_a_bare_number_that_fits_one_unit_is_read_in_it(name, cell, field, value):
    assert getattr(read(measure(name, cell)).entries[0], field) == pytest.approx(value)


@pytest.mark.parametrize(
    ("header", "cell", "field", "value"),
    [
        ("Water (ml)", "1,250", "water_ml", 1250),
        ("Water (ml)", "1.250", "water_ml", 1250),
        ("Water (l)", "1,250", "water_ml", 1250),
        ("Weight (kg)", "72,125", "weight_kg", 72.125),
        ("Mood", "9", "mood", 5),
    ],
)
def test_the_one_plausible_reading_is_taken(header, cell, field, value):
    assert getattr(read(table(header, cell)).entries[0], field) == pytest.approx(value)


@pytest.mark.parametrize(
    ("text", "answer", "field", "value"),
    [
        (table("Mood", 3, 4, 5), {"mood_scale": "10"}, "mood", 2),
        (table("Mood", 3, 4, 5), {"mood_scale": "5"}, "mood", 3),
        (measure("Water", 2), {"water_unit": "l"}, "water_ml", 2000),
        (measure("Waist", 60), {"waist_unit": "cm"}, "waist_cm", 60),
        (
            'Date,Exercise,Reps,Weight (lb)\n2026-03-01,Leg press,5,"1,050"\n',
            {"decimal_mark": "point"},
            "load_kg",
            476.272,
        ),
    ],
)
def test_what_has_two_plausible_readings_is_asked(text, answer, field, value):
    with pytest.raises(Unsettled) as asked:
        read(text)
    assert asked.value.questions.keys() == answer.keys()
    assert getattr(read(text, **answer).entries[0], field) == pytest.approx(value)


def test_with_no_zone_a_time_in_utc_is_moved_to_this_computers(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "America/Los_Angeles")
        time.tzset()
        (run,) = read(RUN).entries
    time.tzset()
    assert (str(run.date), str(run.time)) == ("2026-03-02", "18:30:00")
