"""Turns an amount in people's words into grams of a food."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache

from coach.plugins.wellness.data import table
from coach.plugins.wellness.food.table import Food, Portion
from coach.plugins.wellness.records.units import NAMED, size_of

MOST_GRAMS = 5000
LONGEST_AMOUNT = 60
LONGEST_LINE = 300
_MOST_KCAL_IN_ONE = 1500
"""Above this, "an apple pie" is unlikely to mean the whole of USDA's."""
_SMALL_PIECE_G = 10
NUMBER = r"\d+[ -]\d+/\d+|\d+/\d+|\d+(?:[.,]\d+)?|\.\d+"
SIZE = r"(?:extra )?(?:small|large)|medium|jumbo|mini"
_PLURAL = re.compile("(?<=[^s])s$|(?<=ss|ch|sh)es$")

GRAMS = {unit: size_of(unit, "g") for unit in ("g", "kg", "oz", "lb")}
_ON_LABELS = ("ml", "cl", "dl", "l", "fl oz")
_EXACT_VOLUMES = (*_ON_LABELS, "tsp", "tbsp", "cup")
_SIZE_OF_PACK = r"(?P<size>\d+(?:\.\d+)? ?(?:g|kg|oz|ml|l))"
_PACK = r"(?:can|tin|jar|pack|packet|carton|bottle|bag|block|tub|pot)s?"
# How recipes give a pack's size: "1 can (400 g) beans", "2 x 400g tins of beans", "1 can beans (400 g)".
_SIZED_PACKS = (
    rf"(?P<count>[^()]{{1,12}}) (?P<pack>{_PACK}) ?\({_SIZE_OF_PACK}(?: each)?\) (?:of )?(?P<food>.+)",
    rf"(?:(?P<count>[^()]{{1,8}}?)(?: ?[x×] ?| ))?\(?{_SIZE_OF_PACK}\)? (?P<pack>{_PACK}) (?:of )?(?P<food>.+)",
    rf"(?P<count>[^()]{{1,12}}) (?P<pack>{_PACK}) (?:of )?(?P<food>[^()]+) \({_SIZE_OF_PACK}(?: each)?\)",
)


@cache
def millilitres() -> dict[str, float]:
    assumed: dict[str, float] = table("food/units")["assumed"]
    return {unit: size_of(unit, "ml") for unit in _EXACT_VOLUMES} | assumed


@cache
def _spellings() -> dict[str, str]:
    exact = {word: unit for word, unit in NAMED.items() if unit in (*GRAMS, *_EXACT_VOLUMES) and word.isascii()}
    return exact | dict(table("food/units")["spellings"])


@dataclass(frozen=True)
class Serving:
    grams: float
    words: str


def weigh(food: Food, amount: str) -> Serving | None:
    """What the amount weighs, or None if the food's portions do not tell. No amount means one usual portion."""
    if len(amount) > LONGEST_AMOUNT:
        return None
    units = table("food/units")
    # A weight beside a count may be for each or for all, unless there is just one or it says which.
    if stated := re.fullmatch(r"([^()]+)\(([^()]+?)( each)?\)", amount.strip().lower()):
        packs, one = read_amount(stated[1])[0], weigh(food, stated[2])
        if not (one and packs and (packs == 1 or stated[3])) or packs * one.grams > MOST_GRAMS:
            return None
        return one if packs == 1 else Serving(round(packs * one.grams, 2), f"{packs:g} × {one.words}")
    count, unit = read_amount(amount)
    if unit in GRAMS:
        grams = count * GRAMS[unit]
        words = f"{count:g} {unit}"
        if unit not in ("g", "kg"):
            words += f" ({_rounded(grams)} g)"
        if food.main_share < 1:
            grams /= food.main_share
            words += f", taken as {_rounded(grams)} g with the rest"
    elif food.is_packaged and unit in _ON_LABELS:  # A drink's label gives its figures for 100 ml.
        grams, words = count * millilitres()[unit], f"{count:g} {unit}"
    elif portion := _portion(food, unit, count) if amount.strip() else next(iter(food.portions), None):
        grams = count * portion.grams
        weight = f"{_rounded(grams)} {food.unit}"
        words = f"{round(count, 2):g} × {portion.name} ({'taken as ' if portion.assumed else ''}{weight})"
    elif unit in millilitres() and (density := _density(food)):
        volume = count * millilitres()[unit]
        grams = volume * density
        assumed = ""
        if unit in units["assumed"]:
            assumed = "taken as " if food.unit == "ml" else f"taken as {_rounded(volume)} ml, "
        times = " " if unit in ("ml", "cl", "dl", "l") else " × "
        words = f"{round(count, 2):g}{times}{unit} ({assumed}{_rounded(grams)} {food.unit})"
    elif sized := _in_another_size(food, unit):
        grams = count * sized
        words = f"{round(count, 2):g} × {unit} (taken as {_rounded(grams)} {food.unit})"
    else:
        return None
    return Serving(round(grams, 2), words) if 0.01 <= grams <= MOST_GRAMS else None


