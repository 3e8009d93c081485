"""Users and the tokens that prove who they are. Only a token's hash is stored."""

import hashlib
import re
import secrets
import time
import uuid

from sqlalchemy import ColumnElement, Connection, Executable, Select, bindparam, delete, func, insert, select, update

from coach.errors import InputError, check_name
from coach.store.database import Database
from coach.store.tables import audiences, profiles, shares, threads, tokens, turns, users

OWNER = "local"
SAMPLE = "\x1fsample of "
NOBODY = "\x1fnobody"
"""Holds the spending of those who have deleted everything. No person can have this id."""
_UNTIL = users.c.invited_until
_USER = select(users.c.id).where(users.c.id == bindparam("user"))
_CONSENTS = select(profiles.c.sharing).where(profiles.c.user == bindparam("user"))
_SESSION = select(tokens.c.user).where(tokens.c.hash == bindparam("hash"), tokens.c.kind == "session")
_INVITED_SESSION = _SESSION.join(users).where(users.c.invited, _UNTIL.is_(None) | (bindparam("now") < _UNTIL))


def _hash(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def sample_of(user: str) -> str:
    """Sample data has an owner of its own, so that no query can mix it with the real. No person can have this id."""
    return SAMPLE + user


def is_sample(user: str) -> bool:
    return user.startswith(SAMPLE)


def person_of(owner: str) -> str:
    """The user whose own records, or whose sample, these are."""
    return owner.removeprefix(SAMPLE)


def new_guest() -> str:
    return f"guest-{uuid.uuid4().hex}"


def is_guest(user: str) -> bool:
    return bool(re.fullmatch(r"guest-[0-9a-f]{32}", user))


async def sample_is_loaded(database: Database, user: str) -> bool:
    return bool(await database.read(_USER, {"user": sample_of(user)}))


def ensure_user(database: Database, user: str) -> Executable:
    return database.upsert(users).values(id=user, created=time.time()).on_conflict_do_nothing()


def lock_user(database: Database, connection: Connection, user: str) -> None:
    """For a change to their data that may not be acting for them, such as a command's."""
    database.lock(connection, user)
    connection.execute(ensure_user(database, user))


def _open_audience(link: str) -> tuple[ColumnElement[bool], ...]:
    return audiences.c.hash == _hash(link), audiences.c.expires > time.time()


def _end_shares(of: Select[str] | list[str]) -> Executable:
    return delete(shares).where(shares.c.thread.in_(select(threads.c.id).where(threads.c.user.in_(of))))


class People:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def consents(self, user: str) -> dict[str, bool]:
        """For each recipient that the person has been asked about, whether they agreed to share what is stored."""
        rows = await self._database.read(_CONSENTS, {"user": user})
        return next((row.sharing for row in rows), {})

    async def user_of(self, token: str, *, invited: bool = False) -> str | None:
        query = _INVITED_SESSION if invited else _SESSION
        rows = await self._database.read(query, {"hash": _hash(token), "now": time.time()})
        return next((row.user for row in rows), None)

    async def new_session(self, user: str, token: str | None = None) -> str:
        """A lasting token, for a cookie or a bearer header."""
        return await self._issue(user, "session", None, token)

    async def new_link(self, user: str, minutes: float, *, kind: str = "link") -> str:
        """A token that `redeem` takes once."""
        await self._database.change(delete(tokens).where(tokens.c.expires < time.time()))
        return await self._issue(user, kind, time.time() + minutes * 60)

    async def invite(self, user: str, link_minutes: float | None = None) -> str:
        """Let the user in where only the invited are, with a link that lasts so long, or else with a lasting token."""
        check_name(user, "A user's name")
        token = await (self.new_link(user, link_minutes) if link_minutes else self.new_session(user))
        await self._database.change(update(users).where(users.c.id == user).values(invited=True, invited_until=None))
        return token

    async def invite_audience(self, places: int, days: float) -> str:
        """A token for one link, by which so many browsers each become a guest until the days are over."""
        token, expires = secrets.token_urlsafe(32), time.time() + days * 24 * 3600
        new = insert(audiences).values(hash=_hash(token), user=OWNER, places=places, expires=expires)
        await self._database.change(ensure_user(self._database, OWNER), new)
        return token

    async def places_left(self, link: str) -> int | None:
        """None unless it is an audience's link that still holds."""
        rows = await self._database.read(select(audiences.c.places).where(*_open_audience(link)))
        return rows[0].places if rows else None

    async def take_place(self, link: str, guest: str) -> bool:
        one_less = update(audiences).where(*_open_audience(link), audiences.c.places > 0)

        def store(connection: Connection) -> bool:
            until = connection.scalar(one_less.values(places=audiences.c.places - 1).returning(audiences.c.expires))
            if until:
                connection.execute(ensure_user(self._database, guest))
                connection.execute(update(users).where(users.c.id == guest).values(invited=True, invited_until=until))
            return bool(until)

        return await self._database.transact(store)

    async def was_for_an_audience(self, link: str) -> bool:
        return bool(await self._database.read(select(audiences.c.places).where(audiences.c.hash == _hash(link))))

    async def end_audiences(self) -> None:
        """No such link works any more, their guests are no longer let in, and what those have shared is closed."""
        await self._database.change(
            update(audiences).values(expires=0),
            _end_shares(select(users.c.id).where(_UNTIL.is_not(None))),
            update(users).where(_UNTIL.is_not(None)).values(invited=False),
        )

    async def revoke(self, user: str) -> None:
        """End the user's sessions, sign-in links, shared links and running turns. Their data stays."""
        theirs = turns.c.thread.in_(select(threads.c.id).where(threads.c.user == user))

        def store(connection: Connection) -> None:
            if not connection.scalar(
                update(users).where(users.c.id == user).values(invited=False).returning(users.c.id)
            ):
                raise InputError(f"There is no user '{user}'.")
            connection.execute(delete(tokens).where(tokens.c.user == user))
            connection.execute(_end_shares([user]))
            connection.execute(update(turns).where(theirs, turns.c.status == "running").values(stop_wanted=True))

        await self._database.transact(store)

    async def redeem(self, link: str, *, only_look: bool = False, kind: str = "link") -> str | None:
        """The link's user, unless it has been used or has expired."""
        valid = (tokens.c.hash == _hash(link), tokens.c.kind == kind, tokens.c.expires > time.time())
        rows = await (
            self._database.read(select(tokens.c.user).where(*valid))
            if only_look
            else self._database.change(delete(tokens).where(*valid).returning(tokens.c.user))
        )
        return rows[0].user if rows else None

    async def end_session(self, token: str) -> None:
        await self._database.change(delete(tokens).where(tokens.c.hash == _hash(token)))

    async def named_like(self, name: str) -> list[str]:
        """The users with this name, in any case."""
        alike = select(users.c.id).where(func.lower(users.c.id) == name.lower())
        return [row.id for row in await self._database.read(alike)]

    async def _issue(self, user: str, kind: str, expires: float | None, token: str | None = None) -> str:
        token = token or secrets.token_urlsafe(32)
        new = self._database.upsert(tokens).values(hash=_hash(token), user=user, kind=kind, expires=expires)
        await self._database.change(ensure_user(self._database, user), new.on_conflict_do_nothing())
        return token
