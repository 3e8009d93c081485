"""The command that brings another app's export into the journal."""

import shlex
import sys
import time
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from coach.acting import act_for
from coach.cli.options import User, as_option, on_store, printable
from coach.errors import InputError

if TYPE_CHECKING:
    from coach.plugins.wellness.importers.matching import Comparison
    from coach.plugins.wellness.importers.results import Answers, Layouts, Reading
    from coach.plugins.wellness.records.profile import Profile
    from coach.store import Store

_IF_OPEN = typer.Option(case_sensitive=False, help="If the file does not say.")
_QUICK_BYTES = 1_000_000
_OTHER_NAMES = {
    "skip": "ignore",
    "none": "ignore",
    "body_weight": "weight",
    "calories_eaten": "eaten",
    "calories_burned": "burned",
}


def import_(
    file: Annotated[Path | None, typer.Argument(help="An app's export, or a CSV or XLSX sheet.")] = None,
    weight_unit: Annotated[Literal["kg", "lb"] | None, _IF_OPEN] = None,
    distance_unit: Annotated[Literal["km", "mi"] | None, _IF_OPEN] = None,
    date_order: Annotated[Literal["DMY", "MDY", "YMD"] | None, _IF_OPEN] = None,
    energy_unit: Annotated[Literal["kcal", "kJ"] | None, _IF_OPEN] = None,
    duration_unit: Annotated[Literal["h", "min", "s"] | None, _IF_OPEN] = None,
    water_unit: Annotated[Literal["ml", "l", "oz", "cups", "glasses"] | None, _IF_OPEN] = None,
    waist_unit: Annotated[Literal["cm", "in"] | None, _IF_OPEN] = None,
    decimal_mark: Annotated[Literal["point", "comma"] | None, _IF_OPEN] = None,
    mood_scale: Annotated[Literal["5", "10"] | None, _IF_OPEN] = None,
    time_zone: Annotated[str | None, typer.Option(help="Such as Europe/London, in place of the profile's.")] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show what is understood, and save nothing.")] = False,
    undo: Annotated[str | None, typer.Option(metavar="ID", help="Take an earlier import back.")] = None,
    list_: Annotated[bool, typer.Option("--list", help="Show the earlier imports, with their ids.")] = False,
    user: User = "local",
    map_: Annotated[
        list[str] | None,
        typer.Option("--map", metavar="COLUMN=MEANING", help="What a column of an unknown table is. It is remembered."),
    ] = None,
    yes: Annotated[bool, typer.Option("--yes", help="Save it even if its figures are implausible.")] = False,
) -> None:
    """Add another app's export to the journal.

    Reads the exports of most health apps, GPX, TCX and FIT files, and any table with a column of dates.
    """
    from coach.plugins.wellness.importers.results import Answers
    from coach.plugins.wellness.importers.store import Imports
    from coach.plugins.wellness.records.profile import Profile
    from coach.plugins.wellness.records.store import Records

    if [bool(file), bool(undo), list_].count(True) != 1 or (undo and dry_run):
        raise InputError("Give either a file to import, or --list, or --undo ID.")
    if undo:
        print(on_store(lambda store: Imports(store.database).undo(user, undo)))
    if list_:
        past = on_store(lambda store: Imports(store.database).of(user))
        print("\n".join(printable(f"{each.id}  {each.name}: {each.about}") for each in past) or "There are no imports.")
    if not file:
        return

    async def prepare(store: "Store") -> tuple[Profile, dict[str, list[str]]]:
        imports = Imports(store.database)
        await imports.check_open(user)
        return await Records(store.database, user).profile(), await imports.layouts(user)

    began = time.time()
    zone, columns = Profile().changed(time_zone=time_zone).time_zone, _meanings(map_ or [])
    profile, layouts = on_store(prepare)
    answers = Answers(weight_unit, distance_unit, date_order, energy_unit, duration_unit, zone, columns, layouts)
    answers = replace(
        answers, water_unit=water_unit, waist_unit=waist_unit, decimal_mark=decimal_mark, mood_scale=mood_scale
    )
    reading = _read(file, profile, answers)
    compared = on_store(lambda store: Imports(store.database).compare(user, reading))
    _show(reading, compared, profile)
    doubts = [printable(doubt) for doubt in compared.doubts]
    if doubts and not (yes or dry_run):
        advice = "Nothing was saved, since the file may have been misread. If it is right, add --yes."
        raise InputError("\n".join([*doubts, advice]))
    if dry_run:
        print(*doubts, "Nothing was saved.", sep="\n")
        return
    name = printable(file.name)
    with act_for(user, began):
        saved = on_store(lambda store: Imports(store.database).save(user, name, reading, confirmed=True))
    print(saved)
    if saved.added or saved.changed:
        print(f"To take it back: coach import --undo {saved.id}{as_option(user)}")


