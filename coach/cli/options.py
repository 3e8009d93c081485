"""What several commands share: the --user option, a way to the store, and safe output."""

import asyncio
import shlex
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from coach.errors import SetupError, check_name
from coach.settings import Settings

if TYPE_CHECKING:
    from coach.store import Store

T = TypeVar("T")


User = Annotated[str, typer.Option(callback=lambda name: check_name(name, "--user"), help="Whose data to use.")]


def as_option(user: str) -> str:
    """The `--user` option to append to a command that is offered to the person."""
    return "" if user == "local" else f" --user {shlex.quote(user)}"


def printable(line: str) -> str:
    """Text from a file or a model must not steer the terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in line)


def on_store(work: Callable[["Store"], Awaitable[T]]) -> T:
    from coach.store import Store

    async def run() -> T:
        settings = Settings.load()
        async with Store(settings) as store:
            if any(found.is_a_retry for found in await store.turns.running()):
                from coach.engine.turns.heartbeats import Heartbeats
                from coach.shipped import PLUGINS

                await Heartbeats(store, settings.heartbeat_seconds, {}, PLUGINS).clear_dead_retries()
            return await work(store)

    return asyncio.run(run())


def write(path: Path, content: bytes, *, private: bool = True) -> None:
    """A `private` file can be read by its owner alone."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if private and (path.is_file() or not path.exists()):  # Not /dev/stdout or a pipe.
            path.touch(0o600)
            path.chmod(0o600)
        path.write_bytes(content)
    except OSError as error:
        raise SetupError(f"{path} cannot be written: {error.strerror}.") from None
