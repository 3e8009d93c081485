"""The forms in which one fact can be stated, such as "72 kg" or "allergic to nuts". `statements.py` joins them up."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

from coach.plugins.wellness.data import table
from coach.plugins.wellness.language.allergens import allergen_pattern, named_in
from coach.plugins.wellness.language.joints import exercises_in, joints
from coach.plugins.wellness.language.sentences import ADVERBS
from coach.plugins.wellness.records.units import CM_PER_INCH, KG_PER_LB, STONES, kg_of_stones

Facts = dict[str, Any]
"""Values for `Profile.learn`."""

_NUMBER = r"(\d{1,3}(?:[.,]\d{1,2}(?!\d))?)"
_SEXES = {"female": "female|woman|lady|girl|f", "male": "male|man|guy|dude|boy|m", "other": "non-?binary"}
SEX = "|".join(_SEXES.values())
_ACTIVITY = {"sedentary": "sedentary", "lightly": "light", "moderately": "moderate", "very": "very_active"}
_DIETS = r"vegetarian|vegan|pesc[ae]tarian|gluten[ -]free|halal|kosher"
_HURT = r"bad|injured|torn|sprained|broken|dodgy|arthritic|herniated|slipped|frozen|tennis"


@dataclass(frozen=True)
class Form:
    """One way to write a fact."""

    pattern: re.Pattern[str]
    read: Callable[[re.Match[str]], Facts]
    complete: bool = False
    """Whether it means the same whatever follows. "I'm 60 pounds" does not, because of "lighter"."""


def _sex(word: str) -> str:
    return next(sex for sex, words in _SEXES.items() if re.fullmatch(words, word))


def _form(pattern: str, read: Callable[[re.Match[str]], Facts], *, complete: bool = False) -> Form:
    return Form(re.compile(pattern), read, complete)


def _measure(name: str, units: str, pattern: str, *factors: float, complete: bool = False) -> Form:
    def read(match: re.Match[str]) -> Facts:
        parts = zip(match.groups("0"), factors, strict=True)
        total = sum(float(number.replace(",", ".")) * factor for number, factor in parts)
        return {name: round(total, 2), "units": units}

    return _form(pattern, read, complete=complete)


@cache
def body_forms() -> tuple[Form, ...]:
    feet = r"([3-7]) ?(?:'|ft\b\.?|ft(?=\d)|foot|feet)(?: ?(1[01]|\d)(?![\d.]\d|\d)(?: ?(?:\"|''?|inch(?:es)?|in\b))?)?"
    return (
        _form(
            r"(\d{1,3})(?:[ -]?(?:years?|yrs?)[ -](?:old|of age)| ?y[/.]?o)\b(?! (?:me|is|has)\b|'s)",
            lambda m: {"age": int(m[1])},
            complete=True,
        ),
        _form(r"(\d\d)[/ ]?([mf])\b", lambda m: {"age": int(m[1]), "sex": _sex(m[2])}),
        _form(r"([mf])[/ ]?(\d\d)\b(?!'|[.,]\d)", lambda m: {"age": int(m[2]), "sex": _sex(m[1])}),
        _form(r"(?:female|woman|lady|male|man|guy|dude|non-?binary)\b", lambda m: {"sex": _sex(m[0])}),
        _measure("height_cm", "metric", rf"{_NUMBER} ?(?:cms?|centimet(?:er|re)s)\b", 1),
        _measure("height_cm", "metric", r"([12][.,]\d\d?) ?(?:m|met(?:er|re)s)\b", 100),
        _measure("height_cm", "metric", r"([12])m(\d\d)\b", 100, 1),
        _measure("height_cm", "imperial", feet, 12 * CM_PER_INCH, CM_PER_INCH),
        _measure("weight_kg", "metric", rf"{_NUMBER} ?(?:kgs?|kilo(?:gram)?s?)\b", 1),
        _measure("weight_kg", "imperial", rf"{_NUMBER} ?(?:lbs?|pounds)\b", KG_PER_LB),
        _form(STONES, lambda m: {"weight_kg": round(kg_of_stones(m), 2), "units": "imperial", "body_unit": "st"}),
        _form(r"(sedentary)|(lightly|moderately|very) active\b", lambda m: {"activity": _ACTIVITY[m[1] or m[2]]}),
    )


@cache
def short_forms() -> tuple[Form, ...]:
    return (
        _form(r"(?:[mf]|boy|girl)\b", lambda m: {"sex": _sex(m[0])}),
        _form(r"\d\d\b(?![.,:]\d|/\d+\b(?!')|'|%)", lambda m: {"age": int(m[0])}),
    )


@cache
def _joint() -> str:
    names = "|".join(joint["names"] for joint in table("safety/injuries").values())
    return rf"(?:left |right |lower |upper )?(?:{names})s?"


def _injured(match: re.Match[str]) -> Facts:
    return {"injuries": joints(match[0])}


def _cleared(match: re.Match[str]) -> Facts:
    """Only up to a word that turns the sentence: "cleared me for squats but not lunges"."""
    allowed = re.split(r"\b(?:but|not|no|except|never|avoid|though|only|so)\b", match["what"])
    if re.search(r"\b(?:if|once|when|in \w+ (?:weeks|months))\b", match["what"]):
        return {}
    return {"cleared": exercises_in(re.sub(r"\b(?:run|jog)\b", "running", allowed[0]))}


@cache
def injury_form() -> Form:
    joint = _joint()
    return _form(
        rf"\b(?:(?:{_HURT}) {joint}|{joint} (?:injury|pain|problems?|tear|arthritis)|sciatica"
        rf"|(?:(?:osteo)?arthritis|pain) in (?:my|both|the) {joint})\b",
        _injured,
        complete=True,
    )


@cache
def health_forms() -> tuple[Form, ...]:
    allergen = allergen_pattern()
    along = r"(?:\w+ (?:weeks?|wks?|months?) )?"

    def condition(name: str, words: str) -> Form:
        return _form(rf"(?:{words})\b", lambda _: {"conditions": [name]})

    return (
        _form(rf"{along}pregnant\b", lambda _: {"pregnant": True}),
        _form(r"breast[ -]?feeding\b", lambda _: {"breastfeeding": True}),
        _form(r"(?:no longer|not|stopped) (pregnant|breastfeeding)\b(?: any ?more)?", lambda m: {m[1]: False}),
        _form(rf"(?:{_DIETS})(?:(?:,? and |, | )(?:{_DIETS})){{0,2}}\b", lambda m: {"diet": m[0]}),
        _form(r"co?eliac(?: disease)?\b", lambda _: {"allergies": ["gluten"]}),
        _form(
            rf"(?:{allergen}(?:,? and |, |/)){{0,5}}{allergen}[ -](?:allerg(?:y|ies|ic)|intoleran(?:t|ce))\b",
            lambda m: {"allergies": named_in(m[0])},
            complete=True,
        ),
        injury_form(),
        *(condition(name, words) for name, words in table("language/facts")["conditions"].items()),
    )


@cache
def allergy_heading() -> re.Pattern[str]:
    nouns = r"allerg(?:y|ies)|intolerances?"
    return re.compile(
        rf"(?:allergic|anaphylactic|intolerant|{nouns}) to:? |(?:{nouns})(?: ?[:(=-]| are| is| include) ?"
    )


@cache
def whole_clauses() -> tuple[tuple[re.Pattern[str], Callable[[re.Match[str]], Facts]], ...]:
    """Statements in the first person that do not begin with an opening."""
    joint = _joint()
    hurting = (
        rf"\bmy {joint} (?:(?:is|are) {ADVERBS}(?:bad|injured|painful|dodgy|arthritic)|(?:still )?hurts?)\b"
        rf"|\bi(?:'ve| have| just)? (?:had (?:a )?{joint} (?:surgery|replacement|operation)"
        rf"|(?:injured|hurt|tore|torn|sprained|broke|twisted|dislocated) my {joint})\b(?![^.]{{0,40}}years ago)"
    )
    professional = (
        r"(?:(?:my|the|an?) (?:\w+ )?)?(?:physio\w*|physical therapist|pt|doctor|doc|gp|surgeon|consultant|specialist)"
    )
    cleared = (
        rf"\b(?:{professional} (?:has |have |just |now ){{0,2}}(?:(?:cleared|okayed|ok'd|approved)(?: me (?:for|to))?"
        r"|gave me the (?:all.clear|ok|go.ahead|green light) (?:for|to)|(?:says|said) (?:that )?i can"
        r"|(?:says|said) (?:that )?(?=[\w ,-]{1,60} (?:is|are) (?:fine|ok|okay|safe)\b))"
        r"|(?:he|she|they) (?:has |have )?cleared me (?:for|to)"
        rf"|i(?:'ve been| have been| was| got|'?m| am) cleared (?:by {professional} )?(?:for|to))"
        r"(?!'t|not| not| no\b| never)(?P<what>[^.;!?]{1,100})(?![^.]*\?)"
    )
    return (
        (re.compile(cleared), _cleared),
        (re.compile(hurting), _injured),
        (re.compile(rf"\b({allergen_pattern()}) gives? me anaphyla"), lambda m: {"allergies": [m[1]]}),
        (re.compile(r"\bi (?:only )?(?:eat|keep) (?:only )?(halal|kosher)\b"), lambda m: {"diet": m[1]}),
        (re.compile(r"\bi stopped breast[ -]?feeding\b"), lambda _: {"breastfeeding": False}),
    )
