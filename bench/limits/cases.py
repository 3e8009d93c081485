"""Each limit that the docs state, with the input that tries it and the way in that it takes."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from bench.limits import inputs
from bench.limits.inputs import csv, figures, filled, html, picture, zipped
from tests.pdfs import pdf

MB = 1_000_000
TEXT = 6_000_000
HTML = 5_000_000
_LOSSLESS = {"lossless": True, "method": 0}


@dataclass(frozen=True)
class Case:
    label: str
    way: str
    """A team's id for a turn with the file attached, or a way that `requests` names."""
    name: str
    build: Callable[[], bytes]
    copies: int = 1


def _lines(line: str, size: int = TEXT) -> Callable[[], bytes]:
    return partial(filled, line.format, size)


def _page(piece: str, around: str, size: int = HTML) -> Callable[[], bytes]:
    return partial(html, piece.format, size, around)


def _site() -> bytes:
    pictures = [(f"{number}.png", picture("PNG", "RGBA", 50)) for number in range(2)]
    return zipped([("index.html", _page("<p>{}", "div", 200_000)()), *pictures])


CASES = [
    Case("CSV, 25 MB of orders", "research", "a.csv", partial(inputs.orders, 25 * MB)),
    Case("CSV, 5 million cells", "research", "a.csv", lambda: csv(figures(499_990, 10, 999))),
    Case("CSV, 25 MB of numbers that all differ", "research", "a.csv", lambda: csv(figures(280_000, 10, 2_800_001))),
    Case("Five CSV files of 5 MB", "research", "a.csv", partial(inputs.orders, 5 * MB), 5),
    Case("JSON records, 24 MB", "research", "a.json", partial(inputs.step_records, 24 * MB)),
    Case("XLSX, 500,000 rows", "research", "a.xlsx", lambda: inputs.xlsx(figures(499_990, 2, 999_983))),
    Case("ODS, 1 million cells", "research", "a.ods", lambda: inputs.ods(figures(99_990, 10, 999_983))),
    Case("Markdown, 2 MB of list lines", "wellness", "a.md", _lines("- a\n", 2 * MB)),
    Case("Markdown, 6 million characters of list lines", "research", "a.md", _lines("- a\n")),
    Case("Markdown, 6 million characters of headings", "research", "a.md", _lines("# {}\n")),
    Case("Five such Markdown files", "research", "a.md", _lines("# {}\n"), 5),
    Case("Text, 6 million characters in one line", "research", "a.txt", _lines("ab ")),
    Case("Text, 25 MB of short lines", "research", "a.txt", _lines("a b\n", 25 * MB)),
    Case("PDF, 2,000 pages", "research", "a.pdf", partial(inputs.long_pdf, 2_000, TEXT)),
    Case("PDF with a map of 1.7 million lines", "research", "a.pdf", partial(pdf, "A", "B", shapes=[1_700_000])),
    Case("JPEG, 60 MP", "wellness", "a.jpg", partial(picture, "JPEG", "RGB", 60)),
    Case("JPEG, 22 MP", "wellness", "a.jpg", partial(picture, "JPEG", "RGB", 22)),
    Case("JPEG, progressive, 60 MP", "wellness", "a.jpg", partial(picture, "JPEG", "RGB", 60, progressive=True)),
    Case("JPEG, progressive CMYK, 25 MP", "wellness", "a.jpg", partial(picture, "JPEG", "CMYK", 25, progressive=True)),
    Case("PNG, RGBA, 50 MP", "wellness", "a.png", partial(picture, "PNG", "RGBA", 50)),
    Case("PNG, palette, 50 MP", "wellness", "a.png", partial(picture, "PNG", "P", 50, transparency=90)),
    Case("PNG, animated, 25 MP", "wellness", "a.png", partial(picture, "PNG", "RGBA", 25, 2, disposal=1)),
    Case("GIF, animated, 50 MP", "wellness", "a.gif", partial(picture, "GIF", "L", 50, 2, disposal=2)),
    Case("WebP, 13 MP", "wellness", "a.webp", partial(picture, "WEBP", "RGBA", 13, **_LOSSLESS)),
    Case("WebP, animated, 13 MP", "wellness", "a.webp", partial(picture, "WEBP", "RGBA", 13, 2, **_LOSSLESS)),
    Case("WebP, 59 MP", "wellness", "a.webp", partial(picture, "WEBP", "RGBA", 59, **_LOSSLESS)),
    Case("Studio, a site's zip", "studio", "a.zip", _site),
    Case("Studio, SVG of 2 MB", "studio", "a.svg", partial(filled, "<g/>".format, 2 * MB, "<svg>", "</svg>")),
    Case(
        "Page, 100,000 paragraphs",
        "page",
        "a.html",
        _page("<p>Line {:05} of this page, which is long enough.</p>", "div"),
    ),
    Case("Page, 50,000 links", "page", "a.html", _page('<li><a href="/{0}">File {0}</a></li>', "ul", 1_950_000)),
    Case("Page, table", "page", "a.html", _page("<tr><td>{}</td><td>1</td><td>2</td></tr>", "table", 4_250_000)),
    Case("Page, plain text", "page", "a.txt", _lines("ab\n")),
    Case("Reply of 1 MB, drawn and exported", "reply", "a.md", _lines("- a\n", MB)),
    Case("Message of 20,000 characters", "message", "a.txt", _lines("I ran. ", 20_000)),
    Case("Barcode frame", "frame", "a.webp", partial(picture, "WEBP", "RGBA", 5.7, **_LOSSLESS)),
    Case("Import, CSV of 500,000 rows", "import", "steps.csv", partial(inputs.step_rows, 499_999)),
    Case("Import, 100,000 sets", "import", "sets.csv", partial(inputs.sets, 100_000)),
    Case("Import, JSON of 500,000 records", "import", "steps-1.json", partial(inputs.step_records, 24 * MB)),
    Case("Import, JSON of 50 MB", "import", "steps-1.json", partial(inputs.step_records, 50 * MB)),
    Case("Import, GPX of 50 MB", "import", "a.gpx", partial(inputs.gpx, 50 * MB)),
    Case("Import, TCX of 50 MB", "import", "a.tcx", partial(inputs.tcx, 50 * MB)),
]


def write(label: str, path: Path) -> None:
    path.write_bytes(next(case for case in CASES if case.label == label).build())
