"""What day and hour it is for the person."""

import datetime as dt
from contextlib import suppress
from contextvars import ContextVar
from zoneinfo import ZoneInfo

_browser_zone = ContextVar[str | None]("browser_zone", default=None)


def use_browser_zone(name: str) -> None:
    """For the rest of this request, and for the tasks that it starts."""
    with suppress(KeyError, ValueError, OSError):
        _browser_zone.set(ZoneInfo(name).key)


def zone_name(stated: str | None) -> str | None:
    """The one that the person stated, or else their browser's. None means this computer's."""
    return stated or _browser_zone.get()


def local_day(stated_zone: str | None, moment: float | None = None) -> dt.date:
    return _local(stated_zone, moment).date()


def local_hour(stated_zone: str | None) -> int:
    return _local(stated_zone, None).hour


def local_time(stated_zone: str | None, moment: float) -> dt.datetime:
    return _local(stated_zone, moment)


def local_moment(stated_zone: str | None, moment: float) -> str:
    """For a person to read."""
    local = _local(stated_zone, moment)
    return f"{local if local.tzinfo else local.astimezone():%d %b %Y at %H:%M %Z}"


def _local(stated_zone: str | None, moment: float | None) -> dt.datetime:
    zone = ZoneInfo(name) if (name := zone_name(stated_zone)) else None
    return dt.datetime.fromtimestamp(moment, zone) if moment else dt.datetime.now(zone)
