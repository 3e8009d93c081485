"""Shows what the checks find as cards, and withholds what Hide calories keeps from the person."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from coach.engine import Member, SentenceReader, Turn
from coach.plugins.wellness.language.naming import plain
from coach.plugins.wellness.payloads import card_data
from coach.plugins.wellness.person import Person
from coach.plugins.wellness.records.recipes import named_in
from coach.plugins.wellness.safety.cautions import allergy_in, cautions
from coach.plugins.wellness.safety.figures import Withholder, without_figures
from coach.plugins.wellness.safety.recipes import cautions_for

_WITHHELD = "Part of a reply was left out, because Hide calories is on."


@dataclass
class _Warned:
    exercises: list[str] = field(default_factory=list)
    """The exercises that this turn has warned about."""
    allergens: dict[str, list[str]] = field(default_factory=dict)
    """By speaker, those of the reply that is being written."""


def sentence_reader(turn: Turn, member: Member) -> SentenceReader:
    """An allergy's warning comes with its sentence, and a hidden figure never shows."""
    profile = turn.state(Person).profile
    warned = turn.state(_Warned).allergens[member.id] = []
    withholder = Withholder()

    def withhold(sentence: str) -> str:
        sentence = withholder(sentence)
        if withholder.withheld:
            turn.emit("notice", _WITHHELD)
        return sentence

    def warn(sentence: str) -> None:
        if caution := allergy_in(plain(sentence), turn.state(Person).profile.allergies, "This reply", warned):
            warned.extend(caution.found)
            turn.emit("card", caution.text, kind="allergy", found=list(caution.found), about=member.id, early=True)

    return SentenceReader(withhold if profile.hide_calories else None, warn if profile.allergies else None)


def without_hidden(turn: Turn, text: str) -> str:
    """For a reply that did not stream, such as a conclusion."""
    return without_figures(text) if turn.state(Person).profile.hide_calories else text


def show_cautions(turn: Turn, text: str, where: str, about: str = "") -> None:
    """A food is warned of once in a reply, and an exercise once in a chat. `about` is the reply's speaker."""
    person, warned = turn.state(Person), turn.state(_Warned)
    earlier = [name for card in turn.earlier if card.kind == "injury" for name in card_data(card)["found"]]
    for caution in cautions(
        text, person.profile, where, [*earlier, *warned.exercises, *warned.allergens.pop(about, [])]
    ):
        more: dict[str, Any] = {"about": about} if about else {}
        if caution.kind == "injury":
            warned.exercises += caution.found
            more |= {"sample": person.records.is_sample}
        turn.emit("card", caution.text, kind=caution.kind, found=list(caution.found), **more)


def show_recipe_cautions(turn: Turn, ids: Iterable[int]) -> None:
    """For what is in these of the person's own recipes and foods. A turn says each thing once."""
    person = turn.state(Person)
    for caution in cautions_for(ids, person.recipes, person.profile):
        turn.emit("card", caution.text, kind=caution.kind, found=list(caution.found), once=True)


def show_named_cautions(turn: Turn, text: str) -> None:
    """For those that a text names. A food with no list of contents hides nothing that its name does not say."""
    own = turn.state(Person).recipes
    show_recipe_cautions(turn, [id_ for id_, _, _ in named_in(text, own) if own[id_].ingredients or own[id_].contents])
