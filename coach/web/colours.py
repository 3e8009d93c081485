"""Gives each member a steady colour, which its bubbles and its node share."""

from collections.abc import Iterable

from markupsafe import Markup

from coach.engine import Team

# Those that are easiest to tell apart come first.
_HUES = (150, 35, 310, 260, 85, 205, 355, 120)


def member_styles(teams: Iterable[Team]) -> Markup:
    """A member takes the hue that its teammates use least, and keeps it in every team."""
    hues: dict[str, int] = {}
    for team in teams:
        for id_ in team.members:
            hues.setdefault(id_, min(_HUES, key=[hues.get(other) for other in team.members].count))
    return Markup().join(Markup('[data-speaker="{}"] {{ --hue: {}; }}\n').format(*each) for each in hues.items())
