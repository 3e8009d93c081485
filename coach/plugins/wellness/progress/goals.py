"""The goals at the top of the Progress tab, each with its chart."""

import datetime as dt
from collections.abc import Sequence

from markupsafe import Markup

from coach.kit.pages import renderer
from coach.plugins.wellness.goals.standing import Standing, standings
from coach.plugins.wellness.journal.forms import box_in
from coach.plugins.wellness.progress.plots import Plot, plot
from coach.plugins.wellness.records.entries import Entry
from coach.plugins.wellness.records.goals import GOAL_MEASURES
from coach.plugins.wellness.records.profile import Profile

render = renderer(__file__)


def section(entries: Sequence[Entry], profile: Profile, now: dt.date) -> Markup:
    hidden = ("weight", "waist") if profile.hide_calories else ()
    choices = {
        name: title if unit in ("steps", "min") else box_in(profile, title, unit).label
        for name, (title, unit) in GOAL_MEASURES.items()
        if name not in hidden
    }
    drawn = [(each, _drawing(each, now)) for each in standings(entries, profile, now)]
    return render("goals", drawn, choices, profile.units_mark, now + dt.timedelta(1))


def _drawing(found: Standing, now: dt.date) -> Plot | None:
    """The records so far, the goal's own date, and the way to the date that the trend leads to."""
    if found.now is None or not found.series.days:
        return None
    way = {now: found.now, found.projected: found.target} if found.projected and not found.unsafe else {}
    first, last = min(found.series.days), max(found.goal.by, now, *way)
    return plot(found.series, first, last, guides=(found.target,), way=way, deadline=found.goal.by, dots=True)
