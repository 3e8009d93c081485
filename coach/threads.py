"""Blocking work that may take any length of time."""

import asyncio
import contextvars
import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Any, TypeVar
from weakref import WeakValueDictionary

T = TypeVar("T")

_queues: WeakValueDictionary[tuple[object, str, bool], asyncio.Lock] = WeakValueDictionary()


def in_background(work: Callable[[], T]) -> Future[T]:
    """Run `work` in a daemon thread of its own. In an executor, other work and Ctrl-C would wait for it."""
    future: Future[T] = Future()
    future.set_running_or_notify_cancel()  # So that one waiter who gives up cannot cancel it for the rest.

    def run() -> None:
        try:
            future.set_result(work())
        except (StopIteration, SystemExit) as error:  # Either would hang or end whoever awaits it.
            future.set_exception(RuntimeError(repr(error)))
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=contextvars.copy_context().run, args=[run], daemon=True).start()
    return future


async def in_turn(user: str, work: Callable[..., T], *arguments: Any, urgent: bool = False) -> T:
    """Run `work` in the shared threads, of which one person gets one at a time. `urgent` work gets its own thread."""
    async with _queues.setdefault((asyncio.get_running_loop(), user, urgent), asyncio.Lock()):
        job = partial(work, *arguments)
        return await (result_of(in_background(job)) if urgent else asyncio.to_thread(job))


async def result_of(future: Future[T]) -> T:
    return future.result() if future.done() else await asyncio.wrap_future(future)
