"""Routes for importing an export: upload, open questions, preview, save and undo."""

import asyncio
import logging
import secrets
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from dataclasses import replace
from functools import partial
from typing import Any

from fastapi import APIRouter, HTTPException, Request
from starlette.requests import ClientDisconnect

from coach.engine import Runner
from coach.kit.basics import CoachError, InputError, LimitError, storable
from coach.kit.pages import Form, TheRunner, User, renderer
from coach.kit.storage import Database
from coach.plugins.wellness.importers.pending import GONE, Pending, drop, pending_of, waiting
from coach.plugins.wellness.importers.preview import CHOICES, read_for, summary
from coach.plugins.wellness.importers.results import Unsettled
from coach.plugins.wellness.importers.store import Imports
from coach.plugins.wellness.importers.unknown import MEANINGS, checked
from coach.plugins.wellness.records.store import Records
from coach.plugins.wellness.routes import TheRecords

router = APIRouter(prefix="/api/import")
render = renderer(__file__)

_ENTRY_BYTES = 120  # About what one takes in the store.

MAX_BYTES = 4 * 10**9
MAX_PENDING = 10
"""Across all users, since each may hold MAX_BYTES of the disk."""
KEEP_SECONDS = 30 * 60
# Further files queue here, so that they take neither the memory nor the threads that chats need.
_READERS = ThreadPoolExecutor(2, "import")
_TOO_BIG = f"That file is over {MAX_BYTES // 10**9} GB, the most that can be imported."


@router.get("")
async def show(runner: TheRunner, records: TheRecords, user: User) -> dict[str, Any]:
    pending, past = await pending_of(runner, user), await Imports(runner.store.database).of(records.owner)
    return {
        "html": render("screen", pending, past, CHOICES | {"columns": MEANINGS}, records.is_sample, MAX_BYTES),
        "tab": "journal",
    }


@router.get("/progress")
async def progress(runner: TheRunner, user: User) -> dict[str, Any]:
    pending = await pending_of(runner, user)
    return {"state": pending and pending.state, "share": pending.share if pending else 0}


@router.post("/file")
async def upload(name: str, request: Request, runner: TheRunner, user: User) -> dict[str, Any]:
    await Imports(runner.store.database).check_open(user)
    if (size := int(request.headers.get("content-length", 0))) > MAX_BYTES:
        raise HTTPException(413, _TOO_BIG)
    drop(runner, user)
    if sum(not each.file.closed for each in waiting(runner).values()) >= MAX_PENDING:
        raise LimitError("This server is busy with other people's imports. Try again in a few minutes.")
    pending = None
    try:
        # Not the system's temporary folder, which is often held in memory.
        runner.settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        file = tempfile.TemporaryFile(dir=runner.settings.home)  # noqa: SIM115 - `drop` closes it.
        pending = waiting(runner)[user] = Pending(storable(name)[-200:], file)
        _keep(runner, user, pending)
        received = 0
        async for chunk in request.stream():
            if (received := received + len(chunk)) > MAX_BYTES:
                raise HTTPException(413, _TOO_BIG)
            pending.advance(received / size if size else 0)
            _keep(runner, user, pending)
            await asyncio.to_thread(file.write, chunk)
        _start_reading(runner, user, pending)
    except OSError as error:
        raise InputError(f"The server cannot hold the file: {error.strerror}.") from None
    except (ClientDisconnect, ValueError):  # The second is a write to a file that was dropped meanwhile.
        raise InputError(GONE) from None
    finally:
        if pending and pending.state == "uploading" and not pending.file.closed:
            drop(runner, user)
    return {}


@router.post("/answer")
async def answer(form: Form, runner: TheRunner, user: User) -> dict[str, Any]:
    pending = await _named(runner, user, form, "asking", "ready")
    given: dict[str, Any] = {name: form[name] for name in CHOICES if form.get(name)}
    if any(value not in CHOICES[name] for name, value in given.items()):
        raise InputError("Choose an answer to each question.")
    layouts = dict(pending.answers.layouts)
    for layout, columns in pending.layouts.items():
        if f"{layout}:0" in form:
            layouts[layout] = checked([form.get(f"{layout}:{at}", "") for at in range(len(columns))], columns)
    pending.answers = replace(pending.answers, **given, layouts=layouts)
    _start_reading(runner, user, pending)
    return {}


@router.post("/save")
async def save(form: Form, runner: TheRunner, user: User) -> dict[str, Any]:
    pending = await _named(runner, user, form, "ready")
    assert pending.reading
    await runner.store.allowance.check_room(user, _ENTRY_BYTES * len(pending.reading.entries))
    saved = await Imports(runner.store.database).save(user, pending.name, pending.reading, confirmed="anyway" in form)
    if waiting(runner).get(user) is pending:
        drop(runner, user)
    return {"said": str(saved)}


@router.post("/cancel")
async def cancel(runner: TheRunner, user: User) -> dict[str, Any]:
    drop(runner, user)
    return {}


@router.post("/undo")
async def undo(form: Form, runner: TheRunner, records: TheRecords) -> dict[str, Any]:
    return {"said": str(await Imports(runner.store.database).undo(records.owner, form.get("id", "")))}


async def _named(runner: Runner, user: str, form: dict[str, str], *states: str) -> Pending:
    """An old tab must not save a file that it never showed."""
    pending = await pending_of(runner, user)
    if not pending or pending.id != form.get("id") or pending.state not in states:
        raise InputError(GONE)
    return pending


def _keep(runner: Runner, user: str, pending: Pending) -> None:
    if pending.expiry:
        pending.expiry.cancel()
    pending.expiry = asyncio.get_running_loop().call_later(KEEP_SECONDS, drop, runner, user)


def _start_reading(runner: Runner, user: str, pending: Pending) -> None:
    pending.advance(0)
    pending.state, pending.id = "reading", secrets.token_hex(8)
    _keep(runner, user, pending)
    pending.task = asyncio.create_task(_read(runner.store.database, user, pending))


async def _read(database: Database, user: str, pending: Pending) -> None:
    try:
        imports, profile = Imports(database), await Records(database, user).profile()
        answers = replace(pending.answers, layouts=await imports.layouts(user) | dict(pending.answers.layouts))
        work = partial(read_for, profile, pending.file, pending.name, answers, pending.advance)
        reading, assumed = await asyncio.get_running_loop().run_in_executor(_READERS, copy_context().run, work)
        pending.assumed = assumed | {name: getattr(answers, name) for name in CHOICES if getattr(answers, name)}
        found = await imports.compare(user, reading)
        pending.summary = await asyncio.to_thread(summary, reading, found, profile)
        pending.reading, pending.doubts = reading, found.doubts
        pending.state, pending.layouts = "ready", reading.layouts
    except Unsettled as error:
        pending.state, pending.questions, pending.layouts = "asking", error.questions, error.layouts
    except CoachError as error:
        pending.state, pending.problem = "failed", str(error)
    except Exception as error:
        if not pending.file.closed:
            # The message may quote the person's records.
            logging.getLogger(__name__).error("Reading an import failed with %s.", type(error).__name__)
        pending.state, pending.problem = "failed", "That file could not be read."
    finally:
        # Still "reading" means that the server is stopping, and would otherwise wait for the thread.
        if pending.state in ("failed", "reading"):
            pending.file.close()
