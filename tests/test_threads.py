"""One person's work in threads waits for their own, and nobody else's does."""

import asyncio
import socket
import threading

import pytest

from coach import threads
from coach.acting import act_for
from coach.threads import FairExecutor, as_request_of, in_turn, one_at_a_time


class Hog:
    """Work that lasts until it is released."""

    def __init__(self):
        self.release, self.began = threading.Event(), []

    def __call__(self, name):
        self.began.append(name)
        self.release.wait(20)
        return name


@pytest.fixture
async def hog():
    asyncio.get_running_loop().set_default_executor(FairExecutor())
    hog = Hog()
    yield hog
    hog.release.set()


def started_for(user, work, *arguments):
    with act_for(user):
        return asyncio.create_task(asyncio.to_thread(work, *arguments))


async def test_a_bare_to_thread_queues_by_person_and_keeps_its_order(hog):
    anns = [started_for("ann", hog, number) for number in range(50)]
    assert await started_for("bob", str.upper, "bob") == "BOB"
    assert await asyncio.to_thread(str.upper, "the server") == "THE SERVER"
    assert hog.began == [0]
    hog.release.set()
    assert await asyncio.gather(*anns) == hog.began == list(range(50))


async def test_a_persons_pages_and_tools_hold_up_neither_their_turn_nor_a_new_connection(hog):
    started_for("ann", hog, "tool")
    with as_request_of("ann"):
        started_for("ann", hog, "page")
    with act_for("ann"):
        assert await in_turn("ann", str.upper, "turn") == "TURN"
        assert await asyncio.get_running_loop().getaddrinfo("127.0.0.1", 1, flags=socket.AI_NUMERICHOST)
    assert sorted(hog.began) == ["page", "tool"]


async def test_giving_up_drops_work_that_waits_and_frees_no_thread_that_runs(hog):
    running, waiting, last = (started_for("ann", hog, name) for name in ("running", "waiting", "last"))
    await started_for("bob", int)
    running.cancel()
    waiting.cancel()
    await started_for("bob", int)
    assert hog.began == ["running"]
    hog.release.set()
    assert await last == "last" and hog.began == ["running", "last"]


async def test_a_failure_reaches_its_caller_and_the_queue_moves_on(hog):
    failing, following = started_for("ann", int, "x"), started_for("ann", int, "1")
    with pytest.raises(ValueError, match="invalid literal"):
        await failing
    assert await following == 1


async def test_work_that_hangs_does_not_lock_its_person_out(hog, monkeypatch):
    monkeypatch.setattr(threads, "LONGEST_HOLD_SECONDS", 0)
    hanging = started_for("ann", hog, "hangs")
    assert await started_for("ann", int, "1") == 1 and not hanging.done()


async def test_blocks_of_one_kind_take_turns_for_each_person():
    inside, release = [], asyncio.Event()

    async def block(user, kind):
        with act_for(user):
            async with one_at_a_time(kind):
                inside.append((user, kind))
                await release.wait()

    wanted = [("ann", "a"), ("ann", "b"), ("bob", "a"), ("ann", "a")]
    blocks = asyncio.gather(*(block(*each) for each in wanted))
    await asyncio.sleep(0)
    assert inside == wanted[:3]
    release.set()
    await blocks
    assert inside == wanted
