"""Turns an amount in people's words into grams of a food."""

import re
import unicodedata
from dataclasses import dataclass

from coach.plugins.wellness.data import table
from coach.plugins.wellness.food.table import Food, Portion

MOST_GRAMS = 5000
LONGEST_AMOUNT = 60
LONGEST_LINE = 300
NUMBER = r"\d+ \d+/\d+|\d+/\d+|\d+(?:[.,]\d+)?|\.\d+"
SIZE = r"(?:extra )?(?:small|large)|medium|jumbo|mini"


@dataclass(frozen=True)
class Serving:
    grams: float
    words: str


def weigh(food: Food, amount: str) -> Serving | None:
    """What the amount weighs, or None if USDA's portions do not tell. No amount means one usual portion."""
    if len(amount) > LONGEST_AMOUNT:
        return None
    units = table("food/units")
    # A weight beside a count, as in "1 can (400 g)", may be for each or for all, unless there is just one.
    if stated := re.fullmatch(r"(?:1|an?|one) [a-z ]+\((.+)\)", amount.strip().lower()):
        return weigh(food, stated[1])
    count, unit = _read(amount)
    if unit in units["grams"]:
        grams = count * units["grams"][unit]
        words = f"{count:g} {unit}" + f" ({_rounded(grams)} g)" * (unit not in ("g", "kg"))
    elif portion := _portion(food, unit, count) if amount.strip() else next(iter(food.portions), None):
        grams = count * portion.grams
        words = f"{round(count, 2):g} × {portion.name} ({_rounded(grams)} g)"
    elif unit in units["millilitres"] and (density := _density(food)):
        millilitres = count * units["millilitres"][unit]
        grams = millilitres * density
        assumed = f"taken as {_rounded(millilitres)} ml, " * (unit in units["assumed"])
        times = " " if unit in ("ml", "cl", "dl", "l") else " × "
        words = f"{round(count, 2):g}{times}{unit} ({assumed}{_rounded(grams)} g)"
    else:
        return None
    return Serving(round(grams, 2), words) if 0.01 <= grams <= MOST_GRAMS else None


def split_amount(text: str) -> tuple[str, str]:
    """The amount and the food of a line such as "2 slices of toast" or "chicken 150g", each as it was typed."""
    text = " ".join(text[:LONGEST_LINE].split())
    units = table("food/units")
    measures = "|".join([*units["grams"], *units["millilitres"], *units["pieces"], *units["spellings"]])
    spelt = "|".join(units["numbers"])
    figure = rf"(?:(?:\d+ ?)?[¼-¾⅐-⅞]|{NUMBER})"
    count = rf"(?:(?:{figure}|(?:{spelt}|an?)\b)(?: (?:and|of|an?|{spelt})\b)*(?: ?[x×](?![a-z])(?: ?{figure})?)?)"
    unit = rf"(?:(?:{SIZE}|big) )?(?:{measures})(?:e?s)?\b\.?"
    about = r"(?:(?:about|around|roughly) |~)?"
    amount = rf"{count} ?{unit}|{unit}(?= of )|handful|{count}(?: (?:{SIZE}|big))?|{SIZE}|big"
    leading = rf"({about}(?:{amount})) (?:of )?(?P<food>.+)"
    trailing = rf"(?P<food>.*?[^ ,:(-])[ ,:(]+(?:- )?({about}{figure} ?{unit}|[x×] ?{figure})\)?"
    if re.match(units["not_amounts"], text, re.I):
        return "", text
    if found := re.fullmatch(leading, text, re.I):
        return found[1].removesuffix(" of"), re.sub(rf"^{unit} of (?=.)", "", found["food"], flags=re.I)
    if found := re.fullmatch(trailing, text, re.I):
        return found[2], found["food"]
    return "", text


def _rounded(value: float) -> str:
    return f"{round(value, 1 if value < 10 else None):g}"


def _read(amount: str) -> tuple[float, str]:
    """The number, which is 1 if there is none, and the unit in its usual spelling."""
    units = table("food/units")
    text = unicodedata.normalize("NFKC", re.sub("(?=[¼-¾⅐-⅞])", " ", amount)).lower().replace("\u2044", "/")
    text = re.sub(r"(?<=[1-9]),(?=\d{3}\b)", "", text)
    text = re.sub(r"\b(about|around|roughly|approx|of|level)\b|~|(?<=[a-z])\.", " ", text)
    count, rest = 1.0, " ".join(text.split())
    counted = re.compile(rf"(and (?:a )?)?({NUMBER}|(?:{'|'.join(units['numbers'])}|an?)\b) ?(?:[x×](?![a-z]) ?)?")
    rest, figures = re.sub(r"^[x×] ?(?=\d)", "", rest), False
    while found := counted.match(rest):
        if figures and found[2][0].isdigit() and not found[1]:
            return 0, ""
        value = units["numbers"].get(found[2], 1) if found[2].isalpha() else sum(map(_value, found[2].split()))
        count, rest = count + value if found[1] else count * value, rest[found.end() :]
        figures = not re.search("[x×] ?$", found[0]) and not found[2].isalpha()
    spellings = units["spellings"]
    words = (
        spellings.get(word) or re.sub("(?<=[^s])s$|(?<=ss|[cs]h)es$".replace("ss|[cs]h", "ss|ch|sh"), "", word)
        for word in rest.split()
    )
    unit = " ".join(spellings.get(word, word) for word in words)
    return count, spellings.get(unit, unit)


def _value(number: str) -> float:
    above, _, below = number.replace(",", ".").partition("/")
    return float(above) / float(below or 1) if float(below or 1) else 0


def _density(food: Food) -> float | None:
    sizes = table("food/units")["millilitres"]
    volumes = [(sizes[each.name], each.grams) for each in food.portions if each.name in sizes]
    return max(volumes)[1] / max(volumes)[0] if volumes else None


def _portion(food: Food, unit: str, count: float) -> Portion | None:
    """The food's own portion for a unit, or its natural piece for a bare count."""
    units = table("food/units")
    named = {each.name: each for each in food.portions}
    drink, usual = "fl oz" in named, next(iter(food.portions), None)
    if unit in named:
        return named[unit]
    if unit == "serving":
        return usual
    if drink and unit == "glass":
        return named.get("serving")
    if unit in units["millilitres"]:
        return None
    *size, noun = unit.split() or [""]
    if noun == "whole" or (
        len(noun) > 2 and re.search(rf"\b{re.escape(noun.rstrip('eiy'))}[eiy]*s?\b", food.name.lower())
    ):
        unit = " ".join(size)
    pieces = [each for each in food.portions if each.name.split()[-1] not in units["not_pieces"]]
    if unit and (
        fitting := [
            each for each in food.portions if unit in (each.name.split()[-1], each.name.rpartition(" ")[0], each.name)
        ]
    ):
        return fitting[0]
    if unit == "slice":
        return named.get("piece")
    if unit not in ("", "piece", "medium"):
        return None
    if unit == "piece":
        return next(iter(pieces), None)
    wholes = [each for each in pieces if each.name.split()[-1] not in units["parts"]]
    if pieces and not wholes and "half" in named:
        return Portion("whole", named["half"].grams * 2)
    if pieces:
        return (wholes or pieces)[0]
    # Two coffees are two cups, and a curry is a plateful, but ten peas are not ten of anything in the table.
    return usual if usual and (drink or usual.name == "container" or (count <= 1 and usual.grams >= 60)) else None
