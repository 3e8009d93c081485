"""Who has data here, and how somebody on their own computer comes to be `local`: the user of the `coach` command."""

from dataclasses import dataclass

from sqlalchemy import Connection, bindparam, func, select, update

from coach.store.database import Database
from coach.store.merging import holds_anything, move_everything
from coach.store.people import OWNER, ensure_user, is_guest, is_sample, lock_user
from coach.store.tables import audiences, entries, threads, tokens, usage, users

_BEFORE_THERE_WAS_AN_OWNER = ("0005", "0006", "0007", "0008")
_SESSIONS = select(func.count()).where(tokens.c.user == bindparam("user"), tokens.c.kind == "session")


@dataclass(frozen=True)
class Resident:
    user: str
    chats: int
    entries: int
    last_chat: float | None


async def residents(database: Database) -> list[Resident]:
    """Everybody who has data, the latest to chat first."""
    figures = (
        select(func.count()).where(threads.c.user == users.c.id),
        select(func.count()).where(entries.c.user == users.c.id),
        select(func.max(threads.c.updated)).where(threads.c.user == users.c.id),
    )
    query = select(users.c.id, *(figure.scalar_subquery() for figure in figures)).where(holds_anything(users.c.id))
    found = [Resident(*row) for row in await database.read(query) if not is_sample(row.id)]
    return sorted(found, key=lambda resident: -(resident.last_chat or 0))


def _has_a_session(connection: Connection, user: str) -> bool:
    return bool(connection.scalar(_SESSIONS, {"user": user}))


def _is_vacant(connection: Connection) -> bool:
    return not (_has_a_session(connection, OWNER) or connection.scalar(select(holds_anything(OWNER))))


async def is_vacant(database: Database) -> bool:
    """Whether the owner has yet to store anything or sign in, so that a browser that takes the place sees nothing."""
    return await database.look(_is_vacant)


async def claim(database: Database, guest: str) -> str:
    """Make the guest the owner, if the place is vacant. Returns who the guest's sessions are then."""

    def store(connection: Connection) -> str:
        lock_user(database, connection, OWNER)
        database.lock(connection, guest)
        if not connection.scalar(select(users.c.id).where(users.c.id == guest)):
            return OWNER  # Another request of the same browser has just claimed it.
        if not _is_vacant(connection):
            return guest
        _take_the_place(connection, guest)
        return OWNER

    return await database.transact(store)


def adopt_the_only_guest(database: Database, connection: Connection, upgraded_from: str | None) -> None:
    """Earlier releases made every browser a guest, even that of the one person who ran the app for themself."""
    if upgraded_from not in _BEFORE_THERE_WAS_AN_OWNER:
        return
    # Only a server that others can reach counts usage, or has an audience.
    was_hosted = connection.scalar(select(select(usage).exists() | select(audiences).exists()))
    holders = connection.scalars(select(users.c.id).where(holds_anything(users.c.id)))
    guests = [user for user in holders if is_guest(user)]
    if len(guests) == 1 and not was_hosted and not _has_a_session(connection, OWNER):
        connection.execute(ensure_user(database, OWNER))
        _take_the_place(connection, guests[0])


def _take_the_place(connection: Connection, guest: str) -> None:
    connection.execute(update(tokens).where(tokens.c.user == guest).values(user=OWNER))
    move_everything(connection, guest, OWNER)
