"""Runs any team. These are the names that a plug-in is written with; `Plugin` lists its hooks."""

from coach.engine.plugin import Plugin, Undone
from coach.engine.replies import publish
from coach.engine.runner import Runner
from coach.engine.team import Member, Team
from coach.engine.tools import Result, run_to_end, traits
from coach.engine.turn import FINISH, Conversation, Decision, Turn

__all__ = [
    "FINISH", "Conversation", "Decision", "Member", "Plugin", "Result", "Runner", "Team", "Turn", "Undone",
    "publish", "run_to_end", "traits",
]  # fmt: skip
