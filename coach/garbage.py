"""All the tuning of Python's garbage collector, and of the allocator.

The libraries make about a million objects as they load, and those never die. Looking among them for garbage finds
nothing, yet takes a third of a short command's time, and in the server it would pause a reply.
"""

import atexit
import ctypes
import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_ALLOCATIONS_BETWEEN_COLLECTIONS = 100_000


def collect_rarely() -> None:
    """For the whole process: collect less often, and skip the last collection at the exit."""
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)


@contextmanager
def loading_libraries() -> Iterator[None]:
    """Collect nothing during these imports, and never look at what they made."""
    gc.disable()
    try:
        yield
        exempt_what_is_loaded()
    finally:
        gc.enable()


def exempt_what_is_loaded() -> None:
    """Leave every object that exists now out of all later collections."""
    gc.freeze()


def give_back_memory(file_bytes: int) -> None:
    """After reading a large file. glibc keeps what a thread has freed for that thread, so the next one takes more."""
    if file_bytes > 1_000_000 and sys.platform == "linux":
        trim = getattr(ctypes.CDLL(None), "malloc_trim", None)
        if trim:
            trim(0)
