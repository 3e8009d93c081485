"""Runs reads and writes on the database, under two rules.

One person's changes take turns, in whichever process they run. And nothing that began before they deleted everything is
written after that. Both hold for whatever acts for a person (`coach.acting`), so no route has to remember them.
"""

import asyncio
import math
import shutil
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext
from contextvars import ContextVar, copy_context
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, Protocol, TypeVar
from weakref import WeakValueDictionary

from filelock import AsyncFileLock
from sqlalchemy import Connection, Executable, Row, Table, bindparam, select, text
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncEngine

from coach import acting
from coach.errors import BusyError, CoachError, InputError, SetupError
from coach.settings import Settings
from coach.store import engines
from coach.store.tables import users
from coach.threads import ahead_of_queues, among_requests

LARGEST_INTEGER = 2**31 - 1
"""PostgreSQL refuses to compare an integer column with more."""
_READERS = 4
_PATIENCE_SECONDS = 8
"""For a database server to come back, or SQLite's log to be free."""
_FULL_FOR_SECONDS = 30
_LEAST_FREE_BYTES = 2**18
_GONE = ("08", "57P", "53300")
"""The starts of PostgreSQL's codes for a lost connection, a server that stops or starts, and too many clients."""
_FULL = "The server's disk is full, so nothing can be saved or deleted. Whoever runs it has to free some space."
_UNREACHABLE = "The database cannot be reached, so try again in a moment."
_DEADLOCK = "40P01"
_TOGETHER_SECONDS = 10
"""On SQLite, everybody's changes wait for that transaction."""
_CLOCKS_APART_SECONDS = 5
_LOCK = text("SELECT pg_advisory_xact_lock(hashtextextended(:person, 0))")
_ERASED = select(users.c.erased).where(users.c.id == bindparam("person"))

T = TypeVar("T")
Rows = Sequence[Row[*tuple[Any, ...]]]


class StoreError(CoachError, SQLAlchemyError):
    """The database is out of reach, or its disk is full."""


class Erased(InputError):
    """The person has deleted everything since this began."""


class _Trip(Protocol):
    def __call__(self, work: Callable[[Connection], T], /) -> Awaitable[T]: ...


@dataclass
class _Shared:
    """The transaction of `Database.together`. A task that was started within it may outlast it."""

    database: "Database"
    trip: _Trip
    is_open: bool = True
    in_use: asyncio.Lock = field(default_factory=asyncio.Lock)

    async def run(self, work: Callable[[Connection], T]) -> T:
        async with self.in_use:
            return await self.trip(work)


_shared = ContextVar[_Shared | None]("shared_transaction", default=None)


