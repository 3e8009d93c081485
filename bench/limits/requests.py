"""Makes one request with an input, in a process that has made a small one before, and measures it."""

import asyncio
import os
import resource
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from bench.apps import ROOT, environment
from coach import Coach, InputError, Settings
from coach.downloads import Download
from coach.engine import read_attachments
from coach.pictures import pixels_of
from coach.plugins.research.documents.index import Embedded, Index
from coach.plugins.research.pages.fetching import _read
from coach.plugins.wellness.food.barcodes import SCANNED_SIDE, codes_in
from coach.plugins.wellness.importers import read_export
from coach.plugins.wellness.importers.results import Answers
from coach.text import inert
from coach.web.markdown import markdown
from tests.server import ScriptedServer, decide, say


@dataclass
class Cost:
    seconds: float = 0
    megabytes: float = 0
    refusal: str = ""


@contextmanager
def measured() -> Iterator[Cost]:
    """The memory is the rise to this process's peak, plus the most that its children were seen to hold."""
    cost, over, children = Cost(), threading.Event(), [0]

    def watch_children() -> None:
        while not over.wait(0.05):
            with suppress(psutil.Error):
                held = (child.memory_info().rss for child in itself.children() if child.cmdline() != itself.cmdline())
                children.append(sum(held))

    itself = psutil.Process()
    before, began = itself.memory_info().rss, sum(os.times()[:4])
    threading.Thread(target=watch_children, daemon=True).start()
    try:
        yield cost
    except InputError as error:
        cost.refusal = str(error)
    over.set()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    cost.seconds, cost.megabytes = sum(os.times()[:4]) - began, (peak - before + max(children)) / 1e6


def _page(path: Path) -> None:
    mime = "text/html" if path.suffix == ".html" else "text/plain"
    page = _read(Download(path.read_bytes(), "https://example.org/page", mime, "utf-8", ""), "")
    Index([Embedded(page.document)]).search("line", None, 6)


def _reply(path: Path) -> None:
    text = path.read_text()
    markdown(text, maths=True)
    inert(text)


def _frame(path: Path) -> None:
    codes_in(pixels_of("The picture", path.read_bytes(), SCANNED_SIDE, SCANNED_SIDE**2 / 1e6))


def _import(path: Path) -> None:
    with path.open("rb") as file:
        read_export(file, path.name, Answers())


_WITHOUT_A_TURN = {"page": _page, "reply": _reply, "frame": _frame, "import": _import}


def _respond(request):
    """The router picks the member who reads tables, if there is one."""
    if not request.choices:
        return say("Done.")
    member = "coder" if "coder" in request.choices else next(name for name in request.choices if name != "FINISH")
    fields = {"risk": "none", "next_agent": member, "last": True}
    return decide(**dict.fromkeys(request.schema["properties"], "answer it") | fields)


async def _turn(team: str, message: str, files: list[Path]) -> Cost:
    async with Coach(Settings.load()) as coach:
        await coach.achat("Hello, what can you do?", team=team, thread_id="first")
        with measured() as cost:
            await coach.achat(message, team=team, files=files)
    return cost


def _material(files: list[Path]) -> Cost:
    """The studio's turn needs a model that plans, so this ends where the turn would start."""
    coach = Coach(Settings.load())
    with measured() as cost:
        read_attachments(files, coach.settings.attachment_mb, coach.teams["studio"], coach.plugins)
    return cost


def measure(way: str, paths: list[Path]) -> Cost:
    if way in _WITHOUT_A_TURN:
        with measured() as cost:
            _WITHOUT_A_TURN[way](paths[0])
        return cost
    os.chdir(paths[0].parent)
    with ScriptedServer() as server:
        server.key, server.respond = None, _respond
        settings = environment(server.url, "home", ROOT) | {"COACH_MATCHER": "false"}
        os.environ.clear()
        os.environ.update(settings)
        if way == "studio":
            return _material(paths)
        if way == "message":
            return asyncio.run(_turn("wellness", paths[0].read_text(), []))
        return asyncio.run(_turn(way, "What is in this?", paths))
