"""The studio plug-in: the tools that work on a chat's website, and the graph of a team with `peers`."""

from collections.abc import Callable, Sequence
from typing import Any

from coach.engine import Materials, Plugin, Receipts, Team, Turn
from coach.kit.basics import Event, SetupError
from coach.plugins.studio.material.reading import read_attachment
from coach.plugins.studio.material.using import offered, read_attached
from coach.plugins.studio.pictures.tools import download_image, image_search
from coach.plugins.studio.site.checker import check_site
from coach.plugins.studio.site.files import (
    Written,
    delete_file,
    edit_file,
    list_files,
    read_file,
    show_version,
    write_file,
)
from coach.plugins.studio.site.versions import more_tools
from coach.plugins.studio.team import TeamFields, has_peers


def _build_graph(team: Team, checkpointer: Any = None) -> Any:
    from coach.plugins.studio.graph import build_graph  # It imports LangGraph, which no start should wait for.

    return build_graph(team, checkpointer)


class Studio(Plugin):
    tools = (
        list_files,
        read_file,
        write_file,
        edit_file,
        delete_file,
        check_site,
        image_search,
        download_image,
        read_attached,
    )
    team_fields = TeamFields
    receipts = Receipts(on_version=show_version)
    materials = Materials(read_attachment=read_attachment, more_tools=more_tools, offered=offered)

    def page(self) -> Any:
        from coach.plugins.studio.site.preview import PAGE

        return PAGE

    def graph(self, team: Team) -> Callable[..., Any] | None:
        if not has_peers(team):
            return None
        if len(team.members) < 2:
            raise SetupError("field 'peers' needs a team of two members or more.")
        return _build_graph

    def after_turn(self, turn: Turn, events: Sequence[Event]) -> None:
        """A turn that was stopped, or ran out of time, still shows the files that it wrote."""
        delivered = any(event.kind in ("finished", "unfinished") for event in events)
        if turn.team.own_graph and turn.state(Written).anything and not (delivered or turn.replaced):
            turn.emit("card", kind="preview", version="so far")
