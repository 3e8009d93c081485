"""Tells somebody who uses the app from a newcomer."""

from coach.plugins.wellness.calculators.targets import targets_in_words
from coach.plugins.wellness.records.profile import Profile
from coach.plugins.wellness.records.store import Records


async def has_records(records: Records, profile: Profile) -> bool:
    """Whether Today would have anything to show. A lone fact, such as an allergy, does not count."""
    return bool(profile.goals or profile.goal or targets_in_words(profile)) or await records.holds_any()
