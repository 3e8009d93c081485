"""The wellness plug-in. It screens every team's messages for a crisis, and does the rest for teams with `coaching`."""

from collections.abc import Callable, Sequence
from typing import Any

from coach.engine import (
    FINISH,
    App,
    Conversation,
    Decision,
    Materials,
    Member,
    Plugin,
    Receipts,
    Safety,
    SmallModel,
    Turn,
    sharing,
)
from coach.kit.basics import Event
from coach.kit.models import Embed, paragraphs
from coach.plugins.wellness import briefing
from coach.plugins.wellness import small_model as by_code
from coach.plugins.wellness.calculators.tool import calculate
from coach.plugins.wellness.food import pictures
from coach.plugins.wellness.food.photos import has_food_to_read
from coach.plugins.wellness.food.search import search
from coach.plugins.wellness.food.tool import find_food
from coach.plugins.wellness.goals.tool import set_goal
from coach.plugins.wellness.guidelines.library import related
from coach.plugins.wellness.importers import pending
from coach.plugins.wellness.journal.changing import change_entries
from coach.plugins.wellness.journal.reading import read_journal
from coach.plugins.wellness.journal.reports import who_logs
from coach.plugins.wellness.journal.tables import journal_tables
from coach.plugins.wellness.journal.tool import log_entries
from coach.plugins.wellness.last_changes import forget_changes
from coach.plugins.wellness.person import Person, TeamFields, assumed_in, coaches, said_in, versions_of
from coach.plugins.wellness.plan.tool import save_plan
from coach.plugins.wellness.profile import consent, learning
from coach.plugins.wellness.profile.disclosures import read_message
from coach.plugins.wellness.profile.saving import carried_over, remember, show_learnt
from coach.plugins.wellness.profile.tool import save_profile
from coach.plugins.wellness.receipts import redo_receipt, undo_receipt
from coach.plugins.wellness.recipes.tool import save_recipe
from coach.plugins.wellness.records.accepted import accepted_in
from coach.plugins.wellness.records.profile import Profile
from coach.plugins.wellness.records.receipts import SAVED
from coach.plugins.wellness.records.recipes import Recipe
from coach.plugins.wellness.records.released import FORMATS
from coach.plugins.wellness.records.results import forget_results
from coach.plugins.wellness.records.store import Records
from coach.plugins.wellness.safety import response
from coach.plugins.wellness.safety.screen import screen
from coach.plugins.wellness.safety.warnings import sentence_reader, show_cautions, show_named_cautions, without_hidden
from coach.plugins.wellness.today import interview

_SAVED = (SAVED, *FORMATS)
_WRITING_TOOLS: Sequence[Callable[..., Any]] = (
    save_profile,
    log_entries,
    change_entries,
    set_goal,
    save_plan,
    save_recipe,
)


def _warm_up(app: App, embed: Embed | None) -> None:
    message = "I'm 30 and want to get fit"
    screen(message, embed)
    read_message(message, Profile(), embed)
    search("porridge")
    for team in filter(coaches, app.teams.values()):
        for member in team.members:
            related(message, member, embed)


