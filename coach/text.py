"""Text on its way in and out: bytes to text, and Markdown that is safe to show or save."""

import re
from typing import NamedTuple

# Unicode, and the code pages in which Windows saves text. With fewer to pick from, short files are misread less.
_ENCODINGS = (
    "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1250 cp1251 cp1252 cp1253 cp1254 cp1255 cp1256 cp932 "
    "cp949 gb18030"
)
_LIVE = re.compile(r"\\.|(?<!`)(`+)(?!`)[^|]*?(?<!`)\1(?!`)|(?P<live><|(?<=!)\[|~)")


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


def literal(text: str) -> str:
    """One line in which nothing acts as Markdown."""
    return re.sub(r"[\\`*_\[\]<>&~|$]", r"\\\g<0>", " ".join(text.split()))


def inert(markdown: str) -> str:
    """`markdown` as any viewer shows it with its HTML and images as the text that they are."""
    from markdown_it import MarkdownIt

    tokens = MarkdownIt("commonmark", {"html": False}).parse(markdown)
    code = {
        line for token in tokens if token.type in ("fence", "code_block") and token.map for line in range(*token.map)
    }
    return "\n".join(
        line if number in code else _LIVE.sub(lambda found: "\\" * bool(found["live"]) + found[0], line)
        for number, line in enumerate(re.split(r"\r\n?|\n", markdown))
    )
