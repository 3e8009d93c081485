from datetime import date, timedelta

import pytest
from sqlalchemy.exc import StatementError

from coach.errors import InputError
from coach.plugins.wellness.importers import store as store_module
from coach.plugins.wellness.importers.results import Reading
from coach.plugins.wellness.journal.entries import Entry
from coach.plugins.wellness.store import HealthStore
from coach.store.people import sample_of

pytestmark = pytest.mark.usefixtures("backend")

SET = Entry(kind="strength_set", date=date(2026, 3, 2), name="Squat", load_kg=100, reps=5, source="Strong")


def strong(*entries):
    return Reading("Strong", list(entries))


async def test_identical_sets_all_count_but_an_overlap_adds_nothing_twice(coach):
    saves = [await HealthStore(coach.store).imports.save("ann", "a.csv", strong(*[SET] * sets)) for sets in (2, 2, 3)]
    assert [(each.added, each.known) for each in saves] == [(2, 0), (0, 2), (1, 2)]
    assert [(each.id, each.entries) for each in await HealthStore(coach.store).imports.of("ann")] == [
        (saves[2].id, 3),
        (saves[0].id, 2),
    ]
    assert (await HealthStore(coach.store).imports.save("bob", "a.csv", strong(SET))).added == 1


async def test_only_its_owner_undoes_an_import_and_typed_entries_stay(coach):
    typed = await HealthStore(coach.store).journal.add("ann", [SET])
    saved = await HealthStore(coach.store).imports.save("ann", "a.csv", strong(SET))
    with pytest.raises(InputError, match="no such import"):
        await HealthStore(coach.store).imports.undo("bob", saved.id)
    await HealthStore(coach.store).imports.undo("ann", saved.id)
    assert list(await HealthStore(coach.store).journal.between("ann")) == typed


@pytest.mark.parametrize(
    ("later", "said"),
    [
        ([2, 3, 4], "Removed 1 entry. Kept 2 entries that another import also holds."),
        ([2], "Removed 2 entries. Kept 1 entry that another import also holds."),
    ],
)
async def test_undoing_an_import_keeps_what_another_one_holds(store, later, said):
    first, second = [
        await HealthStore(store).imports.save(
            "ann", "a.csv", strong(*[SET.model_copy(update={"reps": each, "name": f"Lift {each}"}) for each in reps])
        )
        for reps in ([1, 2, 3], later)
    ]
    assert str(await HealthStore(store).imports.undo("ann", first.id)) == said
    assert [each.reps for each in (await HealthStore(store).journal.between("ann")).values()] == later
    await HealthStore(store).imports.undo("ann", second.id)
    assert await HealthStore(store).journal.between("ann") == {}


async def test_a_failure_in_a_late_batch_saves_nothing(coach, monkeypatch):
    as_row = store_module.as_row
    monkeypatch.setattr(
        store_module, "as_row", lambda user, each: as_row(user, each) | ({"date": "never"} if each is many[-1] else {})
    )
    many = [SET.model_copy(update={"date": SET.date - timedelta(days)}) for days in range(1500)]
    with pytest.raises(StatementError):
        await HealthStore(coach.store).imports.save("ann", "a.csv", strong(*many))
    assert (
        await HealthStore(coach.store).journal.between("ann"),
        await HealthStore(coach.store).imports.of("ann"),
    ) == ({}, [])


async def test_nothing_is_imported_while_the_sample_is_loaded(coach):
    await HealthStore(coach.store).journal.add(sample_of("ann"), [SET])
    with pytest.raises(InputError, match="Remove it first"):
        await HealthStore(coach.store).imports.save("ann", "a.csv", strong(SET))
