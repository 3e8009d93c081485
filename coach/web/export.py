"""A chat as a file to keep."""

from base64 import b64encode
from collections.abc import Iterable, Sequence
from pathlib import Path

from markupsafe import Markup

from coach.engine import Runner
from coach.store.chats import StoredTurn
from coach.store.files import File
from coach.text import inert
from coach.web.markup import bundle, render
from coach.web.plugin_page import assets_of, cards_of
from coach.web.turn_view import TurnView


def as_markdown(title: str, turns: Sequence[StoredTurn], footnote: str) -> str:
    parts = [f"# {title}"]
    for event in (event for turn in turns for event in turn.events):
        said = event.data.get("repeated_as", event.text)
        parts.append(f"---\n\n**You**\n\n{said}" if event.type == "message" else event.to_markdown())
    return inert("\n\n".join(filter(None, [*parts, footnote and f"---\n\n*{footnote}*"]))) + "\n"


def as_html(runner: Runner, title: str, turns: Sequence[StoredTurn], files: Sequence[File], footnote: str) -> str:
    """One page that needs nothing else, and may fetch nothing."""
    blocks = [TurnView(cards_of(runner), turn.events, (1, 1)).blocks for turn in turns]
    html = str(
        page(
            title,
            render("export", "turns", blocks),
            f"From {runner.settings.title}. {footnote}",
            assets_of(runner, "css"),
        )
    )
    for file in (file for file in files if file.mime == "image/png"):
        html = html.replace(
            f'src="/api/file?id={file.id}"', f'src="data:image/png;base64,{b64encode(file.content).decode()}"'
        )
    return html


def page(title: str, body: Markup, footnote: str, styles: Iterable[Path] = ()) -> str:
    return render("export", "page", title, bundle("[12]-*.css", styles), body, footnote)
