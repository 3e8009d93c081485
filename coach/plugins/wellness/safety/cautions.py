"""Checks a reply against the person's allergies, diet and injuries."""

import re
from dataclasses import dataclass
from typing import Literal

from coach.plugins.wellness.data import table
from coach.plugins.wellness.profile.model import Profile
from coach.plugins.wellness.safety.diet import breaches, diets_in
from coach.plugins.wellness.safety.mentions import found_in, mentions, plain, without_warnings, words

_NOT_FOOD = r"\b(?:allerg\w*|intoleran\w*|sensitiv\w*|severe\w*|mild\w*|raw|fresh|fruits?|seeds|to|all)\b"


@dataclass(frozen=True)
class Caution:
    kind: Literal["allergy", "diet", "injury"]
    text: str
    found: tuple[str, ...]


def cautions(text: str, profile: Profile, where: str = "This reply") -> list[Caution]:
    """What in `text`, which the person knows as `where`, they should be careful of: at most one of each kind."""
    text = plain(text)
    allergy, injury = _allergy(text, profile.allergies, where), _injury(text, profile.injuries, where)
    return [one for one in (allergy, _diet(text, profile.diet or "", where, allergy), injury) if one]


def allergens(allergy: str) -> list[str]:
    """The groups in the table that an allergy, in the person's words, belongs to."""
    return [
        name
        for name, group in table("safety/allergens").items()
        if any(words(group[key]).search(plain(allergy)) for key in ("names", "asked", "foods") if key in group)
    ]


def joints(injury: str) -> list[str]:
    return [name for name, joint in table("safety/injuries").items() if words(joint["names"]).search(plain(injury))]


def _groups(allergy: str) -> list[dict[str, str]]:
    """The table's groups for an allergy, and a group for each food in it, by its own name."""
    groups = []
    for part in re.split(r"[,;/&()]|\b(?:and|or)\b", plain(allergy)):
        known = allergens(part)
        groups += [table("safety/allergens")[name] for name in known]
        name = " ".join(re.findall(r"\w+", re.sub(_NOT_FOOD, " ", part)))
        if name and not known:
            stem = re.sub(r"(?:ies|ie|y|es|e|s)$", "", name) if len(name) > 3 else name
            groups.append({"names": f"{name}|{stem}(?:y|ie|e|fruit)?"})
    return groups


def _allergy(text: str, allergies: tuple[str, ...], where: str) -> Caution | None:
    lines: list[str] = []
    found: list[str] = []
    for allergy in allergies:
        foods: list[str] = []
        dishes: list[str] = []
        for group in _groups(allergy):
            of_group = found_in(text, group)
            foods, dishes = foods + of_group[0], dishes + of_group[1]
        dishes = [dish for dish in dishes if dish not in foods]
        # The allergy is the person's own text, so nothing in it may act as Markdown.
        label = " ".join(re.findall(r"[\w',]+", allergy.replace("_", " ")))
        if foods:
            lines.append(f"{where} mentions {_bold(foods)}, and your allergies include {label}.")
        if dishes:
            each = "each of which" if len(set(dishes)) > 1 else "which"
            lines.append(f"{where} mentions {_bold(dishes)}, {each} often contains something you avoid: {label}.")
        found += foods + dishes
    if not found:
        return None
    advice = "Choose something that you know is safe for you, and check the label."
    return Caution("allergy", "\n\n".join([*lines, advice]), tuple(dict.fromkeys(found)))


def _diet(text: str, diet: str, where: str, allergy: Caution | None) -> Caution | None:
    lines: list[str] = []
    found = list(allergy.found if allergy else ())  # One warning about a food is enough.
    known = len(found)
    for name in diets_in(diet):
        foods, dishes = ([each for each in those if each not in found] for those in breaches(name, text))
        if foods:
            lines.append(f"{where} mentions {_bold(foods)}, and your diet is {name}.")
        if dishes:
            lines.append(f"{where} mentions {_bold(dishes)}, often not {name} unless made to be.")
        found += foods + dishes
    return Caution("diet", "\n\n".join(lines), tuple(found[known:])) if lines else None


def _injury(text: str, injuries: tuple[str, ...], where: str) -> Caution | None:
    lines: list[str] = []
    found: list[str] = []
    for name in dict.fromkeys(name for injury in injuries for name in joints(injury)):
        joint = table("safety/injuries")[name]
        if moves := mentions(joint["loads"], without_warnings(text, [joint["loads"]])):
            lines.append(f"{where} mentions {_bold(moves)}, which can load your {name}. Gentler: {joint['gentler']}.")
            found += moves
    if not found:
        return None
    advice = "Stop if it hurts, and ask a physiotherapist what suits you."
    return Caution("injury", "\n\n".join([*lines, advice]), tuple(dict.fromkeys(found)))


def _bold(found: list[str]) -> str:
    return ", ".join(f"**{word}**" for word in dict.fromkeys(found))
