"""Kept for programs that import `coach.teams.graphs`."""
