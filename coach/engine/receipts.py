"""Whatever a turn saves gets a receipt card, and the card holds what is needed to take it back."""

from collections.abc import Sequence
from dataclasses import replace

from coach.engine.plugin import Plugin
from coach.events import Event
from coach.store import Store


async def undo(plugins: Sequence[Plugin], store: Store, user: str, receipt: Event) -> Event:
    """Take back what the card's `saved` describes, once. Returns the card as it now stands."""
    if receipt.data.get("undone") or "saved" not in receipt.data:
        return receipt
    ways = {what: way for plugin in plugins for what, way in plugin.undo.items()}
    for what in receipt.data["saved"]:
        await ways[what](store, user, receipt)
    return await store.turns.amend(replace(receipt, data={"undone": True}))
