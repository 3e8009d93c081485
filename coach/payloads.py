"""What each type of event carries in its `data`.

They are typed dictionaries, since that is what is stored and what programs are given. A key is there only where it
applies. A plug-in may add keys of its own, and types them by subclassing one of these.
"""

from typing import Any, Literal, Required

from typing_extensions import TypedDict  # Pydantic checks only this one on Python 3.11.

Status = Literal["ok", "stopped", "limit", "error"]


class Action(TypedDict):
    """An allowed call that ran in another version of the turn."""

    tool: str
    arguments: Any
    speaker: str
    text: str
    result: str


class MessageData(TypedDict, total=False):
    thread_id: str
    team: str
    mode: str | None
    files: list[dict[str, Any]]
    key: str
    """The same for every try to send one draft."""
    version: int
    version_of: str
    """The id of the turn's first version."""
    replaces: str
    """The id of the version that stood when this one began."""
    repeated_as: str
    """The words to show, where the last message is answered once more."""
    actions: list[Action]


class Timed(TypedDict, total=False):
    """The recorder adds these."""

    label: str
    at: float
    """Seconds since the turn began."""
    spent: int
    """Tokens since the turn began."""


class RouteData(Timed, total=False):
    task: str
    asked_by: str
    """Who put the task, where it is shown in the chat."""
    decision: str
    """As the router's model wrote it."""
    head_start: bool


class TokenData(TypedDict, total=False):
    label: str
    by: str
    step_over: bool
    """In the graph alone, the end of a node's events."""


class ReplyData(Timed, total=False):
    began: float
    by: str
    """Either "code" or "starter", where no capable model wrote it."""
    draft: str
    stopped: bool
    cut: bool
    conclusion: bool
    confidence: str


class StepData(Timed, total=False):
    tool: str
    input: str
    output: str
    failed: bool


class CardData(TypedDict, total=False):
    kind: str
    label: str
    folds: list[dict[str, str]]
    workings: str
    """A part of its text, such as a formula, that the page shows under Team at work instead."""
    sources: list[dict[str, Any]]
    early: bool
    """It is about a reply that is still being written, by the member named in `about`."""
    about: str

    # A receipt, or a suggestion that has been accepted.
    saved: dict[str, Any]
    accepted: str
    undone: bool
    by_version: bool
    """It was undone because another version of the turn stands."""
    gone: str
    kept: str
    since: str
    """What has happened since to what it saved."""

    # A request for approval.
    tool: str
    arguments: Any
    acts: bool
    allowed: bool
    answered: float
    taken: bool
    """The turn has read the answer, and goes on to act on it."""


class TablePreview(TypedDict):
    """The first rows of a table, as text."""

    columns: list[str]
    rows: list[list[str]]
    total: int
    """How many rows the whole table has."""


class FileData(TypedDict, total=False):
    id: Required[str]
    name: Required[str]
    mime: Required[str]
    alt: str
    also: list[dict[str, str]]
    unverified: int
    preview: TablePreview
    """For a CSV that is shown as a table."""


class NoticeData(TypedDict, total=False):
    label: str
    kind: str
    until: float | None
    """It is a word on a wait, which ends at this time if that is known."""
    passing: bool
    """It was true only while the turn waited."""
    settles: int
    """The number of the approval card that has been answered."""
    allowed: bool


class ErrorData(Timed, total=False):
    kind: str


class DoneData(TypedDict, total=False):
    status: Required[Status]
    calls: Required[int]
    tokens: Required[int]
    seconds: Required[float]
    stands: int
    """The number of the version that the chat goes on from."""
    decision: str
    interrupted: bool
