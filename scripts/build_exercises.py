"""Rebuilds the list of exercises from dist/exercises.json of https://github.com/yuhonas/free-exercise-db.

python scripts/build_exercises.py exercises.json
"""

import argparse
import json
from pathlib import Path

TABLE = Path(__file__).parents[1] / "coach/plugins/wellness/gym/exercises.tsv"
HEADER = """\
# From Free Exercise DB, https://github.com/yuhonas/free-exercise-db. Public domain (Unlicense).
# Each line has a name, the main muscle and the equipment. Stretches and cardio are left out.
# Written by scripts/build_exercises.py; do not edit.
"""
EQUIPMENT = {"body only": "bodyweight", "kettlebells": "kettlebell", "bands": "band", "other": "", None: ""}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("exercises", type=Path)
    lines = []
    for exercise in json.loads(parser.parse_args().exercises.read_text("utf-8")):
        if exercise["category"] not in ("stretching", "cardio"):
            equipment = EQUIPMENT.get(exercise["equipment"], exercise["equipment"])
            lines.append("\t".join([exercise["name"].strip(), exercise["primaryMuscles"][0], equipment]).rstrip())
    TABLE.write_text(HEADER + "\n".join(sorted(lines)) + "\n", "utf-8")
    print(f"{len(lines)} exercises")


if __name__ == "__main__":
    main()
