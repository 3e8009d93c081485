"""A team's graph for other people's programs: messages in, messages out.

It has the nodes of the team's own graph, and runs the same code in them. That code needs a `Turn`, which outlives a
node and cannot be checkpointed. So a runner holds the turn, and each node hands it one step to run.
"""

import asyncio
import contextvars
import uuid
from base64 import b64encode
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Annotated, Any, NotRequired, TypedDict

from langchain_core.messages import AIMessage, AIMessageChunk, AnyMessage, HumanMessage
from langchain_core.runnables import RunnableConfig, RunnableLambda
from langgraph.config import get_stream_writer
from langgraph.graph import END, START, MessagesState, StateGraph, add_messages
from langgraph.graph.message import push_message
from langgraph.runtime import Runtime
from langgraph.types import Checkpointer, Command

from coach.engine.context.plugin import Plugin
from coach.engine.context.turn import Turn
from coach.engine.embedding.throwaway import Throwaway
from coach.engine.graphs import build_graph
from coach.engine.members import approval
from coach.engine.teams.team import Team
from coach.errors import InputError, ModelFailure
from coach.events import Event
from coach.models.prompt import paragraphs
from coach.settings import Settings

if TYPE_CHECKING:
    from coach.engine.graphs import Graph

Show = Callable[[Event, str], None]
"""Takes an event, and the id of the message that it adds to, if any."""


class Output(TypedDict):
    messages: Annotated[list[AnyMessage], add_messages]
    events: list[dict[str, Any]]
    """The latest turn's, less its tokens."""


class State(Output):
    progress: NotRequired[dict[str, Any]]
    """While a turn runs: its id, the message that it answers, and the state of the team's own graph."""


def standalone_graph(settings: Settings, team: Team, plugins: Sequence[Plugin], checkpointer: Checkpointer) -> "Graph":
    host = _Host(settings, team, plugins)
    graph = StateGraph(State, input_schema=MessagesState, output_schema=Output)
    for name in host.inner.names:
        graph.add_node(name, _node(host, name), destinations=host.inner.exits(name), input_schema=State)
    graph.add_edge(START, host.inner.exits(START)[0])
    limit = (build_graph(team).config or {})["recursion_limit"]
    return graph.compile(checkpointer, name=team.id).with_config(recursion_limit=limit)


def _node(host: "_Host", name: str) -> Any:
    def arguments(state: State, config: RunnableConfig) -> tuple[Any, ...]:
        write, context = get_stream_writer(), contextvars.copy_context()

        def show(event: Event, message_id: str) -> None:
            context.copy().run(write, asdict(event))
            if message_id:
                chunk = AIMessageChunk(content=event.text, id=message_id, name=event.speaker or "app")
                context.copy().run(push_message, chunk, state_key=None)

        return host.step, name, state, config.get("configurable", {}), show

    def run(state: State, config: RunnableConfig) -> Any:
        step = host.submit(*arguments(state, config))
        try:
            return step.result()
        finally:
            step.cancel()  # Ctrl-C stops the turn.

    async def arun(state: State, config: RunnableConfig) -> Any:
        return await host.call(*arguments(state, config))

    return RunnableLambda(run, arun, name=name)


@dataclass
class _Run:
    """A turn whose steps come from outside."""

    messages: list[AnyMessage]
    steps: asyncio.Queue[tuple[str, dict[str, Any]]] = field(default_factory=asyncio.Queue)
    seq: int = 0
    """The first event that no node has read."""
    goto: str = END


class _Nodes:
    """The team's own graph, one node at a time.

    LangGraph has no public way to run a single node, so this reads its builder. It is the only place that does, and
    the reason why pyproject.toml holds LangGraph to one minor version.
    """

    def __init__(self, team: Team) -> None:
        self._builder: Any = build_graph(team).builder
        self.names = list(self._builder.nodes)

    def exits(self, name: str) -> tuple[str, ...]:
        fixed = [end for start, end in self._builder.edges if start == name]
        return (*fixed, *(end for branch in self._builder.branches[name].values() for end in branch.ends.values()))

    async def run(self, name: str, state: dict[str, Any], turn: Turn) -> Any:
        return await self._builder.nodes[name].runnable.afunc(state, Runtime(context=turn))

    async def after(self, name: str, state: dict[str, Any]) -> str:
        """The node that comes next."""
        for branch in self._builder.branches[name].values():
            return str(branch.ends[await branch.path.afunc(state)])
        return self.exits(name)[0]


