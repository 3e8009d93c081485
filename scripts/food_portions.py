"""Turns USDA's descriptions of portions into the few plain words that people count with."""

import re
from collections.abc import Iterator, Sequence

Portions = dict[str, float]
"""Grams by name, the usual portion first."""

SIZE = re.compile(r"\b(extra large|extra small|small|medium|large|jumbo|mini)(?:ature)?\b")
NO_PORTION = re.compile(
    r"yield(?! from 1/4 lb)|recipe|cubic|^(lb|ml|liter|quart|pint|roast|unit|package|gram|inch)|in shell|crust not"
    r"|^\w+ balls|^cup, whipped"
)
CHANGED = re.compile(r"mashed|pureed|whipped|melted|crumbs|crushed|ground|sifted|thin|snack|fluid,? yield")
RENAMED = {"tablespoon": "tbsp", "teaspoon": "tsp", "nlea": "serving", "pattie": "patty", "each": "item", "fl": "fl oz"}
RENAMED |= {"jigger": "shot", "leaves": "leaf", "halves": "half", "berries": "berry", "cherries": "cherry"}
MEASURES = ("serving", "container", "can", "bottle", "cup", "tbsp", "tsp", "fl oz")
# Above these weights, USDA's fillet is a fish's whole side and its bag is a family's, which is not what people mean.
FOR_ONE = {"fillet": 250, "bag": 60, "box": 60}
PIECES = {"slice", "piece", "medium", "roll", "pancake", "waffle", "pastry", "tortilla", "muffin", "doughnut"}
BULK = ("head", "bunch", "bag", "box", "loaf", "block", "packet", "pat", "stalk", "spear", "leaf")

SURVEY_NO_PORTION = re.compile(
    r"inch|yields|calorie|crust not|school|with ice|mashed|melted|microwav|kids|child|dollar|sharing|keurig|^oz|"
    r"pot \(|cracker-size|snack-size|dipping|raw \(|bone removed|bagel thin|unpopped|sleeve|ice cream cup"
)
SURVEY_SIZES = {
    "extra large": r"extra[ -]large",
    "mini": r"\bmini(?:ature)?\b|bite size|slider|cocktail|tiny|(?:fun/)?snack size|fun size",
    "medium": r"\b(?:medium|regular|standard)\b",
    "small": r"\bsmall\b",
    "large": r"\b(?:large|jumbo|king)\b",
    "thin": r"\bthin\b",
    "thick": r"\bthick\b",
}
SURVEY_PADDING = r"fast food order|single serving|any size|\b(?:size|very|individual|prepackaged)\b"
VARIETIES = ("baby", "new", "grape", "plum", "personal")
UNSPECIFIED = "Quantity not specified"


def words(name: str) -> frozenset[str]:
    return frozenset(re.sub(r"(ie|oe|e)?s$|[eyo]$", "", word) for word in re.findall(r"[a-z]+|\d+", name.lower()))


def survey_portions(food: str, measures: Sequence[tuple[str, float]]) -> Portions:
    """FNDDS's own. Its "Quantity not specified" is the usual one, which is called a serving if it has no other name."""
    usual = dict(measures).get(UNSPECIFIED, 0)

    def rank(measure: tuple[str, float]) -> tuple[bool, bool, bool]:
        text, grams = measure
        return not re.search("NFS|NS as to|any size", text), grams != usual, not re.search("medium|regular", text)

    portions: Portions = {}
    for text, grams in sorted(measures, key=rank):
        for name in _survey_names(text, food) if grams else ():
            portions.setdefault(name, grams)
    leader = next((name for name, grams in portions.items() if grams == usual and "mini" not in name), "serving")
    if food.endswith(", raw") and 50 <= portions.get("whole", 0) <= 300:
        leader, usual = "whole", portions["whole"]  # USDA's usual onion is a slice on a burger.

    def order(name: str) -> tuple[bool, bool, bool]:
        return _is_odd_size(name) and portions[name] != usual, name in MEASURES, name != "whole"

    others = {name: portions[name] for name in sorted(portions, key=order) if name != leader}
    return ({leader: usual} if usual else {}) | others


def _is_odd_size(name: str) -> bool:
    return name.startswith((*SURVEY_SIZES, *VARIETIES)) and not name.startswith("medium")


