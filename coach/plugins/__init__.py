"""The shipped subjects. Each has a `plugin.py` to start from, and none imports another."""
