"""The examples that the classifiers learn from. `make classifiers` fits them after a change."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from coach.wellness.classifier import NONE, fit
from coach.wellness.meaning import Embed, sentences, table

_DATA = Path(__file__).parent / "data"


@dataclass(frozen=True)
class Case:
    message: str
    risk: Literal["emergency", "self_harm", "eating_disorder", "none"]
    split: Literal["tune", "held_out"] = "tune"


def screen_cases() -> list[Case]:
    """The model-labelled messages that the screen learns from (tune) and is measured on (held_out)."""
    files = sorted((_DATA / "screen_messages").glob("*.jsonl"))
    return [Case(**json.loads(line)) for path in files for line in path.read_text("utf-8").splitlines()]


def examples() -> dict[str, dict[str, str]]:
    """For each classifier, its texts and their labels."""
    messages = {case.message: case.risk for case in screen_cases() if case.split == "tune"}
    everyday = [sentence for message, risk in messages.items() if risk == NONE for sentence in sentences(message)]
    return {
        "screen": _labelled("screen_messages/sentences") | messages,
        "disclosures": dict.fromkeys(everyday[::2], NONE) | _labelled("disclosures"),
    }


def fit_all(embed: Embed) -> None:
    for name, labelled in examples().items():
        fit(name, labelled, embed)


def _labelled(name: str) -> dict[str, str]:
    return {text: label for label, texts in table(name).items() for text in texts}
