"""What a plug-in can declare for the web app."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from fastapi import APIRouter
from markupsafe import Markup

from coach.engine import Runner, Team
from coach.events import Event
from coach.store.chats import Chat


@dataclass(frozen=True)
class Card:
    draw: Callable[[Event], Markup]
    """The inside of the card. A kind that nobody declares shows its Markdown."""
    latest_only: bool = False
    """Whether a later card of this kind in the same turn takes the place of an earlier one."""
    whole: Callable[[Runner, Chat], Awaitable[Markup]] | None = None
    """For a card that a script fills from the server, its inside in a snapshot."""


@dataclass(frozen=True)
class Page:
    folder: Path | None = None
    """Every .css and .js file under it joins the page."""
    tabs: Sequence[str] = ()
    """A tab named x shows the `html` that the route GET /api/x returns."""
    routers: Sequence[APIRouter] = ()
    cards: Mapping[str, Card] = field(default_factory=dict)
    banner: Markup = field(default_factory=Markup)
    """Shown under the tabs."""
    welcome: Markup = field(default_factory=Markup)
    """Shown on an empty chat with a team that it `serves`."""
    serves: Callable[[Team], bool] = lambda _: True
    """Its tabs show only where such a team is on offer."""
    is_personal: Callable[[Team | None, Event], bool] = lambda *_: False
    """Whether an event tells of the person's stored data, and so is shared only if they choose."""
    large_uploads: Sequence[str] = ()
    """The starts of the paths that limit the size of their own requests."""


def pages_of(runner: Runner) -> list[Page]:
    return [page for plugin in runner.plugins if (page := plugin.page())]


def cards_of(runner: Runner) -> dict[str, Card]:
    return {kind: card for page in pages_of(runner) for kind, card in page.cards.items()}


def assets_of(runner: Runner, ending: str) -> list[Path]:
    return [path for page in pages_of(runner) if page.folder for path in sorted(page.folder.rglob(f"*.{ending}"))]
