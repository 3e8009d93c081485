"""A team's compiled graph, and its picture. LangGraph is slow to import, so that waits for the first graph."""

from collections.abc import Mapping
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from langchain_core.messages import AnyMessage

from coach.engine.context.turn import Turn, as_messages
from coach.engine.teams.team import Team
from coach.errors import SetupError
from coach.threads import in_background, result_of

if TYPE_CHECKING:
    from langgraph.graph.state import CompiledStateGraph
    from langgraph.types import Checkpointer

    Graph = CompiledStateGraph[Any, Any, Any, Any]


def build_graph(team: Team, checkpointer: "Checkpointer" = None) -> "Graph":
    from coach.engine import supervisor

    try:
        graph: Graph = (team.own_graph or supervisor.build_graph)(team, checkpointer)
    except Exception as error:  # A plug-in's own graph can raise anything.
        raise SetupError(f"The graph of the team {team.id!r} cannot be built: {error}") from error
    return graph


class Graphs(Protocol):
    """How a turn gets through its team's graph."""

    def messages_of(self, turn: Turn) -> list[AnyMessage]: ...

    async def run_graph(self, turn: Turn, messages: list[AnyMessage]) -> None: ...


class CompiledGraphs:
    """The usual way: the chat's stored events are the messages, and the graph runs from start to end."""

    def __init__(self, teams: Mapping[str, Team]) -> None:
        self._teams = teams
        self._graphs: dict[str, Future[Graph]] = {}

    def messages_of(self, turn: Turn) -> list[AnyMessage]:
        return as_messages(turn.earlier, turn.plugins)

    async def run_graph(self, turn: Turn, messages: list[AnyMessage]) -> None:
        team = self._teams[turn.team.id]
        if team.id not in self._graphs:
            self._graphs[team.id] = in_background(partial(build_graph, team))
        graph = await result_of(self._graphs[team.id])
        await graph.ainvoke({"messages": messages}, context=turn)


def mermaid(team: Team) -> str:
    return build_graph(team).get_graph().draw_mermaid()


def save_figure(team: Team, folder: Path) -> list[Path]:
    import mmdr

    folder.mkdir(parents=True, exist_ok=True)
    source, picture = folder / f"{team.id}.mmd", folder / f"{team.id}.png"
    diagram = mermaid(team)
    source.write_text(diagram, encoding="utf-8")
    mmdr.render(diagram).save(str(picture), background="white")  # Unlike LangGraph's own, this needs no web service.
    return [source, picture]
