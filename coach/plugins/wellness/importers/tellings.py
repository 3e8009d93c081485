"""What each import says of an entry. The entry follows from those that remain, so any of them can be taken away."""

import hashlib
import json
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any

from coach.kit.basics import InputError
from coach.plugins.wellness.records.entries import OWN_SHEET, Entry, entry

Fields = dict[str, Any]
"""An entry as JSON, without its blank fields."""


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True, default=str).encode()).hexdigest()[:32]


def without(fields: Fields, names: Collection[str]) -> Fields:
    return {name: value for name, value in fields.items() if name not in names}


@dataclass(frozen=True)
class Telling:
    key: str
    """A digest of what the file said, and which of several alike it is."""
    marks: list[str]
    """Three digests by which a corrected row finds its earlier self, the surest first."""
    fields: Fields
    """What the file said or, where that is lost, the entry as the person has corrected it."""

    @property
    def content(self) -> str:
        return self.key.partition(":")[0]


@dataclass(frozen=True)
class Earlier:
    """An entry that imports hold."""

    id: int
    links: Sequence[Any]
    """Its rows of `imported`, oldest first."""
    import_id: str
    content: str
    """With `marks`, as the latest of them has it."""
    marks: list[str]
    stored: Fields
    """Empty once the person has deleted it."""

    @cached_property
    def now(self) -> Entry | None:
        return Entry(**self.stored) if self.stored else None

    @cached_property
    def fields(self) -> Fields:
        """To say that an entry counts is not to correct it."""
        return without(self.stored, ["counts"])

    def tellings(self, new: Telling | None = None) -> dict[str, Telling]:
        """By import. A link keeps its fields only once imports differ. Until then, they are found by their digest."""
        # An earlier release kept the entry as it was before each change.
        replaced = [link.before if link.before and "said" not in link.before else None for link in self.links]
        versions = [self.fields, *filter(None, replaced)]
        if new and self.stored and digest(self.fields) != self.content:
            blank = new.fields.keys() - self.fields.keys()
            versions += [without(new.fields, names) for n in range(len(blank) + 1) for names in combinations(blank, n)]
        known = {digest(fields): fields for fields in versions}
        found = {}
        for at, link in enumerate(self.links):
            key = link.key or ""
            fields = (link.before or {}).get("said") or known.get(key.partition(":")[0])
            overwritten = next(filter(None, replaced[at + 1 :]), None)
            if overwritten and not fields:
                key, fields = digest(overwritten), overwritten
            found[link.import_id] = Telling(key, link.marks or self.marks, fields or self.fields)
        return found

    def revised(self, gone: Collection[str], new: Telling | None = None) -> Entry | None:
        """The entry without the imports that are `gone`, and with a new one. None if nothing is left of it."""
        if not self.now or (new and all(str(link.key).startswith(new.content) for link in self.links)):
            return self.now
        earlier = self.tellings(new)
        remaining = [telling for id_, telling in earlier.items() if id_ not in gone] + ([new] if new else [])
        if not self.is_corrected(earlier):
            return Entry(**_together(remaining), counts=self.now.counts) if remaining else None
        # The person's word stands. Only what they left blank is filled in, and only that is taken out again.
        before, after = _together(list(earlier.values())), _together(remaining or list(earlier.values()))
        theirs = {name for telling in earlier.values() if _is_lost(telling) for name in telling.fields}
        withdrawn = [name for name in before.keys() - after.keys() - theirs if before[name] == self.fields.get(name)]
        with suppress(InputError):
            return entry(**without(after, before) | without(self.stored, withdrawn))
        return self.now

    def is_corrected(self, tellings: dict[str, Telling]) -> bool:
        if digest(self.fields) == self.content and not any("said" in (link.before or ()) for link in self.links):
            return False
        return any(map(_is_lost, tellings.values())) or self.fields != _together(list(tellings.values()))


def _is_lost(telling: Telling) -> bool:
    return digest(telling.fields) != telling.content


def _together(tellings: Sequence[Telling]) -> Fields:
    """A later file's values win. It blanks a field only if the file that gave it had the same columns."""
    last = tellings[-1].fields
    if last["kind"] == "steps" and last.get("source") != OWN_SHEET:  # An app's file may end in the middle of a day.
        return max((telling.fields for telling in reversed(tellings)), key=lambda fields: fields["steps"])
    # A set that is now read as an activity, or a day's total that is now a meal, leaves nothing behind.
    what = last["kind"], last.get("meal")
    alike = [telling for telling in tellings if (telling.fields["kind"], telling.fields.get("meal")) == what]
    latest = {telling.marks[2]: telling for telling in alike}
    standing = [telling for telling in alike if latest[telling.marks[2]] is telling]
    return {name: value for telling in standing for name, value in telling.fields.items()}
