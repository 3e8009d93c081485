"""Finds a Markdown text's headings in one pass over its lines. A parser would need 500 times the text's size."""

import re
from collections.abc import Iterator

_LONGEST = 80
_LINE = re.compile(
    r"""
    ^(?:
        (?P<fence_indent>[ \t]*+(?:(?:[-+*]|\d{1,9}[.)])[ ]++)?)(?P<fence>`{3,}+(?!.*`)|~{3,}+)(?P<info>.*)
      | [ ]{0,3}\#{1,6}(?:[ \t](?P<title>.*)|(?P<untitled>))
      | [ ]{0,3}(?P<underline>=++|-++)[ \t]*+
      | (?P<gap>[ \t]*+|[ ]{0,3}(?:[-*_][ \t]*+){3,}+)             # an empty line, or a rule
      | [ ]{0,3}(?P<nested>>|(?:[-+*]|\d{1,9}[.)])[ \t]).*          # a quotation, or an item of a list
      | (?P<indented>[ ]{4}|\t)?.*
    )$
    """,
    re.VERBOSE | re.MULTILINE,
)


def headings_in(text: str) -> Iterator[tuple[int, str]]:
    """Where each starts, and its words. Lines end in a line feed."""
    fence, fence_indent = "", 0
    paragraph: int | None = None  # Where the lines start that an underline would make a heading.
    is_nested = False
    for line in _LINE.finditer(text):
        kind = line.lastgroup
        if fence:
            if kind == "info" and line["fence"].startswith(fence) and not line["info"].strip():
                is_closed = len(line["fence_indent"]) < fence_indent + 4 and not line["fence_indent"].strip()
                fence = "" if is_closed else fence
            continue
        if kind in (None, "indented") or (kind == "underline" and paragraph is None and "=" in line[0]):
            if paragraph is None and not is_nested and kind != "indented":
                paragraph = line.start()
            continue
        if kind == "info":
            fence, fence_indent = line["fence"], len(line["fence_indent"])
        elif kind in ("title", "untitled"):
            yield line.start(), re.sub(r"(^| )#+$", "", _words(line["title"] or ""))[:_LONGEST]
        elif kind == "underline" and paragraph is not None:
            yield paragraph, _words(text[paragraph : line.start()])[:_LONGEST]
        paragraph, is_nested = None, kind == "nested"


def _words(text: str) -> str:
    return " ".join(text[: 10 * _LONGEST].split())
