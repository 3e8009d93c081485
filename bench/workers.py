"""A crowd on two processes against one."""

from statistics import median

from bench.apps import app
from bench.speed import row, rush, warm

_PEOPLE = 100
_TRIES = 3


async def _measure(model, count):
    async with app(model.url, options=["--workers", count]) as target:
        await warm(model, target, people=20)  # So many that every worker gets some.
        runs = [await rush(target, _PEOPLE) | {"memory, MB": target.megabytes()} for _ in range(_TRIES)]
    return {name: median(run[name] for run in runs) for name in runs[0]}


async def workers(model):
    one, two = [await _measure(model, count) for count in (1, 2)]
    for name, alone in one.items():
        figures = f"{two[name] / alone:.2f}x ({two[name]:.3g} and {alone:.3g})"
        row(f"{_PEOPLE} people, two workers against one: {name}", "", "", figures)