class Wellness(Plugin):
    tools = (calculate, read_journal, find_food, *map(briefing.with_news, _WRITING_TOOLS))
    team_fields = TeamFields
    router_fields = {"risk": response.RISK_FIELD}
    switches = {"profile": True}
    receipts = Receipts(undo=dict.fromkeys(_SAVED, undo_receipt), redo=dict.fromkeys(_SAVED, redo_receipt))
    small_model = SmallModel(decide=by_code.decide, answer=by_code.answer, brief=by_code.brief)
    safety = Safety(
        on_refusal=response.help_lines_for,
        sentence_reader=sentence_reader,
        warnings=("help", "support", "referral", "allergy", "diet", "injury", "goal", "unsaved", interview.KIND),
        card_notes={"help": "(This read as a crisis, so help lines were shown. Be gentle.)"},
        edit_recalled=without_hidden,
    )
    materials = Materials(
        warm_up=_warm_up,
        read_attachment=pictures.read_attachment,
        tables=journal_tables,
    )

    def page(self) -> Any:
        from coach.plugins.wellness.page import PAGE

        return PAGE

    def forget(self, runner: App, user: str) -> None:
        pending.drop(runner, user)
        forget_changes(runner, user)
        forget_results(user)

    async def before_turn(self, turn: Turn, talk: Conversation) -> bool:
        await _load_person(turn)
        if facts := await carried_over(turn):
            await remember(turn, facts)
        go_on = await response.screen_message(turn, talk.question)
        if not coaches(turn.team):
            return go_on
        await learning.catch_up(turn, talk)
        await learning.learn(turn, talk.question, with_hints=not response.signal_of(turn))
        if not (go_on and interview.begin(turn, talk.question)):
            return False
        if turn.state(Person).unasked and await _anything_stored(turn):
            consent.ask(turn)
        await briefing.prepare(turn, talk)
        await interview.prepare_check_in(turn)
        if turn.embed and "?" not in talk.question:  # To the matcher, "2 crumpets" is a follow-up.
            turn.likely = await turn.in_thread(who_logs, talk.question)
        return True

    def router_prompt(self, turn: Turn) -> str:
        photo = ""
        if coaches(turn.team) and has_food_to_read(turn):
            photo = "The message has a photo or a barcode, most likely of food. The app reads it."
        return paragraphs(response.router_hint(turn), interview.router_hint(turn), photo)

    async def on_decision(self, turn: Turn, decision: Decision) -> bool:
        go_on = await response.heed_router(turn, decision.extra.get("risk"))
        if go_on and decision.next_agent != FINISH:
            briefing.allow_figures(turn)
            await briefing.look_at_photos(turn)
        return go_on

    async def member_prompt(self, turn: Turn, talk: Conversation, member: Member) -> str:
        told = coaches(turn.team) and not member.sends_outside
        known = await briefing.as_prompt(turn, talk, member) if told else ""
        return paragraphs(known, briefing.rules(turn), response.member_hint(turn))

    def edit_reply(self, turn: Turn, member: Member, text: str) -> str:
        return without_hidden(turn, text)

    def after_reply(self, turn: Turn, reply: Event) -> None:
        parts = {"This reply": reply.text, "The starter model's folded draft": reply.reply.get("draft", "")}
        for where, text in parts.items():
            show_cautions(turn, text, where, about=reply.speaker)
        show_named_cautions(turn, reply.text)
        briefing.show_guidance(turn, reply)
        learning.note_claims(turn, reply)

    def after_turn(self, turn: Turn, events: Sequence[Event]) -> None:
        response.show_support(turn)
        if receipt := show_learnt(turn):
            events = [*events, receipt]
        if coaches(turn.team):
            events = [*events, *briefing.show_figures(turn)]
            at_risk = bool(response.signal_of(turn))
            interview.offer_answer(turn, events, at_risk=at_risk)
            learning.close(turn, events)
            if any("saved" in event.card for event in events) and not at_risk:  # This message has begun their records.
                consent.ask(turn)
            interview.go_on(turn, events, at_risk=at_risk)
        if not response.signal_of(turn):
            consent.ask_for_recall(turn)


async def _load_person(turn: Turn) -> None:
    """Fill in the turn's `Person`."""
    person, chat = turn.state(Person), turn.chat
    person.records = await Records.shown_to(turn.store.database, chat.user, versions_of(turn))
    stored, recipes = await person.records.look(
        lambda book: (book.with_balance(book.profile()), book.reusables(Recipe))
    )
    answers = await turn.store.people.consents(chat.user)
    receivers = sharing.to_ask_about(turn, answers)
    person.remembered = coaches(turn.team) and chat.notes.get("profile", True)
    person.shared = person.remembered and sharing.may_share(receivers, answers)
    person.saved = stored if person.remembered else said_in(chat).changed(country=stored.country)
    person.assumed = assumed_in(chat)
    person.taken = await accepted_in(person.records, turn.message, turn.replaced)
    person.recipes = recipes if person.remembered else {}
    turn.private, turn.time_zone = coaches(turn.team), person.saved.time_zone
    person.unasked = [name for name in receivers if name not in answers and person.remembered]


async def _anything_stored(turn: Turn) -> bool:
    person = turn.state(Person)
    if person.saved.known() or person.recipes:
        return True
    return await person.records.look(lambda book: bool(book.last_day() or book.items()))
