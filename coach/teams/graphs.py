"""`build_graph`, for a program that has a team from `Coach.teams`."""

from typing import Any

from coach.engine import Team
from coach.engine.graphs import Graph
from coach.engine.standalone import standalone_graph
from coach.settings import Settings
from coach.shipped import PLUGINS


def build_graph(team: Team, checkpointer: Any = None) -> Graph:
    """The same graph as `coach.graph` gives."""
    settings, plugins = team.loaded_with or (Settings.load(), PLUGINS)
    return standalone_graph(settings, team, plugins, checkpointer)