class Database:
    """Every read and write is one transaction, given as a plain function of a connection. It may be run again."""

    def __init__(self, settings: Settings) -> None:
        self.url = engines.url_of(settings)
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        self._engine, self._failures = (engines.sqlite_engine if self.is_sqlite else engines.postgres_engine)(self.url)
        self._readers: ThreadPoolExecutor | None = None
        self._writing: ThreadPoolExecutor | None = None
        self._down_since = math.inf
        self._full_at = -math.inf
        self._writer = asyncio.Lock()
        """The way in to SQLite's one writer. Queueing here is fair, where its own busy timeout polls."""
        self._queues: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        """So that a person's waiting changes hold no connection, and take one place in the writer's queue."""

    @property
    def place(self) -> str:
        return str(self.url.database) if self.is_sqlite else self.url.set(query={}).render_as_string()

    async def open(self, afterwards: Callable[[Connection, str | None], None] = lambda *_: None) -> None:
        """Create or upgrade the tables, all or nothing, and one process at a time.

        `afterwards` is part of the same transaction, and is told the revision that the database had.
        """
        # Its own threads, so that no query queues behind other work.
        self._readers, self._writing = ThreadPoolExecutor(_READERS), ThreadPoolExecutor(1)
        try:
            if self.is_sqlite:
                await asyncio.to_thread(engines.make_private, Path(self.place))
            async with AsyncFileLock(f"{self.place}.lock") if self.is_sqlite else nullcontext():
                await self._once(lambda connection: afterwards(connection, engines.migrate(connection)))
        except self._failures as error:
            cause = str(getattr(error, "orig", error)).partition("\n")[0] or "it does not answer"
            check = "COACH_HOME and COACH_DATABASE_URL" if self.is_sqlite else "COACH_DATABASE_URL"
            raise SetupError(f"The database {self.place} cannot be opened: {cause}. Check {check}.") from None

    async def close(self) -> None:
        for threads in filter(None, (self._readers, self._writing)):
            threads.shutdown()  # Not from another thread: none can be had while Python exits.
        if isinstance(self._engine, AsyncEngine):
            await self._engine.dispose()
        else:
            self._engine.dispose()

    async def answers(self) -> bool:
        try:
            return bool(await self._once(lambda connection: connection.scalar(select(1))))
        except self._failures:
            return False

    def is_full(self) -> bool:
        """A database server's disk is known only by a write that has just failed."""
        return time.monotonic() - self._full_at < _FULL_FOR_SECONDS or self._out_of_space()

    async def read(self, query: Executable, values: dict[str, Any] | None = None) -> Rows:
        return await self.look(lambda connection: connection.execute(query, values).all())

    async def look(self, work: Callable[[Connection], T]) -> T:
        """Several reads in one trip."""
        if shared := self._shared():
            return await shared.run(work)
        async with among_requests():
            return await self._run(partial(self._once, work))

    async def change(self, *statements: Executable) -> Rows:
        """A transaction of these statements, and the rows that the last one returns, if any."""

        def run(connection: Connection) -> Rows:
            *_, last = map(connection.execute, statements)
            return last.all() if last.returns_rows else []

        return await self.transact(run)

    async def transact(self, work: Callable[[Connection], T]) -> T:
        """Raises Erased if it is too late for whatever is being done for the person."""
        if shared := self._shared():
            return await shared.run(partial(_all_or_nothing, work))
        sent: tuple[str, T] | None = None

        def exactly_once(connection: Connection) -> T:
            """If the connection broke during the commit, only the server knows whether that went through."""
            nonlocal sent
            if sent and _was_committed(connection, sent[0]):
                return sent[1]
            self._take_turn(connection)
            result = work(connection)
            if not self.is_sqlite:
                sent = connection.execute(text("SELECT pg_current_xact_id()::text")).scalar_one(), result
            return result

        async with self._queue():
            return await self._run(partial(self._once, exactly_once, writes=True))

    async def together(self, steps: Callable[[], Awaitable[T]]) -> T:
        """Make one transaction of the reads and changes that `steps` awaits. It must be quick, and may run again."""
        if self._shared():
            return await steps()

        async def attempt() -> T:
            async with self._transaction() as trip:
                await trip(self._take_turn)
                shared = _Shared(self, trip)
                token = _shared.set(shared)
                try:
                    async with asyncio.timeout(_TOGETHER_SECONDS):
                        return await steps()
                except TimeoutError:
                    raise BusyError("That took too long, so nothing was changed. Try again.") from None
                finally:
                    shared.is_open = False
                    _shared.reset(token)

        async with self._queue(), self._writing_alone():
            with ahead_of_queues():
                return await self._run(attempt)

    def lock(self, connection: Connection, person: str) -> None:
        """Until this transaction ends, the person's other changes wait. On SQLite, everybody's do so anyway."""
        if not self.is_sqlite:
            connection.execute(_LOCK, {"person": person})

    async def erase(self, *statements: Executable) -> None:
        """Delete rows, and also the copies of them in SQLite's log."""
        await self.change(*statements)
        await self.clear_log()

    async def clear_log(self) -> None:
        if not self.is_sqlite or self._shared():
            return
        async with self._writing_alone():
            deadline = time.monotonic() + _PATIENCE_SECONDS
            while True:
                with ahead_of_queues():
                    (outcome,) = await self.read(text("PRAGMA wal_checkpoint(TRUNCATE)"))
                if not outcome.busy or time.monotonic() > deadline:
                    return
                await asyncio.sleep(0.02)  # Another process is at its own checkpoint, which SQLite does not wait for.

    async def has_erased(self, person: str, since: float) -> bool:
        """Whether they have deleted everything after that time."""
        return await self.look(lambda connection: _has_erased(connection, person, since))

    def upsert(self, table: Table) -> sqlite.Insert | postgresql.Insert:
        """An insert that can say what to do on a conflict."""
        return sqlite.insert(table) if self.is_sqlite else postgresql.insert(table)

    def _shared(self) -> _Shared | None:
        shared = _shared.get()
        return shared if shared and shared.is_open and shared.database is self else None

    def _queue(self) -> AbstractAsyncContextManager[Any]:
        person = acting.person()
        return self._queues.setdefault(person, asyncio.Lock()) if person else nullcontext()

    @asynccontextmanager
    async def _writing_alone(self) -> AsyncIterator[None]:
        """On SQLite, the changes that are in line end before this block, and later ones begin after it."""
        if not self.is_sqlite:
            yield
            return
        async with self._writer:
            await asyncio.get_running_loop().run_in_executor(self._writing, lambda: None)
            yield

    def _take_turn(self, connection: Connection) -> None:
        if self.is_sqlite:
            connection.exec_driver_sql("BEGIN IMMEDIATE")  # Or it would begin only with the first write.
        if not (act := acting.present()):
            return
        self.lock(connection, act.person)
        if _has_erased(connection, act.person, act.began):
            raise Erased("You have deleted everything since this began, so nothing was saved.")

    async def _run(self, attempt: Callable[[], Awaitable[T]]) -> T:
        """Waits for a server that is restarting. Once it has been gone for longer, every call fails at once."""
        while True:
            try:
                result = await attempt()
            except self._failures as error:
                cause = getattr(error, "orig", error)
                code = str(getattr(cause, "sqlstate", None) or getattr(cause, "sqlite_errorname", ""))
                if code in ("53100", "SQLITE_FULL") or (code.startswith("SQLITE_IOERR") and self._out_of_space()):
                    self._full_at = time.monotonic()
                    raise StoreError(_FULL) from error
                if code.startswith(("SQLITE_IOERR", "SQLITE_CANTOPEN", "SQLITE_BUSY", "SQLITE_READONLY")):
                    raise StoreError(f"The database cannot be used: {cause}.") from error
                if code == _DEADLOCK:
                    continue
                lost = isinstance(error, OSError) or getattr(error, "connection_invalidated", False)
                if self.is_sqlite or not (lost or code.startswith(_GONE)):
                    raise
                self._down_since = min(self._down_since, time.monotonic())
                if time.monotonic() - self._down_since > _PATIENCE_SECONDS:
                    raise StoreError(_UNREACHABLE) from error
                await asyncio.sleep(_PATIENCE_SECONDS / 40)
            else:
                self._down_since = math.inf
                return result

    def _out_of_space(self) -> bool:
        folder = Path(self.place).parent
        return self.is_sqlite and folder.exists() and shutil.disk_usage(folder).free < _LEAST_FREE_BYTES

    async def _once(self, work: Callable[[Connection], T], *, writes: bool = False) -> T:
        """On SQLite, one trip to a thread. Its async driver makes five a statement, each behind a busy event loop."""
        if isinstance(engine := self._engine, AsyncEngine):
            async with engine.begin() as connection:
                return await connection.run_sync(work)

        def in_one_trip() -> T:
            with engine.begin() as connection:
                return work(connection)

        # The context holds the browser's time zone, by which the work dates things.
        job, loop = partial(copy_context().run, in_one_trip), asyncio.get_running_loop()
        if not writes:
            return await loop.run_in_executor(self._readers, job)
        # The lock is not kept meanwhile, or each change would wait for a busy event loop to pass it on.
        async with self._writer:
            written = loop.run_in_executor(self._writing, job)
        return await written

    @asynccontextmanager
    async def _transaction(self) -> AsyncIterator[_Trip]:
        """One that lasts for several trips."""
        if isinstance(engine := self._engine, AsyncEngine):
            async with engine.begin() as remote:
                yield remote.run_sync
            return
        thread = ThreadPoolExecutor(1)  # So the end waits for a trip that was cancelled under way.
        in_thread = partial(asyncio.get_running_loop().run_in_executor, thread)
        opening = thread.submit(engine.connect)

        async def trip(work: Callable[[Connection], T], /) -> T:
            context = copy_context()
            return await in_thread(lambda: context.run(work, opening.result()))

        try:
            yield trip
            await trip(Connection.commit)
        finally:
            closing = asyncio.shield(in_thread(lambda: opening.result().close()))
            thread.shutdown(wait=False)
            await closing


def _all_or_nothing(work: Callable[[Connection], T], connection: Connection) -> T:
    with connection.begin_nested():
        return work(connection)


def _was_committed(connection: Connection, transaction: str) -> bool:
    # After a crash, the server may never have heard of it, and to ask would then be an error.
    status = connection.scalar(
        text(
            "SELECT pg_xact_status(id) FROM (SELECT CAST(CAST(:id AS text) AS xid8) AS id) AS given "
            "WHERE id < pg_current_xact_id()"
        ),
        {"id": transaction},
    )
    if status == "in progress":
        raise ConnectionError("The server has yet to notice that the last connection broke.")
    return bool(status == "committed")


def _has_erased(connection: Connection, person: str, since: float) -> bool:
    erased = connection.scalar(_ERASED, {"person": person})
    # A time in the future means that a clock has been set back, which must not shut the person out.
    return bool(erased and since < erased < time.time() + _CLOCKS_APART_SECONDS)
