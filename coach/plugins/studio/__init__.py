"""Peers with no supervisor, who plan, build and approve a website."""
