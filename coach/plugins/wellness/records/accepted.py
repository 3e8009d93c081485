"""What the person has accepted from one version of a turn stays theirs, and no other version adds it again."""

from collections.abc import Sequence
from dataclasses import dataclass

from coach.kit.basics import Event
from coach.kit.storage import StoredTurn
from coach.plugins.wellness.records.entries import Entry
from coach.plugins.wellness.records.receipts import change_of
from coach.plugins.wellness.records.repeats import is_named_alike
from coach.plugins.wellness.records.store import Records


@dataclass(frozen=True)
class Taken:
    """The accepted entries that are still in the journal."""

    entries: Sequence[Entry] = ()
    of_the_same: Sequence[Entry] = ()
    """Those that came from the same words or photo. A model sees other foods in it each time, so any are the same."""

    def apart(self, offered: Sequence[Entry]) -> tuple[list[Entry], list[Entry]]:
        """What is new in an offer, and the accepted entries that the rest tells again."""
        known = [old for old in self.entries if any(self._tells(new, old) for new in offered)]
        return [new for new in offered if not any(self._tells(new, old) for old in known)], known

    def _tells(self, new: Entry, old: Entry) -> bool:
        return new == old or is_named_alike(new, old) or (new.kind == old.kind and old in self.of_the_same)


async def accepted_in(records: Records, message: Event, others: Sequence[StoredTurn]) -> Taken:
    """From the `others` of the version whose message this is."""
    is_the_same = {
        id_: bool(message.message.get("files")) or version.events[0].text == message.text
        for version in others
        for card in version.events
        if card.kind == "suggestion" and not card.card.get("undone")
        for id_ in change_of(card).added
    }
    stored = await records.entries_with(is_the_same) if is_the_same else {}
    return Taken(list(stored.values()), [entry for id_, entry in stored.items() if is_the_same[id_]])
