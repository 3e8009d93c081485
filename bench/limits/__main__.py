"""`python -m bench.limits [WORD ...]` runs the cases whose labels have one of the words, or all of them."""

import multiprocessing
import shutil
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

from bench.limits.cases import CASES, write
from bench.limits.requests import Cost, measure

MOST_MEGABYTES = 300
_LIBRARIES = ["langchain_openai", "openai.resources", "openpyxl", "trafilatura", "chardet", "zxingcpp"]
"""A server loads these once, so they are no request's cost."""


def _in_a_new_process(work, *arguments):
    """A process's peak memory never falls."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("forkserver")) as fresh:
        return fresh.submit(work, *arguments).result()


def _run(case) -> Cost:
    with tempfile.TemporaryDirectory() as folder:
        first = Path(folder, case.name)
        _in_a_new_process(write, case.label, first)
        others = [Path(shutil.copy(first, first.with_stem(f"copy{number}"))) for number in range(1, case.copies)]
        return _in_a_new_process(measure, case.way, [first, *others])


def main(words: list[str]) -> int:
    multiprocessing.set_forkserver_preload(["bench.limits.requests", "bench.limits.cases", *_LIBRARIES])
    cases = [case for case in CASES if not words or any(word in case.label for word in words)]
    print("| Input | Processor time | Extra peak memory | Refusal |\n|---|---|---|---|")
    worst = 0.0
    with ThreadPoolExecutor(2) as two_at_once:
        for case, cost in zip(cases, two_at_once.map(_run, cases), strict=True):
            print(f"| {case.label} | {cost.seconds:.1f} s | {cost.megabytes:.0f} MB | {cost.refusal} |", flush=True)
            worst = max(worst, cost.megabytes)
    return int(worst > MOST_MEGABYTES)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
