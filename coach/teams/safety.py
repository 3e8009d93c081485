"""What a turn does about a sign of risk.

Firm evidence or the router's verdict shows the help card, which ends a coaching turn. A weak signal is a hint to the
router and the member, and adds a quiet support card to the answer.
"""

import asyncio
from typing import Any, Literal

from coach.models.prompt import paragraphs
from coach.models.providers import is_embedded
from coach.teams.turn import Turn
from coach.tools.remember import hide_calories
from coach.tools.tool import unbroken
from coach.wellness.help import help_card, support_card
from coach.wellness.screen import Risk, Signal, screen

_HIDDEN = (
    "Calories, weight charts and weight-loss targets are now hidden. You can turn off **Hide calories** under Profile."
)
_SIGNS = {
    "self_harm": "despair or self-harm",
    "emergency": "a medical emergency",
    "eating_disorder": "an eating disorder",
}
_CARE = {
    "self_harm": "If they do seem low, first acknowledge that and ask gently how they are coping.",
    "emergency": "If a symptom could be serious, say first that it needs medical care now, and advise no exercise.",
    "eating_disorder": (
        "If food does seem to distress them, advise no eating less or exercising more, and suggest a doctor."
    ),
}


async def screen_message(turn: Turn, message: str) -> bool:
    """Run the local screen, and return whether the team should answer."""
    if misread := turn.context.message.data.get("misread"):
        turn.signal, turn.warned = Signal(misread["risk"], misread["firm"]), True
        if misread["hid_calories"] and "replaces" not in turn.context.message.data:
            await unbroken(hide_calories(turn.context, False))
        return may_be_answered(turn, turn.signal)
    signal = await asyncio.to_thread(screen, message, turn.embed)
    # People bring the other teams illness as a subject: a first-aid site, a question on anorexia.
    if signal and (signal.firm or turn.team.coaching or signal.risk == "self_harm"):
        turn.signal = signal
        if signal.firm:
            return await warn(turn, signal)
        if turn.team.peers or is_embedded(turn.caller.pool.router):
            show_support(turn)
    return True


async def heed_router(turn: Turn, risk: Risk | Literal["none"]) -> bool:
    """Act on the router's reading of the message, and return whether the team goes on."""
    if turn.router_failed:
        show_support(turn)
    if risk == "none" or "misread" in turn.context.message.data:
        return True
    return await warn(turn, Signal(risk))


async def warn(turn: Turn, signal: Signal) -> bool:
    """Show the help card, and return whether the team goes on. Coaches do not."""
    context, answerable = turn.context, may_be_answered(turn, signal)
    hide = signal.risk == "eating_disorder" and turn.team.coaching
    if not turn.warned:
        turn.warned = True
        card = paragraphs(
            help_card(signal.risk, context.person.profile.country), _HIDDEN * (hide and context.person.remembered)
        )
        if_misread = {
            "risk": signal.risk,
            "firm": signal.firm,
            "hid_calories": hide and not context.person.saved.hide_calories,
        }
        offer: dict[str, Any] = {"if_misread": if_misread} if answerable and turn.team.coaching else {}
        turn.emit("card", card, kind="help", risk=signal.risk, **offer)
    if hide:
        await unbroken(hide_calories(context, True))
    return answerable and not turn.team.coaching


def may_be_answered(turn: Turn, signal: Signal) -> bool:
    """Firm evidence of self-harm never reaches an embedded model, not even one that only stands in."""
    pool = turn.caller.pool
    writers = (pool.main, pool.settings.fallback_model or "", *turn.team.own_models)
    return not (signal == Signal("self_harm", firm=True) and any(map(is_embedded, writers)))


def show_support(turn: Turn) -> None:
    """Show the support card for a weak signal, unless the turn has already said where to get help."""
    if turn.signal and not (turn.warned or turn.supported):
        turn.supported, profile = True, turn.context.person.profile
        turn.emit("card", support_card(turn.signal.risk, profile.country), kind="support", risk=turn.signal.risk)
        if turn.signal.risk == "eating_disorder":
            turn.context.suggested = turn.context.suggested.changed(hide_calories=True)


def router_hint(turn: Turn) -> str:
    if "misread" in turn.context.message.data:
        return "They were shown help lines, and say that these misread them. Choose who answers their message."
    if not turn.signal:
        return ""
    return (
        f"A local check saw possible signs of {_SIGNS[turn.signal.risk]} in this message. It is often wrong, so judge "
        "the risk from the message itself."
    )


def member_hint(turn: Turn) -> str:
    if not turn.signal:
        return ""
    signs = _SIGNS[turn.signal.risk]
    if "misread" in turn.context.message.data:
        found = f"Their message read as {signs}, and they say that it was misread."
    else:
        found = f"A check that is often wrong saw possible signs of {signs} in their message."
    return f"{found} The page shows where to get help. Answer what they asked, with care. {_CARE[turn.signal.risk]}"
