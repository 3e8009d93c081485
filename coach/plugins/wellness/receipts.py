"""Shows what a turn has saved, and takes it back."""

from typing import Any

from coach.engine import Turn
from coach.events import Event
from coach.plugins.wellness.person import Person
from coach.plugins.wellness.plan.items import Item
from coach.plugins.wellness.profile.model import Profile
from coach.plugins.wellness.store import HealthStore
from coach.store import Store


def show_receipt(turn: Turn, text: str, **saved: Any) -> None:
    """The keyword is `profile`, `entries` or `plan`, with what `undo` needs for it."""
    sample = turn.state(Person).on_sample
    label = "\n\nThis went into the sample data, and goes when you remove the sample." * sample
    turn.emit("card", text + label, kind="receipt", saved=saved, sample=sample)


async def undo_receipt(store: Store, user: str, receipt: Event) -> None:
    health = HealthStore(store)
    owner = await health.owner(user) if receipt.data.get("sample") else user
    if receipt.data.get("sample") and owner == user:  # The sample has been removed, and this with it.
        return
    match receipt.data["saved"]:
        case {"profile": {"before": before, "after": after}}:
            await health.profiles.change(owner, lambda now: now.undo(Profile(**before), Profile(**after)))
        case {"entries": ids}:
            await health.journal.remove(owner, ids)
        case {"plan": {"replaced": replaced, "added": added}}:
            await health.plan.add(owner, [Item(**item) for item in replaced], replacing=added)
