"""Finds where a reply says that something has been saved, so that code can check whether it was."""

import re
from typing import Literal

from coach.plugins.wellness.language.sentences import plain_sentences, wording

Place = Literal["journal", "plan", "recipes", "anywhere"]

_LONG_AGO = re.compile(r"\b(?:earlier|previously|last time|already (?:in|on))\b")
_OF_THE_PROFILE = re.compile(
    r"profile|allerg|intoleran|injur|pregnan|condition|goal|diet\b|height|\bage\b|weigh|details|stats"
)
_OF_A_RECIPE = re.compile(
    r"""
      (?<!your\ )(?<!the\ )\b(?:saved|stored|updated)\ (?:(?!(?:you|for|from|to|and)\b)[\w'-]+\ ){0,6}recipe\b
    | \brecipe\ (?:[\w'-]+\ ){0,5}(?:saved|stored|updated)\b
    | \b(?:to|in|under)\ your\ (?:saved\ )?recipes\b
    """,
    re.VERBOSE,
)
_ELSEWHERE = re.compile(r"\b(?:to|in|into) (?:your|the|this) (?:\w+ )?(?:plan|journal|log|diary|profile)\b")


def claims(reply: str) -> set[Place]:
    """Where the reply says that something went. An offer, a question and talk of logging claim nothing."""
    places: set[Place] = set()
    for sentence in plain_sentences(reply):
        claim = wording("claim").search(sentence[:500])
        if (
            not claim
            or wording("not_done").search(sentence[: claim.end()].rstrip(",;:—"))
            or _LONG_AGO.search(sentence)
        ):
            continue
        if sentence.endswith("?") and not re.search(r"[^\w '?]", sentence[claim.end() - 1 :]):
            continue
        if _OF_A_RECIPE.search(sentence[:500]) and not _ELSEWHERE.search(sentence):
            places.update(["recipes", "journal"] if re.search(r"\band logged\b", sentence) else ["recipes"])
        elif _OF_THE_PROFILE.search(sentence):
            places.add("anywhere")
        elif re.search(r"\b(?:your|the|this|that) (?:\w+ )?plan\b", sentence):
            places.add("plan")
        else:
            places.add("journal" if re.search(r"\b(?:logg|log\b|journal|diary)", sentence) else "anywhere")
    return places
