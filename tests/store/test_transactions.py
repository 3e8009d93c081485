import asyncio
import sqlite3
import threading
import time
from contextlib import closing
from functools import partial

import pytest
from sqlalchemy import insert, select, update

from coach import Settings
from coach.acting import act_for
from coach.store import Store, everything
from coach.store.database import Erased
from coach.store.people import ensure_user
from coach.store.tables import users


async def names(store):
    return sorted(row.id for row in await store.database.read(select(users.c.id)))


async def test_what_began_before_an_erase_is_refused_and_what_begins_after_it_is_not(store):
    with act_for("ann"):
        await everything.erase(store.database, "ann")
        await everything.erase(store.database, "ann")
        with pytest.raises(Erased):
            await store.people.new_session("ann")
        with act_for("bob"):
            await store.people.new_session("bob")
    with act_for("ann"):
        assert await store.people.new_session("ann")


async def test_a_clock_that_was_set_back_after_an_erase_shuts_nobody_out(store):
    await everything.erase(store.database, "ann")
    await store.database.change(update(users).values(erased=time.time() + 3600))
    with act_for("ann"):
        assert await store.people.new_session("ann")


@pytest.mark.parametrize("ending", [ValueError, asyncio.CancelledError])
async def test_steps_together_are_all_or_nothing(store, ending):
    async def steps():
        await store.people.new_session("ann")
        assert await names(store) == ["ann"]
        raise ending

    with pytest.raises(ending):
        await store.database.together(steps)
    await store.people.new_session("bob")
    assert await names(store) == ["bob"]


async def test_a_step_that_fails_and_is_passed_over_leaves_nothing_of_itself(store):
    def half(connection):
        connection.execute(insert(users).values(id="half", created=0))
        raise ValueError

    async def steps():
        with pytest.raises(ValueError):
            await store.database.transact(half)
        await store.database.change(ensure_user(store.database, "whole"))

    await store.database.together(steps)
    assert await names(store) == ["whole"]


async def test_changes_in_line_are_written_in_order_while_the_event_loop_is_busy(tmp_path):
    order, all_in_line, last_done = [], threading.Event(), threading.Event()
    works = [lambda _: all_in_line.wait(10), lambda _: order.append(1), lambda _: order.append(2)]
    async with Store(Settings(home=tmp_path, database_url=None)) as store:
        changes = asyncio.gather(*map(store.database.transact, [*works, lambda _: last_done.set()]))
        await asyncio.sleep(0)
        all_in_line.set()
        assert last_done.wait(10)  # This holds the loop.
        await changes
    assert order == [1, 2]


async def test_steps_together_keep_their_place_among_sqlites_changes(tmp_path):
    async with Store(Settings(home=tmp_path, database_url=None)) as store:
        *_, seen, _ = await asyncio.gather(
            *(store.people.new_session(name) for name in "abc"),
            store.database.together(lambda: names(store)),
            store.people.new_session("d"),
        )
        assert seen == ["a", "b", "c"]


async def test_steps_that_read_and_then_write_lose_no_change_of_another_process(store):
    await store.database.change(insert(users).values(id="ann", created=0))

    async def count_up(database):
        async def steps():
            (row,) = await database.read(select(users.c.created))
            await asyncio.sleep(0.005)
            await database.change(update(users).values(created=row.created + 1))

        await database.together(steps)

    async with Store(Settings.load()) as other:
        with act_for("ann"):
            await asyncio.gather(*(count_up(process.database) for process in [store, other] * 5))
    assert await store.database.read(select(users.c.created)) == [(10,)]


async def test_a_task_that_outlasts_the_steps_has_transactions_of_its_own(store):
    async def steps():
        return asyncio.create_task(later())

    async def later():
        await over.wait()
        await store.people.new_session("ann")

    over = asyncio.Event()
    task = await store.database.together(steps)
    over.set()
    await task
    assert await names(store) == ["ann"]


async def test_sqlites_log_is_cleared_although_another_process_is_at_a_checkpoint(tmp_path):
    async with Store(Settings(home=tmp_path, database_url=None)) as store:
        await store.people.new_session("ann")
        connect = partial(sqlite3.connect, store.database.place, check_same_thread=False)
        with closing(connect()) as reader, closing(connect(timeout=0.5)) as other:
            reader.execute("BEGIN")
            reader.execute("SELECT * FROM users").fetchall()  # This holds the other's checkpoint up until it fails.
            theirs = asyncio.create_task(asyncio.to_thread(other.execute, "PRAGMA wal_checkpoint(TRUNCATE)"))
            await asyncio.sleep(0.1)
            ours = asyncio.create_task(store.database.clear_log())
            await theirs
            reader.rollback()
            await ours
            assert (tmp_path / "coach.db-wal").stat().st_size == 0
