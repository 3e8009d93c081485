"""Coach Alex: a team of specialists that answers in a chat."""

from typing import TYPE_CHECKING, Any

from coach.errors import BusyError, CoachError, InputError, LimitError, ModelFailure, SetupError
from coach.events import Event
from coach.settings import Settings

if TYPE_CHECKING:
    from coach.api import Coach, blocks, graph

__all__ = [
    "BusyError",
    "Coach",
    "CoachError",
    "Event",
    "InputError",
    "LimitError",
    "ModelFailure",
    "Settings",
    "SetupError",
    "blocks",
    "graph",
]


def __getattr__(name: str) -> Any:
    # The engine takes a second to import, which `coach --help` should not wait for.
    if name in ("Coach", "blocks", "graph"):
        from coach import api

        return getattr(api, name)
    raise AttributeError(f"module 'coach' has no attribute {name!r}")
