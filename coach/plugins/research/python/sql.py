"""Read-only SQL over a chat's tables, in a SQLite database that lives for one run."""

import asyncio
import re
import sqlite3
import statistics
import threading
from collections.abc import Awaitable, Callable
from typing import Any

from coach.engine import run_to_end
from coach.kit.sheets import Table
from coach.plugins.research.figures import literals

MAX_ROWS = 100_000
MAX_RESULT = 6_000_000
"""Characters in the rows of one query."""
LIMITS = {sqlite3.SQLITE_LIMIT_LENGTH: 100_000, sqlite3.SQLITE_LIMIT_SQL_LENGTH: 20_000}
ALLOWED = {sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ, sqlite3.SQLITE_FUNCTION, sqlite3.SQLITE_RECURSIVE}
QUOTED = re.compile(r"""'[^']*'|`[^`]*`|\[[^\]]*\]|--[^\n]*|/\*.*?\*/|"((?:[^"]|"")*)\"""", re.DOTALL)

Row = dict[str, Any]


class Median:
    """The aggregate that SQLite lacks. It skips gaps and text."""

    def __init__(self) -> None:
        self.values: list[float] = []

    def step(self, value: object) -> None:
        if isinstance(value, int | float):
            self.values.append(value)

    def finalize(self) -> Any:
        return statistics.median(self.values) if self.values else None


class Database:
    """Loads the tables at the first query. Cancelling a query ends it, and the database with it."""

    def __init__(self, load: Callable[[], Awaitable[list[Table]]]) -> None:
        self.read: list[Row] = []
        """What came from real tables, as cells or as sums and the like."""
        self._load = load
        self._tables: list[Table] = []
        self._connection: sqlite3.Connection | None = None
        self._stopped = threading.Event()
        self._touched: set[str | None] = set()

    async def query(self, query: str, params: Any = ()) -> list[Row]:
        """Raises ValueError with the cause."""
        if not isinstance(query, str) or not isinstance(params, list | tuple | dict):
            raise ValueError("sql() takes the query as text, then a list with a value for each ?")
        if self._connection is None:
            self._tables = await self._load()
        work = asyncio.ensure_future(asyncio.to_thread(self._fetch, query, params))
        try:
            return await asyncio.shield(work)
        except asyncio.CancelledError:
            self._stopped.set()
            await run_to_end(_ended(work))  # The connection must not be closed under a running query.
            raise
        except (sqlite3.Error, OverflowError) as error:
            raise ValueError(f"{error}. {self._describe()}") from error

    @property
    def remarks(self) -> list[str]:
        return [line for table in self._tables for line in table.remarks]

    def close(self) -> None:
        if self._connection is not None:
            self._connection.close()

    def _fetch(self, query: str, params: Any) -> list[Row]:
        if self._connection is None:
            self._connection = self._build()
        if len(query) > LIMITS[sqlite3.SQLITE_LIMIT_SQL_LENGTH]:
            raise ValueError("The query is too long.")
        self._touched.clear()
        cursor = self._connection.execute(_strict_names(query), params)
        names = [column[0] for column in cursor.description or ()]
        if len(set(names)) < len(names):
            raise ValueError("Two result columns share a name. Rename one with AS.")
        rows: list[Row] = []
        size = 0
        for values in cursor:
            size += sum(len(str(value)) + len(name) for name, value in zip(names, values, strict=True))
            if len(rows) == MAX_ROWS or size > MAX_RESULT:
                raise ValueError(f"The result is too large ({MAX_ROWS:,} short rows at most). Aggregate in SQL.")
            rows.append(dict(zip(names, values, strict=True)))
        if tables := [table for table in self._tables if table.name in self._touched]:
            self.read += _from_tables(rows[: MAX_ROWS - len(self.read)], f"{query} {params}", tables)
        return rows

    def _build(self) -> sqlite3.Connection:
        # With no statement cache, the authorizer sees every query.
        connection = sqlite3.connect(":memory:", check_same_thread=False, cached_statements=0)
        connection.set_progress_handler(self._stopped.is_set, 1000)
        for table in self._tables:
            name, marks = _quote(table.name), ", ".join("?" * len(table.columns))
            connection.execute(f"CREATE TABLE {name} ({', '.join(map(_quote, table.columns))})")
            connection.executemany(f"INSERT INTO {name} VALUES ({marks})", table.rows)
        connection.commit()
        connection.create_aggregate("median", 1, Median)
        for limit, value in LIMITS.items():
            connection.setlimit(limit, value)
        connection.set_authorizer(self._authorize)
        return connection

    def _authorize(self, action: int, table: str | None, *_: str | None) -> int:
        if action == sqlite3.SQLITE_READ:
            self._touched.add(table)
        return sqlite3.SQLITE_OK if action in ALLOWED else sqlite3.SQLITE_DENY

    def _describe(self) -> str:
        listed = "; ".join(f"{table.name}({', '.join(table.columns)[:1500]})" for table in self._tables)
        return f"Tables: {listed}" if listed else "This chat has no tables."


def _from_tables(rows: list[Row], query: str, tables: list[Table]) -> list[Row]:
    """The rows that have numbers, less those that the query itself supplied, as in `SELECT 31000 FROM sales`."""
    # A small number, as in GROUP BY 1, equals a result by chance.
    supplied = {number for number in literals(query) if number > 100}
    if supplied:
        supplied &= {value for row in rows for value in row.values()}
    if supplied:
        supplied.difference_update(cell for table in tables for row in table.rows for cell in row)
        rows = [{name: value for name, value in row.items() if value not in supplied} for row in rows]
    return [row for row in rows if any(isinstance(value, int | float) for value in row.values())]


async def _ended(work: asyncio.Future[list[Row]]) -> None:
    await asyncio.gather(work, return_exceptions=True)


def _quote(name: str) -> str:
    return "`" + name.replace("`", "``") + "`"


def _strict_names(query: str) -> str:
    """SQLite reads a misspelt "column" as text, so its average is 0. In backticks it is an error."""
    return QUOTED.sub(lambda match: match[0] if match[1] is None else _quote(match[1].replace('""', '"')), query)
