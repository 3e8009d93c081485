"""Opens the database, brings it up to date, and runs reads and writes on it."""

import asyncio
import math
import os
import shutil
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractAsyncContextManager, nullcontext, suppress
from contextvars import copy_context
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
from sqlalchemy.exc import ArgumentError, DBAPIError, SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from coach.errors import CoachError, SetupError
from coach.settings import Settings
from coach.threads import among_requests

LARGEST_INTEGER = 2**31 - 1
"""PostgreSQL refuses to compare an integer column with more."""
_MIGRATION_LOCK = int.from_bytes(b"coach")
_CONNECT_SECONDS = 10
_OTHER_DRIVERS_OPTIONS = ("connect_timeout", "connection_limit", "pgbouncer", "pool_timeout", "supa")
# The driver cannot honour these, which psql would. Each has its variable, and the values that demand nothing.
_SAFETY_OPTIONS = {
    "channel_binding": ("PGCHANNELBINDING", ("disable", "prefer")),
    "gssencmode": ("PGGSSENCMODE", ("disable", "prefer")),
    "require_auth": ("PGREQUIREAUTH", ()),
    "requirepeer": ("PGREQUIREPEER", ()),
    "requiressl": ("PGREQUIRESSL", ("0",)),
    "sslcertmode": ("PGSSLCERTMODE", ("allow",)),
    "sslcrldir": ("PGSSLCRLDIR", ()),
    "ssl": ("", ("false",)),
}
_THREADS = 4
_PATIENCE_SECONDS = 8
"""For a database server to come back."""
_FULL_FOR_SECONDS = 30
_LEAST_FREE_BYTES = 2**18
_GONE = ("08", "57P", "53300")
"""The starts of PostgreSQL's codes for a lost connection, a server that stops or starts, and too many clients."""
_FULL = "The server's disk is full, so nothing can be saved or deleted. Whoever runs it has to free some space."
_UNREACHABLE = "The database cannot be reached, so try again in a moment."
_ALEMBIC = threading.Lock()
"""Alembic keeps its state in globals, so two threads must not migrate at once."""

T = TypeVar("T")
Rows = Sequence[Row[*tuple[Any, ...]]]


class StoreError(CoachError, SQLAlchemyError):
    """The database is out of reach, or its disk is full."""


