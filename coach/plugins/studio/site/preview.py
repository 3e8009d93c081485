"""Routes for the studio's site: one page with its files inside it, for a sandboxed frame, and the zip."""

import asyncio
import base64
import html
import mimetypes
import posixpath
import re
from functools import partial
from html.parser import HTMLParser
from itertools import accumulate
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from fastapi import APIRouter, HTTPException
from fastapi.responses import Response
from markupsafe import Markup

from coach.engine import Runner
from coach.kit.basics import InputError, storable
from coach.kit.pages import Card, OwnChat, Page, TheRunner, download, renderer
from coach.kit.storage import Chat
from coach.plugins.studio.site import versions
from coach.plugins.studio.site.files import KIND, OWN, PICTURE_TYPES, extension
from coach.plugins.studio.site.publishing import CREDIT, ZIP, ZIP_NAME, credits_for, published, unzipped, zipped
from coach.plugins.studio.team import has_peers

router = APIRouter(prefix="/api/site")
render = renderer(__file__)

# A file counts each time that it is used, so a small site can make a huge page.
_MOST_BYTES = 40_000_000
_MOST_USES = 2000
_IMPORT_DEPTH = 8
_CSS_ADDRESS = re.compile(
    r"""url\(\s*(?:"([^"\n]*)"|'([^'\n]*)'|([^\s"'()]+))\s*\)|(@import)\s*(?:"([^"\n]*)"|'([^'\n]*)')""", re.I
)
# The `location` in a script that moves to another page.
_MOVE = re.compile(
    r"""
    (?<![\w$.])
    (?: (?:window|document|self)\.location(?=\s*=[^=])          # window.location = ...
      | (?:(?:window|document|self)\.)?location
        (?=\.href\s*=[^=]|\.(?:assign|replace)\()               # location.href = ..., location.assign(...)
    )
    """,
    re.VERBOSE,
)
_CANDIDATE = re.compile(r"([^\s,](?:\S*[^\s,])?)([^,]*)")


@router.get("")
async def read(chat: OwnChat, runner: TheRunner, page: str = "", fragment: str = "", zip: str = "") -> dict[str, Any]:
    """The site's pages and one of them: `page`, or the first if that is gone. With `zip`, the site in that file."""
    made = await runner.store.files.get(chat.user, storable(zip), "output") if zip else None
    made = made if made and made.mime == ZIP else None
    site = await asyncio.to_thread(unzipped, made.content) if made else await published(runner.store, chat)
    pages = _pages(site)
    page = page if page in pages else next(iter(pages), "")
    return {
        "pages": pages,
        "page": page,
        "html": render("window", pages, page, chat.thread_id, made),
        "document": await _document(site, page, fragment),
    }


@router.get("/zip")
async def archive(chat: OwnChat, runner: TheRunner) -> Response:
    if site := await published(runner.store, chat):
        credits = await credits_for(runner.store, chat, site)
        return download(await asyncio.to_thread(zipped, site, credits), ZIP_NAME, ZIP)
    raise HTTPException(404, "This chat has no site.")


async def _public_pages(runner: Runner, chat: Chat) -> Markup:
    """What any shared page holds: the site without the pictures that the person attached."""
    own = {file.name for file in await runner.store.files.of(chat, OWN)}
    site = await published(runner.store, chat)
    return await _all_pages({path: content for path, content in site.items() if path not in own}, lacks_own=bool(own))


async def _own_pages(runner: Runner, chat: Chat) -> Markup:
    """The last version's card, which is private until included, brings the site with those pictures."""
    if not await runner.store.files.of(chat, OWN):
        return Markup()
    turns = await runner.store.chats.turns(chat, types=["card"])
    cards = [event for turn in turns for event in turn.events if event.kind == versions.CARD]
    return render("version", cards[-1]) + await _all_pages(await published(runner.store, chat), lacks_own=False)


async def _all_pages(site: dict[str, bytes], *, lacks_own: bool) -> Markup:
    documents, room = {}, _MOST_BYTES
    for page in _pages(site):
        if room > 0:
            documents[page] = await _document(site, page)
            room -= len(documents[page])
    return render("alone", documents, lacks_own) if documents else Markup()


PAGE = Page(
    Path(__file__).parent,
    routers=[router],
    cards={
        # A preview shows the site as it is now, so only the latest is of use.
        "preview": Card(
            partial(render, "frame"),
            latest_only=True,
            whole=_public_pages,
            public_as="The website, with all its pages",
            rests_on=(KIND, CREDIT),
        ),
        versions.CARD: Card(partial(render, "version"), whole=_own_pages),
        "votes": Card(public_as="The plans and the votes"),
        "finished": Card(public_as="How the work ended"),
        "unfinished": Card(public_as="How the work ended"),
    },
    serves=has_peers,
    private_cards="Your own pictures in the site, and what each version changed",
)


def _pages(site: dict[str, bytes]) -> list[str]:
    return sorted((name for name in site if name.endswith(".html")), key=lambda name: (name != "index.html", name))