def _in_another_size(food: Food, unit: str) -> float | None:
    """The grams of a large one, or of a small bowl, from those of the ordinary one."""
    sizes, (size, _, noun) = table("food/units")["sizes"], unit.partition(" ")
    if size not in sizes or noun in (*GRAMS, *_ON_LABELS) or (size == "double" and not _is_a_shot(food)):
        return None
    if noun in _EXACT_VOLUMES and size not in ("heaped", "medium") and not (noun == "cup" and food.is_drink):
        return None
    ordinary = weigh(food, f"1 {noun}")
    return ordinary.grams * sizes[size] if ordinary else None


def _is_a_shot(food: Food) -> bool:
    """A double gin is two gins, but a double gin and tonic has no more tonic."""
    return food.is_drink and food.portions[0].grams < 70


def split_amount(text: str) -> tuple[str, str]:
    """The amount and the food of a line such as "2 slices of toast" or "chicken 150g", each as it was typed."""
    text = " ".join(text[:LONGEST_LINE].split())
    units = table("food/units")
    spellings = (word for word, usual in _spellings().items() if usual not in units["sizes"])
    measures = "|".join([*GRAMS, *millilitres(), *units["pieces"], *spellings])
    spelt = "|".join(units["numbers"])
    figure = rf"(?:(?:\d+ ?)?[¼-¾⅐-⅞]|{NUMBER})"
    count = rf"(?:(?:{figure}|(?:{spelt}|an?)\b)(?: (?:and|of|an?|{spelt})\b)*(?: ?[x×](?![a-z])(?: ?{figure})?)?)"
    size = rf"{SIZE}|{units['size_words']}"
    unit = rf"(?:(?:{size}|{units['size_words_of_a_measure']}) )?(?:{measures})(?:e?s)?\b\.?"
    about = r"(?:(?:about|around|roughly) |~)?"
    part = rf"(?:{count} )?(?:(?:{size}) )?(?:{'|'.join(units['pieces_of'])})(?:e?s)?(?= of )"
    bare = rf"{unit}(?= of )|(?:(?:{size}) )?(?:handful|bowl|glass|slice)"
    amount = rf"{part}|{count} ?{unit}|{bare}|{count}(?: (?:{size}))?|{size}"
    leading = rf"({about}(?:{amount})) (?:of )?(?P<food>.+)"
    trailing = rf"(?P<food>.*?[^ ,:(-])[ ,:(]+(?:- )?({about}{figure} ?{unit}|[x×] ?{figure})\)?"
    if re.match(units["not_amounts"], text, re.I):
        return "", text
    if found := re.fullmatch(rf"(an?|\d+|two) ({units['not_amounts']}.*)", text, re.I):
        return found[1], found[2]
    for pattern in _SIZED_PACKS:
        found = re.fullmatch(pattern, text, re.I)
        packs, rest = read_amount(found["count"] or "1") if found else (0, "")
        if found and packs and not rest:
            each = "" if packs == 1 else " each"
            return f"{found['count'] or 1} {found['pack']} ({found['size']}{each})", found["food"]
    if found := re.fullmatch(leading, text, re.I):
        return found[1].removesuffix(" of"), re.sub(rf"^{unit} of (?=.)", "", found["food"], flags=re.I)
    if found := re.fullmatch(trailing, text, re.I):
        return found[2], found["food"]
    return "", text


def _rounded(value: float) -> str:
    return f"{round(value, 1 if value < 10 else None):g}"


def read_amount(amount: str) -> tuple[float, str]:
    """The number, which is 1 if there is none and 0 if it is unclear, and the unit in its usual spelling."""
    units = table("food/units")
    counted = re.compile(
        rf"(?P<added>and (?:a )?)?(?P<number>{NUMBER}|(?:{'|'.join(units['numbers'])}|an?)\b) ?"
        r"(?P<times>[x×](?![a-z]) ?)?"
    )
    count, rest, after_figure = 1.0, _tidied(amount), False
    while found := counted.match(rest):
        number, spelt = found["number"], found["number"].isalpha()
        if after_figure and number[0].isdigit() and not found["added"]:  # As in "2 100 g".
            return 0, ""
        value = units["numbers"].get(number, 1) if spelt else sum(map(_value, re.split("[ -]", number)))
        count, rest = count + value if found["added"] else count * value, rest[found.end() :]
        after_figure = not (spelt or found["times"])
    return count, _usual_spelling(rest)


