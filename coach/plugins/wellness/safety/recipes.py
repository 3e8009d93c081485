"""Checks a person's own recipes and foods against their allergies and diet, by what is in them."""

from collections.abc import Iterable

from coach.kit.basics import literal
from coach.plugins.wellness.records.entries import Entry
from coach.plugins.wellness.records.profile import Profile
from coach.plugins.wellness.records.recipes import Own, contents_of, id_called, id_in
from coach.plugins.wellness.safety.cautions import Caution, cautions


def cautions_for(ids: Iterable[int], own: Own, profile: Profile) -> list[Caution]:
    return [
        caution
        for id_ in dict.fromkeys(ids)
        for caution in cautions(contents_of(id_, own), profile, f"Your {own[id_].noun} “{literal(own[id_].name)}”")
        if caution.kind != "injury"
    ]


def eaten_in(entries: Iterable[Entry], own: Own) -> list[int]:
    """The ids of those that these entries are of."""
    foods = (entry for entry in entries if entry.kind == "food")
    return list(filter(None, (id_in(food.food_id, own) or id_called(food.name or "", own) for food in foods)))


def as_plain_text(found: Iterable[Caution]) -> str:
    """A line each, for the page's note on what a form has done."""
    return "\n".join(" ".join(caution.text.replace("**", "").replace("\\", "").split()) for caution in found)


def in_brief(found: Iterable[Caution]) -> str:
    """For a hit of a search."""
    return " ".join(
        f"Mind your {caution.kind}: {', '.join(caution.found)}." for caution in found if caution.kind != "injury"
    )
