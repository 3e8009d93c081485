"""Finds the exercises of a planned workout that is only a paragraph. It guesses, so the paragraph stays on show."""

import re
from contextlib import suppress

from coach.kit.basics import InputError
from coach.plugins.wellness.gym.catalogue import is_an_exercise
from coach.plugins.wellness.records.profile import Profile
from coach.plugins.wellness.records.routines import MOST_EXERCISES, Exercise, read_exercise

# "3x8", "3 sets of 8-10 reps" or "3 x 45 s". Of a range, the lower end is taken.
_SETS = re.compile(r"\b(\d+) ?(?:[x×]|sets? of) ?(\d+)(?: ?(?:-|–|to) ?\d+)? ?(?:reps?\b|(s\b|sec|min)\w*)?", re.I)
_LOAD = re.compile(r"\b\d+(?:\.\d+)? ?(?:kg|lb)(?=s?\b)", re.I)
_FILLER = re.compile(r"^(?:\W|\d|(?:then|and|of|do|each|finish with)\b)+|\W+(?:(?:at|with|for|each|per)\b.*)?$", re.I)


def exercises_in_prose(text: str, profile: Profile) -> tuple[Exercise, ...]:
    """Sets that lead a list, as in "3 sets of 10: squat, row", hold for the rest of their sentence."""
    found = []
    for sentence in re.split(r"\.(?!\d)", text):
        shared = ""
        for part in re.split(r"[,;\n]|\bthen\b|(?<!clean) and ", sentence):
            sets, load = _SETS.search(part), _LOAD.search(part)
            own = f"{sets[1]} x {sets[2]} {(sets[3] or '')[:3]}".strip() if sets else ""
            before, after = (part[: sets.start()], part[sets.end() :]) if sets else (part, "")
            name = _name(before)
            if sets and not is_an_exercise(name) and (":" in after or not name):
                name, shared = _name(after), own
            if name and (own or is_an_exercise(name)):
                line = " ".join(filter(None, [name[0].upper() + name[1:], own or shared, load and f"at {load[0]}"]))
                with suppress(InputError):
                    found.append(read_exercise(line, profile))
    return tuple(found[:MOST_EXERCISES])


def _name(words: str) -> str:
    after_heading = words.strip(" :").rpartition(":")[2]
    return _FILLER.sub("", _LOAD.sub("", after_heading.partition("(")[0]))
