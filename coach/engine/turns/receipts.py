"""Whatever a turn saves gets a receipt card, and the card holds what is needed to take it back."""

from collections.abc import Sequence
from dataclasses import replace

from coach.acting import for_its_user
from coach.engine.context.extras import Undone
from coach.engine.context.plugin import Plugin
from coach.errors import InputError
from coach.events import Event
from coach.store import Store


def is_live(event: Event) -> bool:
    """Whether it is a receipt for something that the turn itself saved, and that has not been undone."""
    return event.kind == "receipt" and not event.card.get("undone")


@for_its_user
async def undo(plugins: Sequence[Plugin], store: Store, user: str, receipt: Event) -> Event:
    """A press on Undo. Returns the card as it now stands."""

    async def steps() -> Event:
        if not (stored := await store.chats.card(user, receipt.turn, receipt.seq)):
            raise InputError("That chat has been deleted.")
        return await take_back(plugins, store, user, stored) if "saved" in stored.card else stored

    return await store.database.together(steps)


async def take_back(
    plugins: Sequence[Plugin], store: Store, user: str, receipt: Event, *, by_version: bool = False
) -> Event:
    """Take back what the card's `saved` describes, once. Returns the card as it now stands."""
    ways = {what: way for plugin in plugins for what, way in plugin.receipts.undo.items()}
    (what,) = receipt.card["saved"]
    if receipt.card.get("undone") or what not in ways:  # A command may lack a plug-in that the server has.
        return receipt
    outcome = await ways[what](store, user, receipt) or Undone(receipt.text)
    if outcome.blocked:
        return replace(receipt, data=receipt.data | {"kept": outcome.kept})
    return await store.turns.amend(
        replace(receipt, data={"undone": True, "kept": outcome.kept, "gone": outcome.gone, "by_version": by_version})
    )


async def redo(plugins: Sequence[Plugin], store: Store, user: str, receipt: Event) -> None:
    """Save again what was taken back because another version of the turn stood."""
    ways = {what: way for plugin in plugins for what, way in plugin.receipts.redo.items()}
    if receipt.card.get("by_version") and (way := ways.get(next(iter(receipt.card["saved"])))):
        await way(store, user, receipt)
        await store.turns.amend(replace(receipt, data={"undone": False, "kept": "", "gone": "", "by_version": False}))
