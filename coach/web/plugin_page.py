"""What a plug-in can declare for the web app."""

from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from fastapi import APIRouter
from markupsafe import Markup

from coach.engine import Runner, Team
from coach.events import Event
from coach.store.chats import Chat


@dataclass(frozen=True)
class Card:
    draw: Callable[[Event], Markup] = lambda _: Markup()
    """The inside of the card. Without it, and for a kind that nobody declares, the card shows its Markdown."""
    latest_only: bool = False
    """Whether a later card of this kind in the same turn takes the place of an earlier one."""
    whole: Callable[[Runner, Chat], Awaitable[Markup]] | None = None
    """For a card that a script fills from the server, its inside in a snapshot."""
    public_as: str = ""
    """Its name in the preview, such as "The votes", if any shared page may hold it. Others must be included."""
    never_shared: bool = False
    """Whether it stays off a shared page and a replay, whatever is included."""
    rests_on: Sequence[str] = ()
    """For a public card, the kinds of the chat's files that a copy of the shared chat needs."""


@dataclass(frozen=True)
class Page:
    folder: Path | None = None
    """Every .css and .js file under it joins the page. A .js file is a module: see static/coach.js."""
    tabs: Sequence[str] = ()
    """A tab named x shows the `html` that the route GET /api/x returns."""
    icons: Mapping[str, str] = field(default_factory=dict)
    """By tab, an SVG path within 24 by 24, for the bar at the bottom of a phone."""
    quick_add: str = ""
    """The view that the Add button beside the tabs shows."""
    home: str = ""
    """The name of a tab that shows its `welcome` in place of the examples, once its script has called `setHome`."""
    routers: Sequence[APIRouter] = ()
    cards: Mapping[str, Card] = field(default_factory=dict)
    banner: Markup = field(default_factory=Markup)
    """Shown under the tabs."""
    welcome: Markup = field(default_factory=Markup)
    """Shown on an empty chat with a team that it `serves`."""
    serves: Callable[[Team], bool] = lambda _: True
    """Its tabs show only where such a team is on offer."""
    private_cards: str = ""
    """What the preview calls the cards that are not public, in a chat with a team that it `serves`."""
    has_data_controls: bool = False
    """Whether one of its tabs has Download everything and Delete everything. Otherwise the menu does."""
    large_uploads: Sequence[str] = ()
    """The starts of the paths that limit the size of their own requests."""

    def is_in_use(self, teams: Iterable[Team]) -> bool:
        return any(map(self.serves, teams))


def pages_of(runner: Runner) -> list[Page]:
    return [page for plugin in runner.plugins if (page := plugin.page())]


def cards_of(runner: Runner) -> dict[str, Card]:
    return {kind: card for page in pages_of(runner) for kind, card in page.cards.items()}


def assets_of(runner: Runner, ending: str) -> list[Path]:
    return [path for page in pages_of(runner) if page.folder for path in sorted(page.folder.rglob(f"*.{ending}"))]
