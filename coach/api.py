"""The public ways in: `Coach`, `graph` and `blocks`. Each is the engine with the shipped plug-ins."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from coach.acting import for_its_user
from coach.engine import Plugin, Runner, Team
from coach.engine.embedding.throwaway import Throwaway
from coach.engine.tools.tool import ToolSource
from coach.errors import InputError
from coach.events import Event
from coach.plugins.wellness.profile import consent, suggestions
from coach.plugins.wellness.safety import response
from coach.settings import Settings
from coach.shipped import DEFAULT_TEAM, PLUGINS, teams_on_offer
from coach.store.chats import Chat

if TYPE_CHECKING:
    from coach.engine.graphs import Graph


class Coach(Runner):
    def __init__(
        self, settings: Settings | None = None, tools: Sequence[ToolSource] = (), plugins: Sequence[Plugin] = ()
    ) -> None:
        """A member's file may name any of `tools`. `plugins` come after the shipped ones."""
        settings, plugins = settings or Settings.load(), (*PLUGINS, *plugins)
        super().__init__(settings, teams_on_offer(settings, plugins, tools), plugins)

    def recipients(self) -> list[str]:
        """Everyone whom a profile would reach with these settings."""
        return consent.all_recipients(self)

    async def share_profile(self, allowed: bool, *, user: str = "local") -> None:
        """Allow or forbid sending the person's profile and records to today's `recipients`."""
        await consent.answer(self, user, allowed)

    @for_its_user
    async def answer_anyway(self, thread_id: str, *, user: str = "local") -> str:
        """Say that the last turn's help card misread the message. Returns the id of a turn that answers it."""
        return await response.answer_anyway(self, user, thread_id)

    async def accept(self, turn: str, seq: int | None = None, *, user: str = "local") -> list[Event]:
        """Save what a turn's suggestion cards offer: all, or the one numbered `seq`. Returns them as they now stand."""
        return await suggestions.accept(self.store, user, turn, seq)

    @for_its_user
    async def report(self, thread_id: str, *, user: str = "local") -> str:
        """The chat as one HTML page to print or send, if its team has `report`."""
        from coach.web.report.page import report_of

        return (await report_of(self, await self._chat(user, thread_id))).content.decode()

    @for_its_user
    async def share_chat(self, thread_id: str, user: str = "local", *, personal: bool = False) -> str:
        """The path of a read-only snapshot that opens for anyone. `personal` includes all that may be included."""
        from coach.web.disclosure import KINDS
        from coach.web.snapshot import publish

        chat = await self._chat(user, thread_id)
        return (await publish(self, chat, included=KINDS if personal else ())).path

    @for_its_user
    async def unshare_chat(self, thread_id: str, user: str = "local") -> None:
        await self.store.shares.revoke(await self._chat(user, thread_id))

    async def _chat(self, user: str, thread_id: str) -> Chat:
        if not (chat := await self.store.chats.find(user, thread_id)):
            raise InputError("There is no such chat.")
        return chat


def graph(team: str = DEFAULT_TEAM, checkpointer: Any = None, **options: Any) -> "Graph":
    """A team's compiled LangGraph graph, which takes and returns messages. `options` are those of `Coach`."""
    from coach.engine.embedding.standalone import standalone_graph

    return standalone_graph(*_one_team(team, **options), checkpointer)


def blocks(team: str = DEFAULT_TEAM, **options: Any) -> Any:
    """A plain `gr.Blocks` chat with a team, ready to launch or mount. `options` are those of `Coach`."""
    from coach.web.blocks import build_blocks

    return build_blocks(Throwaway(*_one_team(team, **options)))


def _one_team(
    name: str, settings: Settings | None = None, tools: Sequence[ToolSource] = (), plugins: Sequence[Plugin] = ()
) -> tuple[Settings, Team, Sequence[Plugin]]:
    settings, plugins = (settings or Settings.load()).model_copy(update={"teams": name}), (*PLUGINS, *plugins)
    return settings, next(iter(teams_on_offer(settings, plugins, tools).values())), plugins
