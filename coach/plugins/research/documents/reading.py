"""Reads a PDF, Markdown or text file as passages that each know their place in it."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import islice

from coach.kit.basics import InputError, decode, storable
from coach.plugins.research.documents.headings import headings_in
from coach.plugins.research.documents.pdfs import page_texts

ENDINGS = (".pdf", ".md", ".markdown", ".txt")
MOST_CHARACTERS = 6_000_000
_PASSAGE_CHARACTERS = 800
"""About as much as the matcher reads."""
_PIECE = re.compile(r"\S.{0,199}(?= |$)|\S{200}")
"""A line, or as many of its words as fit a quarter of a passage."""
_LINE = re.compile(r"([^\n\v\f\x1c-\x1e\x85\u2028\u2029]*+)(?s:.|$)")
_SPACES = re.compile(r"\s{2,}|[^\S ]")
_MOST_HEADINGS = 20_000
"""Each starts a passage, however little stands under it. The text past them is placed by its lines."""


@dataclass(frozen=True)
class Document:
    name: str
    passages: list[tuple[str, str]]
    """Each has its place, such as "page 3" or a heading, and its text."""
    summary: str
    gaps: str = ""
    """What could not be read."""


def read_document(name: str, content: bytes) -> Document:
    """Raises InputError, saying why the file cannot be used."""
    if name.lower().endswith(".pdf") or content.startswith(b"%PDF-"):
        return _read_pdf(name, content)
    try:
        text = decode(content).text.rstrip("\x1a\0")
    except UnicodeError:
        text = "\0"
    if "\0" in text:
        raise InputError(f"{name} is not a text file. Save it as PDF, Markdown or text.")
    check_length(name, len(text))
    text = _clean(text)
    passages = [each for place, line, part in _sections(text) for each in _passages(place, part, line)]
    if not passages:
        raise InputError(f"{name} is empty.")
    words = sum(1 for _ in re.finditer(r"\S+", text))
    return Document(name, passages, f"a document of {words:,} words")


def _read_pdf(name: str, content: bytes) -> Document:
    pages, gaps = pdf_pages(name, content)
    passages = [each for number, text in enumerate(pages, 1) for each in _passages(f"page {number}", _clean(text))]
    noun = "pages" if len(pages) > 1 else "page"
    return Document(name, passages, f"a PDF of {len(pages):,} {noun}", gaps)


def pdf_pages(name: str, content: bytes) -> tuple[list[str], str]:
    """The text of each page, and in words what could not be read."""
    pages, too_detailed, length = [], [], 0
    with closing(page_texts(name, content)) as texts:
        for number, text in enumerate(texts, 1):
            if text is None:
                too_detailed.append(str(number))
            pages.append(text or "")
            length += len(pages[-1])
            check_length(name, length)
    # PDFium marks a hyphen that only ends a line, and leaves ligatures as they are.
    pages = [re.sub("[\ufb00-\ufb06]", lambda found: unicodedata.normalize("NFKC", found[0]), text) for text in pages]
    pages = [re.sub("[\x02\ufffe](\r\n)?", "", text) for text in pages]
    blank = sum(not text.strip() for text in pages)
    if blank == len(pages):
        raise InputError(f"{name} has no text, so it is probably a scan. Run text recognition (OCR) on it first.")
    blank -= len(too_detailed)
    gaps = f"{blank:,} of them {'has' if blank == 1 else 'have'} no text, and may be scanned." if blank else ""
    if too_detailed:
        gaps += f" Left out as too detailed to read: page {', '.join(too_detailed)}."
    return pages, gaps.strip()


def check_length(name: str, characters: int) -> None:
    if characters > MOST_CHARACTERS:
        raise InputError(f"{name} has more than the limit of {MOST_CHARACTERS:,} characters. Split it.")


def _clean(text: str) -> str:
    text = storable(unicodedata.normalize("NFC", text))
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _sections(text: str) -> Iterator[tuple[str, int, str]]:
    """Each Markdown heading, the number of its line, and its text. Where there is no heading, that is empty."""
    place, line, start = "", 1, 0
    for count, (at, heading) in enumerate(islice(headings_in(text), _MOST_HEADINGS + 1)):
        yield place, line, text[start:at]
        line += text.count("\n", start, at)
        place, start = heading if count < _MOST_HEADINGS else "", at
    yield place, line, text[start:]


def _passages(place: str, text: str, first_line: int = 1) -> Iterator[tuple[str, str]]:
    """Runs of whole lines. Each starts with the end of the one before, so that no sentence is only ever cut."""
    for run in _runs(_pieces(text, first_line)):
        yield place or f"line {run[0][0]}", "\n".join(piece for _, piece in run)


def _pieces(text: str, first_line: int) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(_LINE.finditer(text), first_line):
        for piece in _PIECE.findall(_SPACES.sub(" ", line[1].strip())):
            yield number, piece


def _runs(pieces: Iterable[tuple[int, str]]) -> Iterator[list[tuple[int, str]]]:
    run: list[tuple[int, str]] = []
    length = 0
    for number, piece in pieces:
        if length + len(piece) + 1 > _PASSAGE_CHARACTERS:
            yield run
            run, length = run[-1:], len(run[-1][1]) + 1
        run.append((number, piece))
        length += len(piece) + 1
    if run:
        yield run
