"""Commands about the teams themselves."""

from pathlib import Path
from typing import Annotated

import typer

from coach.errors import SetupError
from coach.settings import Settings


def figure(out: Annotated[Path, typer.Option(help="The folder to write to.")] = Path("figure")) -> None:
    """Draw each team's graph as Mermaid text and as a PNG."""
    from coach.engine.graphs import save_figure
    from coach.engine.team_files import load_teams
    from coach.shipped import PLUGINS, PROMPTS

    for team in load_teams(PLUGINS, PROMPTS, Settings.load().prompts).values():
        try:
            print(*save_figure(team, out), sep="\n")
        except OSError as error:
            raise SetupError(f"{out} cannot be written: {error.strerror}.") from None
