"""Searches the exercises: the person's own first, then the common ones, then a public list."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from coach.plugins.wellness.data import FOLDER, table
from coach.plugins.wellness.records.lifts import lift_of, lift_words, stems
from coach.plugins.wellness.records.profile import Profile

MOST_FOUND = 12
_OTHER_WORDS = {
    "abdominals": "abs core",
    "quadriceps": "quads legs",
    "hamstrings": "legs",
    "calves": "legs",
    "lats": "back",
    "biceps": "arms",
    "triceps": "arms",
}


@dataclass(frozen=True)
class Listed:
    name: str
    about: str
    words: frozenset[str]
    """Those of its name."""
    facts: frozenset[str] = frozenset()
    """The words for its muscle and its equipment."""


def search(text: str, own: Iterable[str], profile: Profile) -> list[Listed]:
    """Each word must start one of the exercise's. A match in the name comes before one in a muscle."""
    asked = lift_words(text) or set(stems(text))
    listed = [*(_listed(name, "done before") for name in own), *catalogue()]
    by_name = [exercise for exercise in listed if _holds(exercise.words, asked)]
    by_facts = [exercise for exercise in listed if _holds(exercise.words | exercise.facts, asked)]
    found: dict[str, Listed] = {}
    for exercise in (*by_name, *by_facts):
        found.setdefault(lift_of(exercise.name, profile), exercise)
        if len(found) == MOST_FOUND:
            break
    return list(found.values())


def is_an_exercise(name: str) -> bool:
    """Whether it ends as the name of a common one does, as "split squats" does."""
    words = stems(name)
    return 0 < len(words) <= 5 and (words[-1] in _movements() or "".join(words[-2:]) in _movements())


@cache
def catalogue() -> list[Listed]:
    common = [_listed(name, muscle) for muscle, names in table("gym/common").items() for name in names]
    lines = (FOLDER / "gym/exercises.tsv").read_text("utf-8").splitlines()
    public = [_listed(*line.split("\t")) for line in lines if not line.startswith("#")]
    return [*common, *sorted(public, key=lambda exercise: len(exercise.name))]


@cache
def _movements() -> set[str]:
    last_words = {stems(name)[-1] for names in table("gym/common").values() for name in names}
    return last_words - {"up", "morning"} | {"bench", "rdl", "ohp", "pullup", "pushup", "chinup"}


def _listed(name: str, muscle: str, equipment: str = "") -> Listed:
    facts = stems(f"{muscle} {_OTHER_WORDS.get(muscle, '')} {equipment}")
    about = " · ".join(filter(None, [muscle, equipment]))
    return Listed(name, about, frozenset({*lift_words(name), *stems(name)}), frozenset(facts))


def _holds(words: frozenset[str], asked: set[str]) -> bool:
    return all(any(word.startswith(start) for word in words) for start in asked)
