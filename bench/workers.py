"""`python -m bench.workers`: a crowd on two processes against one."""

import asyncio
import subprocess
from statistics import median

from bench.__main__ import Model
from bench.apps import ROOT, app, browser_session, process
from bench.speed import crowd, p95

_PEOPLE = 100
_TRIES = 3


def _processes(target):
    return [target.process, *target.process.children()]


def _cpu_seconds(processes):
    return [sum(each.cpu_times()[:2]) for each in processes]


async def _rush(target):
    processes = _processes(target)
    before = _cpu_seconds(processes)
    answers = await crowd(target, _PEOPLE)
    timings = [each[0] for each in answers if isinstance(each, list)]
    assert len(timings) == _PEOPLE, [each for each in answers if not isinstance(each, list)]
    spent = [after - earlier for after, earlier in zip(_cpu_seconds(processes), before, strict=True)]
    return {
        "p95 first text, s": p95([each.first for each in timings]),
        "p95 whole answer, s": p95([each.whole for each in timings]),
        "Longest pause in a reply, s": max(each.pause for each in timings),
        "CPU seconds for a turn": sum(spent) / _PEOPLE,
        "CPU seconds of the busiest process": max(spent),
        "Memory, MB": sum(each.memory_info().rss for each in processes) / 2**20,
    }


async def _measure(model, workers):
    async with app(model.url, options=["--workers", workers]) as target:
        await model.get("/pace?on=0")
        await crowd(target, 20)  # So many that every worker warms up.
        await asyncio.sleep(5)
        await model.get("/pace?on=1")
        runs = [await _rush(target) for _ in range(_TRIES)]
    return {name: median(run[name] for run in runs) for name in runs[0]}


async def main():
    async with process("-m", "bench.model", cwd=ROOT, stdout=subprocess.PIPE) as child, browser_session() as session:
        model = Model((await child.stdout.readline()).decode().strip(), session)
        one, two = [await _measure(model, workers) for workers in (1, 2)]
    print(f"| {_PEOPLE} people at once | One process | Two workers | Ratio |\n|---|---|---|---|")
    for name, alone in one.items():
        print(f"| {name} | {alone:.3g} | {two[name]:.3g} | {two[name] / alone:.2f}x |")


if __name__ == "__main__":
    asyncio.run(main())
