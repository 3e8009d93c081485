"""Takes logged entries back, and keeps a new version of a turn from logging them twice."""

from datetime import date

from coach.engine import Turn, Undone
from coach.engine.receipts import is_live
from coach.events import Event
from coach.plugins.wellness.dated_records import Change
from coach.plugins.wellness.journal.entries import Entry
from coach.plugins.wellness.journal.units import listed
from coach.plugins.wellness.person import Person
from coach.plugins.wellness.store import HealthStore


def logged_by(receipt: Event) -> dict[int, Entry]:
    """The entries as they were saved. A receipt of the first release holds only their ids."""
    ids, written = receipt.data["saved"]["entries"], receipt.data.get("logged", ())
    return {id_: Entry(**each) for id_, each in zip(ids, written, strict=False)}


async def take_back(health: HealthStore, owner: str, receipt: Event) -> Undone:
    """An entry that the person has since corrected is theirs, and stays."""
    now, saved = await health.journal.get(owner, receipt.data["saved"]["entries"]), logged_by(receipt)
    same = {id_: each for id_, each in now.items() if saved.get(id_, each) == each}
    await health.journal.remove(owner, same)
    kept = "Kept what you have since corrected. You can delete that under Journal." if same != now else ""
    return Undone(listed(same.values(), (await health.profiles.of(owner))[0]), kept)


async def put_back(health: HealthStore, owner: str, receipt: Event) -> None:
    changes = [Change(id_, None, each) for id_, each in logged_by(receipt).items()]
    await health.journal.revise(owner, date.max, date.max, lambda _: changes)


def earlier_receipts(turn: Turn) -> list[Event]:
    """Those of the turn's earlier versions, apart from any that a version has taken back."""
    events = (event for version in turn.replaced for event in version.events if not event.data.get("by_version"))
    return [event for event in events if "entries" in event.data.get("saved", ())]


async def as_this_turn_sees(turn: Turn, first: date = date.min, last: date = date.max) -> list[Entry]:
    """The journal without what only an earlier version logged, which goes if this one succeeds."""
    going = {
        id_: logged_by(each).get(id_)
        for each in earlier_receipts(turn)
        if is_live(each)
        for id_ in each.data["saved"]["entries"]
    }
    stored = await HealthStore(turn.store).journal.between(turn.state(Person).owner, first, last)
    return [each for id_, each in stored.items() if id_ not in going or going[id_] not in (None, each)]
