"""Keeps a reply's citations and links to those that a source gave, and shows the sources that it cites."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import asdict, dataclass
from urllib.parse import quote, unquote

from coach.kit.basics import Emit, literal
from coach.plugins.research.sources import Source

PASSES = 4
"""A removal can join its neighbours into a new citation. A fixed number of passes keeps the time linear."""

# Each repeat is bounded, or ends where the next attempt would start, so no text is scanned without limit.
_SPAN = r"\^?[1-9]\d{0,2}(?: ?[-\u2013] ?[1-9]\d{0,2})?"
_NUMBERS = rf"{_SPAN}(?: ?[,;] ?{_SPAN}){{0,30}}"
_LABEL = r"(?:[^\[\]\n]|\[[^\[\]\n]{0,100}+\]){0,500}+"
_TARGET = r"(?:[^\s()<>]|\([^\s()]{0,200}+\)){0,2000}+"
_TITLE = r"""(?: {1,4}(?:"[^"\n]{0,300}+"|'[^'\n]{0,300}+'))?"""
_DESTINATION = rf"\( ?<?{_TARGET}>?{_TITLE} ?\)"
_ADDRESS = r"(?:(?:https?|ftp)://|\bwww\.)(?:[^\s<>()\[\]`\"|【。]|\([^\s()]{0,200}+\))++"
_PIECES = {
    "fence": r"^[ >]{0,12}(?P<rail>`{3,}+(?![^`\n]*+`)|~{3,}+)(?s:.*?)(?:\n[ >]{0,12}(?P=rail)[`~]*+[ \r]*+$|\Z)",
    "span": r"(?<![`\\])(?P<ticks>`{1,4}+)(?!`)(?:(?!\n\n)(?s:.))+?(?<!`)(?P=ticks)(?!`)",
    "definition": rf"^ {{0,3}}\[(?P<name>[^\[\]\n^]{{1,100}})\]: {{0,4}}<?(?P<home>(?=\S{{0,100}}[/:.]\S)[^\s<>]++)>?"
    rf"{_TITLE} *+$\n?",
    "place": r" ?[(\[](?:see |source: )?(?P<file>[^()\[\]\n]{1,120}?\.pdf),? "
    r"(?:pp?\.|pages?) ?(?P<page>\d{1,5})[)\]](?!\()",
    "inline": rf"!?\[(?P<label>{_LABEL})\](?=\( ?<?(?P<target>{_TARGET})){_DESTINATION}",
    "index": r"\b(?:[a-z]|\w{1,40}_\w{1,40})(?:\[\d{1,9}\])++",
    "citation": rf" ?(?:\[(?P<numbers>{_NUMBERS})\](?!{_DESTINATION})|【(?P<wide>{_NUMBERS})(?:†[^【】\n]{{0,80}})?】)",
    "reference": r"\[(?P<words>[^\[\]\n]{1,500}+)\]\[(?P<key>[^\[\]\n]{0,100}+)\](?!\()",
    "autolink": r" ?<(?P<inside>[a-z][a-z0-9+.-]{1,30}:[^\s<>]++)>",
    "bare": rf" ?(?P<address>{_ADDRESS})",
}
_ANY_PIECE = "|".join(f"(?P<{name}>{pattern})" for name, pattern in _PIECES.items())
_STEP = 24
_PIECE_NEARBY = rf"(?im)(?s:.){{0,{_STEP - 1}}}?(?:{_ANY_PIECE})"
# Every piece has a bracket, a tick, a tilde, "://" or "www." near its start. One class in front makes the search quick.
_MARK = re.compile(r"[`~\[【(<:.](?:(?<![:.])|(?<=:)//|(?<=[wW]{3}\.))")
_LONGEST_NAME, _LONGEST_INDENT = 81, 12
"""What can stand in a piece before its mark: an indexed name, or the indent of a fence."""
_SENTENCE_END = ".,;:!?*_~'"


def verified(text: str, sources: Sequence[Source], also_allowed: Collection[str] = ()) -> tuple[str, int]:
    """`text` without the citations and links that no source or allowed address backs, and how many there were."""
    pages = {page_key(url) for url in (*also_allowed, *(source.url or source.title.lower() for source in sources))}
    definitions = (match for match in _pieces(text) if match["definition"]) if "]:" in text else ()
    dead = {match["name"].lower() for match in definitions if page_key(match["home"]) not in pages}
    check = _Check({source.number for source in sources}, pages, dead)
    for _ in range(PASSES):
        before, text = text, _rewritten(text, check.kept)
        if text == before:
            break
    return text, check.removed


def cited(text: str, sources: Sequence[Source]) -> list[Source]:
    """The sources that `text` cites by number or links to, in the order of their numbers."""
    numbers: set[int] = set()
    pages = set()
    for match in _pieces(text) if sources else ():
        if listed := match["numbers"] or match["wide"] or re.sub(r"^\d*\D.*", "", match["key"] or ""):
            numbers |= _numbers(listed)
        elif match["file"]:
            pages.add(page_key(_place(match)))
        elif url := match["target"] or match["home"] or match["inside"] or match["address"]:
            pages |= {page_key(url), page_key(url.rstrip(_SENTENCE_END))}
    used = (
        source
        for source in sources
        if source.number in numbers or page_key(source.url or source.title.lower()) in pages
    )
    return sorted(used, key=lambda source: source.number)


def addresses_in(text: str) -> list[str]:
    """Each with and without the punctuation after it, which may be the sentence's or its own."""
    found = re.findall(f"(?i){_ADDRESS}", text)
    return list(dict.fromkeys(form for address in found for form in (address.rstrip(_SENTENCE_END), address)))


def show_sources(emit: Emit, sources: Sequence[Source]) -> None:
    if sources:
        listed = "\n".join(map(_line, sources))
        emit("card", listed, kind="sources", title="Sources", sources=[asdict(source) for source in sources])


@dataclass
class _Check:
    numbers: set[int]
    pages: set[str]
    dead: set[str]
    """The names of reference-style links whose address nothing backs."""
    removed: int = 0

    def kept(self, match: re.Match[str]) -> str:
        """What stays of one piece of the text."""
        whole = match[str(match.lastgroup)]
        match match.lastgroup:
            case "definition" if not self._backed(match["home"]):
                return self._drop()
            case "place" if not self._backed(_place(match)):
                return self._drop()
            case "inline":
                return self._inline(match)
            case "reference":
                words = _rewritten(match["words"], self.kept)
                if (match["key"] or words).lower() in self.dead:
                    return words
                return f"[{words}]" + _rewritten(f"[{match['key']}]", self.kept)
            case "citation":
                return self._citation(whole, _numbers(match["numbers"] or match["wide"]))
            case "autolink" if not self._backed(match["inside"]):
                return self._drop()
            case "bare":
                url = match["address"].rstrip(_SENTENCE_END)
                if not (self._backed(url) or self._backed(match["address"])):
                    return self._drop(match["address"][len(url) :])
        return whole

    def _inline(self, match: re.Match[str]) -> str:
        label = match["label"]
        numbered = re.fullmatch(_NUMBERS, label)
        if not self._backed(match["target"]):
            if numbered:
                return self._drop(_written(_numbers(label) & self.numbers))
            return self._drop("" if label == match["target"] else label)
        return match["inline"].replace(label, _rewritten(label, self.kept), 1)

    def _citation(self, whole: str, numbers: set[int]) -> str:
        if numbers <= self.numbers:
            return whole
        real = _written(numbers & self.numbers)
        return self._drop(f" {real}" if real and whole.startswith(" ") else real)

    def _backed(self, url: str) -> bool:
        return page_key(url) in self.pages

    def _drop(self, rest: str = "") -> str:
        self.removed += 1
        return rest


def _pieces(text: str) -> Iterator[re.Match[str]]:
    """Only the places near a mark are tried, a few at a time: no other thread can run during one search."""
    nearby, at = re.compile(_PIECE_NEARBY), 0
    while mark := _MARK.search(text, at):
        at = max(at, mark.start() - _LONGEST_NAME)
        at = max(at, text.rfind(" ", at, mark.start()) - _LONGEST_INDENT)
        match = nearby.match(text, at)
        if match:
            yield match
        at = match.end() if match else at + _STEP


def _rewritten(text: str, kept: Callable[[re.Match[str]], str]) -> str:
    parts, end = [], 0
    for match in _pieces(text):
        parts += [text[end : match.start(str(match.lastgroup))], kept(match)]
        end = match.end()
    return "".join([*parts, text[end:]])


def _place(match: re.Match[str]) -> str:
    """A citation such as (manual.pdf, p. 3), as a source's title has it."""
    return f"{match['file'].lower()}, page {match['page']}"


def _numbers(listed: str) -> set[int]:
    spans = ([int(end) for end in re.findall(r"\d+", span)] for span in re.split("[,;]", listed))
    return {number for ends in spans for number in range(min(ends), max(ends) + 1)}


def _written(numbers: set[int]) -> str:
    return str(sorted(numbers)) if numbers else ""


def page_key(url: str) -> str:
    """A key that is equal for the usual ways to write one page's address."""
    return unquote(re.sub(r"(?i)^(https?://)?(www\.)?", "", url).partition("#")[0]).rstrip("/")


def _line(source: Source) -> str:
    url = quote(source.url, safe="%/:?#@!$&'*+,;=")
    title = f"[{literal(source.title)}]({url})" if url else literal(source.title)
    return f"- \\[{source.number}\\] {title}, {literal(source.by)}" + (f", {source.date}" if source.date else "")
