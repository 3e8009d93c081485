"""Shows what a turn has saved, takes it back, and saves it again."""

from typing import Any

from coach.engine import Turn, Undone
from coach.events import Event
from coach.plugins.wellness.journal import undoing as journal
from coach.plugins.wellness.person import Person
from coach.plugins.wellness.plan import revisions
from coach.plugins.wellness.profile.history import differing, flat, unflat
from coach.plugins.wellness.profile.model import Profile
from coach.plugins.wellness.store import HealthStore
from coach.store import Store
from coach.text import literal


def show_receipt(turn: Turn, text: str, more: dict[str, Any] | None = None, **saved: Any) -> None:
    """The keyword is `profile`, `entries` or `plan`, with what `undo` needs for it."""
    sample = turn.state(Person).on_sample
    label = "\n\nThis went into the sample data, and goes when you remove the sample." * sample
    turn.emit("card", text + label, kind="receipt", saved=saved, sample=sample, **more or {})


async def undo_receipt(store: Store, user: str, receipt: Event) -> Undone:
    health, saved = HealthStore(store), receipt.data["saved"]
    if not (owner := await _owner(health, user, receipt)):
        return Undone()
    if "entries" in saved:
        return await journal.take_back(health, owner, receipt)
    if "plan" in saved:
        return await revisions.take_back(health, owner, saved["plan"])
    before, after = (Profile(**saved["profile"][side]) for side in ("before", "after"))
    was, now = await health.profiles.take_back(owner, before, after, saved["profile"].get("stamp", ""))
    kept = ", ".join(map(literal, after.without(before).common(now).lines()))
    return Undone(
        "\n".join(f"- Profile · {literal(line)}" for line in was.without(now).lines()),
        f"Kept, because you have also said it elsewhere: {kept}." if kept else "",
    )


async def redo_receipt(store: Store, user: str, receipt: Event) -> None:
    health, saved = HealthStore(store), receipt.data["saved"]
    if not (owner := await _owner(health, user, receipt)):
        return
    if "entries" in saved:
        await journal.put_back(health, owner, receipt)
    elif "plan" in saved:
        await revisions.put_back(health, owner, saved["plan"])
    else:
        before, after = (flat(Profile(**saved["profile"][side])) for side in ("before", "after"))

        def again(profile: Profile) -> Profile:
            """Only where nothing newer has taken the fact's place."""
            now = flat(profile)
            return unflat(
                now | {key: after.get(key) for key in differing(before, after) if now.get(key) == before.get(key)}
            )

        await health.profiles.change(owner, again, saved["profile"].get("stamp", ""))


async def _owner(health: HealthStore, user: str, receipt: Event) -> str | None:
    """None if it went into a sample that has been removed."""
    owner = await health.owner(user) if receipt.data.get("sample") else user
    return None if receipt.data.get("sample") and owner == user else owner
