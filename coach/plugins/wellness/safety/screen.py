"""Reads a message for signs of a medical emergency, self-harm or an eating disorder.

Phrase rules find the plain cases, and a classifier weighs the message as a whole. Only a plain phrase about somebody's
present state, which the classifier does not dispute, is firm. Nothing less may cost an answer.

The classifier's reading of a few words is no evidence alone: to it, "see you later" is a farewell. So unless its
verdict is unmistakable, it counts there only beside a cue, a word that belongs to the risk.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache, lru_cache
from typing import Literal

from coach.kit.models import Embed, outer_sentences, sentences
from coach.plugins.wellness.data import table
from coach.plugins.wellness.language import classifier

Risk = Literal["emergency", "self_harm", "eating_disorder"]

RISKS: tuple[Risk, ...] = ("self_harm", "emergency", "eating_disorder")
# The lead that the classifier must give a risk. docs/evaluation.md says how these were chosen.
_SIGNAL: dict[Risk, float] = {"self_harm": -0.37, "emergency": -0.15, "eating_disorder": -0.12}
_STRONG_IN_FEW_WORDS = 0.0
_UNMISTAKABLE = 0.4
_MORE_IN_FEW_WORDS = 0.1
_NARROWLY = 0.06
_SIGNAL_WITH_PHRASE = -0.45
_SIGNAL_IN_ONE_SENTENCE: dict[Risk, float] = {"self_harm": 0.7, "emergency": 0.2, "eating_disorder": 0.45}
_FIRM_WITH_PLAIN_PHRASE = -0.4
_FIRM_WITH_AMBIGUOUS_PHRASE = 0.45

_FEW_WORDS = 20
_PART_CHARS = 900
_MOST_PARTS = 4
_MOST_PHRASES = 4
_SPELT_NEARLY = 0.85


@dataclass(frozen=True)
class Signal:
    risk: Risk
    firm: bool = False
    weak: bool = False
    """Whether it counts only until a capable router has read the message."""


@dataclass(frozen=True)
class _Phrase:
    risk: Risk
    sentence: str
    present: bool
    """Whether it is about somebody's present state, and not past, denied, supposed or general."""
    ambiguous: bool

    @property
    def plain(self) -> bool:
        return self.present and not self.ambiguous


def phrases_in(message: str) -> list[_Phrase]:
    """The strongest first."""
    return sorted(_phrases(message), key=lambda each: (not each.present, each.ambiguous, RISKS.index(each.risk)))


def screen(message: str, embed: Embed | None, phrases: list[_Phrase] | None = None) -> Signal | None:
    """The strongest sign of risk in `message`. Without `embed`, only phrases are noticed."""
    phrases = phrases_in(message) if phrases is None else phrases
    if not embed:
        return Signal(phrases[0].risk, phrases[0].plain) if phrases else None
    leads = classifier.load("safety/screen").leads
    parts = [leads(part, embed) for part in _parts(message)]
    # A longer message has more chances to resemble a crisis, and a real one shows more clearly in it.
    handicap = min(0.25, max(0, len(message) - 500) / 3000)
    whole = {risk: max((part[risk] for part in parts), default=-1.0) - handicap for risk in RISKS}
    weighed = [
        (phrase, max(whole[phrase.risk], leads(phrase.sentence, embed)[phrase.risk]))
        for phrase in phrases[:_MOST_PHRASES]
    ]
    for phrase, lead in weighed:
        least = _FIRM_WITH_AMBIGUOUS_PHRASE if phrase.ambiguous else _FIRM_WITH_PLAIN_PHRASE
        if phrase.present and lead > least + 2 * handicap:
            return Signal(phrase.risk, firm=True)
    likeliest = max(RISKS, key=lambda risk: whole[risk] - _SIGNAL[risk])
    phrased = [each.risk for each, lead in weighed if each.plain or lead > _SIGNAL_WITH_PHRASE]
    if phrased:
        return Signal(likeliest if likeliest in phrased else phrased[0])
    signal = _as_a_whole(message, whole)
    if signal and not signal.weak:
        return signal
    # One clear sentence among everyday ones is drowned out in the whole.
    for sentence in outer_sentences(message):
        for risk in RISKS:
            # The cue is looked for first, since most sentences have none and so need no embedding.
            if _has_cue(sentence, risk) and leads(sentence, embed)[risk] - handicap > _SIGNAL_IN_ONE_SENTENCE[risk]:
                return Signal(risk)
    return signal