def _meanings(pairs: list[str]) -> dict[str, str]:
    if odd := next((pair for pair in pairs if "=" not in pair), None):
        raise InputError(f"Write --map as COLUMN=MEANING, such as Calories=eaten, and not as “{printable(odd)}”.")
    return {column.strip(): _meaning(meaning) for column, _, meaning in (pair.rpartition("=") for pair in pairs)}


def _meaning(name: str) -> str:
    from coach.plugins.wellness.importers.units import fold
    from coach.plugins.wellness.importers.unknown import MEANINGS

    said = fold(name).replace(" ", "_")
    meaning = _OTHER_NAMES.get(said, said)
    if meaning not in MEANINGS:
        raise InputError(f"“{name[:40]}” is no meaning for a column. These are: {', '.join(MEANINGS)}.")
    return meaning


def _about_columns(layouts: "Layouts") -> list[str]:
    from coach.plugins.wellness.importers.unknown import MEANINGS

    lines, flags = [], []
    for layout in layouts.values():
        for column in layout:
            line = f"  {column.label} ({', '.join(column.samples)}): {column.meaning}"
            if column.doubt:
                line += "?"
                flags.append("--map " + shlex.quote(f"{column.label}={column.meaning}"))
            lines.append(line)
    return [
        *lines,
        f"To confirm this reading, add {' '.join(flags)}",
        f"Or give another meaning: {', '.join(MEANINGS)}.",
    ]


def _read(path: Path, profile: "Profile", answers: "Answers") -> "Reading":
    from coach.plugins.wellness.importers.preview import CHOICES, read_for
    from coach.plugins.wellness.importers.results import Unsettled

    shown = 0

    def progress(share: float) -> None:
        nonlocal shown
        if (tenths := int(share * 10)) > shown:
            shown = tenths
            print(f"Reading: {tenths * 10}%", file=sys.stderr, flush=True)

    try:
        with path.open("rb") as file:
            slow = path.stat().st_size > _QUICK_BYTES
            return read_for(profile, file, path.name, answers, progress if slow else None)[0]
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror or error}.") from None
    except Unsettled as error:
        asks = []
        for field, why in error.questions.items():
            if field == "columns":
                asks += [why, *_about_columns(error.layouts)]
            else:
                asks.append(f"{why} Add --{field.replace('_', '-')} {'|'.join(CHOICES[field])}.")
        raise InputError("\n".join(map(printable, asks))) from None
    except InputError as error:
        raise InputError(printable(str(error))) from None


def _show(reading: "Reading", compared: "Comparison", profile: "Profile") -> None:
    from coach.plugins.wellness.importers.preview import summary

    lines = [f"Read as: {reading.source}"]
    for heading, below in summary(reading, compared, profile).items():
        lines += [heading, *(f"  {line}" for line in below)]
    lines += [f"Skipped {skip.where}: {skip.why}" for skip in reading.skipped]
    print("\n".join(map(printable, lines + reading.notes)))
