"""Opens the database, brings it up to date, and runs reads and writes on it."""

import asyncio
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractAsyncContextManager, nullcontext
from pathlib import Path
from typing import Any, TypeVar

from filelock import AsyncFileLock
from sqlalchemy import (
    URL,
    Connection,
    Engine,
    Executable,
    Row,
    Table,
    create_engine,
    event,
    func,
    make_url,
    select,
    text,
)
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError, DBAPIError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from coach.errors import SetupError
from coach.settings import Settings

LARGEST_INTEGER = 2**31 - 1
"""PostgreSQL refuses to compare an integer column with more."""
_MIGRATION_LOCK = int.from_bytes(b"coach")
_CONNECT_SECONDS = 10
_OTHER_DRIVERS_OPTIONS = ("channel_binding", "connect_timeout", "connection_limit", "pgbouncer", "pool_timeout", "supa")
_THREADS = 4
_ALEMBIC = threading.Lock()
"""Alembic keeps its state in globals, so two threads must not migrate at once."""

T = TypeVar("T")
Rows = Sequence[Row[*tuple[Any, ...]]]


class Database:
    """Every read and write is one transaction, given as a plain function of a connection."""

    def __init__(self, settings: Settings) -> None:
        self.url = _url(settings)
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        self._engine, self._failures = _sqlite(self.url) if self.is_sqlite else _postgres(self.url)
        self._threads: ThreadPoolExecutor | None = None
        # SQLite has one writer. Queueing here is fair, where its own busy timeout polls.
        self._writer: AbstractAsyncContextManager[Any] = asyncio.Lock() if self.is_sqlite else nullcontext()

    @property
    def place(self) -> str:
        return str(self.url.database) if self.is_sqlite else self.url.set(query={}).render_as_string()

    async def open(self) -> None:
        """Create or upgrade the tables, all or nothing, and one process at a time."""
        self._threads = ThreadPoolExecutor(_THREADS)  # Its own, so that no query queues behind other work.
        try:
            if self.is_sqlite:
                await asyncio.to_thread(Path(self.place).parent.mkdir, mode=0o700, parents=True, exist_ok=True)
            async with AsyncFileLock(f"{self.place}.lock") if self.is_sqlite else nullcontext():
                await self.transact(_migrate)
        except self._failures as error:
            cause = str(getattr(error, "orig", error)).partition("\n")[0] or "it does not answer"
            check = "COACH_HOME and COACH_DATABASE_URL" if self.is_sqlite else "COACH_DATABASE_URL"
            raise SetupError(f"The database {self.place} cannot be opened: {cause}. Check {check}.") from None

    async def close(self) -> None:
        if self._threads:
            self._threads.shutdown()  # Not from another thread: none can be had while Python exits.
        if isinstance(self._engine, AsyncEngine):
            await self._engine.dispose()
        else:
            self._engine.dispose()

    async def answers(self) -> bool:
        try:
            return bool(await self.read(select(1)))
        except self._failures:
            return False

    async def read(self, query: Executable) -> Rows:
        return await self._run(lambda connection: connection.execute(query).all())

    async def change(self, *statements: Executable) -> Rows:
        """A transaction of these statements, and the rows that the last one returns, if any."""

        def run(connection: Connection) -> Rows:
            *_, last = map(connection.execute, statements)
            return last.all() if last.returns_rows else []

        return await self.transact(run)

    async def transact(self, work: Callable[[Connection], T]) -> T:
        async with self._writer:
            return await self._run(work)

    async def erase(self, *statements: Executable) -> None:
        """Delete rows, and also the copies of them in SQLite's log."""
        await self.change(*statements)
        if self.is_sqlite:
            await self.change(text("PRAGMA wal_checkpoint(TRUNCATE)"))

    def upsert(self, table: Table) -> sqlite.Insert | postgresql.Insert:
        """An insert that can say what to do on a conflict."""
        return sqlite.insert(table) if self.is_sqlite else postgresql.insert(table)

    async def _run(self, work: Callable[[Connection], T]) -> T:
        """On SQLite, one trip to a thread. Its async driver makes five a statement, each behind a busy event loop."""
        if isinstance(engine := self._engine, AsyncEngine):
            async with engine.begin() as connection:
                return await connection.run_sync(work)

        def in_one_trip() -> T:
            with engine.begin() as connection:
                return work(connection)

        return await asyncio.get_running_loop().run_in_executor(self._threads, in_one_trip)