def _tidied(amount: str) -> str:
    """With fractions as "1 1/2", and with no thousands' commas, hedges or full stops."""
    text = unicodedata.normalize("NFKC", re.sub("(?=[¼-¾⅐-⅞])", " ", amount)).lower().replace("\u2044", "/")
    text = re.sub(r"(?<=[1-9]),(?=\d{3}\b)", "", text)
    text = re.sub(r"\b(about|around|roughly|approx|of|level)\b|~|(?<=[a-z])\.", " ", text)
    return re.sub(r"^[x×] ?(?=\d)", "", " ".join(text.split()))


def _usual_spelling(unit: str) -> str:
    spellings = _spellings()
    singulars = (spellings.get(word) or _PLURAL.sub("", word) for word in unit.split())
    unit = " ".join(spellings.get(word, word) for word in singulars)
    return spellings.get(unit, unit)


def _value(number: str) -> float:
    above, _, below = number.replace(",", ".").partition("/")
    return float(above) / float(below or 1) if float(below or 1) else 0


def _density(food: Food) -> float | None:
    if food.unit == "ml":
        return 1
    sizes = millilitres()
    volumes = [(sizes[portion.name], portion.grams) for portion in food.portions if portion.name in _EXACT_VOLUMES]
    return max(volumes)[1] / max(volumes)[0] if volumes else None


def _portion(food: Food, unit: str, count: float) -> Portion | None:
    """The food's own portion for a unit, or its natural piece for a bare count."""
    units = table("food/units")
    named = {portion.name: portion for portion in food.portions}
    usual = next(iter(food.portions), None)
    if unit in named:
        return named[unit]
    if unit == "serving" or (food.is_packaged and (not unit or unit in units["packs"] or names_it(unit, food.name))):
        return usual
    if unit in millilitres():
        is_plateful = unit in ("bowl", "plate") and "serving" in named and not _density(food)
        return named["serving"] if is_plateful and named["serving"].grams >= 100 else None
    if unit.count(" ") and (alike := _called(food, unit)):
        return alike
    *size, noun = unit.split() or [""]
    if noun == "whole" or (names_it(noun, food.name) and not _called(food, noun)):
        unit = " ".join(size)
    if unit and (alike := _called(food, unit)):
        return alike
    if unit == "piece":
        return next(iter(_pieces(food)), None)
    if unit == "side":
        return named.get("serving")
    one = _one(food, count) if unit in ("", "medium") else None
    is_an_order = unit and count == 1 and one and one.grams <= _SMALL_PIECE_G  # Medium onion rings are not one ring.
    return named.get("serving", one) if is_an_order else one


def _called(food: Food, unit: str) -> Portion | None:
    """The first portion of that size or noun, or of a noun that may stand for it: a bag for a packet."""
    for name in (f"medium {unit}", unit, *table("food/units")["stand_ins"].get(unit, ())):
        for portion in food.portions:
            size, _, noun = portion.name.rpartition(" ")
            if name in (portion.name, size, noun):
                return portion
    return None


def names_it(noun: str, food: str) -> bool:
    """Whether the noun names the food itself, as "cherries" does in "10 cherries"."""
    return len(noun) > 2 and bool(re.search(rf"\b{re.escape(noun.rstrip('eiy'))}[eiy]*s?\b", food.lower()))


def _pieces(food: Food) -> list[Portion]:
    return [portion for portion in food.portions if portion.name.split()[-1] not in table("food/units")["not_pieces"]]


def _one(food: Food, count: float) -> Portion | None:
    """What a bare count counts."""
    units, usual = table("food/units"), next(iter(food.portions), None)
    named, pieces = {portion.name: portion for portion in food.portions}, _pieces(food)
    if food.is_drink:  # Two coffees are two of the usual size.
        return usual
    wholes = [piece for piece in pieces if piece.name.split()[-1] not in units["parts"]]
    if count <= 1 and pieces and (wholes or pieces)[0].name in units["bits"] and (wholes or pieces)[0].grams < 15:
        return usual  # One popcorn is not one kernel.
    if wholes:
        energy = min(count, 1) * wholes[0].grams * food.per_100g.get("energy_kcal", 0) / 100
        return wholes[0] if energy <= _MOST_KCAL_IN_ONE else None
    if pieces:
        return Portion("whole", named["half"].grams * 2) if "half" in named else pieces[0]
    if not usual or usual.name == "container" or (usual.assumed and count <= 1):
        return usual
    # A curry is a plateful, but ten peas are not ten of anything in the table, nor is a pumpkin a cup of it.
    is_ingredient = food.id.startswith("ndb:") or food.name.endswith(", raw")
    return (
        usual if count <= 1 and usual.grams >= 60 and not (is_ingredient and usual.name in ("cup", "serving")) else None
    )
