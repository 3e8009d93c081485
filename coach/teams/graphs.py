"""The released address of `build_graph`."""

from coach.engine.graphs import build_graph

__all__ = ["build_graph"]
