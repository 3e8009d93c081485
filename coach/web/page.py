"""The page's layout, and its one queued event: starting or following a turn.

The browser holds the id of the open chat (static/chat.js), and uses the routes of chats.py for the rest.
"""

import logging
import uuid
from collections.abc import AsyncIterator
from typing import Any

import gradio as gr
from gradio.events import api
from pydantic import Base64Bytes, BaseModel, Field, ValidationError
from sqlalchemy.exc import SQLAlchemyError

from coach.acting import act_for
from coach.clock import use_browser_zone
from coach.engine import Runner, Team
from coach.engine.turns.admission import must_hear
from coach.errors import OUR_FAULT, CoachError, InputError
from coach.events import Event
from coach.models.prompt import paragraphs
from coach.settings import Settings
from coach.web.frames import frame, frames
from coach.web.identity import SIGNED_IN_ELSEWHERE
from coach.web.markup import render
from coach.web.owner import about_to_save
from coach.web.plugin_page import Page, cards_of, pages_of

log = logging.getLogger(__name__)

_PRIVATE: dict[str, Any] = {"api_visibility": "private", "show_progress": "hidden"}
_EVENTS_AT_ONCE = 1_000
# Gradio adds our scripts to the head and mounts the components in no fixed order. `coach` is static/hooks.js.
_START = """
watch('value', () => coach.showFrame(JSON.parse(props.value)));
const parts = ['#search', '#box textarea', '#attach', '#dialog'];
const ready = () => window.coach && parts.every((part) => document.querySelector(part));
const start = () => (ready() ? coach.start(() => trigger('submit')) : setTimeout(start, 10));
start();
"""


class Attached(BaseModel):
    name: str
    content: Base64Bytes


class Order(BaseModel):
    """What the browser wants: to send a message, to retry or edit the last one, or to follow a running turn."""

    chat: str
    message: str = ""
    team: str | None = None
    mode: str | None = None
    switches: dict[str, bool] = {}
    files: list[Attached] = []
    key: str = Field(default="", max_length=100, pattern=r"^\w*$")
    """The same for every try to send one draft."""
    retry: str = ""
    edit: str = ""
    """Like `retry`, the id of the version that the person is looking at."""
    follow: str = ""
    user: str = ""
    """The mark of the session for which the page was drawn."""
    zone: str = ""


def build_page(runner: Runner) -> gr.Blocks:
    async def turn(wanted: str, request: gr.Request) -> AsyncIterator[str]:
        order = Order(chat="")
        try:
            order = Order.model_validate_json(wanted)
            async for each in frames(_events(runner, order, request.state), order.chat, cards_of(runner)):
                yield each
        except CoachError as error:
            yield frame(order.chat, refused=str(error))
        except (SQLAlchemyError, OSError):
            log.exception("store failed")
            first = await must_hear(runner.plugins, order.message)
            yield frame(order.chat, refused=paragraphs(first, OUR_FAULT))
        except ValidationError:
            yield frame(order.chat, refused="The message could not be read. Reload the page and try again.")

    async def ask(message: str, thread_id: str = "", team: str = "", request: gr.Request = None) -> str:  # type: ignore[assignment]
        """Ask a team and get its labelled replies. The same thread_id continues a chat."""
        try:
            thread_id = thread_id or uuid.uuid4().hex
            with act_for(request.state.user, request.state.began):
                return await runner.achat(message, thread_id=thread_id, team=team or None, user=request.state.user)
        except CoachError as error:
            raise gr.Error(str(error), print_exception=False) from None

    teams, pages = list(runner.teams.values()), pages_of(runner)
    in_use = [plugin_page for plugin_page in pages if plugin_page.is_in_use(teams)]
    data_controls = not any(plugin_page.has_data_controls for plugin_page in in_use)
    page = gr.Blocks(title=runner.settings.title, analytics_enabled=False, fill_width=True)
    with page:
        with gr.Row(elem_id="shell"):
            _html(render("page", "sidebar", data_controls), elem_id="side")
            with gr.Column(elem_id="main"):
                with gr.Row(elem_id="bar"):
                    _html(render("page", "bar", runner.settings.title))
                    _button("New Session", "newChat")
                _chat(teams, runner.settings, pages, in_use)
            _html(render("page", "work"), elem_id="work")
        _html(render("page", "dialogs"), elem_id="dialogs")
        wanted = gr.Textbox(visible=False)
        live = _html("{}", html_template="", elem_id="live", js_on_load=_START)
        # Gradio would otherwise send each frame to a thread and back, only to leave it as it is.
        as_it_is: dict[str, Any] = {"preprocess": False, "postprocess": False}
        live.submit(turn, wanted, live, js="() => coach.takeOrder()", trigger_mode="multiple", **as_it_is, **_PRIVATE)
        api(ask, api_name="ask")

    page.max_threads = _EVENTS_AT_ONCE  # It also caps async handlers, and `queue` reads it.
    page.state_session_capacity = 200  # We keep nothing there, and Gradio would remember 10,000 visits.
    page.queue(default_concurrency_limit=None)
    # Left alone, the queue looks for work every millisecond, and for progress bars, which we lack, every ten.
    page._queue.sleep_when_free, page._queue.progress_update_sleep_when_free = 0.04, 60
    for block in page.blocks.values():
        _describe_once(block)
    return page


def _describe_once(block: Any) -> None:
    """Gradio inspects every component anew for each visit's first message, although ours never change."""
    block.get_config = block.get_config().copy


async def _events(runner: Runner, order: Order, asker: Any) -> AsyncIterator[Event]:
    """Gradio's queue stands between the request and this, so only the request's state says who asks."""
    if order.user not in ("", asker.mark):
        raise InputError(paragraphs(await must_hear(runner.plugins, order.message), SIGNED_IN_ELSEWHERE))
    use_browser_zone(order.zone)
    user = await about_to_save(runner, asker.user) if order.message else asker.user
    with act_for(user, asker.began):
        turn = order.follow or await _start(runner, order, user)
    async for event in runner.follow(turn, user=user):
        yield event


async def _start(runner: Runner, order: Order, user: str) -> str:
    options: dict[str, Any] = {"user": user, "mode": order.mode}
    if order.retry:
        return await runner.retry(order.chat, of=order.retry, **options)
    if order.edit:
        return await runner.edit(order.chat, order.message, of=order.edit, **options)
    options |= {name: on for name, on in order.switches.items() if name in runner.switches}
    files = [(file.name, file.content) for file in order.files]
    return await runner.start(
        order.message, thread_id=order.chat, team=order.team, files=files, key=order.key, **options
    )


def _chat(teams: list[Team], settings: Settings, pages: list[Page], in_use: list[Page]) -> None:
    _html(render("page", "chat", teams, settings, pages, in_use), elem_id="chat")
    with gr.Row(elem_id="composer"):
        _html(render("page", "attach", settings), elem_id="clip")
        box = gr.Textbox(label="Message", show_label=False, placeholder="Ask the team…", max_lines=8, elem_id="box")
        box.submit(None, js="() => coach.actions.send()", **_PRIVATE)
        _html(render("page", "voice"), elem_id="voice")
        _button("Send", "send", variant="primary")
        _button("Stop", "stop")
    _html(render("page", "footnotes", teams))


def _button(label: str, action: str, **options: Any) -> None:
    button = gr.Button(label, size="md", elem_id=action, **options)
    button.click(None, js=f"() => {{ coach.actions.{action}() }}", **_PRIVATE)


def _html(value: str, js_on_load: str | None = None, **options: Any) -> Any:
    return gr.HTML(value, js_on_load=js_on_load, apply_default_css=False, **options)
