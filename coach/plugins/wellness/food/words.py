"""Reduces a food's name to the words that it is matched by."""

import re
from functools import lru_cache

from coach.kit.basics import without_accents

Words = tuple[str, ...]
_WORD = re.compile(r"[a-z_]+|\d+")
_AND = re.compile(r"\b(?:and|n|w)\b|[&+]")
_NEGATION = re.compile(r"\b(?:no|not|without) (?:added )?")


@lru_cache(maxsize=8192)
def singular(word: str) -> str:
    return re.sub("(?<=..)ie$", "y", re.sub("(?<=..)(?:(?<=o)es|(?<=[cs]h)es|(?<=[^su])s)$", "", word))


def words_of(text: str) -> Words:
    """Singular words. "No sugar" is one word, so that it never finds sugar."""
    text = (text if text.isascii() else without_accents(text)).lower().replace("'", "").replace("’", "")
    return tuple(map(singular, _WORD.findall(_NEGATION.sub("no_", _AND.sub(" with ", text)))))
