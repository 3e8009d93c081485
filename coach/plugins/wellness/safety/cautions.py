"""Checks a reply against the person's allergies and injuries."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Literal

from coach.plugins.wellness.data import table
from coach.plugins.wellness.profile.model import Profile

_WARNING = r"\b(?:avoid|avoiding|skip|no|without|free (?:of|from)|allerg(?:ic|y) to) (?:the |all |any )?"
_REPLACED = (
    r"\b(?:(?:instead|in place|in lieu) of|rather than|(?:alternatives?|swap|substitutes?|replacements?) (?:to"
    r"|for)) (?:the |any )?"
)
_SWAPPED_OUT = r"\b(?:swap(?:ping)?(?: out)?|replac(?:e|ing)) (?:the |any )?"
_REVERSED = re.compile(r"(?:n't|\bnot|\bno|\bnever|\bwhy|\bstop|\bif)\b[\w ]*$")
_ABSENT = re.compile(r"-free\b| allerg| intoleran")
_NOT_FOOD = r"\b(?:allerg\w*|intoleran\w*|sensitiv\w*|severe\w*|mild\w*|raw|fresh|fruits?|seeds|to|all)\b"


@dataclass(frozen=True)
class Caution:
    kind: Literal["allergy", "injury"]
    text: str
    found: tuple[str, ...]


def cautions(text: str, profile: Profile, where: str = "This reply") -> list[Caution]:
    """What in `text`, which the person knows as `where`, they should be careful of: at most one of each kind."""
    text = _plain(text)
    return [one for one in (_allergy(text, profile.allergies, where), _injury(text, profile.injuries, where)) if one]


def allergens(allergy: str) -> list[str]:
    """The groups in the table that an allergy, in the person's words, belongs to."""
    return [
        name
        for name, group in table("safety/allergens").items()
        if any(_words(group[key]).search(_plain(allergy)) for key in ("names", "asked", "foods") if key in group)
    ]


def joints(injury: str) -> list[str]:
    return [name for name, joint in table("safety/injuries").items() if _words(joint["names"]).search(_plain(injury))]


def _plain(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.lower().replace("’", "'"))
    return re.sub(r"[ \t*_]+", " ", re.sub("[\u0300-\u036f]", "", letters)).replace("\u2010", "-")


def _words(pattern: str) -> re.Pattern[str]:
    pattern = re.sub(r"(?<=[b-df-hj-np-tv-z])y(?=\||$)", "(?:y|ie)", pattern)
    return re.compile(rf"\b(?:{pattern})(?:e?s)?\b")


def _mentions(pattern: str | None, text: str) -> list[str]:
    matches = _words(pattern).finditer(text) if pattern else ()
    return list(dict.fromkeys(match[0] for match in matches if not _ABSENT.match(text, match.end())))


def _without_warnings(text: str, patterns: list[str]) -> str:
    """`text` without the likes of "avoid squats, lunges and running". Any other word ends such a list."""
    one = rf"(?:deep |heavy )?{_words('|'.join(patterns)).pattern}(?: butter| oil| sauce)?"
    listed = rf"{_WARNING}{one}(?:(?:, {one}){{0,8}},? (?:and|or) {one}(?= ?(?:[^\w ]|$)| (?:for|until|in|while)\b))?"
    pair = rf"{one}(?: (?:and|or) {one})?"
    # "Swap for nuts" offers them, where "a swap for nuts" does not.
    replaced = (
        rf"(?!(?<!a )(?<!good )(?<!easy )(?:swap|substitute) ){_REPLACED}{pair}|{_SWAPPED_OUT}{pair}(?= (?:for|with)\b)"
    )
    return re.sub(
        f"{listed}|{replaced}",
        lambda found: found[0] if _REVERSED.search(text[max(0, found.start() - 40) : found.start()]) else "|",
        text,
    )


def _groups(allergy: str) -> list[dict[str, str]]:
    """The table's groups for an allergy, and a group for each food in it, by its own name."""
    groups = []
    for part in re.split(r"[,;/&()]|\b(?:and|or)\b", _plain(allergy)):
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
            rest = _words(group["safe"]).sub("|", text) if "safe" in group else text
            rest = _without_warnings(rest, [group[key] for key in ("names", "foods", "dishes") if key in group])
            foods += _mentions(group["names"], rest) + _mentions(group.get("foods"), rest)
            dishes += _mentions(group.get("dishes"), rest)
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


def _injury(text: str, injuries: tuple[str, ...], where: str) -> Caution | None:
    lines: list[str] = []
    found: list[str] = []
    for name in dict.fromkeys(name for injury in injuries for name in joints(injury)):
        joint = table("safety/injuries")[name]
        if moves := _mentions(joint["loads"], _without_warnings(text, [joint["loads"]])):
            lines.append(f"{where} mentions {_bold(moves)}, which can load your {name}. Gentler: {joint['gentler']}.")
            found += moves
    if not found:
        return None
    advice = "Stop if it hurts, and ask a physiotherapist what suits you."
    return Caution("injury", "\n\n".join([*lines, advice]), tuple(dict.fromkeys(found)))


def _bold(words: list[str]) -> str:
    return ", ".join(f"**{word}**" for word in dict.fromkeys(words))
