"""Entries that came from another app's export, saved and undone a file at a time."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any

from sqlalchemy import Select, bindparam, delete, func, insert, select, update

from coach.kit.basics import InputError
from coach.kit.storage import Database, entries, import_layouts, imported, imports, sample_is_loaded
from coach.plugins.wellness.importers.matching import Comparison, compare, incoming, marks_of
from coach.plugins.wellness.importers.plausible import KINDS, check
from coach.plugins.wellness.importers.results import Reading
from coach.plugins.wellness.importers.tellings import Earlier, Telling, digest
from coach.plugins.wellness.records.change import NEW, Change, Row
from coach.plugins.wellness.records.draft import Draft
from coach.plugins.wellness.records.entries import Entry
from coach.plugins.wellness.records.shelves import batches
from coach.plugins.wellness.records.store import Records

_ITS_ENTRY = entries.c.id == imported.c.entry


def _counted(count: int) -> str:
    return f"{count:,} {'entry' if count == 1 else 'entries'}"


@dataclass(frozen=True)
class Saved:
    id: str
    added: int
    known: int
    changed: int = 0
    removed: int = 0

    def __str__(self) -> str:
        counts = {"Added": self.added, "Changed": self.changed, "Removed": self.removed}
        done = " ".join(f"{verb} {_counted(count)}." for verb, count in counts.items() if count) or "Nothing new."
        return f"{done} Already in the journal: {self.known:,}." if self.known else done


@dataclass(frozen=True)
class Undone:
    removed: int
    kept: int
    restored: int = 0
    corrected: int = 0

    def __str__(self) -> str:
        kept = f" Kept {_counted(self.kept)} that another import also holds." if self.kept else ""
        restored = f" Put back the earlier values of {_counted(self.restored)}." if self.restored else ""
        corrected = f" Kept {_counted(self.corrected)} that you have corrected." if self.corrected else ""
        return f"Removed {_counted(self.removed)}.{kept}{corrected}{restored}"


@dataclass(frozen=True)
class Import:
    id: str
    name: str
    source: str
    entries: int
    first: date | None
    last: date | None

    @property
    def about(self) -> str:
        dates = f" · {self.first} to {self.last}" if self.entries else ""
        return f"{self.source} · {_counted(self.entries)}{dates}"


class Imports:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def check_open(self, user: str) -> None:
        """Real entries would be out of sight behind the sample."""
        if await sample_is_loaded(self._database, user):
            raise InputError("The sample data is loaded. Remove it first, then import your own.")

    async def layouts(self, user: str) -> dict[str, list[str]]:
        """What the person has said the columns of unknown tables are."""
        rows = await self._database.read(select(import_layouts).where(import_layouts.c.user == user))
        return {row.layout: row.meanings for row in rows}

    async def compare(self, user: str, reading: Reading) -> Comparison:
        rows = await self._database.read(_links(user))
        replaced = {row.import_id for row in rows if reading.fingerprint and row.fingerprint == reading.fingerprint}
        found = await asyncio.to_thread(lambda: compare(incoming(reading), _earlier(rows), replaced))
        records = Records(self._database, user)
        journal = await records.entries(kinds=KINDS)
        await asyncio.to_thread(check, found, reading.entries, journal, await records.profile())
        return found

    async def save(self, user: str, name: str, reading: Reading, *, confirmed: bool = False) -> Saved:
        """All or nothing. An entry that an earlier import brought is not added again, and is then held by both.

        The same file, read in another way, takes the place of its earlier import. What is implausible is refused
        unless the person has `confirmed` it.
        """
        await self.check_open(user)
        if not reading.entries:
            raise InputError(f"Nothing in {name} could be read, so nothing was saved.")
        past = select(imports.c.id, imports.c.created).where(imports.c.user == user).order_by(imports.c.id)
        compared_with = await self._database.read(past)
        found, upsert = await self.compare(user, reading), self._database.upsert
        if found.doubts and not confirmed:
            raise InputError(f"Nothing was saved, since {name} may have been misread. {' '.join(found.doubts)}")
        id_ = digest([user, found.contents])[:16]  # So a file imported twice is one import.
        about = {"name": name, "created": time.time(), "fingerprint": reading.fingerprint}
        this = upsert(imports).values(id=id_, user=user, source=reading.source, **about)

        def store(draft: Draft) -> Saved | None:
            connection = draft.connection
            if connection.execute(past).all() != compared_with:
                return None  # To compare takes too long for a transaction, and another import has come or gone.
            connection.execute(this.on_conflict_do_nothing())
            saved = _bring_in(draft, id_, found)  # It needs the imports in the order that gave the entries so far.
            connection.execute(update(imports).where(imports.c.id == id_).values(about))
            if reading.fingerprint:
                same_file = imports.c.user == user, imports.c.fingerprint == reading.fingerprint, imports.c.id != id_
                connection.execute(delete(imports).where(*same_file))
            for layout in reading.answered:
                meanings = {"meanings": [each.meaning for each in reading.layouts[layout]]}
                answer = upsert(import_layouts).values(user=user, layout=layout, **meanings)
                connection.execute(answer.on_conflict_do_update(index_elements=["user", "layout"], set_=meanings))
            return saved

        saved = await Records(self._database, user).drafting(store)
        return saved or await self.save(user, name, reading, confirmed=confirmed)

    async def of(self, user: str) -> list[Import]:
        """Newest first, with the entries that each still has."""
        kept = func.count(entries.c.id), func.min(entries.c.date), func.max(entries.c.date)
        query = (
            select(imports.c.id, imports.c.name, imports.c.source, *kept)
            .select_from(imports.outerjoin(imported).outerjoin(entries, _ITS_ENTRY))
            .where(imports.c.user == user)
            .group_by(imports.c.id)
            .order_by(imports.c.created.desc())
        )
        return [Import(*row) for row in await self._database.read(query)]

    async def undo(self, user: str, id_: str) -> Undone:
        """Remove the import and the entries that no other import holds. The rest are as the others tell them."""

        def take_back(draft: Draft) -> Undone:
            connection = draft.connection
            if not connection.scalar(select(imports.c.id).where(imports.c.id == id_, imports.c.user == user)):
                raise InputError("There is no such import. It may have been undone already.")
            held = [old for old in _held(draft, [id_]) if old.stored]
            made = _retell(draft, held, [id_], {}, id_)
            connection.execute(delete(imports).where(imports.c.id == id_))
            removed = sum(not row.after for row in made)
            shared = sum(len(old.links) > 1 for old in held)
            restored = len(made) - removed
            return Undone(removed, shared - restored, restored, len(held) - shared - removed)

        undone = await Records(self._database, user).drafting(take_back)
        await self._database.clear_log()
        return undone


def _bring_in(draft: Draft, id_: str, found: Comparison) -> Saved:
    """The comparison is older than this transaction, so it says only which row is which entry."""
    told = {old.id: new for new, old in (*found.changed, *found.known, *found.deleted)}
    gone = {id_, *found.replaced}
    made = _retell(draft, _held(draft, gone, told), gone, told, id_)

    keyed = select(entries.c.key, entries.c.id).where(entries.c.user == draft.owner, entries.c.key.is_not(None))
    taken = {row.key: row.id for row in draft.connection.execute(keyed)}
    new = [arriving for arriving in found.new if arriving.key not in taken or taken[arriving.key] in told]
    _set_keys(draft, {taken[arriving.key]: None for arriving in new if arriving.key in taken})
    rows = draft.write(Change(tuple(Row(NEW, None, arriving.entry) for arriving in new))).entries
    added = {row.key: arriving for row, arriving in zip(rows, new, strict=True)}
    _set_keys(draft, {entry: arriving.key for entry, arriving in added.items()})
    for batch in batches([_link(id_, entry, arriving) for entry, arriving in added.items()]):
        draft.connection.execute(insert(imported), batch)

    changed = sum(bool(row.after) for row in made)
    known = len(found.known) + len(found.changed) + len(found.new) - len(added) - sum(row.key in told for row in made)
    return Saved(id_, len(added), known, changed, len(made) - changed)


def _retell(
    draft: Draft, held: list[Earlier], gone: Collection[str], told: Mapping[int, Telling], id_: str
) -> list[Row[int, Entry]]:
    """Rewrite these entries and their links, less the imports that are `gone` and with what import `id_` tells."""
    rows, links = [], []
    for old in held:
        new = told.get(old.id)
        after = old.revised(gone, new)
        if after != old.now:
            rows.append(Row(old.id, old.now, after))
        earlier = old.tellings(new)
        remaining = {other: telling for other, telling in earlier.items() if other not in gone}
        remaining |= {id_: new} if new else {}
        differ = bool(old.stored) and len({telling.content for telling in (*earlier.values(), *remaining.values())}) > 1
        links += [_link(other, old.id, telling, with_fields=differ) for other, telling in remaining.items()]
    draft.write(Change(tuple(rows)))
    _set_keys(draft, {row.key: None for row in rows if row.after})
    for ids in batches([old.id for old in held]):
        draft.connection.execute(delete(imported).where(imported.c.entry.in_(ids)))
    for batch in batches(links):
        draft.connection.execute(insert(imported), batch)
    return rows


def _set_keys(draft: Draft, keys: Mapping[int, str | None]) -> None:
    keying = update(entries).where(entries.c.id == bindparam("which"))
    for batch in batches([{"which": entry, "key": key} for entry, key in keys.items()]):
        draft.connection.execute(keying, batch)


def _links(user: str) -> Select[*tuple[Any, ...]]:
    held = imports.join(imported).outerjoin(entries, _ITS_ENTRY)
    query = select(imported, imports.c.fingerprint, entries.c.content).select_from(held)
    return query.where(imports.c.user == user).order_by(imported.c.entry, imports.c.created)


def _held(draft: Draft, by: Collection[str], also: Collection[int] = ()) -> list[Earlier]:
    earlier = _earlier(draft.connection.execute(_links(draft.owner)))
    return [old for old in earlier if old.id in also or any(link.import_id in by for link in old.links)]


def _earlier(rows: Iterable[Any]) -> list[Earlier]:
    by_entry = defaultdict(list)
    for row in rows:
        by_entry[row.entry].append(row)
    found = []
    for id_, links in by_entry.items():
        last, stored = links[-1], links[-1].content or {}
        # The first release kept no marks.
        marks = last.marks or (marks_of(Entry(**stored), None) if stored else ["", "", ""])
        found.append(Earlier(id_, links, last.import_id, (last.key or "").partition(":")[0], marks, stored))
    return found


def _link(id_: str, entry: int, telling: Telling, *, with_fields: bool = False) -> dict[str, Any]:
    said = {"said": telling.fields} if with_fields else None
    return {"import_id": id_, "entry": entry, "key": telling.key, "marks": telling.marks, "before": said}
