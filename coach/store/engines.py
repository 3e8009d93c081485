"""Makes the engine for SQLite or PostgreSQL from the settings, and brings its tables up to date."""

import os
import threading
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event, func, make_url, select, text
from sqlalchemy.exc import ArgumentError, DBAPIError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from coach.errors import SetupError
from coach.settings import Settings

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
_ALEMBIC = threading.Lock()
"""Alembic keeps its state in globals, so two threads must not migrate at once."""


def url_of(settings: Settings) -> URL:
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


def make_private(path: Path) -> None:
    """SQLite gives its log the mode of the database, so that has to be right before it is opened."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not path.exists():
        path.touch(0o600)
    for ending in ("", "-wal", "-shm"):
        with suppress(FileNotFoundError, PermissionError):  # The latter is somebody else's file, shared on purpose.
            Path(f"{path}{ending}").chmod(0o600)


def sqlite_engine(url: URL) -> tuple[Engine | AsyncEngine, tuple[type[Exception], ...]]:
    """The engine, and what it raises when the database is out of reach."""
    # Parameters hold what people wrote, which must stay out of error messages and logs.
    engine = create_engine(url, hide_parameters=True)
    event.listen(engine, "connect", _tune_sqlite)
    return engine, (OSError, DBAPIError)


def postgres_engine(url: URL) -> tuple[Engine | AsyncEngine, tuple[type[Exception], ...]]:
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


def migrate(connection: Connection) -> str | None:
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
