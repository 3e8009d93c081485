"""A team's compiled graph, and its picture."""

from pathlib import Path
from typing import Any

from langgraph.graph.state import CompiledStateGraph
from langgraph.types import Checkpointer

from coach.engine import supervisor
from coach.engine.team import Team

Graph = CompiledStateGraph[Any, Any, Any, Any]


def build_graph(team: Team, checkpointer: Checkpointer = None) -> Graph:
    graph: Graph = (team.own_graph or supervisor.build_graph)(team, checkpointer)
    return graph


def mermaid(team: Team) -> str:
    return build_graph(team).get_graph().draw_mermaid()


def save_figure(team: Team, folder: Path) -> list[Path]:
    import mmdr

    folder.mkdir(parents=True, exist_ok=True)
    source, picture = folder / f"{team.id}.mmd", folder / f"{team.id}.png"
    source.write_text(diagram := mermaid(team), encoding="utf-8")
    mmdr.render(diagram).save(str(picture), background="white")  # Unlike LangGraph's own, this needs no web service.
    return [source, picture]
