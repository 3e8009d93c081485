"""Follows a turn through the team's graph: where it is now, and what each hop took."""

from dataclasses import dataclass
from typing import Any

from coach.events import Event

SUPERVISOR = "supervisor"


@dataclass(frozen=True)
class Hop:
    event: Event
    """What ended it: a route for the supervisor's hop, and a reply or an error for a member's."""
    start: float
    seconds: float | None
    """None in a turn of the first release, which kept no times."""
    tokens: int


class Timeline:
    def __init__(self) -> None:
        self.hops: list[Hop] = []
        self.visited: list[str] = []
        self.place: dict[str, Any] = {"active": SUPERVISOR, "edge": "", "reason": "Reading the message"}
        """What static/graph.js lights."""
        self.seconds = 0.0
        self.workings: list[tuple[str, str]] = []
        """What cards leave to this panel, each under its card's first line."""
        self.done: Event | None = None
        self._spent = 0

    def add(self, event: Event) -> None:
        if event.type == "route":
            self._close(event, event.reply.get("at"), event.reply.get("spent", 0))
            self.place = {"active": event.speaker, "edge": f"out {event.speaker}", "reason": event.text}
        elif event.type in ("reply", "error") and event.speaker:
            self._close(event, event.reply.get("at"), event.reply.get("spent", 0))
            self.visited.append(event.speaker)
            label = event.label
            outcome = "was stopped" if event.reply.get("stopped") else "has answered"
            reason = f"{label} {outcome if event.type == 'reply' else 'could not answer'}"
            self.place = {"active": SUPERVISOR, "edge": f"back {event.speaker}", "reason": reason}
        elif event.type == "token" and self.place["active"] != event.speaker:  # Its route's reason is yet to come.
            self.place = {"active": event.speaker, "edge": f"out {event.speaker}", "reason": ""}
        elif event.type == "step" and not event.speaker:  # The whole team's, as when the studio plans.
            self.place = {"active": SUPERVISOR, "edge": "", "reason": event.text}
        elif event.card.get("workings"):
            self.workings.append((event.text.partition("\n")[0], event.card["workings"]))
        elif event.type == "done":
            self.done = event
            if "decision" in event.done:
                self._close(event, event.done["seconds"], event.done["tokens"])
            self.place = {"active": "", "edge": "", "reason": ""}

    def to_json(self) -> dict[str, Any]:
        return self.place | {"visited": list(self.visited)}

    def _close(self, event: Event, at: float | None, spent: int) -> None:
        start = min(self.seconds, event.reply.get("began", self.seconds))  # A head start overlaps the router's hop.
        self.hops.append(Hop(event, start, None if at is None else at - start, spent - self._spent))
        self.seconds, self._spent = at or self.seconds, spent
