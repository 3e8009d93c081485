"""The changes that forms have just made, kept for a few minutes so that the page can offer Undo.

They are never stored, so an entry that the person deletes leaves nothing in the database.
"""

import asyncio
import secrets
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from coach.engine import App
from coach.kit.basics import began
from coach.kit.storage import sample_of
from coach.plugins.wellness.records.change import Change

_KEEP_SECONDS = 600
_MOST_EACH = 20


@dataclass(frozen=True)
class Kept:
    change: Change
    began: float
    """Undo goes on from that request, so it cannot bring back what has been erased since, by whichever process."""


_kept: WeakKeyDictionary[App, dict[str, dict[str, Kept]]] = WeakKeyDictionary()


def keep_change(runner: App, owner: str, change: Change) -> str:
    """Returns the token by which `take_change` finds it."""
    token, theirs = secrets.token_hex(8), _kept.setdefault(runner, {}).setdefault(owner, {})
    theirs[token] = Kept(change, began())
    if len(theirs) > _MOST_EACH:
        del theirs[next(iter(theirs))]
    asyncio.get_running_loop().call_later(_KEEP_SECONDS, theirs.pop, token, None)
    return token


def take_change(runner: App, owner: str, token: str) -> Kept | None:
    return _kept.get(runner, {}).get(owner, {}).pop(token, None)


def forget_changes(runner: App, user: str) -> None:
    for owner in (user, sample_of(user)):
        _kept.get(runner, {}).pop(owner, {}).clear()
