"""Commands on a person's data."""

import asyncio
import json
from pathlib import Path
from typing import Annotated

import typer

from coach.cli.options import User, on_store, printable, write
from coach.errors import InputError

_JOURNAL_KEYS = {
    "kind", "date", "weight_kg", "steps", "asleep_s", "duration_s", "distance_m", "energy_kcal", "protein_g",
    "load_kg", "reps", "carbohydrate_g", "fat_g", "fibre_g", "water_ml", "waist_cm",
}  # fmt: skip


def profile(
    share: Annotated[
        bool | None, typer.Option("--share/--keep-back", help="Whether hosted models may be sent it.")
    ] = None,
    hide_calories: Annotated[
        bool | None, typer.Option("--hide-calories/--show-calories", help="Whether to leave out calories and weight.")
    ] = None,
    user: User = "local",
) -> None:
    """Show what the coach knows about a person."""
    from coach import Coach
    from coach.plugins.wellness.store import HealthStore

    async def run() -> None:
        async with Coach() as coach:
            if share is not None:
                if not coach.recipients():
                    raise InputError("No hosted model is set, so there is nobody to share with or to keep it from.")
                await coach.share_profile(share, user=user)
            if hide_calories is not None:
                await HealthStore(coach.store).profiles.change(
                    user, lambda known: known.changed(hide_calories=hide_calories)
                )
            known, sharing = await HealthStore(coach.store).profiles.of(user)
        print("\n".join(map(printable, known.lines())) or "The profile is empty.")
        for recipient, allowed in sharing.items():
            print(f"{'Shared with' if allowed else 'Kept back from'} {recipient}.")

    asyncio.run(run())


def journal(
    as_json: Annotated[bool, typer.Option("--json", help="One entry a line, in metric units.")] = False,
    user: User = "local",
) -> None:
    """List the journal, oldest first. The sample is never part of it."""
    from coach.plugins.wellness.journal.units import describe
    from coach.plugins.wellness.store import HealthStore

    entries = on_store(lambda store: HealthStore(store).journal.between(user)).values()
    if as_json:
        for each in entries:
            print(json.dumps(each.model_dump(mode="json", include=_JOURNAL_KEYS, exclude_none=True)))
    else:
        known, _ = on_store(lambda store: HealthStore(store).profiles.of(user))
        lines = (f"{each.date}  {printable(describe(each, known))}" for each in entries)
        print("\n".join(lines) or "The journal is empty.")


def export(
    out: Annotated[Path | None, typer.Option(help="A file to write, instead of printing.")] = None, user: User = "local"
) -> None:
    """Give everything stored about a person, as JSON."""
    from coach.store import everything

    text = on_store(lambda store: everything.export(store.database, user))
    if out:
        write(out, text.encode())
        print(f"Wrote {out}.")
    else:
        print(text)


def forget(yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False, user: User = "local") -> None:
    """Delete everything stored about a person."""
    from coach.store import everything
    from coach.store.tables import users

    if not on_store(lambda store: store.database.read(users.select().where(users.c.id == user))):
        print(f"Nothing is stored about {user}.")
    elif yes or typer.confirm(f"Delete all chats, files and health data of {user} for good?", abort=True):
        on_store(lambda store: everything.erase(store.database, user))
        print(f"The chats, files and health data of {user} are deleted.")
