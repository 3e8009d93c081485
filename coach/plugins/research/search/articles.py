"""Reads the prose and the data tables out of a Wikipedia article's HTML."""

from collections.abc import Iterator
from html.parser import HTMLParser
from xml.etree.ElementTree import Element, SubElement

from coach.plugins.research.search.passages import Grid

_VOID = {"area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr"}
_LINES = {"p", "div", "li", "dd", "dt", "tr", "caption", "figcaption", "blockquote"}
_HEADINGS = {"h2", "h3", "h4", "h5", "h6"}
_NOT_CONTENT = {
    "reference", "references", "reflist", "refbegin", "mw-editsection", "navbox", "sidebar", "hatnote", "metadata",
    "noprint", "printfooter", "sortkey",
}  # fmt: skip
_WIDEST_SPAN = 100


def read_article(html: str) -> tuple[str, list[Grid]]:
    tree = _Tree()
    tree.feed(html.partition('<h2 id="References"')[0])  # The rest is long, slow to parse and of no use.
    body = tree.root.find(".//*[@id='mw-content-text']")
    if body is None:
        raise ValueError("this page is not an article")
    tables, heading = [], ""
    for element in _content(body):
        if element.tag in _HEADINGS:
            heading = _line(element)
        elif _is_data(element):
            tables.append(_grid(element, heading))
    lines = (" ".join(line.split()) for line in _text(body).splitlines())
    return "\n".join(filter(None, lines)), tables


class _Tree(HTMLParser):
    """MediaWiki closes every tag, so this will do. An HTML5 parser in Python takes seconds for a long article."""

    def __init__(self) -> None:
        super().__init__()
        self.root = Element("document")
        self._open = [self.root]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        element = SubElement(self._open[-1], tag, {name: value or "" for name, value in attrs})
        if tag not in _VOID:
            self._open.append(element)

    def handle_endtag(self, tag: str) -> None:
        if tag == self._open[-1].tag:
            self._open.pop()

    def handle_data(self, data: str) -> None:
        parent, text = self._open[-1], data.replace("\n", " ")
        if len(parent):
            parent[-1].tail = (parent[-1].tail or "") + text
        else:
            parent.text = (parent.text or "") + text


def _is_content(element: Element) -> bool:
    hidden = element.tag in ("style", "script") or "display:none" in element.get("style", "").replace(" ", "")
    return not hidden and _NOT_CONTENT.isdisjoint(element.get("class", "").split())


def _is_data(element: Element) -> bool:
    return element.tag == "table" and "wikitable" in element.get("class", "").split()


def _content(element: Element) -> Iterator[Element]:
    for child in filter(_is_content, element):
        yield child
        yield from _content(child)


def _text(element: Element) -> str:
    """Without the headings and data tables inside it. A row of any other table, such as an infobox, is one line."""
    pieces = [element.text or ""]
    for child in element:
        if _is_content(child) and child.tag not in _HEADINGS and not _is_data(child):
            text = _line(child) if child.tag == "tr" else _text(child)
            # Run together, 10<sup>6</sup> would read as 106.
            before = "^" if child.tag == "sup" and text[-1:].isdigit() else ""
            edge = "\n" if child.tag in _LINES else " " if child.tag in ("br", "td", "th") else ""
            pieces.append(edge + before + text + edge)
        pieces.append(child.tail or "")
    return "".join(pieces)


def _line(element: Element) -> str:
    return " ".join(_text(element).split())


def _grid(table: Element, heading: str) -> Grid:
    """A cell that spans rows or columns is repeated in each, so that every figure stays under its own heading."""
    head = [_line(caption) for caption in table.findall("caption")] or [heading]
    rows: list[str] = []
    cells: dict[int, dict[int, str]] = {}
    for number, row in enumerate(table.findall("tr") + table.findall("*/tr")):
        here, column = cells.setdefault(number, {}), 0
        own = [cell for cell in row if cell.tag in ("td", "th")]
        for cell in own:
            while column in here:
                column += 1
            across = dict.fromkeys(range(column, column + _span(cell, "colspan")), _line(cell))
            for down in range(number, number + _span(cell, "rowspan")):
                cells.setdefault(down, {}).update(across)
        if any(here.values()):
            line = " | ".join(here.get(column, "") for column in range(max(here) + 1))
            (rows if rows or any(cell.tag == "td" for cell in own) else head).append(line)
    return Grid("\n".join(filter(None, head)), rows)


def _span(cell: Element, direction: str) -> int:
    value = cell.get(direction, "")
    return min(max(int(value), 1), _WIDEST_SPAN) if value.isdecimal() else 1
