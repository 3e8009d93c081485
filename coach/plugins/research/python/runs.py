"""What a chat's runs have given: to carry on from, and to check a reply's figures against."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from coach.engine import Member, Turn, readable_tables
from coach.kit.basics import Event, literal
from coach.kit.models import clip, count_tokens, paragraphs, quote
from coach.kit.sheets import Table, describe
from coach.plugins.research.figures import figures_in, literals
from coach.plugins.research.sources import Evidence

TOOL = "run_python"
_TURNS = 12
_TOKENS = 2_500
_PRINTED_TOKENS = 400
_SMALL = 32
"""Whole numbers below this count things, or are days, and go unchecked."""
_MOST_NAMED = 8
_CODE = re.compile(r"```.*?```|`[^`\n]*`|^ *\d+[.)] ", re.DOTALL | re.MULTILINE)
_PERCENT = re.compile(r" ?(?:%|per ?cent)")


@dataclass
class Runs:
    earlier: list[Event] | None = None
    """The steps of the runs that went well in the chat's earlier turns."""
    steps: list[tuple[str, str, str]] = field(default_factory=list)
    """For each of this turn's: who ran it, its code, and what it printed."""
    numbers: set[float] = field(default_factory=set)
    """Those that this turn's runs have drawn or saved."""
    texts: list[str] = field(default_factory=list)
    """What else a member that runs code has been given."""


async def earlier_runs(turn: Turn, member: Member) -> str:
    """The latest code that ran in the chat and what it printed, for a member that can run more."""
    if TOOL not in member.tools:
        return ""
    runs = turn.state(Runs)
    if runs.earlier is None:
        stored = await turn.store.chats.turns(turn.chat, last=_TURNS, types=["step"])
        steps = (event for past in stored if past.id != turn.id for event in past.events)
        runs.earlier = [event for event in steps if event.step.get("tool") == TOOL and not event.step.get("failed")]
        runs.texts = await turn.in_thread(_descriptions, await readable_tables(turn))
    # Where the person can keep their records back, an old printout must not bring them in again.
    past = [
        (step.speaker, step.step.get("input", ""), "" if turn.private else step.step.get("output", ""))
        for step in runs.earlier
    ]
    quoted, left = list[str](), _TOKENS
    for speaker, code, printed in reversed([*past, *runs.steps]):
        if turn.keeps_from(member) and speaker != member.id:
            continue
        text = paragraphs(
            quote("code", code, by=turn.team.label_of(speaker)),
            printed and quote("printed", clip(printed, _PRINTED_TOKENS)),
        )
        left -= count_tokens(text)
        if left < 0 and quoted:
            break
        quoted.insert(0, text)
    lead = (
        "Code that ran earlier in this chat, latest last. For a follow-up, change only what is asked, and run it all."
    )
    return paragraphs(lead, *quoted) if quoted else ""


def check_figures(turn: Turn, reply: Event) -> None:
    """Name the figures of a reply that nothing gave its writer. In a debate, only of one who has run code."""
    runs, member = turn.state(Runs), turn.team.members.get(reply.speaker)
    if not member or TOOL not in member.tools or not turn.abilities.follows_instructions:
        return
    if turn.team.closer and all(speaker != member.id for speaker, _, _ in runs.steps):
        return
    given = [
        *runs.texts,
        *(printed for _, _, printed in runs.steps),
        *(step.step.get("output", "") for step in runs.earlier or ()),
        *(result.text for tool, result in turn.used if tool.name != TOOL),
        *(source.passage for source in turn.state(Evidence).sources),
        *(event.text for event in turn.earlier if event.type in ("message", "card")),
    ]
    if doubted := unsupported(reply.text, given, runs.numbers):
        named = ", ".join(doubted[:_MOST_NAMED]) + (" and more" if len(doubted) > _MOST_NAMED else "")
        text = f"**Unchecked:** {member.label} wrote {literal(named)}, which no run, table or source gave."
        turn.emit("card", text, kind="unchecked", found=doubted)


def unsupported(reply: str, given: Iterable[str], numbers: Iterable[float]) -> list[str]:
    """The reply's figures, as written, that are none of those given: not rounded, scaled, or as a percentage."""
    known = {abs(number) for number in numbers}
    for text in given:
        known.update(abs(value) for figure in figures_in(text, typed=True) for value in figure.readings)
        known.update(literals(text))
    in_order, prose, doubted = sorted(known), _CODE.sub(" ", reply), []
    for figure in figures_in(prose):
        written = prose[figure.start : figure.end].lstrip("-−–$€£¥₩")
        is_a_share = _PERCENT.match(prose, figure.end)
        if written.isdecimal() and (int(written) < _SMALL or int(written) == 100) and not is_a_share:
            continue
        readings = [abs(value) for value in figure.readings]
        # A figure may be plotted in thousands, but 25,000 is no way to write 25.
        unscaled = readings if not re.search(r"\d$", written) else [value for value in readings if value >= readings[0]]
        shares = [value / 100 for value in unscaled] if is_a_share else []
        if not any(_rounds_to(value, in_order) for value in (*unscaled, *shares)):
            doubted.append(written + ("%" if is_a_share else ""))
    return list(dict.fromkeys(doubted))


def _rounds_to(value: float, known: Sequence[float]) -> bool:
    """In prose, 26,000 may well stand for 25,577."""
    last = int(Decimal(f"{value:.12g}").normalize().as_tuple().exponent)
    slack = min(5 * 10.0 ** (last - 1), 0.06 * value) * (1 + 1e-9)
    at = bisect_left(known, value - slack)
    return at < len(known) and known[at] <= value + slack


def _descriptions(tables: Iterable[Table]) -> list[str]:
    return [describe(table) for table in tables]
