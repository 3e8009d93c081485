"""Who may be sent a person's profile and records. They are kept back from each recipient until the person agrees."""

from collections.abc import Iterable
from dataclasses import replace

from sqlalchemy import Connection, select

from coach.engine import Recalled, Runner, Turn, recalls
from coach.kit.basics import for_its_user
from coach.kit.models import recipients
from coach.kit.storage import ensure_user, profiles
from coach.plugins.wellness.payloads import card_data
from coach.plugins.wellness.person import Person, coaches


def all_recipients(runner: Runner) -> list[str]:
    told = [team for team in runner.teams.values() if coaches(team) or recalls(team)]
    return recipients(runner.settings, [name for team in told for name in team.own_models])


@for_its_user
async def answer(runner: Runner, user: str, allowed: bool) -> None:
    database = runner.store.database

    def store(connection: Connection) -> None:
        connection.execute(ensure_user(database, user))
        before = connection.scalar(select(profiles.c.sharing).where(profiles.c.user == user))
        sharing = (before or {}) | dict.fromkeys(all_recipients(runner), allowed)
        row = database.upsert(profiles).values(user=user, facts={}, sharing=sharing)
        connection.execute(row.on_conflict_do_update(index_elements=["user"], set_={"sharing": sharing}))

    async def steps() -> None:
        await database.transact(store)
        for card in await runner.store.chats.cards(user, "consent"):
            if card_data(card).get("shared") is not allowed:
                await runner.store.turns.amend(replace(card, data={"shared": allowed}))

    await database.together(steps)


def ask(turn: Turn) -> None:
    """Show the card, at most once in a chat."""
    person = turn.state(Person)
    unasked, person.unasked = person.unasked, ()
    question = sharing_question(unasked)
    if unasked and not any(card.text.startswith(question) for card in turn.earlier if card.type == "card"):
        how = "" if turn.on_page else " To answer, run `coach profile --share` or `coach profile --keep-back`."
        turn.emit("card", question + how, kind="consent", once=True)


def ask_for_recall(turn: Turn) -> None:
    """In any team, once a member has been refused the person's earlier chats for want of an answer."""
    unasked = turn.state(Recalled).unasked
    if unasked:
        turn.state(Person).unasked = unasked
        ask(turn)


def sharing_question(receivers: Iterable[str]) -> str:
    return (
        f"May your profile and health records go to {' and '.join(receivers)} with your messages? That includes "
        "what the team looks up in your earlier chats. On a free tier, the vendor's staff may read them and train "
        "models on them. They are kept back until you agree, and cards and checks work either way."
    )
