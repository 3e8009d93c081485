"""The graphs that langgraph.json names, for `langgraph dev`. That server brings its own checkpointer."""

from coach import graph

wellness = graph("wellness")
research = graph("research")
panel = graph("panel")
