"""What a graph's nodes work with during one turn."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from langchain_core.messages import AIMessage, AnyMessage, HumanMessage

from coach.events import Emit, Event, Status
from coach.models.caller import Caller
from coach.models.prompt import Exchange, paragraphs, quote, window
from coach.teams.team import Member, Team
from coach.tools.sources import Source
from coach.tools.tool import Context
from coach.wellness.meaning import Embed
from coach.wellness.screen import Risk, Signal
from coach.wellness.targets import Target

FINISH = "FINISH"


@dataclass
class Turn:
    """The graph's runtime context."""

    team: Team
    context: Context
    caller: Caller
    embed: Embed | None = None
    starter: bool = False
    """Whether the model is the starter, which has rules of its own."""
    addressed: str | None = None
    """The member whom the message names with @."""
    router_failed: bool = False
    on_page: bool = False
    targets: list[Target] = field(default_factory=list)
    """The figures that the message calls for."""
    records: str = ""
    """What the coaches may be told of the journal and the review."""
    review: str = ""
    sources: list[Source] = field(default_factory=list)
    """All that the chat's searches have returned."""
    signal: Signal | None = None
    """The sign of risk that the local screen found."""
    warned: bool = False
    supported: bool = False
    unnamed: Sequence[str] = ()
    """The lists of the profile that the message hints at without naming an item."""
    status: Status = "ok"
    started: float = field(default_factory=time.monotonic)

    @property
    def emit(self) -> Emit:
        return self.context.emit

    def model_of(self, member: Member) -> str:
        return member.model or self.caller.pool.main


@dataclass(frozen=True)
class Decision:
    next_agent: str
    task: str = ""
    last: bool = False
    reasoning: str = ""
    risk: Risk | Literal["none"] = "none"


@dataclass(frozen=True)
class Remark:
    speaker: str
    text: str
    """Empty where the member was called and failed."""


@dataclass(frozen=True)
class Conversation:
    """The graph's messages, read as earlier turns, the latest question, and the remarks on it so far."""

    team: Team
    earlier: list[tuple[str, list[Remark]]]
    question: str
    remarks: list[Remark]

    @classmethod
    def of(cls, team: Team, messages: Sequence[AnyMessage]) -> "Conversation":
        turns: list[tuple[str, list[Remark]]] = []
        for message in messages:
            if isinstance(message, HumanMessage):
                turns.append((message.text, []))
            elif turns:
                turns[-1][1].append(Remark(message.name or "", message.text))
        return cls(team, turns[:-1], *turns[-1])

    @property
    def called(self) -> list[str]:
        return [remark.speaker for remark in self.remarks]

    @property
    def answered(self) -> list[str]:
        return [remark.speaker for remark in self.remarks if remark.text]

    @property
    def last_speaker(self) -> str | None:
        """Who spoke last before this turn."""
        speakers = (remark.speaker for _, remarks in self.earlier for remark in remarks if remark.text)
        return next(reversed([speaker for speaker in speakers if speaker in self.team.members]), None)

    def only(self, speaker: str) -> "Conversation":
        """The same conversation without anybody else's remarks."""
        earlier = [(asked, [each for each in remarks if each.speaker == speaker]) for asked, remarks in self.earlier]
        return Conversation(
            self.team, earlier, self.question, [each for each in self.remarks if each.speaker == speaker]
        )

    def history(self, tokens: int) -> list[Exchange]:
        """Earlier turns for a member's prompt. Where one has a conclusion, that stands for its debate."""

        def outcome(remarks: list[Remark]) -> str:
            return self.quoted([each for each in remarks if each.speaker == self.team.closer] or remarks)

        return window([(asked, outcome(remarks) or "(No reply.)") for asked, remarks in self.earlier], tokens)

    def quoted(self, remarks: Sequence[Remark]) -> str:
        """Remarks under their speakers' names."""
        return paragraphs(
            *(quote("reply", each.text, by=self.team.label_of(each.speaker)) for each in remarks if each.text)
        )


def as_messages(events: Sequence[Event]) -> list[AnyMessage]:
    """Stored events as the graph's messages."""
    messages: list[AnyMessage] = []
    for event in events:
        if event.type == "message":
            if "misread" in event.data:  # The same message again, so its first, unanswered turn is left out.
                asked = [number for number, each in enumerate(messages) if isinstance(each, HumanMessage)]
                del messages[max(asked, default=0) :]
            attached = "".join(f"\n(Attached: {file['name']})" for file in event.data.get("files", ()))
            messages.append(HumanMessage(event.text + attached))
        elif event.type == "reply":
            messages.append(AIMessage(event.text, name=event.speaker))
        elif event.data.get("kind") == "help":
            messages.append(AIMessage("(This read as a crisis, so help lines were shown. Be gentle.)", name="app"))
    return messages
