"""The one reader of CSV files and workbooks, which goes by their content and tolerates how people save them."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice

from coach.errors import InputError
from coach.sheets.sheet import ADVICE, Row, Sheet, check_size, trimmed_row
from coach.sheets.workbooks import SIGNATURES, read_workbook
from coach.text import decode

_SEPARATORS = "\t;|,"  # A tie goes to the earlier, since commas also turn up in numbers and prose.
_OTHER_FILES = {
    rb"%PDF": "a PDF",
    rb"(?i)\s*<(\?xml|!doctype|html|table)": "a web page or XML",
    rb'\s*(\[\s*)?\{\s*"': "JSON",
}


def read_sheets(content: bytes, name: str, *, first_rows: int | None = None) -> list[Sheet]:
    """Every row of every sheet, or a CSV's `first_rows`. `name` is for messages and for naming a CSV's one sheet."""
    if content.startswith(SIGNATURES):
        return read_workbook(content, name)
    for start, kind in _OTHER_FILES.items():
        if re.match(start, content[:200]):
            raise InputError(f"{name} is {kind}. {ADVICE}")
    try:
        text, encoding = decode(content)
    except UnicodeError:
        raise InputError(f"{name} is neither text nor a workbook. {ADVICE}") from None
    text = text.replace("\ufeff", "").rstrip("\x1a\0")
    if re.search(r"[\x00-\x08\x0e-\x19]", text):
        raise InputError(f"{name} is neither text nor a workbook. {ADVICE}")
    if not text or text.isspace():
        raise InputError(f"{name} is empty.")
    text = text.replace("\r\r\n", "\n")  # As Python's own writer leaves them on Windows.
    text = text.replace("\r\n", "\n")
    text = text.replace("\r", "\n")
    if text.startswith("```"):  # Copied from a chat.
        text = re.sub(r"\A```.*|```\s*\Z", "", text)
    stated = re.match(r'"?sep=(.)"?[,;\t ]*\n', text, re.IGNORECASE)
    text = text[stated.end() - 1 :] if stated else text
    separator = stated[1] if stated and stated[1] not in '" ' else _separator(text[:100_000])
    return [Sheet(name, list(islice(_read_rows(text, separator, name), first_rows)), separator, encoding)]


def _separator(sample: str) -> str:
    """The one that splits the most rows, and splits them most evenly."""
    lines = sample.split()
    if len(lines) > 1 and "," not in lines[0] and all(re.fullmatch(r"-?[\d.]+(,\d+)?", line) for line in lines[1:]):
        return ";"  # One column, with decimal commas.

    def score(separator: str) -> int:
        rows = islice(csv.reader(io.StringIO(sample), delimiter=separator, skipinitialspace=True), 200)
        widths = Counter(len(row) for row in rows if len(row) > 1 and not any(cell.endswith('"') for cell in row[1:2]))
        # Stray commas split a row in two, so rows of many cells count for a little more.
        return widths.total() + max((count + min(width // 4, 2) for width, count in widths.items()), default=0)

    best = max(_SEPARATORS, key=score)
    return best if score(best) else ","


def _read_rows(text: str, separator: str, name: str) -> Iterator[Row]:
    lines = (line[0] for line in re.finditer(".*\n|.+", text))  # StringIO would copy it, at four bytes a character.
    # The closing NUL ends up inside a cell only when a quote is left open.
    reader = csv.reader(chain(lines, ["\0"]), delimiter=separator, skipinitialspace=True)
    line, count = 1, 0
    with suppress(csv.Error):
        for cells in reader:
            if cells == ["\0"]:
                return
            if cells and cells[-1].endswith("\0"):
                break
            count += len(cells)
            check_size(name, line, count)
            plain = (re.sub(r'^="(.*)"$', r"\1", cell) if cell[:1] == "=" else cell for cell in cells)
            yield trimmed_row(line, plain, count)
            line = reader.line_num + 1
    raise InputError(f"Line {line} of {name} has a quote that is never closed, or a cell that is far too long.")