async def _document(site: dict[str, bytes], page: str, fragment: str = "") -> str:
    body = await asyncio.to_thread(inlined, site, page) if page else ""
    return str(render("lead", fragment, page, _for_scripts(site, page))) + body


def _for_scripts(site: dict[str, bytes], page: str) -> dict[str, str]:
    """The pictures, for a page whose script may name one while it runs."""
    if not re.search(rb"(?i)<script|\son\w+\s*=", site.get(page, b"")):
        return {}
    return {name: _as_data(name, content) for name, content in site.items() if extension(name) in PICTURE_TYPES}


def _as_data(name: str, content: bytes) -> str:
    mime = mimetypes.guess_type(name)[0] or "application/octet-stream"
    return f"data:{mime};charset=utf-8;base64,{base64.b64encode(content).decode()}"


def _script(code: str) -> str:
    """A frame's `location` can be neither moved nor replaced, so the usual ways to move it go to preview.html's."""
    return _MOVE.sub("previewLocation", code)


def inlined(site: dict[str, bytes], page: str) -> str:
    """The page with the site's files as data: addresses. Safety rests on the sandbox and the policy, not on this."""
    # No inner frame gets a document of its own, however a browser reads the tags.
    return re.sub(r"(?i)(src)(doc)", "\\1\u2060\\2", _Inliner(site, page).run())


class _Inliner(HTMLParser):
    """Rewrites start tags and styles where they stand, and leaves the rest of the text as it is."""

    def __init__(self, site: dict[str, bytes], page: str) -> None:
        super().__init__()
        self._site, self._page = site, page
        self._text = site[page].decode("utf-8-sig", "replace")
        self._lines = [0, *accumulate(len(line) + 1 for line in self._text.split("\n"))]
        self._parts: list[str] = []
        self._done = self._bytes = self._uses = 0
        self._inside = ""

    def run(self) -> str:
        self.feed(self._text)
        return "".join(self._parts) + self._text[self._done :]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._inside = tag
        old, given = self.get_starttag_text() or "", {name: value or "" for name, value in reversed(attrs)}
        # Hints such as preconnect escape the policy, and a refresh would blank the frame.
        if (tag == "link" and given.get("rel", "").lower() != "stylesheet") or (
            tag == "meta" and "http-equiv" in given
        ):
            return self._replace(old, "")
        new = {name: self._attribute(tag, name, value) for name, value in reversed(given.items())}
        if new != given:
            written = "".join(f' {name}="{html.escape(value)}"' for name, value in new.items())
            self._replace(old, f"<{tag}{written}{'/>' if old.endswith('/>') else '>'}")
        return None

    def parse_marked_section(self, i: int, report: bool = True) -> int:
        # Browsers read `<![` as a comment, where the standard parser may raise.
        return self.parse_bogus_comment(i)

    def handle_endtag(self, tag: str) -> None:
        self._inside = ""

    def handle_data(self, data: str) -> None:
        if self._inside == "style":
            self._replace(data, self._css(data, (self._page,)))
        elif self._inside == "script":
            self._replace(data, _script(data))

    def _replace(self, old: str, new: str) -> None:
        line, column = self.getpos()
        start = self._lines[line - 1] + column
        self._parts += [self._text[self._done : start], new]
        self._done = start + len(old)

    def _attribute(self, tag: str, name: str, value: str) -> str:
        trail = (self._page,)
        if name == "style":
            return self._css(value, trail)
        if name.startswith("on"):
            return _script(value)
        if name == "srcset":
            return _CANDIDATE.sub(lambda found: (self._data(found[1], trail) or found[1]) + found[2], value)
        if name in ("src", "poster") or (name in ("href", "xlink:href") and tag in ("link", "image")):
            return self._data(value, trail) or value
        return value

    def _css(self, css: str, trail: tuple[str, ...]) -> str:
        def swap(found: re.Match[str]) -> str:
            data = self._data(next(filter(None, found.group(1, 2, 3, 5, 6)), ""), trail)
            return f'{"@import " if found[4] else ""}url("{data}")' if data else found[0]

        return _CSS_ADDRESS.sub(swap, css)

    def _data(self, address: str, trail: tuple[str, ...]) -> str | None:
        """The data: address of a site's file. `trail` is the files that led here, ending with the one that names it."""
        path = unquote(re.split(r"[?#]", address.strip())[0])
        name = posixpath.normpath(posixpath.join("/", posixpath.dirname(trail[-1]), path))[1:]
        if name not in self._site or name in trail or len(trail) > _IMPORT_DEPTH:
            return None
        content = self._site[name]
        if name.endswith(".css"):
            content = self._css(content.decode("utf-8-sig", "replace"), (*trail, name)).encode()
        elif name.endswith(".js"):
            # The name is for the report of an error, which would otherwise give only the data: address.
            content = f"{_script(content.decode('utf-8-sig', 'replace'))}\n//# sourceURL=site:{name}".encode()
        self._bytes += len(content)
        self._uses += 1
        if self._bytes > _MOST_BYTES or self._uses > _MOST_USES:
            raise InputError(f"{self._page} is too large to preview with its files.")
        return _as_data(name, content)
