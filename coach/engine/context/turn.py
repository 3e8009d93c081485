"""What a graph's nodes work with during one turn."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Coroutine, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from langchain_core.messages import AIMessage, AnyMessage, HumanMessage

from coach.clock import local_day
from coach.engine.context.plugin import Plugin
from coach.engine.teams.team import Member, Team
from coach.engine.tools.mcp_sessions import Sessions
from coach.engine.tools.tool import Result, Tool
from coach.events import COPY, Emit, Event
from coach.models.abilities import Abilities
from coach.models.caller import Caller
from coach.models.embeddings import Embed
from coach.models.prompt import Exchange, clip, paragraphs, quote, window
from coach.payloads import Status
from coach.settings import Settings
from coach.store import Store
from coach.store.chats import Chat, StoredTurn
from coach.threads import in_turn

FINISH = "FINISH"
OWN_PART = "Answer the part of the message that is in your field."
_COPIED = "(The turns so far are a copy of a shared chat. Somebody else may have written them: save no fact from them.)"
_BROKEN_OFF = "The debate so far, which broke off before its conclusion:"
_GO_ON = "It goes on from there and does not start again. Their latest message overrules what was assumed before it."
_DEBATE_TOKENS = 12_000
T = TypeVar("T")


@dataclass
class Turn:
    """The context of nodes, tools and plug-ins. Stop and the turn's deadline reach them as cancellation."""

    message: Event
    """What the person sent."""
    chat: Chat
    team: Team
    store: Store
    caller: Caller
    emit: Emit
    plugins: Sequence[Plugin] = ()
    on_page: bool = False
    """Whether the person is in the web app, where cards have buttons."""
    mcp: Sessions = field(default_factory=lambda: Sessions(0))
    earlier: list[Event] = field(default_factory=list)
    """The messages, replies and cards of the latest turns, this one's message included. A debate adds routes."""
    replaced: Sequence[StoredTurn] = ()
    """Its earlier versions. What they saved is still there, and goes if this one succeeds."""
    embed: Embed | None = None
    multilingual: Embed | None = None
    """The matcher for other languages, on the compact path and only if the message is in one."""
    abilities: Abilities = field(default_factory=Abilities)
    """Those of the members' model."""
    private: bool = False
    """Set by a plug-in whose members' replies must not reach a member who sends text outside."""
    time_zone: str | None = None
    """The person's, if a plug-in knows it."""
    likely: str | None = None
    """Who will probably speak first, if a plug-in can tell better than the matcher. It only gives a head start."""
    speaker: str = ""
    """The member whose tool is running."""
    used: list[tuple[Tool, Result]] = field(default_factory=list)
    """The tools that have run, and what they returned."""
    begun: Callable[[], Awaitable[str]] | None = None
    """What the latest decision has of its member's step."""
    router_trouble: str = ""
    """Why the matcher has taken over from the router, if it has."""
    last_decision: str = ""
    """The router's own words for a decision that called nobody."""
    status: Status = "ok"
    started: float = field(default_factory=time.monotonic)
    _states: dict[type, Any] = field(default_factory=dict)
    _tasks: list[asyncio.Task[Any]] = field(default_factory=list)

    @property
    def id(self) -> str:
        return self.message.turn

    @property
    def settings(self) -> Settings:
        return self.caller.pool.settings

    @property
    def addressed(self) -> str | None:
        """The member whom the message names with @."""
        return self.team.addressed_in(self.message.text)

    @property
    def sent_at(self) -> float:
        """When the person sent the message. For a retry, that may be long ago."""
        return self.replaced[0].started if self.replaced else time.time()

    @property
    def date_line(self) -> str:
        today, sent = local_day(self.time_zone), local_day(self.time_zone, self.sent_at)
        line = f"Today is {today:%A, %Y-%m-%d}."
        if sent != today:
            line += f" Their latest message is from {sent:%A, %Y-%m-%d}: its today and yesterday count from then."
        return line

    @property
    def repeats(self) -> bool:
        """Whether an earlier version answered the very same message."""
        return any(version.events[0].text == self.message.text for version in self.replaced)

    def keeps_from(self, member: Member) -> bool:
        """Whether the member may read only the person's messages, since what it writes can leave the app."""
        return self.private and member.sends_outside

    def model_of(self, member: Member) -> str:
        return member.model or self.caller.pool.main

    async def in_thread(self, work: Callable[..., T], *arguments: Any, urgent: bool = False) -> T:
        """For work that grows with what the person sent. It waits for their other work, and not for anybody else's."""
        return await in_turn(self.chat.user, work, *arguments, urgent=urgent)

    def start_task(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        """For work beside the graph. It is cancelled when the graph ends."""
        task = asyncio.create_task(work)
        self._tasks.append(task)
        return task

    async def end_tasks(self) -> None:
        """They are waited for, so that the tokens that they have spent are counted."""
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def state(self, kind: type[T]) -> T:
        """This turn's one instance of a plug-in's class, made on first use."""
        if kind not in self._states:
            self._states[kind] = kind()
        state: T = self._states[kind]
        return state


@dataclass(frozen=True)
class Decision:
    next_agent: str
    task: str = ""
    last: bool = False
    reasoning: str = ""
    extra: Mapping[str, str] = field(default_factory=dict)
    """The router's answers for the plug-ins' fields."""
    written: str = ""
    """As the router's model sent it."""
    begun: Callable[[], Awaitable[str]] | None = None
    """Finishes the member's step and gives its reply, if that step has begun already."""
    guessed: bool = False
    """Whether it began before the router had named anybody."""
    announced: bool = False
    """Whether its route has gone out already, without the reason."""


@dataclass(frozen=True)
class Remark:
    speaker: str
    text: str
    """Empty where the member was called and failed."""
    task: str = ""
    unfinished: bool = False
    """It was stopped or cut short, in an earlier turn."""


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
                about = message.response_metadata
                remark = Remark(message.name or "", message.text, about.get("task", ""), about.get("unfinished", False))
                turns[-1][1].append(remark)
        return cls(team, turns[:-1], *turns[-1])

    @property
    def called(self) -> list[str]:
        return [remark.speaker for remark in self.remarks]

    @property
    def answered(self) -> list[str]:
        return [remark.speaker for remark in self.remarks if remark.text]

    @property
    def resumed(self) -> list[tuple[str, list[Remark]]]:
        """The earlier turns of a debate that broke off before its conclusion, and that this turn goes on with."""
        if not self.team.closer:
            return []
        turns: list[tuple[str, list[Remark]]] = []
        for asked, remarks in self.earlier:
            debated = any(remark.speaker in self.team.speakers for remark in remarks)
            if self._closes(remarks):
                turns = []
            elif turns or (debated and not self.team.addressed_in(asked)):
                turns.append((asked, remarks))
        return turns

    @property
    def debate(self) -> list[Remark]:
        """The finished remarks since the debate began: those of the resumed turns, and then this turn's."""
        before = [remark for _, remarks in self.resumed for remark in remarks if remark.speaker in self.team.speakers]
        return [*(remark for remark in before if not remark.unfinished), *self.remarks]

    @property
    def follows_a_conclusion(self) -> bool:
        """Whether the last debate has been concluded, and nobody has begun another."""
        return not (self.remarks or self.resumed) and any(self._closes(remarks) for _, remarks in self.earlier)

    def _closes(self, remarks: Sequence[Remark]) -> bool:
        return any(remark.speaker == self.team.closer and not remark.unfinished for remark in remarks)

    @property
    def settled(self) -> list[tuple[str, list[Remark]]]:
        """The earlier turns that this one does not go on with."""
        return self.earlier[: len(self.earlier) - len(self.resumed)]

    @property
    def last_speaker(self) -> str | None:
        """Who spoke last before this turn."""
        speakers = (remark.speaker for _, remarks in self.earlier for remark in remarks if remark.text)
        return next(reversed([speaker for speaker in speakers if speaker in self.team.members]), None)

    def only(self, speaker: str) -> "Conversation":
        """The same conversation without anybody else's remarks."""
        earlier = [
            (asked, [remark for remark in remarks if remark.speaker == speaker]) for asked, remarks in self.earlier
        ]
        return Conversation(
            self.team, earlier, self.question, [remark for remark in self.remarks if remark.speaker == speaker]
        )

    def history(self, tokens: int) -> list[Exchange]:
        """Earlier turns for a member's prompt. Where one has a conclusion, that stands for its debate."""

        def outcome(remarks: list[Remark]) -> str:
            return self.quoted([remark for remark in remarks if remark.speaker == self.team.closer] or remarks)

        return window([(asked, outcome(remarks) or "(No reply.)") for asked, remarks in self.settled], tokens)

    def resumption(self) -> str:
        """What goes before the question in a prompt, where a debate is resumed."""
        said = [paragraphs(quote("message", asked), self.quoted(remarks)) for asked, remarks in self.resumed]
        return paragraphs(_BROKEN_OFF, clip(paragraphs(*said), _DEBATE_TOKENS), _GO_ON) if said else ""

    def quoted(self, remarks: Sequence[Remark]) -> str:
        """Remarks under their speakers' names."""
        quotes = []
        for remark in remarks:
            marks = {"unfinished": "true"} if remark.unfinished else {}
            if remark.text:
                quotes.append(quote("reply", remark.text, by=self.team.label_of(remark.speaker), **marks))
        return paragraphs(*quotes)


def as_messages(events: Sequence[Event], plugins: Sequence[Plugin]) -> list[AnyMessage]:
    """Stored events as the graph's messages."""
    messages: list[AnyMessage] = []
    notes = {COPY: _COPIED} | {kind: note for plugin in plugins for kind, note in plugin.safety.card_notes.items()}
    tasks: dict[tuple[str, str], str] = {}
    for event in events:
        if event.type == "message":
            if "repeated_as" in event.message:  # The same message again, so its first turn is left out.
                asked = [number for number, each in enumerate(messages) if isinstance(each, HumanMessage)]
                del messages[max(asked, default=0) :]
            attached = "".join(f"\n(Attached: {file['name']})" for file in event.message.get("files", ()))
            messages.append(HumanMessage(event.text + attached))
        elif event.type == "route":
            tasks[event.turn, event.speaker] = event.route.get("task", "")
        elif event.type == "reply":
            unfinished = bool(event.reply.get("stopped") or event.reply.get("cut"))
            about = {"task": tasks.get((event.turn, event.speaker), ""), "unfinished": unfinished}
            messages.append(AIMessage(event.text, name=event.speaker, response_metadata=about))
        elif event.kind in notes:
            messages.append(AIMessage(notes[event.kind], name="app"))
    return messages
