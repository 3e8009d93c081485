"""Gives each member a steady colour, which its bubbles and its node share."""

import zlib
from collections.abc import Iterable

from markupsafe import Markup

from coach.engine import Team

_HUES = 10


def member_styles(teams: Iterable[Team]) -> Markup:
    """A hue follows from the member's id, and moves on only where a teammate has it."""
    slots: dict[str, int] = {}
    for team in teams:
        for id_ in (each for each in team.members if each not in slots):
            taken, first = {slots.get(other) for other in team.members}, zlib.crc32(id_.encode())
            free = (slot for step in range(_HUES) if (slot := (first + 3 * step) % _HUES) not in taken)
            slots[id_] = next(free, first % _HUES)
    rule = Markup('[data-speaker="{}"] {{ --hue: {}; }}\n')
    return Markup().join(rule.format(id_, 20 + slot * 360 // _HUES) for id_, slot in slots.items())
