"""Compares what a person wrote with example sentences."""

import re
import textwrap
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

Embed = Callable[[Sequence[str]], NDArray[np.float32]]
"""Turns texts into one row of unit length each."""

_LONGEST_SENTENCE = 300


def sentences(text: str) -> list[str]:
    """The sentences and lines of `text`. A very long one comes in pieces, so that no part is drowned out."""
    found = re.split(r"(?<=[.!?])\s+|\n", text.replace("’", "'"))
    return [piece for one in found for piece in textwrap.wrap(" ".join(one.split()), _LONGEST_SENTENCE)]


def outer_sentences(text: str, most: int = 10) -> list[str]:
    """The sentences, or of a long text those at its two ends, so that the work on a message is bounded."""
    found = sentences(text)
    return found if len(found) <= most else found[: most // 2] + found[-most // 2 :]


def closeness(text: str, examples: Sequence[str], embed: Embed) -> float:
    """How near `text` is to the nearest example: about 0 for unrelated, 1 for the same."""
    return float((embed(examples) @ embed([text])[0]).max()) if examples else 0.0
