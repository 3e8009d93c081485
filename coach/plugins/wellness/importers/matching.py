"""Compares what a file holds with what earlier imports brought: what is new, changed, there already or deleted."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from coach.plugins.wellness.importers.results import Origin, Reading
from coach.plugins.wellness.importers.tellings import Earlier, Telling, digest, without
from coach.plugins.wellness.records.entries import OWN_SHEET, Entry

_FURTHEST_ZONE = timedelta(hours=14)
_SEVERAL = ("food", "water", "activity", "strength_set")
"""The kinds of which a day has several."""
_LABELS = {"kind", "date", "time", "name", "meal", "note", "source", "workout", "set_type"}
"""The fields that are no figures."""
_DETAILS = {"note", "protein_g", "carbohydrate_g", "fat_g", "fibre_g", "rpe"}


@dataclass(frozen=True)
class Incoming(Telling):
    entry: Entry
    origin: Origin | None


Pairs = list[tuple[Incoming, Earlier]]


@dataclass
class Comparison:
    replaced: Collection[str]
    """The earlier imports of this very file."""
    contents: Counter[str]
    new: list[Incoming] = field(default_factory=list)
    changed: Pairs = field(default_factory=list)
    known: Pairs = field(default_factory=list)
    """There already, or corrected by the person, whose word then stands."""
    deleted: Pairs = field(default_factory=list)
    stale: list[Earlier] = field(default_factory=list)
    """What an earlier reading of this very file gave, and this one does not."""
    typical: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    """Why the person has to confirm the import."""

    def add(self, new: Incoming, old: Earlier) -> None:
        if not old.now:
            self.deleted.append((new, old))
        elif old.revised(self.replaced, new) == old.now:
            self.known.append((new, old))
        else:
            self.changed.append((new, old))

    def __str__(self) -> str:
        counts = f"New: {len(self.new):,}. Changed: {len(self.changed):,}. Already there: {len(self.known):,}."
        if self.deleted:
            counts += f" Left out, because you deleted them: {len(self.deleted):,}."
        if self.stale:
            counts += f" To remove, as this file now reads: {len(self.stale):,}."
        return counts


def marks_of(each: Entry, origin: Origin | None) -> list[str]:
    """Its row's own words for when it was; its moment and name; its day in that layout.

    Two sheets of one's own may hold different things for one day, so there the layout is part of each.
    """
    layout = origin.layout if origin else ""
    lead: list[Any] = [each.source, each.kind, layout if each.source == OWN_SHEET and each.kind in _SEVERAL else ""]
    clock = each.time and each.kind != "steps" and f"{each.time:%H:%M}"
    moment = [*lead, each.date, clock, each.name]
    written = [*lead, origin.when, each.name] if origin else moment
    return [digest(parts)[:16] for parts in (written, moment, [*lead, each.date, layout])]


def incoming(reading: Reading) -> list[Incoming]:
    seen: Counter[str] = Counter()
    found = []
    for entry in reading.entries:
        fields, origin = entry.to_json(), reading.origins.get(entry)
        content = digest(fields)
        seen[content] += 1  # Three sets of five are three entries, however alike.
        found.append(Incoming(f"{content}:{seen[content]}", marks_of(entry, origin), fields, entry, origin))
    return found


def compare(arriving: Sequence[Incoming], earlier: Sequence[Earlier], replaced: Collection[str]) -> Comparison:
    result = Comparison(replaced, Counter(new.content for new in arriving))
    left, free = list(arriving), {old.id: old for old in earlier}

    def pair(mark: Callable[[Any], object], fits: Callable[[Incoming, Earlier], bool] | None = None) -> Pairs:
        waiting = defaultdict[object, deque[Earlier]](deque)
        for old in free.values():
            waiting[mark(old)].append(old)
        unpaired, pairs = [], []
        for new in left:
            queue = waiting[mark(new)]
            same = next((old for old in queue if not fits or fits(new, old)), None)
            if same:
                queue.remove(same)
                pairs.append((new, free.pop(same.id)))
                result.add(new, same)
            else:
                unpaired.append(new)
        left[:] = unpaired
        return pairs

    def day(told: Incoming | Earlier) -> object:
        return told.fields.get("date")

    pair(lambda told: told.content)
    eaten = defaultdict[object, float](float)
    for new in (new for new in left if new.entry.source == OWN_SHEET and new.entry.kind == "food"):
        eaten[day(new)] += new.entry.energy_kcal or 0
    pair(day, lambda new, old: bool(new.entry.meal) and _is_total(old, eaten[day(new)]))  # Its meals take its place.
    grown = pair(day, lambda new, old: new.entry.source == OWN_SHEET and _agree(new, old, replaced))
    is_own = bool(left) and all(new.entry.source == OWN_SHEET for new in left)
    if is_own and any(digest(old.fields) != old.content for old in free.values()):
        # A corrected or deleted entry is known by the digest of its row without the new fields.
        added = {name for new, old in grown for name in new.fields.keys() - old.fields.keys()}
        for names in (added, *({name} for name in {name for new in left for name in new.fields} - {"date"})):
            pair(partial(_content_without, names))
    # Where most of a sheet's rows have only gained a column, one with other figures is a correction.
    days = set(map(day, arriving))
    sheets = Counter(old.import_id for _, old in grown)
    unmatched = Counter(old.import_id for old in free.values() if day(old) in days)
    same_sheet = {id_ for id_, count in sheets.items() if count >= unmatched[id_]}
    pair(day, lambda new, old: old.import_id in same_sheet and _same_in(("kind", "name", "time"), new, old))

    held = {mark for old in free.values() for mark in old.marks[:2]}
    apart = []
    if not (result.known or same_sheet) and 2 * sum(not held.isdisjoint(new.marks[:2]) for new in left) < len(left):
        # Next week's sheet may begin on the day on which the last one ended, with another meal or workout.
        apart = [new for new in left if new.entry.source == OWN_SHEET and new.entry.kind in _SEVERAL]
        left[:] = [new for new in left if new.entry.source != OWN_SHEET or new.entry.kind not in _SEVERAL]
    pair(lambda told: told.marks[0])
    pair(lambda told: told.marks[1])
    pair(day, lambda new, old: _agree(new, old, replaced))
    pair(lambda told: frozenset(without(told.fields, ("date", "time")).items()), _is_a_zone_away)
    if len(result.known) > len(left) and is_own:
        pair(lambda told: told.marks[2])  # It is the same sheet, with a name or a time corrected.
    result.new = apart + left
    ours = (old for old in free.values() if old.stored and old.import_id in replaced)
    result.stale = [old for old in ours if not old.revised(replaced)]
    return result


def _same_in(names: Collection[str], new: Incoming, old: Earlier) -> bool:
    return all(new.fields[name] == old.fields[name] for name in names if name in new.fields and name in old.fields)


def _agree(new: Incoming, old: Earlier, replaced: Collection[str]) -> bool:
    """Whether they share a figure and differ in nothing that both tell, but for details. One may tell more."""
    shared = new.fields.keys() & old.fields.keys()
    if old.fields.get("source") == OWN_SHEET and new.entry.source != OWN_SHEET:
        # The app's table was once taken for a sheet of one's own.
        same_table = marks_of(new.entry.changed(source=OWN_SHEET), new.origin)[2] == old.marks[2]
        shared -= {"source", "name"} if same_table or old.import_id in replaced else set()
    elif "time" in shared and new.entry.source != OWN_SHEET:
        # An app's moment and figures are enough. Its workout may have been read under another name, or as a set.
        shared -= {"name", "kind"} if old.fields["kind"] == "strength_set" else {"name"}
    shared -= _DETAILS if shared - _LABELS - _DETAILS else {"note"}
    return bool(shared - _LABELS) and _same_in(shared, new, old)


def _is_total(old: Earlier, kcal: float) -> bool:
    is_whole_day = old.fields.get("source") == OWN_SHEET and old.fields["kind"] == "food" and "name" not in old.fields
    return is_whole_day and abs(old.fields.get("energy_kcal", 0) - kcal) < 5


def _content_without(names: Collection[str], told: Incoming | Earlier) -> str:
    return told.content if isinstance(told, Earlier) else digest(without(told.fields, names))


def _is_a_zone_away(new: Incoming, old: Earlier) -> bool:
    """The first release kept no row's own words for when it was, and may have read it in another time zone."""
    if not (old.marks[0] == old.marks[1] and old.now and old.now.time and new.entry.time):
        return False
    gap = abs(datetime.combine(old.now.date, old.now.time) - datetime.combine(new.entry.date, new.entry.time))
    return gap <= _FURTHEST_ZONE and not gap % timedelta(minutes=15)
