"""Reads a body weight as it is typed into a form."""

import re

from coach.kit.basics import InputError
from coach.plugins.wellness.records.profile import Profile
from coach.plugins.wellness.records.units import LB_PER_STONE, STONES, kg_of_stones, size_of, sizes

_MOST_STONES = 44
"""A larger number is pounds or kilograms."""


def read_weight(text: str, unit: str) -> float:
    """In kilograms. A number with no unit of its own is in `unit`: kg, lb or st."""
    text = " ".join(text.lower().split())
    if unit == "st":
        text = _with_stones_named(text)
    if stones := re.fullmatch(STONES, text):
        return kg_of_stones(stones)
    found = re.fullmatch(r"(\d{1,4}(?:[.,]\d+)?) ?([a-z]*)", text)
    if not found or (found[2] or unit) not in sizes("kg", "lb"):
        raise InputError(f"“{text[:40]}” is not a weight such as 75.5 kg, 167 lb or 11 st 13.")
    return round(float(found[1].replace(",", ".")) * size_of(found[2] or unit, "kg"), 3)


def chooses_stones(text: str, profile: Profile) -> bool:
    """A first weight in stones says how the person weighs. A later one is only a way to write it."""
    return not (profile.weight_kg or profile.body_unit) and bool(re.fullmatch(STONES, " ".join(text.lower().split())))


def _with_stones_named(text: str) -> str:
    if both := re.fullmatch(r"(\d\d?)[ :/-](\d\d?(?:[.,]\d+)?)", text):
        return f"{both[1]} st {both[2]}"
    bare = re.fullmatch(r"(\d{1,4})(?:[.,](\d+))?", text)
    if not bare:
        return text
    if int(bare[1]) > _MOST_STONES:
        raise InputError(f"Is “{text}” pounds or kilograms? Write {text} lb, or {text} kg.")
    if bare[2] and 0 < int(bare[2]) < LB_PER_STONE:
        raise InputError(f"Is “{text}” {bare[1]} st {int(bare[2])}, or {text} st? Write it in one of those ways.")
    return f"{text} st"
