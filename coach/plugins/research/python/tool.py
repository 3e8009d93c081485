"""The run_python tool: model-written code in the Monty sandbox, whose only ways out are four functions."""

import asyncio
import importlib
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Annotated, Any, cast

from pydantic import Field

from coach.engine import Result, Turn, readable_tables, traits
from coach.kit.basics import SetupError, one_at_a_time
from coach.plugins.research.charts.chart import Chart, read_chart
from coach.plugins.research.charts.display import show_chart
from coach.plugins.research.charts.provenance import Run
from coach.plugins.research.python.runs import Runs
from coach.plugins.research.python.saved_tables import SavedTable, read_table, show_table
from coach.plugins.research.python.sql import Database
from coach.plugins.research.python.stats import stats

if TYPE_CHECKING:
    from pydantic_monty import AsyncFunctionSnapshot, CollectString, ExternalResult

MAX_CODE = 30_000
MAX_MEMORY = 160 << 20
MAX_PRINTED = 1 << 20
MAX_SHOWN = 6_000
MAX_VALUE = 500_000
"""Items and characters in the last value."""
MAX_ARGUMENTS = 10_000_000
"""Likewise in a call's arguments."""
MAX_HOST_CALLS = 200
MAX_CHARTS = 6
MAX_TABLES = 4
_DOORS = ("sql", "_chart", "_save_table", "_stats")

# Ranges and dict views cannot leave the sandbox as they are.
PRELUDE = """
def _plain(value):
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    lazy = ("range", "dict_keys", "dict_values", "map", "generator")
    return list(value) if type(value).__name__ in lazy else value

def chart(*args, **kwargs):
    _chart(*[_plain(arg) for arg in args], **_plain(kwargs))

def save_table(*args, **kwargs):
    _save_table(*[_plain(arg) for arg in args], **_plain(kwargs))

def stats(*args, **kwargs):
    return _stats(*[_plain(arg) for arg in args], **_plain(kwargs))
"""

MODULES = "math, statistics, csv, json, re, datetime, collections, itertools, decimal and random"
HINTS = {
    r"named '(pandas|polars|sqlite3|openpyxl)|'pd' is not": "Read tables with sql(query), which gives a list of dicts.",
    r"named '(numpy|scipy|sklearn)|'np' is not": 'Use lists and statistics, or stats("pearsonr", x, y).',
    r"named '(matplotlib|seaborn|plotly)|'plt' is not": "Draw with chart(kind, x, y, title=...). It needs no import.",
    r"PermissionError|in this environment|named '(socket|urllib|requests|http|subprocess)": (
        "There are no files, environment or network. Read attached tables with sql(query)."
    ),
    r"ModuleNotFoundError|ImportError": f"Use the basic parts of {MODULES}. Ours need no import.",
    r"'dict' object has no attribute 'get'|type object '\w+' has no": (
        "A method cannot be passed as a value. Use a lambda, such as key=lambda k: d[k]."
    ),
    r"isocalendar": 'Use strftime("%G-%V") for the week.',
    r"'statistics' has no": 'Use stats(), as in stats("pearsonr", x, y) or stats("linregress", x, y).',
    r"cannot suspend": "Call sql(), stats() and chart() from a plain loop, outside map() and key functions.",
    r"NotImplementedError": "Use plain functions, loops, lists and dicts, with no yield or del.",
    r"no such (table|column)": "Use the listed names exactly. Text values go in single quotes.",
    r"not authorized|one statement at a time|may not be modified": "sql() runs one SELECT and changes nothing.",
    r"NameError": "Each run starts empty: define or import every name again.",
    r"NoneType": "Gaps are None. Leave them out before you compute.",
    r"TimeoutError": "Look for an endless loop, or do less.",
    r"MemoryError": "Keep and print less. Aggregate in SQL.",
    r"suspension": "Make fewer calls: one query with GROUP BY can replace a loop of queries.",
}


@dataclass
class Host:
    """Answers the sandbox's calls during one run. What it is to show waits until the whole run has gone well."""

    database: Database
    charts: list[Chart] = field(default_factory=list)
    tables: list[SavedTable] = field(default_factory=list)

    async def answer(self, call: "AsyncFunctionSnapshot") -> "ExternalResult":
        try:
            if not await asyncio.to_thread(_fits, [call.args, call.kwargs], MAX_ARGUMENTS):
                raise ValueError("The arguments are too large. Aggregate first.")
            if call.function_name == "sql":
                return {"return_value": await self.database.query(*call.args, **call.kwargs)}
            door = {"_chart": self._chart, "_save_table": self._save_table, "_stats": stats}[call.function_name]
            return {"return_value": await asyncio.to_thread(cast(Callable[..., Any], door), *call.args, **call.kwargs)}
        except (TypeError, ValueError) as error:
            return {"exception": ValueError(str(error))}

    def numbers(self) -> set[float]:
        """All that the run has drawn or saved. The model sees no other figure that it has not printed."""
        cells = [
            *(value for chart in self.charts for value in (*chart.values, *chart.numbers, len(chart.values))),
            *(cell for table in self.tables for row in table.rows for cell in row),
            *(len(table.rows) for table in self.tables),
        ]
        return {cell for cell in cells if isinstance(cell, int | float)}

    def _chart(self, *args: Any, **kwargs: Any) -> None:
        if len(self.charts) == MAX_CHARTS:
            raise ValueError(f"A run draws at most {MAX_CHARTS} charts.")
        self.charts.append(read_chart(*args, **kwargs))

    def _save_table(self, *args: Any, **kwargs: Any) -> None:
        if len(self.tables) == MAX_TABLES:
            raise ValueError(f"A run saves at most {MAX_TABLES} tables.")
        self.tables.append(read_table(*args, **kwargs))


