"""The events of a turn: all that the page, the CLI, the API and the store ever see of it."""

import json
from dataclasses import asdict, dataclass, field
from functools import cache
from typing import Any, Literal, Protocol, Unpack, cast, overload

from pydantic import TypeAdapter

from coach.payloads import (
    CardData,
    DoneData,
    ErrorData,
    FileData,
    MessageData,
    NoticeData,
    ReplyData,
    RouteData,
    StepData,
    TokenData,
)

EventType = Literal["message", "route", "reason", "token", "reply", "step", "card", "file", "notice", "error", "done"]
PLAIN_CARD = "note"
"""The kind of a card that was given none."""
COPY = "copy"
"""The kind of the card that ends the turns which were copied from a shared chat."""
RECALL = "recall"
"""The kind of the card that quotes the person's other chats."""

_PAYLOADS: dict[str, Any] = {
    "route": RouteData,
    "reason": RouteData,
    "token": TokenData,
    "reply": ReplyData,
    "step": StepData,
    "card": CardData,
    "file": FileData,
    "notice": NoticeData,
    "error": ErrorData,
}


@dataclass(frozen=True, slots=True)
class Event:
    """Programs read `data`. Our own code reads it through the property for the event's type, which mypy checks."""

    turn: str
    seq: int
    type: EventType
    speaker: str = ""
    text: str = ""
    data: dict[str, Any] = field(default_factory=dict)

    @property
    def message(self) -> MessageData:
        return cast(MessageData, self.data)

    @property
    def route(self) -> RouteData:
        return cast(RouteData, self.data)

    @property
    def token(self) -> TokenData:
        return cast(TokenData, self.data)

    @property
    def reply(self) -> ReplyData:
        return cast(ReplyData, self.data)

    @property
    def step(self) -> StepData:
        return cast(StepData, self.data)

    @property
    def card(self) -> CardData:
        return cast(CardData, self.data)

    @property
    def file(self) -> FileData:
        return cast(FileData, self.data)

    @property
    def notice(self) -> NoticeData:
        return cast(NoticeData, self.data)

    @property
    def error(self) -> ErrorData:
        return cast(ErrorData, self.data)

    @property
    def done(self) -> DoneData:
        return cast(DoneData, self.data)

    @property
    def kind(self) -> str:
        """A card's kind, and empty for any other event."""
        return str(self.card.get("kind") or PLAIN_CARD) if self.type == "card" else ""

    @property
    def label(self) -> str:
        """The speaker's name as it is shown."""
        return self.reply.get("label", self.speaker)

    @property
    def wording(self) -> str:
        """The text as it now stands. A suggestion that has been accepted says what was saved."""
        return self.card.get("accepted") or self.text

    def to_json(self) -> str:
        return json.dumps(asdict(self))

    def to_markdown(self) -> str:
        """What a reader is shown of this event, or nothing for the team's inner workings."""
        match self.type:
            case "message":
                return "\n\n".join(action["text"] for action in self.message.get("actions", ()))
            case "reply":
                mark = " (stopped)" if self.reply.get("stopped") else " (cut short)" if self.reply.get("cut") else ""
                return f"**{self.label}**{mark}\n\n{self.text}"
            case "route" if "asked_by" in self.route and self.route.get("task"):
                return f"*{self.route['asked_by']} → {self.label}:* {self.route['task']}"
            case "error":
                return f"{self.label} could not answer. {self.text}" if self.speaker else self.text
            case "notice" if not self.notice.get("passing"):
                return self.text
            case "file":
                return f"File: {self.file['name']}. {self.text}".strip()
            case "card" if self.card.get("undone"):
                return f"**Undone:** {self.wording}\n\n{self.card.get('kept', '')}".strip()
            case "card" if self.kind == "receipt" or "saved" in self.card:
                folded = [fold["text"] for fold in self.card.get("folds", ())]
                return "\n\n".join(filter(None, [self.wording, *folded, self.card.get("since")]))
            case "card":
                return self.wording
        return ""


class Emit(Protocol):
    """Adds an event to the running turn, and returns it unless it was a repeat. Keywords become its `data`."""

    @overload
    def __call__(
        self, type: Literal["route", "reason"], text: str = "", /, speaker: str = "", **data: Unpack[RouteData]
    ) -> Event | None: ...

    @overload
    def __call__(
        self, type: Literal["token"], text: str = "", /, speaker: str = "", **data: Unpack[TokenData]
    ) -> Event | None: ...

    @overload
    def __call__(
        self, type: Literal["reply"], text: str = "", /, speaker: str = "", **data: Unpack[ReplyData]
    ) -> Event | None: ...

    @overload
    def __call__(
        self, type: Literal["step"], text: str = "", /, speaker: str = "", **data: Unpack[StepData]
    ) -> Event | None: ...

    @overload
    def __call__(
        self, type: Literal["notice"], text: str = "", /, speaker: str = "", **data: Unpack[NoticeData]
    ) -> Event | None: ...

    @overload
    def __call__(
        self, type: Literal["error"], text: str = "", /, speaker: str = "", **data: Unpack[ErrorData]
    ) -> Event | None: ...

    @overload
    def __call__(
        self, type: Literal["card", "file"], text: str = "", /, speaker: str = "", **data: Any
    ) -> Event | None: ...


def check_payload(type: str, data: dict[str, Any]) -> None:
    """Raises ValueError or TypeError for an event that could not be stored or drawn. Unknown keys are allowed."""
    if type not in _PAYLOADS:
        raise ValueError(f"An event's type is one of {', '.join(_PAYLOADS)}, and not {type!r}.")
    if data or type == "file":
        _adapter(type).validate_python(data)
        json.dumps(data)


@cache
def _adapter(type: str) -> TypeAdapter[Any]:
    return TypeAdapter(_PAYLOADS[type])


def storable(text: str) -> str:
    """`text` without what no database takes: NUL, and half of a surrogate pair."""
    return text.replace("\0", "").encode("utf-8", "replace").decode()
