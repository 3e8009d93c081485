"""Finds foods in the table by what people call them."""

import heapq
import math
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache, lru_cache
from itertools import chain

from coach.kit.basics import without_accents
from coach.plugins.wellness.data import table
from coach.plugins.wellness.food.dishes import dish_id
from coach.plugins.wellness.food.table import DISH, Food, food_with_id, name_of, names
from coach.plugins.wellness.food.words import Words, singular, words_of

__all__ = ["LONGEST_QUERY", "load_table", "match", "search", "singular"]

LONGEST_QUERY = 120
_CLOSELY_READ = 150
_ALIKE = 0.2
"""How far two rows' energies may differ, as a share of the larger."""


@dataclass(frozen=True)
class Index:
    ids_with: dict[str, list[str]]
    synonyms: dict[Words, Words]
    defaults: dict[frozenset[str], str]
    flavoured: dict[Words, tuple[Words, frozenset[str]]]
    """A food's usual name, and the flavours that it may have."""
    unsafe: set[Words]
    known: frozenset[str]


@dataclass(frozen=True)
class Parts:
    """Of "Cheese, cheddar, smoked", cheddar names the food and smoked narrows it."""

    naming: frozenset[str]
    narrowing: frozenset[str]
    unusual: float
    """How far it is from the food's usual form."""


def search(query: str, most: int = 5) -> list[Food]:
    """The closest foods, best first. They may fit only a part of the query."""
    typed = words_of(query[:LONGEST_QUERY])
    guessed = tuple(_guessed(word, typed) for word in typed)
    distances: dict[str, float] = {}
    for words in _wordings(guessed):
        for distance, id_ in _ranked(words, most):
            distances[id_] = min(distance, distances.get(id_, distance))
    nearest = sorted(distances, key=distances.__getitem__)
    ids = dict.fromkeys(filter(None, [_matched(typed), _matched(guessed) if guessed != typed else None, *nearest]))
    uncut = {id_.partition("/")[0] for id_ in ids if "/" in id_}
    return [food for id_ in ids if id_ not in uncut and (food := food_with_id(id_))][: max(most, 0)]


def match(query: str) -> Food | None:
    """The food that has every word of the query, and no other word that would change what it is."""
    # A clipped query would lose words, and another script or an emoji may name a second food.
    if len(query) > LONGEST_QUERY or re.search(r"[^\x00-\x7f’–]", without_accents(query)):
        return None
    return food_with_id(_matched(words_of(query)) or "")


def load_table() -> None:
    """Takes a moment the first time, so call it in a thread before a transaction that looks a food up."""
    _index()


@cache
def _listed(name: str) -> frozenset[str]:
    return frozenset(words_of(table("food/names")[name]))


@cache
def _index() -> Index:
    # Names share most of their phrases, such as "no added fat", so each is read once.
    ids_with_phrase, ids_with, id_of = defaultdict(list), defaultdict[str, list[str]](list), {}
    for id_, name in names():
        id_of[name] = id_
        for phrase in name.split(", "):
            ids_with_phrase[phrase].append(id_)
    for phrase, ids in ids_with_phrase.items():
        for word in words_of(phrase):
            ids_with[word] += ids
    wording = table("food/names")
    synonyms = {words_of(ours): words_of(theirs) for ours, theirs in wording["synonyms"].items()}
    defaults = {
        _key(words_of(name)): id_of.get(food, food)
        for said, food in table("food/defaults").items()
        for name in said.split(",")
    }
    known = frozenset(ids_with).union(*synonyms, *defaults, _listed("fillers"), _listed("harmless"))
    unsafe = set(map(words_of, wording["unsafe"].split(",")))
    sweet = _listed("sweet_flavours")
    flavoured = {
        words_of(name): (words_of(usual), flavours)
        for foods, flavours in (("sweet_foods", sweet), ("savoury_foods", sweet | _listed("savoury_flavours")))
        for name, usual in wording[foods].items()
    }
    return Index(dict(ids_with), synonyms, defaults, flavoured, unsafe, known)


def _key(words: Words) -> frozenset[str]:
    """Words in any order, but for the last: milk chocolate is not chocolate milk."""
    return frozenset([*words, f"{''.join(words[-1:])}."])


def _guessed(word: str, typed: Words) -> str:
    """The table's word for a half-typed or misspelt one."""
    index = _index()
    if word in index.known:
        return word
    near = sorted(known for known in index.known if known[0] == word[0])
    begun = [known for known in near if known.startswith(word)] if word == typed[-1] else []
    if begun:
        earlier = [index.ids_with[earlier_word] for earlier_word in typed[:-1] if earlier_word in index.ids_with]

        def likelihood(whole: str) -> tuple[bool, int, int]:
            ids = set(index.ids_with.get(whole, ()))
            return _key((*typed[:-1], whole)) in index.defaults, len(ids.intersection(*earlier)), len(ids)

        return max(begun, key=likelihood)
    return next(iter(get_close_matches(word, near, 1, 0.8)), word)