class _Host(Throwaway):
    def __init__(self, settings: Settings, team: Team, plugins: Sequence[Plugin]) -> None:
        # The caller may stop between two nodes, so no member starts ahead of its own.
        super().__init__(settings.model_copy(update={"head_start": False}), team, plugins)
        self.inner, self.graphs = _Nodes(team), self
        self._runs: dict[str, _Run] = {}
        """By thread."""

    async def step(self, name: str, state: State, options: dict[str, Any], show: Show) -> Command[Any]:
        """Run one node. The first opens the turn, as does one that resumes in a process that has no such turn."""
        messages: list[AnyMessage] = [
            message for message in state["messages"] if isinstance(message, HumanMessage | AIMessage)
        ]
        while messages and not isinstance(messages[-1], HumanMessage):
            messages.pop()
        if not messages:
            raise InputError('Give the graph a message, as in {"messages": [("user", "Hello")]}.')
        progress = state.get("progress") or {}
        resumed = progress.get("asked") == messages[-1].id
        if not resumed:
            thread = uuid.uuid5(uuid.NAMESPACE_OID, str(options.get("thread_id") or uuid.uuid4())).hex
            progress = {"asked": messages[-1].id, "thread": thread, "turn": "", "inner": {"messages": []}}
        thread, turn, inner = progress["thread"], progress["turn"], dict(progress["inner"])
        if turn not in self._running:
            turn = await self._open_turn(thread, messages, options.get("mode"))
        run = self._runs[thread]
        run.steps.put_nowait((name, inner))
        update = await self._read(turn, thread, run, state, show)
        update["events"] = [*(state.get("events", []) if resumed else []), *update["events"]]
        if run.goto != END:
            return Command(update=update | {"progress": progress | {"turn": turn, "inner": inner}}, goto=run.goto)
        if self._runs.get(thread) is run:
            del self._runs[thread]
        if not options.get("thread_id"):
            await self.delete_everything(user=thread)
        errors = [event for event in update["events"] if event["type"] == "error"]
        if errors and not (update["messages"] or any(event["type"] == "reply" for event in update["events"])):
            raise ModelFailure(errors[0]["text"], errors[0]["data"].get("kind", ""))
        return Command(update=update | {"progress": {}}, goto=END)

    async def _open_turn(self, thread: str, messages: list[AnyMessage], mode: str | None) -> str:
        """Each thread is a user of its own, so that none learns anything of another."""
        await self.stop_all(user=thread)
        self._runs[thread] = _Run(messages)
        return await self.start(messages[-1].text, thread_id=thread, user=thread, mode=mode)

    async def _read(self, turn: str, thread: str, run: _Run, state: State, show: Show) -> dict[str, Any]:
        """Follow the turn to the end of the step. A warning joins the latest reply, so that it is never missed."""
        warnings = {kind for plugin in self.plugins for kind in plugin.safety.warnings}
        latest = state["messages"][-1] if str(state["messages"][-1].id).startswith(turn) else None
        new: dict[str | None, AnyMessage] = {}
        events, draft, over = [], "", False
        early: list[str] = []  # Warnings about a reply that is still being written.
        try:
            async for event in self.follow(turn, user=thread, seq=run.seq):
                run.seq = event.seq + 1
                if "step_over" in event.token:
                    break
                if event.type == "token":
                    draft = draft or f"{turn}-{event.seq}"
                    show(event, draft)
                    continue
                show(event, "")
                events.append(await self._as_data(event, thread))
                if event.type == "reply":
                    text = paragraphs(event.text, *early)
                    latest, early = AIMessage(text, name=event.speaker, id=draft or f"{turn}-{event.seq}"), []
                    if not draft:
                        show(event, str(latest.id))
                    new[latest.id], draft = latest, ""
                elif event.type == "card" and event.card.get("early"):
                    draft = draft or f"{turn}-{event.seq}"
                    early.append(event.text)
                    show(Event(turn, event.seq, "token", event.card["about"], f"\n\n{event.text}\n\n"), draft)
                elif event.kind in warnings:
                    latest = latest or AIMessage("", name="app", id=f"{turn}-{event.seq}")
                    added = paragraphs(latest.text, event.text).removeprefix(latest.text)
                    show(Event(turn, event.seq, "token", latest.name or "", added), str(latest.id))
                    new[latest.id] = latest = latest.model_copy(update={"content": latest.text + added})
                elif approval.is_request(event):
                    await approval.answer(self.store, turn, False, event.seq)
                elif event.type == "done":
                    run.goto = END
            over = True
        finally:
            if not over and (live := self._running.get(turn)):
                live.cancel()
        return {"messages": list(new.values()), "events": events}

    async def _as_data(self, event: Event, thread: str) -> dict[str, Any]:
        """A file comes with its content, since the caller has no other way to it."""
        data = asdict(event)
        for about in (data["data"], *data["data"].get("also", ())) if event.type == "file" else ():
            about["base64"] = b64encode(await self.file(about["id"], user=thread)).decode()
        return data

    def messages_of(self, turn: Turn) -> list[AnyMessage]:
        return self._runs[turn.chat.thread_id].messages

    async def run_graph(self, turn: Turn, messages: list[AnyMessage]) -> None:
        run = self._runs[turn.chat.thread_id]
        while True:
            name, inner = await run.steps.get()
            state = inner | {"messages": [*messages, *inner["messages"]]}
            update = await self.inner.run(name, state, turn)
            inner |= update | {"messages": [*inner["messages"], *update.get("messages", ())]}
            run.goto = await self.inner.after(name, inner)
            if run.goto == END:
                return
            turn.emit("token", step_over=True)

    def _after(self, turn: Turn) -> None:
        """The caller keeps the history, and may have changed it."""
        del self._running[turn.id]
