import datetime as dt
import io
import zipfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from coach.errors import InputError
from coach.plugins.wellness.importers import apple, archive, read_export
from coach.plugins.wellness.importers.results import Answers, Unsettled

EXPORTS = Path(__file__).parents[3] / "exports"
SAMPLE = (EXPORTS / "apple_export.xml").read_bytes()


def read(content, progress=None, **answers):
    return read_export(io.BytesIO(content), "upload", Answers(**answers), progress)


def values(reading, field):
    return [getattr(each, field) for each in reading.entries if getattr(each, field) is not None]


def export(*lines):
    return "\n".join(["<HealthData>", *lines, "</HealthData>"]).encode()


def when(start, end):
    start, end = (dt.datetime(2026, 3, 2) + dt.timedelta(minutes=each) for each in (start, end))
    return f'startDate="{start} +0900" endDate="{end} +0900"'


def record(kind, value, unit="count", source="Watch", at=(0, 0)):
    kind = ("HKCategory" if kind == "SleepAnalysis" else "HKQuantity") + "TypeIdentifier" + kind
    return f'<Record type="{kind}" sourceName="{source}" unit="{unit}" {when(*at)} value="{value}"/>'


def zipped(members, method=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as packed:
        for name, content in members.items():
            packed.writestr(name, content)
    return file.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        SAMPLE,
        (EXPORTS / "apple_export_ios16_broken.xml").read_bytes(),
        SAMPLE.replace(b'endDate="2026-03-04 20:01:30 -0500" sum', b'startDate="2026-03-04 20:01:30 -0500" sum'),
        zipped({"a/export_cda.xml": "<ClinicalDocument/>", "a/导出.xml": SAMPLE}),
    ],
    ids=["plain", "invalid DTD", "repeated attribute", "translated zip"],
)
def test_the_sample_gives_its_known_results(content):
    reading = read(content)
    assert [(each.date.day, each.kind) for each in reading.entries] == [
        *[(2, "steps"), (2, "weight"), (3, "steps"), (3, "sleep")],
        *[(4, "sleep"), (4, "activity"), (4, "weight")],
    ]
    assert values(reading, "steps") == [4860, 4055]
    assert values(reading, "asleep_s") == [25200, 16200]
    assert values(reading, "weight_kg") == [79.4, 78.834]
    assert values(reading, "distance_m") + values(reading, "duration_s") == [4586.63, 1890]
    assert not reading.skipped


def test_steps_that_only_the_phone_saw_are_added_but_a_daily_total_is_not():
    both = [record("StepCount", 1000, at=(540, 560)), record("StepCount", 900, source="Phone", at=(541, 561))]
    alone = record("StepCount", 500, source="Phone", at=(900, 910))
    assert values(read(export(*both, alone)), "steps") == [1500]
    assert values(read(export(*both, record("StepCount", 1200, source="Band", at=(0, 1439)))), "steps") == [1200]


def test_steps_across_midnight_are_shared_between_the_days():
    assert values(read(export(record("StepCount", 400, at=(1430, 1470)))), "steps") == [100, 300]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 900), st.integers(0, 200)), max_size=12))
def test_each_minute_asleep_counts_once_in_any_order(spans):
    lines = [record("SleepAnalysis", "HKCategoryValueSleepAnalysisAsleep", at=(at, at + n)) for at, n in spans]
    minutes = {minute for at, n in spans for minute in range(at, at + n)}
    assert sum(values(read(export(*lines)), "asleep_s")) == 60 * len(minutes)


def test_food_is_a_daily_total_without_its_copies():
    meal = record("DietaryEnergyConsumed", 2092, "kJ")
    copies = [f"<Correlation>{meal}</Correlation>", record("DietaryEnergyConsumed", 500, "Cal", "Other")]
    reading = read(export(meal, meal, *copies, record("DietaryProtein", 30, "g")))
    assert [(each.energy_kcal, each.protein_g) for each in reading.entries] == [(1000, 30)]


