"""Whatever a turn saves gets a receipt card, and the card holds what is needed to take it back."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any

from coach.events import Event
from coach.store import Store
from coach.wellness.plan import Item
from coach.wellness.profile import Profile


async def _profile(store: Store, user: str, saved: Any) -> None:
    before, after = Profile(**saved["before"]), Profile(**saved["after"])
    await store.profiles.change(user, lambda now: now.undo(before, after))


async def _entries(store: Store, user: str, ids: list[int]) -> None:
    await store.journal.remove(user, ids)


async def _plan(store: Store, user: str, saved: Any) -> None:
    await store.plan.add(user, [Item(**item) for item in saved["replaced"]], replacing=saved["added"])


UNDO: dict[str, Callable[[Store, str, Any], Awaitable[None]]] = {
    "profile": _profile,
    "entries": _entries,
    "plan": _plan,
}


async def undo(store: Store, user: str, receipt: Event) -> Event:
    """Take back what the card's `saved` describes, once. Returns the card as it now stands."""
    if receipt.data.get("undone") or "saved" not in receipt.data:
        return receipt
    owner = await store.people.owner(user) if receipt.data.get("sample") else user
    sample_is_gone = receipt.data.get("sample") and owner == user
    for what, saved in () if sample_is_gone else receipt.data["saved"].items():
        await UNDO[what](store, owner, saved)
    return await store.turns.amend(replace(receipt, data={"undone": True}))
