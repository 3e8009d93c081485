"""Blocking work, and the queues that keep one person's from holding up another's.

A person has a queue for each kind of work, so that their own Progress tab does not hold up their turn either.
"""

import asyncio
import contextvars
import socket
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractAsyncContextManager, AbstractContextManager, contextmanager, nullcontext
from functools import cache, partial
from typing import Any, ParamSpec, TypeVar
from weakref import WeakValueDictionary

from coach import acting

P = ParamSpec("P")
T = TypeVar("T")

LONGEST_HOLD_SECONDS = 30
"""Work that hangs goes on without its place in the queue, so that it cannot lock its person out."""

_shared = ThreadPoolExecutor(thread_name_prefix="shared")
_queues: WeakValueDictionary[tuple[object, str, str], asyncio.Lock] = WeakValueDictionary()
_asker = contextvars.ContextVar[str | None]("asker", default=None)
_is_ahead = contextvars.ContextVar("is_ahead", default=False)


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


async def result_of(future: Future[T]) -> T:
    return future.result() if future.done() else await asyncio.wrap_future(future)


async def in_turn(user: str, work: Callable[..., T], *arguments: Any, urgent: bool = False) -> T:
    """Run `work` in the shared threads, of which one person gets one at a time. `urgent` work gets its own thread."""
    job = partial(contextvars.copy_context().run, work, *arguments)
    if urgent:
        return await _when_free(_queue(user, "urgent"), partial(in_background, job))
    return await _when_free(_queue(user, "turns"), partial(_shared.submit, job))


def one_at_a_time(kind: str) -> AbstractAsyncContextManager[Any]:
    """Waits until no other such block runs for the present person. For heavy work outside the shared threads."""
    person = acting.person() or _asker.get()
    return _queue(person, kind) if person else nullcontext()


def as_request_of(asker: str | None) -> AbstractContextManager[None]:
    """The work of this block joins that of their other requests. They need not be signed in."""
    return _setting(_asker, asker)


def ahead_of_queues() -> AbstractContextManager[None]:
    """For a block that holds what other people wait for. Were it to wait in its person's queue, so would they."""
    return _setting(_is_ahead, True)


def among_requests() -> AbstractAsyncContextManager[Any]:
    """In a request, waits until the same person's other requests have no work in a thread."""
    asker = _asker.get()
    return _queue(asker, "requests") if asker and not _is_ahead.get() else nullcontext()


class FairExecutor(ThreadPoolExecutor):
    """As a loop's default executor, it queues every `asyncio.to_thread` by person, in libraries and plug-ins too."""

    def submit(self, work: Callable[P, T], /, *arguments: P.args, **options: P.kwargs) -> Future[T]:
        asker = _asker.get()
        owner = asker or acting.person()
        is_lookup = work is socket.getaddrinfo  # Every new connection waits for that, and it computes nothing.
        if not owner or is_lookup or _is_ahead.get():
            return super().submit(work, *arguments, **options)
        queue = _queue(owner, "requests" if asker else "tools")
        start = partial(_shared.submit, partial(work, *arguments, **options))
        return asyncio.run_coroutine_threadsafe(_when_free(queue, start), asyncio.get_running_loop())


async def take_place(queue: asyncio.Lock | asyncio.Semaphore) -> Callable[[], None]:
    """Returns the function that gives the place up, of which only the first call counts."""
    await queue.acquire()
    release = cache(queue.release)
    overdue = asyncio.get_running_loop().call_later(LONGEST_HOLD_SECONDS, release)

    def leave() -> None:
        overdue.cancel()
        release()

    return leave


@contextmanager
def _setting(variable: contextvars.ContextVar[T], value: T) -> Iterator[None]:
    token = variable.set(value)
    try:
        yield
    finally:
        variable.reset(token)


def _queue(person: str, kind: str) -> asyncio.Lock:
    return _queues.setdefault((asyncio.get_running_loop(), person, kind), asyncio.Lock())


async def _when_free(queue: asyncio.Lock, start: Callable[[], Future[T]]) -> T:
    """A thread cannot be stopped, so the queue moves on when the work ends, and not when its caller gives up."""

    async def run() -> T:
        try:
            return await result_of(start())
        finally:
            leave()

    leave = await take_place(queue)
    running = asyncio.create_task(run())
    running.add_done_callback(lambda _: running.cancelled() or running.exception())  # Nobody may be left to read it.
    return await asyncio.shield(running)
