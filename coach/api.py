"""`Coach`, the public class: the engine's runner with the shipped plug-ins, and the calls that those add."""

from coach.engine import Runner
from coach.events import Event
from coach.plugins.wellness.profile import consent, suggestions
from coach.plugins.wellness.safety import response
from coach.settings import Settings
from coach.shipped import DEFAULT_TEAM, PLUGINS, PROMPTS


class Coach(Runner):
    def __init__(self, settings: Settings | None = None) -> None:
        super().__init__(settings or Settings.load(), PLUGINS, PROMPTS, DEFAULT_TEAM)

    def recipients(self) -> list[str]:
        """Everyone whom a profile would reach with these settings."""
        return consent.all_recipients(self)

    async def share_profile(self, allowed: bool, *, user: str = "local") -> None:
        """Allow or forbid sending the person's profile and records to today's `recipients`."""
        await consent.answer(self, user, allowed)

    async def answer_anyway(self, thread_id: str, *, user: str = "local") -> str:
        """Say that the last turn's help card misread the message. Returns the id of a turn that answers it."""
        return await response.answer_anyway(self, user, thread_id)

    async def accept(self, turn: str, seq: int | None = None, *, user: str = "local") -> list[Event]:
        """Save what a turn's suggestion cards offer: all, or the one numbered `seq`. Returns them as they now stand."""
        return await suggestions.accept(self.store, user, turn, seq)
