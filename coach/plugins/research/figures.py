"""Reads the figures that a text states, however they are written."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

_SCALES = {"thousand": 3, "k": 3, "million": 6, "mn": 6, "m": 6, "billion": 9, "bn": 9, "b": 9, "trillion": 12}
_SCALES |= {"tn": 12, "t": 12}
_SPACE = "[ \u00a0\u202f\u2009]"
# A look-ahead for the first character makes a long text several times quicker to search.
_NUMBER = r"(?=[-−–\d])(?P<minus>(?<![\w%])[-−–][$€£¥₩]?)?(?<!\d)(?P<digits>{})(?!\d)"
_SCALE = r"(?P<scale>(?i:\s?(?:thousand|[mb]illion|trillion|[mbt]n)s?|k)\b|[MBT]\b)?"
_PLAIN = re.compile(_NUMBER.format(r"\d+(?:[.,'’]\d+)*") + _SCALE)
_SPACED = re.compile(_NUMBER.format(rf"(?<![.,])\d{{1,3}}(?:{_SPACE}\d{{3}})+(?:[.,]\d+)?") + _SCALE)
_STYLES = (  # Each pattern's groups are the whole part and the fraction.
    re.compile(r"(\d+|[1-9]\d{0,2}(?:(?:,\d\d)*,\d{3})+)(?:\.(\d+))?"),
    re.compile(r"([1-9]\d{0,2}(?:\.\d{3}){2,})(?:,(\d+))?"),
    re.compile(r"([1-9]\d{0,2}(?:['’\s]\d{3})+)(?:[.,](\d+))?"),
    re.compile(r"(\d+|[1-9]\d{0,2}\.\d{3}),(\d+)"),
)
_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\b"
_NOT_FIGURES = re.compile(
    r"(?=[h\dA-S])(?:"
    # Addresses, 2024-03-01, 1/3/24, 2023-24 and 3rd.
    r"https?://\S+|\b\d{4}-\d\d-\d\d\b|\b\d\d?/\d\d?/\d{2,4}\b|\b(?:19|20)\d\d[-–/]\d\d\b|\b\d+(?:st|nd|rd|th)\b"
    # The day in "1 March 2024" and "March 1, 2024", and names such as Q3.
    rf"|\b\d\d? {_MONTH} (?=\d{{4}})|\b{_MONTH} \d\d?, (?=\d{{4}})|\b(?:[QH][1-4]|COVID-19)\b)"
)
CITATION = re.compile(r"\[(?:\^|note )?\d{1,3}(?:\s?[,–-]\s?\d{1,3})*\]")
YEAR = re.compile(r"(?:1[5-9]|20)\d\d|2100")
_CURRENCY = re.compile(r"(?:[$€£¥₩]|USD|EUR|GBP) ?$")
_UNIT = re.compile(r" ?(?:[€%]|(?:kcal|calories|kJ|[mk]?g|ml|km|m|IU|steps|dollars|euros|USD|EUR)\b)")
_PERIOD = re.compile(
    rf"(?=[isfuISFU])(?i:\b(?:in|since|from|until)) (?:{YEAR.pattern})(?:(?: to |[-–])\d{{4}})?+\b(?!{_UNIT.pattern})"
)
_MAX_LENGTH = 40
_LITERAL = re.compile(r"(?<![\w.])\d+(?:_\d+)*(?:\.\d+)?(?:e[-+]?\d+)?")


@dataclass(frozen=True)
class Figure:
    start: int
    end: int
    readings: tuple[float, ...]
    """What it may be plotted or quoted as. The first is the number as it is written."""


def figures_in(text: str, *, typed: bool = False) -> list[Figure]:
    """In their order. What the person `typed` may be a bare list, such as 1900,2050."""
    text = _PERIOD.sub(_blank, _NOT_FIGURES.sub(_blank, text if typed else CITATION.sub(_blank, text)))
    found = []
    for match in (*_SPACED.finditer(text), *_PLAIN.finditer(text if typed else _SPACED.sub(_blank, text))):
        if len(match["digits"]) <= _MAX_LENGTH and (typed or not _is_year(match)):
            found.append(Figure(match.start(), match.end(), tuple(map(float, _readings(match, typed)))))
    return sorted((figure for figure in found if figure.readings), key=lambda figure: figure.start)


def literals(code: str) -> set[float]:
    """The numbers that are written out in Python or SQL, without their signs."""
    return set(map(float, _LITERAL.findall(code)))


def near(value: float, known: Sequence[float]) -> range:
    """The places in the sorted `known` of the figures that are the value, or round to it."""
    # Among many figures, some would round to 30,000 or to 3 by chance. So trailing zeros count as rounding only
    # after three digits, and a single digit must be exact.
    _, digits, exponent = Decimal(f"{value:.15g}").normalize().as_tuple()
    last = int(exponent)
    slack = 0 if len(digits) == 1 and last <= 0 else 5 * 10.0 ** ((last if len(digits) >= 3 else min(last, 0)) - 1)
    slack += abs(value) * 1e-12
    return range(bisect_left(known, value - slack), bisect_right(known, value + slack))


def _blank(match: re.Match[str]) -> str:
    return ";" * len(match[0])


def _is_year(match: re.Match[str]) -> bool:
    if match["scale"] or not YEAR.fullmatch(match["digits"]):
        return False
    before = match.string[max(0, match.start("digits") - 4) : match.start("digits")]
    return not (_CURRENCY.search(before) or _UNIT.match(match.string, match.end()))


def _readings(match: re.Match[str], typed: bool) -> Iterator[Decimal]:
    """A figure may be plotted in any larger unit: 1.7 trillion as 1.7 or 1,700, and 33,100 as 33.1."""
    power = _SCALES.get((match["scale"] or "").strip().lower().removesuffix("s"), 0)
    for number in _numbers(match["digits"], typed):
        number = -number if match["minus"] else number
        yield number
        whole = number.scaleb(power)
        yield from (whole.scaleb(-shift) for shift in range(0, whole.adjusted() + 1, 3))


def _numbers(digits: str, typed: bool) -> Iterator[Decimal]:
    number = _parse(digits)
    if number is not None:
        yield number
    if re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", digits):  # Thousands in much of Europe.
        yield Decimal(digits.replace(".", ""))
    if typed or number is None:  # Cells of a row, with commas between them.
        cells = (_parse(cell) for cell in digits.split(",") if typed or not YEAR.fullmatch(cell))
        yield from (cell for cell in cells if cell is not None)


def _parse(digits: str) -> Decimal | None:
    for style in _STYLES:
        if parts := style.fullmatch(digits):
            return Decimal(f"{''.join(filter(str.isdigit, parts[1]))}.{parts[2] or 0}")
    return None
