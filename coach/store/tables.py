"""The tables as they are today. Times are seconds since 1970. Deleting an owner deletes all it owns."""

import secrets
from functools import partial
from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Date,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
    false,
    text,
    true,
)
from sqlalchemy.dialects.postgresql import TSVECTOR

metadata = MetaData()


def _owner(primary_key: bool = False) -> Column[str]:
    return Column("user", Text, ForeignKey("users.id", ondelete="CASCADE"), nullable=False, primary_key=primary_key)


users = Table(
    "users",
    metadata,
    Column("id", Text, primary_key=True),
    Column("created", Double, nullable=False),
    Column("invited", Boolean, nullable=False, server_default=false()),
    Column("invited_until", Double),  # For a guest of an audience.
    Column("erased", Double),  # When they last deleted everything.
)

audiences = Table(
    "audiences",
    metadata,
    Column("hash", Text, primary_key=True),
    _owner(),
    Column("places", Integer, nullable=False),  # Those that are left.
    Column("expires", Double, nullable=False),
)

usage = Table(
    "usage",
    metadata,
    _owner(primary_key=True),
    Column("turn", Text, primary_key=True),
    Column("started", Double, nullable=False),
    Column("tokens", Integer, nullable=False),
)

tokens = Table(
    "tokens",
    metadata,
    Column("hash", Text, primary_key=True),
    _owner(),
    Column("kind", Text, nullable=False),  # "session", or for one use "link" or "handover"
    Column("expires", Double),
)

PERSONAL = "profile"
"""A switch in a chat's notes. While it is off, the chat neither reads the person's stored data nor adds to it."""

threads = Table(
    "threads",
    metadata,
    Column("id", Integer, primary_key=True),
    _owner(),
    Column("thread_id", Text, nullable=False),
    Column("team", Text, nullable=False),
    Column("title", Text, nullable=False),
    Column("updated", Double, nullable=False),
    Column("notes", JSON, nullable=False, server_default="{}"),
    UniqueConstraint("user", "thread_id"),
    Index("threads_by_time", "user", "updated"),
    sqlite_autoincrement=True,
)

_RUNNING = text("status = 'running'")
turns = Table(
    "turns",
    metadata,
    Column("id", Text, primary_key=True),
    Column("thread", Integer, ForeignKey("threads.id", ondelete="CASCADE"), nullable=False),
    Column("number", Integer, nullable=False),
    Column("status", Text, nullable=False),  # "running", "interrupted", or the status of its `done` event
    Column("started", Double, nullable=False),
    Column("heartbeat", Double, nullable=False),
    Column("stop_wanted", Boolean, nullable=False),
    Column("version_of", Text),  # For a retry or an edit, the id of the first version.
    Column("stands", Boolean, nullable=False, server_default=true()),  # The one version that the chat goes on from.
    UniqueConstraint("thread", "number"),
    Index("one_running_turn", "thread", unique=True, sqlite_where=_RUNNING, postgresql_where=_RUNNING),
)

events = Table(
    "events",
    metadata,
    Column("turn", Text, ForeignKey("turns.id", ondelete="CASCADE"), primary_key=True),
    Column("seq", Integer, primary_key=True),
    Column("type", Text, nullable=False),
    Column("speaker", Text, nullable=False),
    Column("text", Text, nullable=False),
    Column("data", JSON, nullable=False),
)

# The index of the chats, with a row for each finished turn. `exchange_words` is the database's full-text index of it:
# an FTS5 table that triggers keep in step, or a GIN index.
exchanges = Table(
    "exchanges",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("turn", Text, ForeignKey("turns.id", ondelete="CASCADE"), nullable=False, unique=True),
    Column("thread", Integer, ForeignKey("threads.id", ondelete="CASCADE"), nullable=False),
    Column("recallable", Boolean, nullable=False),  # Not a crisis, nor copied from somebody's shared chat.
    Column("size", Integer, nullable=False),  # How many different words it has.
    Column("vector", LargeBinary),
    Column("words", Text().with_variant(TSVECTOR(), "postgresql"), nullable=False),
    Index("exchanges_of_thread", "thread"),
)

