"""Sorts what a message tells of its writer into what is saved and what is only offered."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from coach.kit.basics import rough_sentences
from coach.kit.models import Embed, outer_sentences
from coach.plugins.wellness.language import classifier
from coach.plugins.wellness.language.allergens import named_in
from coach.plugins.wellness.language.forms import Facts
from coach.plugins.wellness.language.sentences import plain_sentences, wording
from coach.plugins.wellness.language.statements import facts, merged
from coach.plugins.wellness.language.voice import is_borrowed
from coach.plugins.wellness.profile.mentions import (
    conditions_in,
    denials,
    is_disowned,
    mentions,
    names_no_allergen,
    without_units,
)
from coach.plugins.wellness.records.profile import LISTS, UNITS, Profile
from coach.plugins.wellness.records.units import KG_PER_LB

# The lead that the classifier must give a sentence: less where it names the allergen or the condition, more where not.
_HINTED = {"pregnant": -0.1, "breastfeeding": -0.1, "under_18": -0.1, "allergies": 0.05, "conditions": 0.1}
_HINTED_AND_NAMED = -0.2
_BODY = ("age", "sex", "height_cm", "weight_kg", *UNITS)
_SPOKEN_OF = {"pregnant": "pregnan", "breastfeeding": "breastfe|nursing", "sex": r"\b(?:(?:fe)?male|(?:wo)?man)\b"}


@dataclass(frozen=True)
class Disclosed:
    stated: Facts
    possible: Facts
    denied: Profile
    """What the profile holds and the message says is not so."""
    unnamed: list[str]
    """The lists of the profile that the message hints at without naming an item."""


def read_message(message: str, profile: Profile, embed: Embed | None) -> Disclosed:
    if is_borrowed(plain_sentences(message)):
        return Disclosed({}, {}, Profile(), [])
    stated, mentioned = facts(message), mentions(message)
    if guessed := without_units(message, profile):  # The body's measures are confirmed together.
        mentioned |= guessed
        stated = {name: value for name, value in stated.items() if name not in _BODY}
    if not (profile.injuries or "injuries" in mentioned):  # It must not hold for an injury that comes later.
        stated.pop("cleared", None)
        mentioned.pop("cleared", None)
    if profile.diet:
        mentioned.pop("diet", None)
    if "diet" in stated and profile.diet and stated["diet"] not in profile.diet.casefold():
        mentioned["diet"] = f"{profile.diet}, {stated.pop('diet')}"[-200:]  # It may be one more, or a change.
    elif profile.diet:
        stated.pop("diet", None)
    known = mentioned | stated
    hints = [each for each in _hints(message, embed) if known.keys().isdisjoint(each)] if embed else []
    if "age" in known or profile.age:  # School talk from somebody of a known age is about their job or their past.
        hints = [hint for hint in hints if "under_18" not in hint]
    if (known.get("sex") or profile.sex) == "male":
        hints = [hint for hint in hints if hint.keys().isdisjoint({"pregnant", "breastfeeding"})]
    if names_no_allergen(message, has_allergies=bool(profile.allergies)):
        hints.append({"allergies": []})
    possible = merged([mentioned, *hints], keep_first=True)
    possible = {name: value for name, value in possible.items() if name in LISTS or name not in stated}
    for name in possible.keys() & LISTS:  # "Peanut" is nothing new beside "peanuts".
        held = {_stem(item) for item in (*stated.get(name, ()), *getattr(profile, name))}
        possible[name] = list({_stem(item): item for item in possible[name] if _stem(item) not in held}.values())
    unnamed = [name for name in LISTS if {name: []} in hints and name not in possible | stated]
    return Disclosed(
        stated, {name: value for name, value in possible.items() if value}, denials(message, profile), unnamed
    )


def _stem(item: str) -> str:
    return item.removesuffix("s").split()[-1] if item.endswith("diabetes") else item.removesuffix("s")


def _hints(message: str, embed: Embed) -> Iterator[Facts]:
    """What sentences hint at without the usual word, as in "I'm due in March". An empty list names no item.

    The classifier alone is no evidence: to it, "Can I drink milk?" is about breastfeeding. There must be a cue too.
    """
    for sentence in outer_sentences(message):
        plain = " ".join(plain_sentences(sentence))
        cued = [name for name in _HINTED if wording(f"{name}_cue").search(plain)]
        if not cued or is_disowned(plain):
            continue
        leads = classifier.load("profile/disclosures").leads(sentence, embed)
        name = max(leads, key=leads.__getitem__)
        if name not in cued or (name == "pregnant" and wording("given_birth").search(plain)):
            continue
        items = named_in(plain) if name == "allergies" else conditions_in(plain) if name == "conditions" else []
        if leads[name] > (_HINTED_AND_NAMED if items else _HINTED[name]):
            yield {name: items if name in LISTS else True}


def without_facts(summary: str, withdrawn: Profile) -> str:
    """`summary` without the sentences that speak of these facts."""
    words = []
    for name, value in withdrawn.known().items():
        if name in LISTS:
            words += [re.escape(_stem(item)) for item in value]
        elif name in _SPOKEN_OF:
            words.append(_SPOKEN_OF[name])
        elif name == "weight_kg":
            words += [
                rf"\b(?:{int(amount)}|{round(amount)})(?:\.\d+)? ?(?:k|lb|pound)"
                for amount in (value, value / KG_PER_LB)
            ]
        elif name == "height_cm":
            words.append(r"\d ?(?:cm|ft|')|\btall\b")
        elif name == "memories":
            words += [re.escape(memory.key) for memory in withdrawn.memories]
        else:
            words += [rf"\b{re.escape(line)}\b" for line in str(value).splitlines() if line]
    if not words:
        return summary
    spoken_of = re.compile("|".join(words), re.IGNORECASE)
    return " ".join(sentence for sentence in rough_sentences(summary) if not spoken_of.search(sentence))
