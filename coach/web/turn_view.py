"""Folds a turn's events into the blocks of HTML that show it."""

import logging
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from markupsafe import Markup

from coach.engine.members.approval import is_request
from coach.events import Event
from coach.payloads import MessageData
from coach.web.markup import render
from coach.web.plugin_page import Card
from coach.web.timeline import Timeline

log = logging.getLogger(__name__)


def draw_card(event: Event, cards: Mapping[str, Card]) -> Markup:
    """A card that cannot be drawn shows its text, so that its chat still opens."""
    event = replace(event, text=event.text.replace(event.card.get("workings", ""), ""))
    try:
        return render("turn", "card", event, cards.get(event.kind, Card()).draw(event))
    except Exception:
        log.exception("card not drawn")
        return render("turn", "card", replace(event, data={}), None)


class TurnView:
    def __init__(
        self, cards: Mapping[str, Card], events: Iterable[Event] = (), versions: tuple[int, int] | None = None
    ) -> None:
        """`versions` says how many the turn has, and which stands. A turn that has just run knows that itself."""
        self._versions = versions
        self._cards = cards
        self.id = ""
        self.running = True
        self.blocks: list[str] = []
        self._message = MessageData()
        self._answered = False
        self.timeline = Timeline()
        self._question = self._decisions = ""
        self._draft: Event | None = None
        self._asked: Event | None = None
        self._latest: dict[str, int] = {}
        self._pause: Event | None = None
        self._receipt = False
        self._bare_steps: list[int] = []
        """The places of the steps that have only a title, which a receipt makes needless."""
        self._request: tuple[int, Event] | None = None
        """The approval card that waits, and its place."""
        for event in events:
            self.add(event)

    def add(self, event: Event) -> bool:
        """Take in an event, and say whether it should be shown at once, as a reply's first words and a card are."""
        self.id = event.turn
        self.timeline.add(event)
        self._pause = event if "until" in event.notice else None
        follows_a_receipt, self._receipt = self._receipt, event.kind == "receipt"
        if event.type == "token":
            before = self._draft.text if self._draft else ""
            self._draft = replace(event, text=before + event.text)
            return not before
        self._decisions = ""
        if _is_bare_step(event) and follows_a_receipt:
            return False
        settles = "settles" in event.notice
        if self._request and (settles or event.type == "done"):
            self._settle_request(event)
            if settles:
                return True
        self._keep_track(event)
        block = self._draw(event)
        if block and not self._pause:
            self.blocks.append(block)
        return event.type == "card" and event.kind != "sources"

    def _settle_request(self, answer: Event) -> None:
        assert self._request
        place, request = self._request
        settled = {"allowed": answer.notice.get("allowed", False)} | request.data
        self.blocks[place] = draw_card(replace(request, data=settled), self._cards)
        self._request = None

    def _keep_track(self, event: Event) -> None:
        """Note what the event changes, and empty the earlier blocks that it makes needless."""
        place = len(self.blocks)
        if event.type in ("reply", "file") or event.done.get("status") == "ok":
            self._answered = True
        if event.type == "message":
            self._message, self._question = event.message, event.text
        elif event.type == "route":
            self._asked = event
        elif event.type in ("reply", "error"):
            self._draft = self._asked = None
        elif event.type == "done":
            self.running = False
        elif _is_bare_step(event):
            self._bare_steps.append(place)
        elif is_request(event):
            self._request = place, event
        while event.kind == "receipt" and self._bare_steps:
            self.blocks[self._bare_steps.pop()] = ""
        if self._cards.get(event.kind, Card()).latest_only:
            if event.kind in self._latest:
                self.blocks[self._latest[event.kind]] = ""
            self._latest[event.kind] = place

    def _draw(self, event: Event) -> Markup:
        if event.type == "card":
            return draw_card(event, self._cards)
        if event.type != "done":
            return render("turn", event.type, event)
        number = self._message.get("version", 1)
        count, stands = self._versions or (number, event.done.get("stands", number))
        return render("turn", "done", event, number, count, stands, self._answered)

    def to_json(self) -> dict[str, Any]:
        """What static/transcript.js paints."""
        return {
            "id": self.id,
            "first": self._message.get("version_of", self.id),
            "version": self._message.get("version", 1),
            "key": self._message.get("key"),
            "mode": self._message.get("mode"),
            "running": self.running,
            "place": self.timeline.to_json(),
            "blocks": [*self.blocks, self._tail()] if self.running else self.blocks,
            "decisions": self.decisions,
        }

    @property
    def decisions(self) -> str:
        """The timeline beside the team's graph."""
        self._decisions = self._decisions or render("graph", "timeline", self._question, self.timeline)
        return self._decisions

    def _tail(self) -> str:
        if self._pause:
            so_far = render("turn", "reply", self._draft) if self._draft else Markup()
            return so_far + render("turn", "pause", self._pause)
        if self._request:
            return render("turn", "waiting", "Waiting for your answer")
        if self._draft:
            return render("turn", "reply", self._draft)
        who = self._asked.route.get("label") if self._asked else None
        return render("turn", "waiting", f"{who} is thinking" if who else "Working on it")


def _is_bare_step(event: Event) -> bool:
    return event.type == "step" and not (event.step.get("input") or event.step.get("output"))
