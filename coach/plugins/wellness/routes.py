"""What the wellness routes share."""

from typing import Annotated

from fastapi import Depends

from coach.plugins.wellness.store import HealthStore
from coach.web.routes import TheRunner, User


async def _health(runner: TheRunner) -> HealthStore:
    return HealthStore(runner.store)


Health = Annotated[HealthStore, Depends(_health)]


async def _owner(health: Health, user: User) -> str:
    return await health.owner(user)


Owner = Annotated[str, Depends(_owner)]
"""Whose profile, journal and plan to show: the user's own, or their sample's."""