def _matched(words: Words) -> str | None:
    """The id of a row or a dish that may be saved without asking."""
    said = _without(words, _listed("fillers"))
    return _as_said(said) or _as_said(_without_asides(said))


def _without_asides(words: Words) -> Words:
    return tuple(re.sub("|".join(table("food/names")["asides_said"]), " ", " ".join(words)).split())


@lru_cache(maxsize=8)
def _as_said(said: Words) -> str | None:
    bare = _without(said, _listed("harmless"))
    if not (id_ := _row(said)):
        return dish_id(said, _row) or dish_id(bare, _row) or _flavoured(bare)
    cuts = [word for word in said if word in table("food/units")["cuts"]]
    is_cut = cuts and not id_.startswith(DISH) and cuts[0] not in words_of(name_of(id_))
    return f"{id_}/{cuts[0]}" if is_cut else id_


@lru_cache(maxsize=64)
def _row(words: Words) -> str | None:
    """The row for the words or, failing that, for those of them that bear on its figures."""
    bare = _without(words, _listed("harmless"))
    if id_ := _named(words) or (_named(bare) if bare != words else None):
        return id_
    plain = _without(bare, {"cooked", *_listed("cooked_without_fat")})
    id_ = _named(plain) if plain != bare else None
    return id_ if id_ and (id_.startswith(DISH) or "dry" not in words_of(name_of(id_))) else None


def _flavoured(words: Words) -> str | None:
    """The usual row of a food whose flavour hardly matters, as with "cheese and onion crisps"."""
    for wording in reversed(_wordings(words)):
        for at in range(1, len(wording)):
            usual, flavours = _index().flavoured.get(wording[at:], ((), frozenset()))
            if wording[at - 1] != "with" and set(wording[:at]) <= flavours:
                return _row(usual)
    return None


def _named(words: Words) -> str | None:
    wordings = _wordings(words)
    found = chain(map(_safe, wordings), map(_typical, wordings))
    return None if wordings[0] in _index().unsafe else next(filter(None, found), None)


def _wordings(words: Words) -> list[Words]:
    """The query in USDA's words, and then as it was said, since CoFID's words are British."""
    said = _without(words, _listed("fillers"))
    return list(dict.fromkeys([_translated(said), said]))


def _translated(words: Words) -> Words:
    """Longest phrases first. A phrase with a default of its own stays."""
    index = _index()
    if _key(words) in index.defaults:
        return words
    result: Words = ()
    while words:
        size = next((size for size in (3, 2) if words[:size] in index.synonyms), 1)
        result += index.synonyms.get(words[:size], words[:1])
        words = words[size:]
    return result


@lru_cache(maxsize=8192)
def _parts(id_: str) -> Parts:
    food = food_with_id(id_)
    assert food
    first, _, rest = re.sub("|".join(table("food/names")["asides"]), "", food.name).partition(",")
    second = words_of(rest.partition(",")[0])
    # "Cheese, brie" is brie, but "Cheese, with wine" is no wine.
    names_a_kind = not set(second) <= _listed("plain") and second[0] not in ("with", "in")
    shelved = set(words_of(first)) <= _listed("shelves") and names_a_kind
    if shelved:
        first, _, rest = rest.partition(",")
    head, others = frozenset(words_of(first)), frozenset(words_of(rest))
    eaten_raw = _is_eaten_raw(food)
    plain = _listed("plain") if eaten_raw else _listed("plain") - {"raw"}
    usual = max(0.45 * food.generic, 0.8 if "raw" in others and eaten_raw else 0)
    unusual = 0.1 * len(others) + (0.2 if shelved else 0) - usual
    if not food.portions:
        unusual += 0.9
    elif food.portions[0].assumed:
        unusual += 0.4
    return Parts(head - plain, others - head - plain, unusual)


def _is_eaten_raw(food: Food) -> bool:
    """True of fruit, salad and nuts, but not of meat, fish, pulses or grain."""
    fat, protein, energy = (food.per_100g.get(name, 0) for name in ("fat_g", "protein_g", "energy_kcal"))
    return fat > 35 or (protein < 7 and energy < 300)


