"""What a model can be asked to do. Every limit of a small model is here."""

from dataclasses import dataclass, field
from typing import Any

NEEDS_MORE = (
    "{work} needs a stronger model than the starter. Put GOOGLE_API_KEY or OPENAI_API_KEY in .env, or set "
    "COACH_MODEL, and restart."
)


@dataclass(frozen=True)
class Abilities:
    follows_instructions: bool = True
    """Whether it can route, fill in a form, call a tool and sum up. If not, it only writes a few sentences."""
    interchangeable: bool = True
    """Whether it may answer in place of another model, and another in its place."""
    warning: str = ""
    """What the person is told about it."""
    marks: dict[str, Any] = field(default_factory=dict)
    """What its replies carry in their `data`."""
    sampling: dict[str, float] = field(default_factory=dict)


STARTER = Abilities(
    follows_instructions=False,
    interchangeable=False,
    warning="This tiny starter model only shows how the team works, and what it writes is often wrong. For real "
    "answers, put GOOGLE_API_KEY (free at aistudio.google.com/apikey) or OPENAI_API_KEY in .env and restart.",
    marks={"by": "starter"},
    # It loops without the penalties.
    sampling={"max_tokens": 110, "temperature": 0.2, "repeat_penalty": 1.1, "dry_multiplier": 0.8},
)
