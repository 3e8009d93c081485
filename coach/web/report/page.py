"""A chat's report as one HTML file that needs nothing else. It is drawn from the stored events when it is asked for."""

import asyncio
from base64 import b64encode
from collections.abc import Sequence

from coach.clock import local_day
from coach.engine import Runner
from coach.errors import InputError
from coach.events import PLAIN_CARD, Event
from coach.store.chats import Chat, title_of
from coach.store.files import File
from coach.web.markup import STATIC, bundle, render
from coach.web.plugin_page import cards_of
from coach.web.report.outline import Section, outline, sources_in
from coach.web.snapshot import finished_turns
from coach.web.tables import PrintedTable, for_print

_TITLE_CHARACTERS = 140


async def report_of(runner: Runner, chat: Chat) -> File:
    team = runner.teams.get(chat.team)
    if not (team and team.report):
        raise InputError(f"The {chat.team} team makes no report. Its team.md would need `report: true`.")
    turns = await finished_turns(runner, chat)
    sections = await asyncio.to_thread(outline, team, turns, _warnings(runner))
    if not sections:
        raise InputError("This chat has no finished answer to report yet.")
    title = await runner.store.chats.retitle(chat)
    if title == title_of(turns[0].events[0].text):  # The person has not named the chat.
        title = _title_from(sections)
    last_turn = sections[-1].messages[-1].turn
    day = local_day(None, next(turn.started for turn in turns if turn.id == last_turn))
    stored = {}
    for event in (event for section in sections for event in section.files):
        file = await runner.store.files.get(chat.user, event.file["id"])
        stored[event.file["id"]] = event, file.content if file else b""

    def drawn() -> bytes:
        page = render(
            "report",
            "page",
            title=title,
            day=day,
            maker=runner.settings.title,
            team=team,
            sections=sections,
            sources=sources_in(sections),
            held={id_: _held(event, content) for id_, (event, content) in stored.items()},
            css=bundle("1-*.css", [STATIC / "report/page.css"]),
        )
        return page.encode()

    return File(f"{title_of(title)} {day}.html", "text/html", await asyncio.to_thread(drawn))


def _warnings(runner: Runner) -> set[str]:
    """A report is for other people too, so it holds no card that a shared link never would, such as help lines."""
    kinds = {PLAIN_CARD, *(kind for plugin in runner.plugins for kind in plugin.safety.warnings)}
    return kinds - {kind for kind, card in cards_of(runner).items() if card.never_shared}


def _title_from(sections: Sequence[Section]) -> str:
    question = sections[0].messages[0].text
    return question if len(question) <= _TITLE_CHARACTERS else title_of(question)


def _held(event: Event, content: bytes) -> PrintedTable | str:
    """What the page holds of a file: a table's rows, or a chart as an address."""
    if "preview" in event.file:
        return for_print(event.file["preview"], content)
    return f"data:image/png;base64,{b64encode(content).decode()}"
