"""Text on its way in and out: bytes to text, and Markdown that is safe to show or save."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

# Unicode, and the code pages in which Windows saves text. With fewer to pick from, short files are misread less.
_ENCODINGS = (
    "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1250 cp1251 cp1252 cp1253 cp1254 cp1255 cp1256 cp932 "
    "cp949 gb18030"
)
# The dot of a list's "3." ends no sentence.
_SENTENCE_END = re.compile(r"\n|(?<!^\d)(?<!^\d\d)[.!?][\"')*]* (?=\S)|[。！？]", re.MULTILINE)
TIMES = re.compile(
    r"""
      (?<=[A-Za-z0-9)%])\*(?=[A-Za-z0-9(])         # 3*10, sets*reps
    | (?<=\d)\*(?=\ \d)(?<!\*\d\*)(?<!\*\d\d\*)    # 3* 10, and not the end of *3* 10
    | (?<=\d\ )\*(?=\d++(?![^*\n]{0,80}[^\d\s*]\*(?!\w)))  # 3 *10, and not the start of *10 reps*
    | (?<=\d)\*\*(?=\d)                            # 2**3
    """,
    re.VERBOSE,
)
"""A star that multiplies, which Markdown would take for emphasis."""
_LIVE = re.compile(rf"\\.|(?<!`)(`+)(?!`)[^|]*?(?<!`)\1(?!`)|(?P<live><|(?<=!)\[|~|{TIMES.pattern})", re.VERBOSE)
_PARSED_LINES = 20_000
"""At a time. The parser needs about 2 kB for a line of a list."""


class Decoded(NamedTuple):
    text: str
    encoding: str


def decode(content: bytes) -> Decoded:
    """The text of a file that a person saved. Raises UnicodeError if it is not text."""
    import chardet

    encoding = chardet.detect(content, max_bytes=len(content) + 1, include_encodings=_ENCODINGS.split())["encoding"]
    if not encoding:
        raise UnicodeError
    return Decoded(content.decode(encoding), encoding.lower())


def split_sentences(text: str) -> list[str]:
    """Sentences and lines, each with the space after it, so that joined they are `text`. The last may be unfinished."""
    ends = [end.end() for end in _SENTENCE_END.finditer(text)]
    return [text[start:end] for start, end in zip([0, *ends], [*ends, len(text)], strict=True)]


def rough_sentences(text: str) -> list[str]:
    """Sentences and lines without the space between them, for matching. Any full stop before a space ends one."""
    return re.split(r"(?<=[.!?])\s+|\n", text)


def without_accents(text: str) -> str:
    """Café as Cafe. Ligatures and wide letters are spelled plainly too."""
    if text.isascii():
        return text
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))


def literal(text: str) -> str:
    """One line in which nothing acts as Markdown."""
    return re.sub(r"[\\`*_\[\]<>&~|$]", r"\\\g<0>", " ".join(text.split()))


def inert(markdown: str) -> str:
    """`markdown` as any viewer shows it with its HTML, images and sums as the text that they are."""
    lines = re.split(r"\r\n?|\n", markdown)
    code = set(_code_lines(lines))
    return "\n".join(line if number in code else _LIVE.sub(_escaped, line) for number, line in enumerate(lines))


def _code_lines(lines: list[str]) -> Iterator[int]:
    """The numbers of those in blocks of code. From a block that is too long to parse, none counts as code."""
    from markdown_it import MarkdownIt

    parser, start = MarkdownIt("commonmark", {"html": False}).disable("inline"), 0
    while start < len(lines):
        tokens = parser.parse("\n".join(lines[start : start + _PARSED_LINES]))
        settled = _PARSED_LINES
        if start + _PARSED_LINES < len(lines):  # The last block may go on, so the next round starts with it.
            settled = max((token.map[0] for token in tokens if token.level == 0 and token.map), default=0)
        if not settled:
            return
        for token in tokens:
            if token.type in ("fence", "code_block") and token.map and token.map[0] < settled:
                yield from range(start + token.map[0], start + token.map[1])
        start += settled


def _escaped(found: re.Match[str]) -> str:
    return "".join(f"\\{character}" for character in found["live"]) if found["live"] else found[0]
