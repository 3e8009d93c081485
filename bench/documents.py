"""`python -m bench.documents FOLDER`: indexing and searching a folder of documents, against the matcher alone."""

import random
import sys
import time
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from coach.models.matcher import load_embed
from coach.plugins.research.documents.knowledge import Knowledge

QUERIES = 200


def timed(work, *arguments):
    began = time.perf_counter()
    return work(*arguments), time.perf_counter() - began


def main(folder):
    embed, draw = load_embed(), random.Random(0)
    with TemporaryDirectory() as home:
        (index, problems), reading = timed(Knowledge((folder,), Path(home)).refresh)
        _, embedding = timed(index.learn, embed, None)
        cached = Knowledge((folder,), Path(home))
        _, loading = timed(cached.refresh)

        def query():
            return " ".join(draw.choice(index.passages).text.split()[5:17])

        def search(text):
            return cached.refresh()[0].search(text, embed, 5)

        bare = [timed(embed, [query()])[1] * 1000 for _ in range(QUERIES)]
        whole = [timed(search, query())[1] * 1000 for _ in range(QUERIES)]
    places = {(hit.name, hit.place) for hit in index.passages}
    print(*problems, f"{len(places):,} pages or sections, {len(index.passages):,} passages", sep="\n")
    print(f"Reading {reading:.1f} s, embedding {embedding:.0f} s, loading from the cache {loading:.1f} s")
    print(f"Search: median {median(whole):.0f} ms, p95 {quantiles(whole, n=20)[-1]:.0f} ms")
    print(f"That is {median(whole) / median(bare):.1f} times the matcher's {median(bare):.0f} ms for the query alone")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