shares = Table(
    "shares",
    metadata,
    Column("thread", Integer, ForeignKey("threads.id", ondelete="CASCADE"), primary_key=True),
    Column("token", Text, nullable=False, unique=True),
    Column("created", Double, nullable=False),
    Column("personal", Boolean, nullable=False),
    Column("page", Text, nullable=False),
    Column("included", JSON),
    Column("copy", Text),  # What Continue as a copy starts from.
)

# It outlasts a chat, so that a month's total is whole.
spending = Table(
    "spending",
    metadata,
    Column("id", Integer, primary_key=True),
    _owner(),
    Column("thread", Integer, nullable=False),
    Column("team", Text, nullable=False),
    Column("model", Text, nullable=False),  # Empty for a turn of the first release, which kept only a total.
    Column("at", Double, nullable=False),
    Column("tokens_in", Integer, nullable=False),
    Column("tokens_out", Integer, nullable=False),
    Column("cached", Integer, nullable=False),
    Index("spending_of_user", "user", "at"),
    Index("spending_of_thread", "thread"),
)

profiles = Table(
    "profiles",
    metadata,
    _owner(primary_key=True),
    Column("facts", JSON, nullable=False),
    Column("sharing", JSON, nullable=False),  # For each recipient, whether it may be sent the person's data.
    Column("history", JSON, nullable=False, server_default="{}"),
)

files = Table(
    "files",
    metadata,
    Column("id", Text, primary_key=True),
    Column("thread", Integer, ForeignKey("threads.id", ondelete="CASCADE"), nullable=False),
    Column("turn", Text, ForeignKey("turns.id", ondelete="CASCADE")),
    Column("kind", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("mime", Text, nullable=False),
    Column("content", LargeBinary, nullable=False),
    Index("files_of_thread", "thread", "kind", "name"),
    Index("files_of_turn", "turn"),
)

imports = Table(
    "imports",
    metadata,
    Column("id", Text, primary_key=True),
    _owner(),
    Column("name", Text, nullable=False),
    Column("source", Text, nullable=False),
    Column("created", Double, nullable=False),
    Column("fingerprint", Text),  # Of the file's bytes.
)

import_layouts = Table(
    "import_layouts",
    metadata,
    _owner(primary_key=True),
    Column("layout", Text, primary_key=True),
    Column("meanings", JSON, nullable=False),
)


def _dated(name: str, *more: Any) -> Table:
    return Table(
        name,
        metadata,
        Column("id", Integer, primary_key=True),
        _owner(),
        Column("date", Date, nullable=False),
        Column("content", JSON, nullable=False),
        *more,
        Index(f"{name}_by_date", "user", "date"),
        sqlite_autoincrement=True,  # A receipt names rows by id, so no id may come round again.
    )


def _write_id() -> Column[int]:
    """Every write renews it, so the sum over some rows tells whether any of them has come, gone or changed."""
    new = partial(secrets.randbits, 40)
    return Column("write_id", BigInteger, nullable=False, default=new, onupdate=new, server_default="0")


plan_items = _dated(
    "plan_items",
    Column("sequence", Integer, nullable=False, server_default="0"),  # Rises with every change, and with its undoing.
)
reusables = _dated(
    "reusables",
    Column("kind", Text),  # As in its content.
    _write_id(),
    Index("reusables_by_kind", "user", "kind", "date"),
)
entries = _dated(
    "entries",
    Column("key", Text),  # What makes an imported entry the same one in a later file.
    Column("kind", Text),  # As in its content.
    _write_id(),
    Index("entries_by_kind", "user", "kind", "date"),
    Index("entries_imported_once", "user", "key", unique=True),
)

# Exports overlap, so an entry may be held by several imports. A row outlasts its entry, which so stays deleted.
imported = Table(
    "imported",
    metadata,
    Column("import_id", Text, ForeignKey("imports.id", ondelete="CASCADE"), primary_key=True),
    Column("entry", Integer, primary_key=True),
    Column("key", Text),
    Column("marks", JSON(none_as_null=True)),
    Column("before", JSON(none_as_null=True)),  # Under "said", what the file told, where imports differ.
    Index("imports_of_entry", "entry"),
)
