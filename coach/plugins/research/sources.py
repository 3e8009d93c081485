"""What a chat's searches have returned. A source keeps its number for the whole chat."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field, replace

from coach.engine import Turn
from coach.store.files import File

ATTACHED = "your attachment"


@dataclass(frozen=True)
class Source:
    title: str
    url: str
    """Empty for a place in a document."""
    passage: str
    by: str
    """The site's name, or whose document it is."""
    number: int = 0

    @property
    def key(self) -> str:
        return self.url or f"{self.title} in {self.by}"


@dataclass
class Evidence:
    """What one turn knows of the chat's sources."""

    sources: list[Source] = field(default_factory=list)
    replies: list[str] = field(default_factory=list)
    found: set[int] = field(default_factory=set)
    """The numbers that the acting member's searches have returned."""
    removed: int = 0
    """How many citations and links were taken out of its reply."""


async def sources_of(turn: Turn) -> list[Source]:
    stored = await turn.store.files.of(turn.chat, "sources")
    return [Source(**fields) for file in stored for fields in json.loads(file.content)]


async def keep_sources(turn: Turn, found: Iterable[Source]) -> list[Source]:
    """Number and store what a search found. A page that was found before keeps its number and its passages."""
    known = {source.key: source for source in await sources_of(turn)}
    numbered = []
    for source in found:
        old = known.get(source.key)
        numbered.append(new := replace(source, number=old.number if old else len(known) + 1))
        if not old or source.passage not in old.passage:
            known[source.key] = replace(new, passage=f"{old.passage}\n…\n{source.passage}") if old else new
    turn.state(Evidence).sources = list(known.values())
    turn.state(Evidence).found |= {source.number for source in numbered}
    content = json.dumps([asdict(source) for source in known.values()]).encode()
    await turn.store.files.put(turn.chat, "sources", File("sources.json", "application/json", content))
    return numbered
