"""Reads a recipe's lines as cooks write them, with bullets, ranges, second measures and what to do with each food."""

import re
from collections.abc import Iterator

from coach.plugins.wellness.food.amounts import SIZE, read_amount, split_amount
from coach.plugins.wellness.records.recipes import Ingredient

_BULLET = re.compile(r"^(?:[-*•▢]+ ?|\d+[.)] |\(optional\) |optional: )+", re.IGNORECASE)
_RANGE = re.compile(r"^(\d{1,4})(?: ?[-–] ?| to | or )(\d{1,4})(?![\d/.,])")
_METRIC = r"(?:about |~)?(?P<metric>\d+(?:\.\d+)? ?(?:g|grams?|ml|millilit(?:er|re)s?))"
# "1 cup (120 g) flour" and "1 cup/120 g flour".
_SECOND_MEASURE = re.compile(
    rf"^(?:[a-z ]{{0,14}}\({_METRIC}\)|[a-z]{{0,14}} ?/ ?{_METRIC.replace('metric', 'after')}\b)"
)
_AFTER_THE_FOOD = re.compile(r",| for | to (?:taste|serve)| as | - | / |;")
_PREPARED = re.compile(
    r"\b(?:(?:fine|rough|thin|fresh|coarse|light)ly|chopped|diced|sliced|grated|shredded|crushed|peeled|cubed|melted"
    r"|softened|beaten|sifted|cut|and|ripe|fresh|very|cold|warm|hot(?= water| milk)|lukewarm|organic|optional|packed"
    r"|(?:extra[- ])?virgin|unsalted|salted|boneless|skinless|good|quality|free[- ]range|room temperature)\b"
)
_KINDS = re.compile(
    r"\b(?:ground|minced|smoked|red|white|yellow|green|brown|whole|baby|frozen|plain|italian|flat[- ]leaf|light|dark"
    r"|toasted|roasted|granulated|caster|concentrated|flakes|leaves)\b"
)
_SEASONING = re.compile(
    r"(?:(?:a|of|little|bit|some|sea|kosher|table|coarse|fine|black|white|freshly|ground|cracked|boiling|and|salt"
    r"|pepper|water|ice)\b ?|& )+"
)


def tidied(line: str) -> str:
    """With no bullet, and with the middle of a range such as "3-4"."""
    line = _BULLET.sub("", " ".join(line.split()))
    return _RANGE.sub(lambda ends: f"{(int(ends[1]) + int(ends[2])) / 2:g}", line)


def readings(part: Ingredient) -> Iterator[tuple[str, str]]:
    """Names and amounts for the same food: as written, and then without what a cook is told to do."""
    yield part.name, part.amount
    name, amount = _food_and_amount(part)
    if re.search(r"\b(?:can|tin)s?\b", part.amount.lower()):
        yield f"canned {_without(_PREPARED, name)}", amount
    yield name, amount
    yield _without(_PREPARED, name), amount


def near_readings(part: Ingredient) -> Iterator[tuple[str, str]]:
    """Those for a food that is only much the same: an onion for a red one, or the first of two choices."""
    name, amount = _food_and_amount(part)
    first, _, other = _without(_PREPARED, name).partition(" or ")
    shared = other.split()[1:] if len(first.split()) == 1 else []  # "Chicken or vegetable stock" is no chicken.
    name = " ".join([first, *shared[-1:]])
    yield name, amount
    yield _without(_KINDS, name), amount


def is_negligible(part: Ingredient) -> bool:
    """Salt, pepper, water, or no more than a teaspoon of anything. "2 peppers" are vegetables."""
    count, unit = read_amount(part.amount)
    if (unit == "tsp" and count <= 1) or unit in ("pinch", "dash"):
        return True
    name = _without(_PREPARED, _food_and_amount(part)[0])
    is_seasoning = _SEASONING.fullmatch(name) and re.search("salt|pepper|water|ice", name)
    return bool(is_seasoning) and ("pepper" not in name or not part.amount or unit in ("tsp", "tbsp"))


def _food_and_amount(part: Ingredient) -> tuple[str, str]:
    name, amount = part.name.lower(), part.amount
    if second := _SECOND_MEASURE.match(name):
        name, amount = name[second.end() :], second["metric"] or second["after"]
    name = re.sub(r"\([^()]*\)|-sized?\b", " ", name)
    name = " ".join(_AFTER_THE_FOOD.split(name)[0].split()).removeprefix("of ").rstrip(".")
    if counted := re.fullmatch(r"(.+) (cloves?|sticks?|stalks?|slices?)", name):  # "2 garlic cloves"
        name, amount = counted[1], f"{amount} {counted[2]}"
    if re.match(SIZE, name) and not read_amount(amount)[1]:
        amount, name = split_amount(f"{amount} {name}")
    return name, amount


def _without(words: re.Pattern[str], name: str) -> str:
    return " ".join(words.sub(" ", name).split())
