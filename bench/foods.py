"""`python -m bench.foods`: what the food table costs to load, to hold and to search."""

import sys
import time
import tracemalloc
from pathlib import Path

from coach.plugins.wellness.food.amounts import split_amount
from coach.plugins.wellness.food.search import load_table, search

FOODS = Path(__file__).parents[1] / "tests/plugins/wellness/food/household_amounts.tsv"


def memory():
    tracemalloc.start()
    load_table()
    print(f"{tracemalloc.get_traced_memory()[0] / 1e6:.1f} MB held")


def times():
    names = [split_amount(line.split("\t")[0])[1] for line in FOODS.read_text("utf-8").splitlines()[1:]]
    began = time.process_time()
    load_table()
    loaded = time.process_time()
    for name in names:
        search(name, 6)
    searching = (time.process_time() - loaded) / len(names)
    print(f"{1000 * (loaded - began):.0f} ms to load, {1000 * searching:.1f} ms a search")


if __name__ == "__main__":
    # Tracing memory slows everything, so it has a run of its own.
    (memory if "memory" in sys.argv else times)()