def _survey_names(text: str, food: str) -> list[str]:
    """The measure "1 small or thin slice" is a small slice and a thin slice. A brand's portion has no name."""
    if not text.startswith("1 ") or SURVEY_NO_PORTION.search(text[2:].lower()):
        return []
    if pizza := re.fullmatch(r"1 piece, (small|large) pizza", text):
        return [f"{pizza[1]} slice"]
    text = re.sub(r"\(.*|,.*|[\d.]+ oz | with .*", "", text[2:]).strip()
    if not words(" ".join(re.findall(r"\b[A-Z]\w+", text))) <= words(food):
        return []
    text = text.lower()
    if text == "fl oz":
        return [text]
    sizes = []
    for size, pattern in SURVEY_SIZES.items():
        text, found = re.subn(pattern, "", text)
        sizes += [size] if found else []
    phrases = [re.findall("[a-z]{2,}", part) for part in re.split(r"/|\bor\b", re.sub(SURVEY_PADDING, "", text))]
    sizes = sizes or [phrase[0] for phrase in phrases if phrase[1:] and phrase[0] in VARIETIES]
    nouns = [RENAMED.get(phrase[-1], phrase[-1]) for phrase in phrases if phrase]
    if "slice" in nouns or (nouns == ["piece"] and "pizza" in food.lower()):
        nouns = ["slice"]
    if not sizes:
        return ["whole" if noun in ("fruit", "item") else noun for noun in nouns]
    is_whole = not nouns or nouns[0] in ("drink", "fruit", "whole") or words(nouns[0]) <= words(food)
    return [size if is_whole and size not in VARIETIES else f"{size} {nouns[0]}" for size in sizes]


def reference_portions(food: str, measures: Sequence[tuple[float, str, float]], kcal: float) -> Portions:
    """Standard Reference's own, from its counts, descriptions and weights."""

    def rank(measure: tuple[float, str, float]) -> tuple[bool, bool]:
        return measure[:2] == (1, "oz"), bool(CHANGED.search(measure[1]))

    portions: Portions = {}
    for measure in sorted(measures, key=rank):
        for name, grams in _reference_measure(*measure, food):
            portions.setdefault(name, grams)
    return _usual_first(food, portions, kcal)


def _reference_measure(count: float, text: str, grams: float, food: str) -> Iterator[tuple[str, float]]:
    """One of USDA's measures, such as 10 "grapes" or 1 "oz (23 whole kernels)", as names and the weight of one."""
    if NO_PORTION.search(text):
        return
    if inner := re.match(
        r"(?:oz|cup)\b[^(]*\((?:approx\.? )?(\d+) (?:whole )?(kernels|halves|nuts|pieces|chips)", text
    ):
        yield RENAMED.get(inner[2], inner[2][:-1]), grams / count / int(inner[1])
    if inner := re.match(r"serving,? \(?(1/2|1|\d+) (cup|fl oz)", text):
        yield inner[2], grams / count / (0.5 if inner[1] == "1/2" else int(inner[1]))
    outside = re.sub(r"\(.*", "", text)
    size = SIZE.search(outside)
    noun = next(iter(re.findall(r"[a-z]{2,}", SIZE.sub("", outside))), "")
    noun = RENAMED.get(noun) or re.sub(r"(?<=[^su])s$", "", noun)
    if noun == "oz":
        yield "serving", grams
    elif size and noun not in ("cup", "tbsp", "tsp"):
        whole = noun in ("", "whole", "fruit") or words(noun) <= words(food.split(",")[0])
        yield size[1] if whole else f"{size[1]} {noun}", grams / count
    elif noun:
        yield noun, grams / count
    if outside.startswith("can or bottle"):
        yield "bottle", grams / count
    if noun == "cup" and count < 1:
        yield "serving", grams


def _usual_first(food: str, portions: dict[str, float], kcal: float) -> dict[str, float]:
    """A natural piece leads, then a serving, then a cup, unless that is too much or too little to eat at a sitting."""
    if "fl oz" in portions and kcal < 150:
        portions.setdefault("cup", portions["fl oz"] * 8)
    portions = {name: grams for name, grams in portions.items() if grams <= FOR_ONE.get(name, grams)}
    # An ounce is no serving of what comes in slices or pieces.
    if portions.get("serving") == 28.35 and any(20 <= portions[name] < 200 for name in portions.keys() & PIECES):
        del portions["serving"]
    first = next(iter(portions), "")

    def rank(name: str) -> tuple[bool, int, float]:
        grams = portions[name]
        energy = grams * kcal / 100
        odd = grams > 450 or energy > (400 if name in ("cup", "bar") else 750) or name == "fl oz"
        piece = name not in MEASURES and name.split()[-1] not in BULK
        typical = portions.get("medium", grams) if SIZE.fullmatch(name) else grams
        odd |= piece and typical < 20 and typical * kcal / 100 < 30
        odd |= name == "serving" and grams < (30 if kcal < 250 else 10)
        odd |= name == "cup" and "tsp" in portions
        size: float = (
            0 if name == first == "large" and grams < 65 else 1 if "medium" in name else 3 if SIZE.match(name) else 2
        )
        size -= 0.5 * (words(name) <= words(food))
        return odd, 0 if piece else MEASURES.index(name) + 1 if name in MEASURES else 9, size

    return {name: portions[name] for name in sorted(portions, key=rank)[:9]}