class Database:
    """Every read and write is one transaction, given as a plain function of a connection. It may be run again."""

    def __init__(self, settings: Settings) -> None:
        self.url = _url(settings)
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        self._engine, self._failures = _sqlite(self.url) if self.is_sqlite else _postgres(self.url)
        self._threads: ThreadPoolExecutor | None = None
        self._down_since = math.inf
        self._full_at = -math.inf
        # SQLite has one writer. Queueing here is fair, where its own busy timeout polls.
        self._writer: AbstractAsyncContextManager[Any] = asyncio.Lock() if self.is_sqlite else nullcontext()

    @property
    def place(self) -> str:
        return str(self.url.database) if self.is_sqlite else self.url.set(query={}).render_as_string()

    async def open(self, afterwards: Callable[[Connection, str | None], None] = lambda *_: None) -> None:
        """Create or upgrade the tables, all or nothing, and one process at a time.

        `afterwards` is part of the same transaction, and is told the revision that the database had.
        """
        self._threads = ThreadPoolExecutor(_THREADS)  # Its own, so that no query queues behind other work.
        try:
            if self.is_sqlite:
                await asyncio.to_thread(_make_private, Path(self.place))
            async with AsyncFileLock(f"{self.place}.lock") if self.is_sqlite else nullcontext():
                await self._once(lambda connection: afterwards(connection, _migrate(connection)))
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
        async with among_requests():
            return await self._run(work)

    async def change(self, *statements: Executable) -> Rows:
        """A transaction of these statements, and the rows that the last one returns, if any."""

        def run(connection: Connection) -> Rows:
            *_, last = map(connection.execute, statements)
            return last.all() if last.returns_rows else []

        return await self.transact(run)

    async def transact(self, work: Callable[[Connection], T]) -> T:
        sent: tuple[str, T] | None = None

        def exactly_once(connection: Connection) -> T:
            """If the connection broke during the commit, only the server knows whether that went through."""
            nonlocal sent
            if sent and _was_committed(connection, sent[0]):
                return sent[1]
            result = work(connection)
            sent = connection.execute(text("SELECT pg_current_xact_id()::text")).scalar_one(), result
            return result

        async with self._writer:
            return await self._run(work if self.is_sqlite else exactly_once)

    async def erase(self, *statements: Executable) -> None:
        """Delete rows, and also the copies of them in SQLite's log."""
        await self.change(*statements)
        await self.clear_log()

    async def clear_log(self) -> None:
        if self.is_sqlite:
            await self.change(text("PRAGMA wal_checkpoint(TRUNCATE)"))

    def upsert(self, table: Table) -> sqlite.Insert | postgresql.Insert:
        """An insert that can say what to do on a conflict."""
        return sqlite.insert(table) if self.is_sqlite else postgresql.insert(table)

    async def _run(self, work: Callable[[Connection], T]) -> T:
        """Waits for a server that is restarting. Once it has been gone for longer, every call fails at once."""
        while True:
            try:
                result = await self._once(work)
            except self._failures as error:
                cause = getattr(error, "orig", error)
                code = str(getattr(cause, "sqlstate", None) or getattr(cause, "sqlite_errorname", ""))
                if code in ("53100", "SQLITE_FULL") or (code.startswith("SQLITE_IOERR") and self._out_of_space()):
                    self._full_at = time.monotonic()
                    raise StoreError(_FULL) from error
                if code.startswith(("SQLITE_IOERR", "SQLITE_CANTOPEN", "SQLITE_BUSY", "SQLITE_READONLY")):
                    raise StoreError(f"The database cannot be used: {cause}.") from error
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

    async def _once(self, work: Callable[[Connection], T]) -> T:
        """On SQLite, one trip to a thread. Its async driver makes five a statement, each behind a busy event loop."""
        if isinstance(engine := self._engine, AsyncEngine):
            async with engine.begin() as connection:
                return await connection.run_sync(work)

        def in_one_trip() -> T:
            with engine.begin() as connection:
                return work(connection)

        # The context holds the browser's time zone, by which the work dates things.
        return await asyncio.get_running_loop().run_in_executor(self._threads, copy_context().run, in_one_trip)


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


def _make_private(path: Path) -> None:
    """SQLite gives its log the mode of the database, so that has to be right before it is opened."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not path.exists():
        path.touch(0o600)
    for ending in ("", "-wal", "-shm"):
        with suppress(FileNotFoundError, PermissionError):  # The latter is somebody else's file, shared on purpose.
            Path(f"{path}{ending}").chmod(0o600)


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

    for option, (variable, harmless) in _SAFETY_OPTIONS.items():
        demanded = url.query.get(option) or os.environ.get(variable)
        if demanded and demanded not in harmless:
            where = f"{option} in COACH_DATABASE_URL" if option in url.query else variable
            raise SetupError(
                f"The PostgreSQL driver cannot honour {where}, so nothing was sent. Remove it, and put "
                "sslmode=verify-full in the address to be sure of the server."
            )
    # The driver reads `sslmode`, `sslrootcert` and their kin only from a URL that it is given whole. It would send
    # any option that it does not know to the server, as a setting.
    seconds = str(url.query.get("connect_timeout", ""))
    arguments = {
        "dsn": url.difference_update_query([*_OTHER_DRIVERS_OPTIONS, *_SAFETY_OPTIONS]).render_as_string(
            hide_password=False
        ),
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


def _lower(value: object) -> object:
    return value.lower() if isinstance(value, str) else value


def _tune_sqlite(connection: Any, _: object) -> None:
    connection.create_function("lower", 1, _lower, deterministic=True)  # SQLite's own knows only A to Z.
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


def _migrate(connection: Connection) -> str | None:
    """Returns the revision that the database had."""
    from alembic import command
    from alembic.config import Config
    from alembic.migration import MigrationContext
    from alembic.util import CommandError

    on_sqlite = connection.dialect.name == "sqlite"
    connection.execute(text("BEGIN IMMEDIATE") if on_sqlite else select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
    before = MigrationContext.configure(connection).get_current_revision()
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "coach.store:migrations")
    try:
        with _ALEMBIC if on_sqlite else nullcontext():
            command.upgrade(config, "head")
    except CommandError:
        raise SetupError("The database was written by a newer Coach Alex. Upgrade this one to open it.") from None
    return before
