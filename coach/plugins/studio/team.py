"""The studio's fields in a team's file."""

from pydantic import BaseModel, Field

from coach.engine import Team


class TeamFields(BaseModel):
    peers: bool = False
    """The team has no supervisor, and builds a website."""
    pass_mark: float = Field(default=8.5, ge=1, le=10)
    final_vote: bool = True


def has_peers(team: Team) -> bool:
    return team.fields(TeamFields).peers
