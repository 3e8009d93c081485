"""Commands on a person's data."""

import asyncio
import json
import os
import stat
import sys
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import Annotated

import typer

from coach.cli.options import User, on_store, printable, write
from coach.errors import InputError

_JOURNAL_KEYS = {
    "kind", "date", "weight_kg", "steps", "asleep_s", "duration_s", "distance_m", "energy_kcal", "protein_g",
    "load_kg", "reps", "carbohydrate_g", "fat_g", "fibre_g", "water_ml", "waist_cm", "complete", "rpe", "workout",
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
    from coach.plugins.wellness.records.store import Records

    async def run() -> None:
        async with Coach() as coach:
            if share is not None:
                if not coach.recipients():
                    raise InputError("No hosted model is set, so there is nobody to share with or to keep it from.")
                await coach.share_profile(share, user=user)
            records = Records(coach.store.database, user)
            if hide_calories is not None:
                await records.set_facts(hide_calories=hide_calories)
            known, sharing = await records.profile(), await coach.store.people.consents(user)
        print("\n".join(map(printable, known.lines())) or "The profile is empty.")
        for recipient, allowed in sharing.items():
            print(f"{'Shared with' if allowed else 'Kept back from'} {recipient}.")

    asyncio.run(run())


def journal(
    as_json: Annotated[bool, typer.Option("--json", help="One entry a line, in metric units.")] = False,
    user: User = "local",
) -> None:
    """List the journal, oldest first. The sample is never part of it."""
    from coach.plugins.wellness.records.store import Records
    from coach.plugins.wellness.records.wording import describe

    entries = on_store(lambda store: Records(store.database, user).entries()).values()
    if as_json:
        for each in entries:
            print(json.dumps(each.model_dump(mode="json", include=_JOURNAL_KEYS, exclude_none=True)))
    else:
        known = on_store(lambda store: Records(store.database, user).profile())
        lines = (f"{entry.date}  {printable(describe(entry, known))}" for entry in entries)
        print("\n".join(lines) or "The journal is empty.")


def today(
    as_json: Annotated[bool, typer.Option("--json", help="One object, in metric units.")] = False,
    user: User = "local",
) -> None:
    """Show today's intake and targets, and the latest weight. The sample is never part of them."""
    from coach.plugins.wellness.records.store import Records
    from coach.plugins.wellness.today.figures import figures_of

    figures, lines = on_store(lambda store: figures_of(Records(store.database, user)))
    print(json.dumps(figures) if as_json else "\n".join(lines))


def users() -> None:
    """List everybody who has data here, guests too. Each name works with --user."""
    from coach.store.owner import residents

    found = on_store(lambda store: residents(store.database))
    for resident in found:
        last = f", last on {date.fromtimestamp(resident.last_chat)}" if resident.last_chat else ""
        print(f"{printable(resident.user)}  chats: {resident.chats}{last}; journal entries: {resident.entries}")
    if not found:
        print("Nobody has any data here.")


def _tell_of_others(user: str) -> None:
    from coach.store.owner import residents

    others = [resident for resident in on_store(lambda store: residents(store.database)) if resident.user != user]
    if others and user == "local":
        print(f"Other users with data here: {len(others)}. `coach users` lists them.", file=sys.stderr)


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
        _keep_output_private()
        print(text)
    _tell_of_others(user)


def _keep_output_private() -> None:
    """For `coach export > file`, where the shell has made the file."""
    with suppress(OSError, ValueError, AttributeError):  # It is no file, or this is Windows.
        if stat.S_ISREG(os.fstat(sys.stdout.fileno()).st_mode):
            os.fchmod(sys.stdout.fileno(), 0o600)


def forget(yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False, user: User = "local") -> None:
    """Delete everything stored about a person."""
    from coach.store import everything
    from coach.store.merging import has_anything

    if not on_store(lambda store: has_anything(store.database, user)):
        on_store(lambda store: everything.erase(store.database, user))  # Token counts outlast deleted chats.
        print(f"Nothing is stored about {user}.")
    elif yes or typer.confirm(f"Delete all chats, files and health data of {user} for good?", abort=True):
        on_store(lambda store: everything.erase(store.database, user))
        print(f"The chats, files and health data of {user} are deleted.")
    _tell_of_others(user)