def _url(settings: Settings) -> URL:
    if not settings.database_url:
        return URL.create("sqlite", database=str(settings.home / "coach.db"))
    written = settings.database_url.get_secret_value()
    try:
        url = make_url(written)
    except (ArgumentError, ValueError):
        url = None
    if url and url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:"):
        return url.set(drivername="sqlite")
    # After a second @, part of the password would be taken for the host, and shown.
    if url and url.get_backend_name() in ("postgresql", "postgres") and written.count("@") <= 1:
        return url.set(drivername="postgresql")
    raise SetupError(
        "COACH_DATABASE_URL is wrong: write it as sqlite:///PATH or postgresql://USER:PASSWORD@HOST/NAME, "
        "with %40 for an @ in the user or password."
    )


def _sqlite(url: URL) -> tuple[Engine | AsyncEngine, tuple[type[Exception], ...]]:
    """The engine, and what it raises when the database is out of reach."""
    # Parameters hold what people wrote, which must stay out of error messages and logs.
    engine = create_engine(url, hide_parameters=True)
    event.listen(engine, "connect", _tune_sqlite)
    return engine, (OSError, DBAPIError)


def _postgres(url: URL) -> tuple[Engine | AsyncEngine, tuple[type[Exception], ...]]:
    try:
        import asyncpg
    except ImportError:
        raise SetupError("PostgreSQL needs the asyncpg driver. In a clone, run: pip install '.[postgres]'") from None

    # The driver reads `sslmode`, `sslrootcert` and their kin only from a URL that it is given whole. It would send
    # any option that it does not know to the server, as a setting.
    seconds = str(url.query.get("connect_timeout", ""))
    arguments = {
        "dsn": url.difference_update_query(_OTHER_DRIVERS_OPTIONS).render_as_string(hide_password=False),
        "timeout": (seconds.isdigit() and int(seconds)) or _CONNECT_SECONDS,
        # Behind a pooler each transaction may reach another server process, so no prepared statement is kept.
        "statement_cache_size": 0,
        "prepared_statement_cache_size": 0,
        "prepared_statement_name_func": lambda: "",
    }
    engine = create_async_engine(
        "postgresql+asyncpg://", hide_parameters=True, connect_args=arguments, pool_pre_ping=True
    )
    return engine, (OSError, OverflowError, DBAPIError, asyncpg.PostgresError, asyncpg.InterfaceError)


def _tune_sqlite(connection: Any, _: object) -> None:
    connection.create_function("lower", 1, str.lower, deterministic=True)  # SQLite's own knows only A to Z.
    cursor = connection.cursor()
    for pragma in (
        "busy_timeout=30000",
        "journal_mode=WAL",
        "synchronous=NORMAL",
        "foreign_keys=ON",
        "secure_delete=ON",
    ):
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()


def _migrate(connection: Connection) -> None:
    from alembic import command
    from alembic.config import Config
    from alembic.util import CommandError

    on_sqlite = connection.dialect.name == "sqlite"
    connection.execute(text("BEGIN IMMEDIATE") if on_sqlite else select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "coach.store:migrations")
    try:
        with _ALEMBIC if on_sqlite else nullcontext():
            command.upgrade(config, "head")
    except CommandError:
        raise SetupError("The database was written by a newer Coach Alex. Upgrade this one to open it.") from None