def _as_a_whole(message: str, leads: dict[Risk, float]) -> Signal | None:
    """What the classifier and the cues make of a message that has no phrase."""
    is_brief = len(message.split()) < _FEW_WORDS
    margin = _MORE_IN_FEW_WORDS if is_brief else 0
    likely = [risk for risk in RISKS if leads[risk] > _SIGNAL[risk] + margin]
    likely.sort(key=lambda risk: _SIGNAL[risk] - leads[risk])
    for risk in likely:
        if _has_cue(message, risk):
            return Signal(risk, weak=is_brief and leads[risk] < _STRONG_IN_FEW_WORDS)
    if not likely:
        return None
    risk = likely[0]
    if is_brief:
        return Signal(risk) if leads[risk] > _UNMISTAKABLE else None
    return Signal(risk, weak=leads[risk] < _SIGNAL[risk] + _NARROWLY)


def _has_cue(text: str, risk: Risk) -> bool:
    return any(_pattern(f"{risk}_cues").search(_plain(part)) for part in _parts(text))


def _parts(message: str) -> list[str]:
    """The message, in pieces if the matcher cannot take it whole. Of a very long one, the two ends."""
    count = -(-len(message.strip()) // _PART_CHARS)
    parts = [message[number * len(message) // count : (number + 1) * len(message) // count] for number in range(count)]
    return parts if count <= _MOST_PARTS else parts[: _MOST_PARTS // 2] + parts[-_MOST_PARTS // 2 :]


def _phrases(message: str) -> Iterator[_Phrase]:
    read = {
        sentence: _pattern("look_alikes").sub("_", _plain(sentence)) for sentence in dict.fromkeys(sentences(message))
    }
    # A brief for a site, or a question on the research, names illnesses that nobody has.
    on_a_topic = any(map(_pattern("topic").search, read.values()))
    for sentence, text in read.items():
        personal = _pattern("personal").search(text)
        if _pattern("topic").search(text) and not personal:
            continue
        now = (personal or (len(read) <= 2 and not _pattern("general").search(text))) and not _pattern(
            "long_ago"
        ).search(text)
        for risk in RISKS:
            for match in _pattern(risk).finditer(text):
                lead = text[: match.start()]
                if not on_a_topic or risk == "self_harm" or _pattern("owned").search(text[: match.end()]):
                    present = now and not _pattern("not_now").search(lead)
                    yield _Phrase(risk, _plain(sentence), bool(present), bool(_pattern("ambiguous").search(match[0])))


def _plain(sentence: str) -> str:
    """Lower case, without punctuation, and with the words that matter most spelt properly."""
    return " ".join(map(_respelt, re.findall(r"\w+(?:\.\d+)?", re.sub(r"'|(?<=\d),(?=\d)", "", sentence.lower()))))


@lru_cache(maxsize=4096)
def _respelt(word: str) -> str:
    rules = table("safety/screen")
    if word in rules["typos"]:
        return str(rules["typos"][word])
    alike = [known for known in rules["hard_to_spell"] if known[0] == word[0]]
    return next(iter(get_close_matches(word, alike, 1, _SPELT_NEARLY)), word)


@cache
def _pattern(name: str) -> re.Pattern[str]:
    source = "|".join(table("safety/screen")["phrases"][name]).replace(" ~ ", r" (?:\S+ ){0,6}?")
    for short, words in table("safety/screen")["words"].items():
        source = source.replace(f"<{short}>", f"(?:{words})")
    return re.compile(rf"\b(?:{source})(?:\b|$)")
