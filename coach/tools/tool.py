"""What a tool is, and the plain context that it runs in."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass, field
from typing import Any, TypeVar

from pydantic import BaseModel

from coach.events import Emit, Event
from coach.settings import Settings
from coach.store import Store
from coach.store.chats import Chat
from coach.wellness.journal import Entry
from coach.wellness.profile import Profile

T = TypeVar("T")


@dataclass
class Person:
    """What code knows of the person during this turn."""

    saved: Profile = field(default_factory=Profile)
    """It goes to a model only if `shared`."""
    assumed: Profile = field(default_factory=Profile)
    """What this chat has suggested and the person has not confirmed."""
    owner: str = ""
    """The user under whom their profile, journal and plan are stored: another one while the sample is loaded."""
    shared: bool = False
    remembered: bool = False
    """Whether this chat reads and writes their stored data."""

    @property
    def profile(self) -> Profile:
        """What cards and checks go by."""
        return self.saved.learn(assumed) if (assumed := self.assumed.known()) else self.saved


@dataclass
class Context:
    """One turn. Stop and the turn's deadline reach a tool as cancellation."""

    chat: Chat
    turn: str
    store: Store
    settings: Settings
    emit: Emit
    earlier: list[Event] = field(default_factory=list)
    """The messages, replies and cards of the chat's latest turns."""
    found: list[int] = field(default_factory=list)
    """The numbers of the sources that the acting member's searches have returned."""
    person: Person = field(default_factory=Person)
    logged: set[Entry] = field(default_factory=set)
    """What this turn has put in the journal, so that a second member does not add it again."""
    suggested: Profile = field(default_factory=Profile)
    """The facts to offer at the end of this turn."""
    profile_is_current: bool = False
    """Whether this turn has checked facts against the profile, so that "noted" is true even where none was new."""
    speaker: str = ""
    """The member whose tool is running."""

    @property
    def message(self) -> Event:
        """The event that began this turn."""
        return next(
            (event for event in reversed(self.earlier) if event.type == "message"), Event(self.turn, 0, "message")
        )

    @property
    def on_sample(self) -> bool:
        return self.person.owner != self.chat.user

    def receipt(self, text: str, **saved: Any) -> None:
        """Show what was saved. Each keyword is an entry of `receipts.UNDO`, with what that needs."""
        label = "\n\nThis went into the sample data, and goes when you remove the sample." * self.on_sample
        self.emit("card", text + label, kind="receipt", saved=saved, sample=self.on_sample)


@dataclass(frozen=True)
class Result:
    """`text` goes to the model. The person sees a folded step: `title`, then `input` and `output` inside."""

    text: str
    title: str
    input: str = ""
    output: str = ""
    failed: bool = False


@dataclass(frozen=True)
class Tool:
    """`form` holds the arguments: keep it flat, and describe each field. A CoachError goes back to the model."""

    name: str
    description: str
    form: type[BaseModel]
    run: Callable[[Context, Any], Awaitable[Result]]


async def unbroken(save: Coroutine[Any, Any, T]) -> T:
    """Finish a write and its receipt even if the turn is stopped meanwhile."""
    task = asyncio.ensure_future(save)
    try:
        return await asyncio.shield(task)
    except asyncio.CancelledError:
        await task
        raise
