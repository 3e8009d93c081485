"""Measures the import of generated Apple Health exports: time, memory, and the delay to an event loop beside it."""

import argparse
import asyncio
import datetime as dt
import multiprocessing
import random
import resource
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from xml.parsers import expat

from coach.plugins.wellness.importers import read_export
from coach.plugins.wellness.importers.results import Answers

TICK_S = 0.01
QUANTITY = "HKQuantityTypeIdentifier"
DEVICE = "&lt;&lt;HKDevice: 0x28301c5a0&gt;, name:Apple Watch, manufacturer:Apple Inc., model:Watch, software:10.1&gt;"
MOTION = '  <MetadataEntry key="HKMetadataKeyHeartRateMotionContext" value="1"/>\n'
# Type, source, unit, records a day, lowest and highest value.
DAILY = (
    ("HeartRate", "Watch", "count/min", 500, 50, 150),
    ("ActiveEnergyBurned", "Watch", "kcal", 600, 0, 3),
    ("BasalEnergyBurned", "Watch", "kcal", 100, 10, 20),
    ("DistanceWalkingRunning", "Watch", "m", 150, 5, 90),
    ("StepCount", "Watch", "count", 100, 10, 160),
    ("StepCount", "iPhone", "count", 50, 10, 260),
    ("DietaryEnergyConsumed", "Food app", "kcal", 4, 300, 800),
    ("DietaryProtein", "Food app", "g", 4, 10, 45),
    ("BodyMass", "Scale", "kg", 1, 78, 81),
)


def _when(start: dt.datetime, minutes: int) -> str:
    end = start + dt.timedelta(minutes=minutes)
    return f'creationDate="{end} -0500" startDate="{start} -0500" endDate="{end} -0500"'


def _day(midnight: dt.datetime, chance: random.Random) -> Iterator[str]:
    for kind, source, unit, count, low, high in DAILY:
        for index in range(count):
            when = _when(midnight + dt.timedelta(hours=7, seconds=index * 54_000 // count), 5)
            close = f">\n{MOTION} </Record>" if kind == "HeartRate" else "/>"
            yield (
                f' <Record type="{QUANTITY}{kind}" sourceName="{source}" sourceVersion="10.1" device="{DEVICE}"'
                f' unit="{unit}" {when} value="{chance.randint(low, high)}"{close}\n'
            )
    for index in range(24):
        stage = chance.choice(["AsleepCore", "AsleepCore", "AsleepDeep", "AsleepREM", "Awake"])
        when = _when(midnight + dt.timedelta(minutes=20 * index - 70), 20)
        yield (
            f' <Record type="HKCategoryTypeIdentifierSleepAnalysis" sourceName="Watch" {when}'
            f' value="HKCategoryValueSleepAnalysis{stage}"/>\n'
        )
    yield (
        ' <Workout workoutActivityType="HKWorkoutActivityTypeRunning" duration="30" durationUnit="min"'
        f" {_when(midnight + dt.timedelta(hours=18), 30)}>\n"
        f'  <WorkoutStatistics type="{QUANTITY}DistanceWalkingRunning" sum="5" unit="km"/>\n </Workout>\n'
    )


def generate(path: Path, megabytes: int) -> int:
    """Writes a watch wearer's days until the file has the size, and returns their number."""
    chance, days = random.Random(0), 0
    with path.open("wb") as file:
        file.write(b'<?xml version="1.0" encoding="UTF-8"?>\n<HealthData locale="en_US">\n')
        while file.tell() < megabytes * 1_000_000:
            file.write("".join(_day(dt.datetime(2018, 1, 1) + dt.timedelta(days=days), chance)).encode())
            days += 1
        file.write(b"</HealthData>\n")
    return days


def bare_pass(path: Path) -> float:
    """The seconds that expat takes with no handlers: the floor for a reader built on it."""
    began, parser = time.perf_counter(), expat.ParserCreate()
    with path.open("rb") as file:
        while chunk := file.read(64 * 1024):
            parser.Parse(chunk)
    return time.perf_counter() - began


def _peak_mb() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6


def measure(path: Path) -> tuple[int, float, float, float]:
    """Entries, seconds, extra peak megabytes and the worst delay of a tick in seconds."""

    async def beside_a_loop() -> tuple[int, float, float, float]:
        before, began, worst = _peak_mb(), time.perf_counter(), 0.0
        reading = asyncio.create_task(asyncio.to_thread(read_export, file, path.name, Answers()))
        while not reading.done():
            due = time.perf_counter() + TICK_S
            await asyncio.sleep(TICK_S)
            worst = max(worst, time.perf_counter() - due)
        return len(reading.result().entries), time.perf_counter() - began, _peak_mb() - before, worst

    with path.open("rb") as file:
        return asyncio.run(beside_a_loop())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mb", type=int, nargs="+", default=[100, 1000], help="sizes of the exports")
    sizes = parser.parse_args().mb
    print("| Export | Days | Entries | Import | Bare expat | Ratio | Extra peak memory | Worst loop delay |")
    print("|---|---|---|---|---|---|---|---|")
    for megabytes in sizes:
        # A fresh process each time, because a process's peak memory never falls.
        fresh = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))
        with tempfile.TemporaryDirectory() as folder, fresh:
            path = Path(folder, "export.xml")
            days = generate(path, megabytes)
            bare = bare_pass(path)
            entries, seconds, memory, delay = fresh.submit(measure, path).result()
        print(
            f"| {megabytes:,} MB | {days:,} | {entries:,} | {seconds:.1f} s | {bare:.1f} s | {seconds / bare:.1f}× "
            f"| {memory:.0f} MB | {delay * 1000:.0f} ms |",
            flush=True,
        )


if __name__ == "__main__":
    main()