def test_a_workout_that_two_apps_recorded_counts_once():
    reading = read(
        export(
            f"<Workout {when(60, 90)}/>",
            f'<Workout {when(61, 89)} totalDistance="5" totalDistanceUnit="km"/>',
            f"<Workout {when(90, 100)}/>",
        )
    )
    assert [(each.duration_s, each.distance_m) for each in reading.entries] == [(1680, 5000), (600, None)]


def test_impossible_records_are_listed_by_line():
    bad = [record("BodyMass", 794, "kg"), record("BodyMass", 79, "sacks"), record("StepCount", "nan"), "<Workout/>"]
    reading = read(export(*bad, record("BodyMass", 12, "st")))
    assert [each.where for each in reading.skipped] == ["line 2", "line 3", "line 4", "line 5"]
    assert values(reading, "weight_kg") == [76.204]


def test_progress_rises_to_one_and_can_cancel():
    content, shares = export(*[record("StepCount", 1)] * 5000), []
    assert values(read(content, shares.append), "steps") == [5000]
    assert len(shares) > 3 and shares == sorted(shares) and shares[-1] == 1
    with pytest.raises(ZeroDivisionError):
        read(content, lambda share: 1 / 0)


def encrypted():
    content = bytearray(zipped({"export.xml": SAMPLE}))
    content[content.index(b"PK\x01\x02") + 8] |= 1
    return bytes(content)


REFUSED = {
    "empty": b"",
    "cut short at line": SAMPLE[:-400],
    "cut short before": SAMPLE[:200],
    "damaged or cut short": zipped({"export.xml": SAMPLE})[:-40],
    "declares XML entities": b'<!DOCTYPE HealthData [<!ENTITY a "b">]>' + export("&a;"),
    "undefined entity": export("&a;"),
    "nests": export("<a>" * 100),
    "longer tags": export(f'<a b="{"c" * 3_000_000}"/>'),
    "expands": zipped({"export.xml": b" " * 5_000_000}),
    "encrypted": encrypted(),
    "compression method": zipped({"export.xml": SAMPLE}, zipfile.ZIP_BZIP2),
    "nothing that can be imported": zipped({"photo.jpg": "x"}),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_an_unusable_file_is_refused_with_its_cause(cause):
    with pytest.raises(InputError, match=cause):
        read(REFUSED[cause])


@pytest.mark.parametrize(
    ("module", "limit", "cause"),
    [
        (archive, "MAX_MEMBERS", "too many files"),
        (archive, "MAX_DIRECTORY_BYTES", "too many files"),
        (archive, "MAX_UNPACKED_BYTES", "unpacks to over"),
        (apple, "MAX_BYTES", "the most that can be read"),
    ],
)
def test_an_archive_beyond_a_limit_is_refused(monkeypatch, module, limit, cause):
    monkeypatch.setattr(module, limit, 1)
    with pytest.raises(InputError, match=cause):
        read(zipped({"export.xml": SAMPLE, "other": "x"}))


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.booleans(), st.integers(0, 5000), st.binary(min_size=1, max_size=3))
def test_damage_is_read_or_explained(packed, at, noise):
    content = zipped({"export.xml": SAMPLE}) if packed else SAMPLE
    at = 50 + at % (len(content) - 50)
    try:
        assert read(content[:at] + noise + content[at + len(noise) :]).source == "Apple Health"
    except InputError as error:
        assert str(error)


def test_a_zip_of_tables_is_merged_once_its_questions_are_answered():
    content = (EXPORTS / "mfp_export.zip").read_bytes()
    with pytest.raises(Unsettled):
        read(content)
    reading = read(content, weight_unit="lb")
    assert reading.source == "MyFitnessPal"
    assert values(reading, "weight_kg")[-1] == pytest.approx(86.55, abs=0.05)
    assert (sum(values(reading, "protein_g")), values(reading, "steps")) == (170, [6218])


def test_unreadable_members_of_a_zip_are_listed():
    reading = read(
        zipped({"a.csv": "Date,Weight (kg)\n2026-03-02,80\n", "b.csv": "x", "c.jpg": "x", "__MACOSX/._a.csv": "x"})
    )
    assert (values(reading, "weight_kg"), [each.where for each in reading.skipped]) == ([80], ["b.csv"])
    assert reading.notes[-1].endswith("were not read: c.jpg.")