def _unasked(id_: str, asked: set[str]) -> tuple[frozenset[str], frozenset[str]]:
    """The naming and narrowing words that the query lacks. One side of "cake or cupcake" stands for both."""
    pairs = map(words_of, re.findall(r"\w+ or \w+", name_of(id_)))
    covered = asked.union(*(pair for pair in pairs if not asked.isdisjoint(pair[::2])))
    return _parts(id_).naming - covered, _parts(id_).narrowing - covered


def _ranked(words: Words, most: int) -> list[tuple[float, str]]:
    """The nearest rows' distances and ids."""
    index, asked = _index(), set(words)
    found: Counter[str] = Counter()
    for word in asked:
        # The last word names the dish: "tofu curry" is nearer to a curry than to tofu.
        weight = 1 if word in _listed("plain") else 5 if word == words[-1] else 4
        found.update(dict.fromkeys(index.ids_with.get(word, ()), weight))
    if asked & _listed("meat_free"):  # Turkey mince shares a word with veggie mince, and is no near miss.
        meat_free = {id_ for word in _listed("meat_free") for id_ in index.ids_with.get(word, ())}
        found = Counter({id_: found[id_] for id_ in meat_free if id_ in found})

    def distance(id_: str) -> tuple[float, str]:
        (naming, narrowing), parts = _unasked(id_, asked), _parts(id_)
        unnamed = naming == parts.naming
        return 2.5 * len(naming) + 2 * unnamed + len(narrowing) + parts.unusual - 2 * found[id_], id_

    least = min(heapq.nlargest(_CLOSELY_READ, found.values()), default=0)
    fitting = (id_ for id_, weight in found.items() if weight >= least)
    likely = heapq.nsmallest(_CLOSELY_READ, fitting, key=lambda id_: (-found[id_], len(name_of(id_)), id_))
    return heapq.nsmallest(most, map(distance, likely))


def _safe(words: Words) -> str | None:
    """A listed default, or a row that fits word for word."""
    index, asked = _index(), set(words)
    if default := index.defaults.get(_key(words)):
        return default
    if not asked - _listed("plain"):
        return None
    default = index.defaults.get(_key(_without(words, ["cooked"])))
    if default and default in index.ids_with["cooked"]:
        return default
    for _, id_ in _ranked(words, 10):
        if not any(_unasked(id_, asked)) and asked <= set(words_of(name_of(id_))):
            return id_
    return next(filter(None, map(_safe, _reworded(words))), None)


def _typical(words: Words) -> str | None:
    """The nearest of the rows that are kinds of what was asked for, if it hardly matters which is taken."""
    asked = set(words) - {"with"}
    if not asked - _listed("plain"):
        return None
    # "Cheese and crackers" are no kind of cheese crackers, so a kind has every word, "with" included.
    kinds = [food_with_id(id_) for _, id_ in _ranked(words, 10) if _is_a_kind_of(id_, set(words))]
    energies = [food.per_100g["energy_kcal"] for food in kinds if food]
    alike = [energy for energy in energies if math.isclose(energy, energies[0], rel_tol=_ALIKE, abs_tol=10)]
    return kinds[0].id if kinds and kinds[0] and len(alike) >= 0.75 * len(energies) else None


def _is_a_kind_of(id_: str, asked: set[str]) -> bool:
    """The row "Sausages, beef, grilled" is a kind of beef sausage, and "Coffee, Iced Latte" of iced latte."""
    name, (naming, narrowing) = name_of(id_), _unasked(id_, asked)
    if len(narrowing) > 3 or not asked <= set(words_of(name)):
        return False
    if any(word.startswith("no_") or word in _listed("another_thing") for word in narrowing | naming):
        return False
    if any(asked == set(words_of(brand)) for brand in re.findall(r"\(([A-Z].*?)\)", name)):
        return True
    phrases = [set(words_of(phrase)) for phrase in name.split(",")[1:2]]
    return (not naming and not asked.isdisjoint(_parts(id_).naming)) or (len(asked) > 1 and asked in phrases)


def _reworded(words: Words) -> Iterator[Words]:
    """Other ways to ask for the same food: "steamed broccoli" is cooked broccoli."""
    rest = _without(words, ("plain", "fresh", "regular"))
    if rest != words:
        yield rest
    if "vegetarian" in words:
        yield ("meatless", *_without(words, ["vegetarian"]))
    rest = _without(words, _listed("cooked_without_fat"))
    if rest != words:
        yield (*rest, "cooked", "no_fat")
        yield ("cooked", *rest)
    rest = _without(words, _listed("cooked_with_fat"))
    if rest != words:
        yield ("cooked", *rest)


def _without(words: Words, unwanted: Collection[str]) -> Words:
    return tuple(word for word in words if word not in unwanted)
