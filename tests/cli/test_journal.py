import json

from coach.cli.options import on_store
from coach.plugins.wellness.journal.entries import Entry
from coach.plugins.wellness.store import HealthStore


def test_the_journal_is_printed_for_people_and_as_json(run):
    ran = {"kind": "activity", "date": "2024-03-01", "duration_s": 1710, "distance_m": 5000}
    on_store(lambda store: HealthStore(store).journal.add("ann", [Entry(**ran, name="run", note="a\x1b[2J")]))
    assert json.loads(run("journal", "--json", "--user", "ann")[1]) == ran
    assert run("journal", "--user", "ann") == (0, "2024-03-01  Run: 5 km, 28 min 30 s · a [2J\n")
    assert run("journal", "--json") == (0, "")
