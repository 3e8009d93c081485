"""Measures how the import of generated tables and workout files grows with their size."""

import datetime as dt
import json
import multiprocessing
import tempfile
import zipfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from bench.imports import measure

START = dt.datetime(2015, 1, 1)


def _moments(count: int, minutes: float) -> list[dt.datetime]:
    return [START + dt.timedelta(minutes=minutes * number) for number in range(count)]


def minute_steps(path: Path, rows: int) -> None:
    lines = (f"{at:%Y-%m-%d,%H:%M},{at.minute + 3}\n" for at in _moments(rows, 2))
    path.write_text("date,time,steps\n" + "".join(lines))


def fitbit(path: Path, rows: int) -> None:
    records = [{"dateTime": f"{at:%m/%d/%y %H:%M:%S}", "value": str(at.minute % 3 * 9)} for at in _moments(rows, 1)]
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for start in range(0, rows, 43_200):
            archive.writestr(f"Fitbit/steps-{start}.json", json.dumps(records[start : start + 43_200]))


def sets(path: Path, rows: int) -> None:
    lines = (f"{at:%Y-%m-%d},Lift {at.hour},Legs,{at.day},5,,,\n" for at in _moments(rows, 45))
    path.write_text("Date,Exercise,Category,Weight (kg),Reps,Distance,Distance Unit,Time\n" + "".join(lines))


def track(path: Path, rows: int) -> None:
    points = (
        f'<trkpt lat="{number / 1e5}" lon="0"><time>{at.isoformat()}Z</time></trkpt>'
        for number, at in enumerate(_moments(rows, 1 / 60))
    )
    path.write_text(f'<gpx version="1.1"><trk><trkseg>{"".join(points)}</trkseg></trk></gpx>')


FILES = {
    "steps.csv": (minute_steps, 49_000),
    "fitbit.zip": (fitbit, 200_000),
    "sets.csv": (sets, 10_000),
    "run.gpx": (track, 10_000),
}


def main() -> None:
    print("| File | Rows | Import | Extra peak memory | Ten times the rows: time | Memory |\n|---|---|---|---|---|---|")
    for name, (write, rows) in FILES.items():
        results = []
        for count in (rows, 10 * rows):
            with tempfile.TemporaryDirectory() as folder:
                path = Path(folder, name)
                for work, arguments in ((write, (path, count)), (measure, (path,))):
                    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
                        result = fresh.submit(work, *arguments).result()
                results.append(result[1:3])
        (seconds, memory), (more_seconds, more_memory) = results
        growth = f"{more_seconds / seconds:.1f}× | {more_memory / memory:.1f}×"
        print(f"| `{name}` | {rows:,} | {seconds:.1f} s | {memory:.0f} MB | {growth} |", flush=True)


if __name__ == "__main__":
    main()
