"""Fetches an address through Tavily or directly, and tells a page from a PDF and from a table."""

import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from contextlib import suppress
from dataclasses import dataclass
from pathlib import PurePosixPath
from urllib.parse import unquote, urlsplit

from coach.engine import Turn
from coach.kit.basics import InputError, decode
from coach.kit.services import Download, FetchFailure, SearchFailure, asking, download
from coach.plugins.research.documents.reading import Document, check_length, pdf_pages
from coach.plugins.research.pages.extraction import absolute, extract, unescaped
from coach.plugins.research.pages.parts import passages_of
from coach.plugins.research.search.tavily import extract_with_tavily
from coach.plugins.research.sources import site_of, title_of

_MOST_HTML = 5_000_000
_MOST_ELEMENTS = 100_000
"""Each costs about 2 kB to extract. A table's rows and cells cost, and count, a quarter of that."""
_OPENING_TAG = re.compile(r"(?i)<(?:(t[rdh]\b)|[a-z])")
_NOT_TEXT = "This address holds no page, PDF, text or table."
_TABLE_TYPES = {
    "text/csv": "csv",
    "application/csv": "csv",
    "text/tab-separated-values": "tsv",
    "application/json": "json",
    "application/vnd.ms-excel": "xls",
    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": "xlsx",
    "application/vnd.oasis.opendocument.spreadsheet": "ods",
}
_TABLE_ENDING = re.compile(r"(?i)[./=](csv|tsv|json|xlsx?|ods)(?:$|[?&])")
_MARKDOWN_LINK = re.compile(r"(?<=\]\()[^\s():]{1,1000}+(?=[ )])")


@dataclass(frozen=True)
class WebPage:
    document: Document
    date: str = ""


@dataclass(frozen=True)
class LinkedFile:
    """What may hold tables."""

    name: str
    content: bytes
    caveat: str = ""


async def fetch(turn: Turn, url: str) -> WebPage | LinkedFile:
    """A table is downloaded directly even with a key, since Tavily returns text and no files."""
    settings, ending = turn.settings, _table_ending(url)
    if settings.tavily_api_key and not ending:
        return await turn.in_thread(_from_markdown, url, *await _through_tavily(turn, url))
    try:
        found = await download(url, settings.search_seconds, int(settings.attachment_mb * 1e6), settings.contact)
    except FetchFailure as failure:
        if not (settings.tavily_api_key and ending in ("csv", "tsv")):
            raise
        try:
            _, text = await _through_tavily(turn, url)
        except SearchFailure:
            raise failure from None
        caveat = "This is Tavily's copy, which may lack rows: the file itself could not be downloaded."
        return LinkedFile(_file_name(url, ending), text.encode(), caveat)
    return await turn.in_thread(_read, found, ending)


def as_text(file: LinkedFile) -> WebPage:
    """For a file that cannot become a table. This blocks."""
    return _page(file.name, _decoded(file.content, ""))


async def _through_tavily(turn: Turn, url: str) -> tuple[str, str]:
    async with asking("Tavily", turn.settings.search_seconds):
        return await extract_with_tavily(turn.settings, url)


def _from_markdown(url: str, title: str, text: str) -> WebPage:
    heading = re.search(r"(?m)^# (.+)", text[:5000])
    text = _MARKDOWN_LINK.sub(lambda link: absolute(link[0], url) or link[0], unescaped(text))
    return _page(title_of(title or (heading[1] if heading else ""), url), text)


def _read(found: Download, ending: str) -> WebPage | LinkedFile:
    start = found.content[:1000].lstrip(b"\xef\xbb\xbf \t\r\n").lower()
    if start.startswith(b"%pdf-"):
        name = _file_name(found.url, "pdf")
        pages, gaps = pdf_pages(name, found.content)
        passages = [(f"page {at}", text) for at, page in enumerate(pages, 1) for text in passages_of(page)]
        return WebPage(Document(name, passages, "", f"The PDF has {len(pages):,} pages. {gaps}" if gaps else ""))
    ending = _table_ending(found.name) or ending or _table_ending(found.url) or _TABLE_TYPES.get(found.mime, "")
    # An address that ends in .csv may lead to a page about the file, or to one for signing in.
    if ending and not start.startswith(b"<"):
        return LinkedFile(_file_name(found.name or found.url, ending), found.content)
    text = _decoded(found.content, found.charset)
    if "html" not in found.mime and not start.startswith((b"<!doctype html", b"<html")):
        return _page(title_of(PurePosixPath(urlsplit(found.url).path).name, found.url), text)
    if len(text) > _MOST_HTML:
        raise InputError(f"The page has more than the limit of {_MOST_HTML:,} characters of HTML.")
    if sum(0.25 if tag[1] else 1 for tag in _OPENING_TAG.finditer(text)) > _MOST_ELEMENTS:
        raise InputError(f"The page has more than the limit of {_MOST_ELEMENTS:,} HTML elements.")
    page = extract(text, found.url)
    return _page(title_of(page.title, found.url), page.text, page.date)


def _page(title: str, text: str, date: str = "") -> WebPage:
    check_length("The page", len(text))
    passages = [(f"passage {at}", passage) for at, passage in enumerate(passages_of(text), 1)]
    if not passages:
        raise InputError("The page has no text. It may need a browser to run its scripts, or somebody to sign in.")
    return WebPage(Document(title, passages, ""), date)


def _decoded(content: bytes, charset: str) -> str:
    """UTF-8 comes first, since servers often name another for it and other text is hardly ever valid as UTF-8."""
    if b"\0" in content[:1000] and not content.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        raise InputError(_NOT_TEXT)
    declared = re.search(rb"""(?i)(?:charset|encoding)=["']?([\w-]{1,30})""", content[:4096])
    charset = charset or (declared[1].decode() if declared else "")
    if re.fullmatch(r"(?i)iso-8859-1|latin-?1|(us-)?ascii", charset):  # Browsers read all of these as Windows does.
        charset = "cp1252"
    with suppress(UnicodeError):
        return content.decode("utf-8-sig")
    with suppress(UnicodeError, LookupError):
        return content.decode(charset, "replace")
    with suppress(UnicodeError):
        return decode(content).text
    raise InputError(_NOT_TEXT)


def _table_ending(address: str) -> str:
    found = _TABLE_ENDING.search(address)
    return found[1].lower() if found else ""


def _file_name(address: str, ending: str) -> str:
    """`address` may also be the name that the host suggests."""
    path = unquote(urlsplit(address).path) if site_of(address) else address
    stem = re.sub(r"[^\w .-]", "_", PurePosixPath(path).stem)[:60].strip()
    return f"{stem or 'download'}.{ending}"