@traits(reads_tables=True)
async def run_python(
    turn: Turn,
    code: Annotated[
        str, Field(description="The whole Python program. Print what you need to see.", max_length=MAX_CODE)
    ],
) -> Result:
    """Run a short program in a subset of Python. Each run starts empty. There is no pandas, numpy, matplotlib, yield or
    del, and no files or network. Four functions need no import.

    sql(query, params=()) runs one SQLite SELECT on the listed tables, and gives a list of dicts. It has median().

    chart(kind, x, y, title=, x_label=, y_label=, unit=) shows a line, bar, scatter, histogram or pie. x holds numbers,
    names, ISO dates or months such as 2014-01. y is a list, or a dict of lists for several series, with None for a
    gap. A histogram takes x alone. Options: log_x, log_y, trend, stacked, labels (a text for each point), bins,
    x_range and y_range ([low, high]).

    save_table(rows, name) hands the person a list of dicts as a preview, CSV and XLSX.

    stats(name, *samples) runs a function of scipy.stats, leaving out gaps, as in stats("pearsonr", x, y). A test gives
    a dict with statistic, pvalue and n. It has the usual correlations, linregress, tests of two or more samples, of
    variance and of normality, chi2_contingency, skew, kurtosis and quantile(sample, p).
    """
    try:
        await asyncio.to_thread(importlib.import_module, "pydantic_monty")
    except ImportError as error:
        raise SetupError("Running Python needs the pydantic-monty package, which is not installed.") from error
    if "stats(" in code:  # The first import is slow, and no part of the run's time.
        await asyncio.to_thread(importlib.import_module, "scipy.stats")
    from pydantic_monty import CollectString, MontyError, MontyRuntimeError, MontySyntaxError

    host, printed = Host(Database(lambda: readable_tables(turn))), CollectString(max_bytes=MAX_PRINTED)
    seconds = turn.settings.python_seconds
    try:
        # Monty's own clock stops during host calls. This one does not, and cancelling kills the worker.
        async with one_at_a_time("sandbox"), asyncio.timeout(seconds):
            value = await _execute(code, host, printed, seconds)
    except TimeoutError:
        return _failure(code, printed.output, f"TimeoutError: the run took over {seconds:g} seconds.")
    except (MontyRuntimeError, MontySyntaxError) as error:
        lines = [frame.line for frame in error.traceback() if frame.filename != "<python-input-0>"]
        place = f" (line {lines[-1]})" if lines else ""
        return _failure(code, printed.output, error.display("type-msg") + place)
    except MontyError as error:
        return _failure(code, printed.output, f"The sandbox stopped: {error}")
    finally:
        host.database.close()

    output = _join(_shorten(printed.output), await asyncio.to_thread(_describe, value))
    run, runs = Run(code, host.database.read, host.database.remarks), turn.state(Runs)
    runs.steps.append((turn.speaker, code, output))
    runs.numbers |= await asyncio.to_thread(host.numbers)
    shown = [await show_chart(turn, chart, run) for chart in host.charts]
    shown += [await show_table(turn, table) for table in host.tables]
    return Result(_join(output, *shown) or "The code ran and printed nothing.", "Ran Python", code, output)


async def _execute(code: str, host: Host, printed: "CollectString", seconds: float) -> Any:
    """Steps through the calls by hand, since Monty would make the code `await` an async host function."""
    from pydantic_monty import AsyncFunctionSnapshot, AsyncMonty, MontyComplete, ResourceLimits

    limits = ResourceLimits(max_feed_duration_secs=seconds, max_memory=MAX_MEMORY, max_suspensions=MAX_HOST_CALLS)
    async with AsyncMonty(max_processes=1) as pool, pool.checkout(limits=limits) as session:
        await session.feed_run(PRELUDE)
        step = await session.feed_start(code, print_callback=printed)
        while not isinstance(step, MontyComplete):
            if isinstance(step, AsyncFunctionSnapshot) and step.function_name in _DOORS:
                step = await step.resume(await host.answer(step))
            else:
                step = await step.resume_auto()  # With no mount and no OS handler, this refuses.
        return step.output


def _fits(value: object, most: int = MAX_VALUE) -> bool:
    """Counts a shared part each time it occurs, as printing would, and gives up at the limit."""
    left, waiting = most, [value]
    while waiting:
        item = waiting.pop()
        if isinstance(item, str | bytes | list | tuple | set | frozenset | dict):
            left -= len(item)
        elif isinstance(item, int):
            left -= item.bit_length() // 64
        if left < 0:
            return False
        if isinstance(item, list | tuple | set | frozenset | dict):
            waiting.extend(item.items() if isinstance(item, dict) else item)
    return True


def _describe(value: object) -> str:
    if value is None:
        return ""
    try:
        if _fits(value):
            return _shorten(repr(value))
    except (ValueError, RecursionError):  # Too many digits, or nested too deeply.
        pass
    return "[The last value is too large to show.]"


def _failure(code: str, printed: str, error: str) -> Result:
    error = _shorten(error)
    hint = next((f"Hint: {hint}" for pattern, hint in HINTS.items() if re.search(pattern, error)), "")
    output = _join(_shorten(printed), error)
    text = _join(output, hint, "No chart or table was shown. Mend the code and run all of it again.")
    return Result(text, "The Python code failed", code, output, failed=True)


def _shorten(text: str) -> str:
    if len(text) <= MAX_SHOWN:
        return text
    half = MAX_SHOWN // 2
    return f"{text[:half]}\n[{len(text) - MAX_SHOWN:,} characters left out]\n{text[-half:]}"


def _join(*parts: str) -> str:
    return "\n".join(part.rstrip() for part in parts if part.strip())
