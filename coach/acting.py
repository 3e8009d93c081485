"""For whom the present request, turn or command acts, and since when. Its tasks and threads inherit that."""

import inspect
import time
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import wraps
from typing import Any, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


@dataclass(frozen=True)
class Act:
    person: str
    began: float


_act = ContextVar[Act | None]("act", default=None)


def present() -> Act | None:
    """None for the server's own work."""
    return _act.get()


def person() -> str | None:
    act = present()
    return act.person if act else None


def began() -> float:
    act = present()
    return act.began if act else time.time()


@contextmanager
def act_for(user: str | None, began: float | None = None) -> Iterator[None]:
    """Without `began`, a step of what is already being done for this person dates from the start of that."""
    act = present()
    if began is None:
        began = act.began if act and act.person == user else time.time()
    token = _act.set(None if user is None else Act(user, began))
    try:
        yield
    finally:
        _act.reset(token)


def for_its_user(call: Callable[P, Coroutine[Any, Any, T]]) -> Callable[P, Coroutine[Any, Any, T]]:
    """Makes a function act for the person that its `user` argument names."""
    signature = inspect.signature(call)

    @wraps(call)
    async def acting(*arguments: P.args, **options: P.kwargs) -> T:
        given = signature.bind(*arguments, **options).arguments
        with act_for(given.get("user", signature.parameters["user"].default)):
            return await call(*arguments, **options)

    return acting
