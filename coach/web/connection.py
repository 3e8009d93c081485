"""The Model screen, where the owner of a private server connects a model and the search with no restart.

What passes the test is written to .env. No key ever comes back to the page.
"""

import asyncio
import os
from pathlib import Path
from typing import Any

from dotenv import set_key
from fastapi import APIRouter, Depends, HTTPException
from pydantic import SecretStr, ValidationError

from coach.engine import Runner
from coach.errors import InputError, SetupError
from coach.models import providers
from coach.models.pool import ModelPool
from coach.models.probe import probe
from coach.models.providers import PROVIDERS, Provider
from coach.settings import Settings, dotenv_text, variable_of
from coach.web.markup import render
from coach.web.owner import is_owner
from coach.web.routes import Form, TheRunner, User

CHOICES = {id_: choice for provider in PROVIDERS.values() for id_, choice in provider.choices.items()}
_PREFIXES = {id_: prefix for prefix, provider in PROVIDERS.items() for id_ in provider.choices}


async def _owner_only(runner: TheRunner, user: User) -> None:
    if not (runner.has_model_screen and await is_owner(runner, user)):
        raise HTTPException(404, "Not found.")


router = APIRouter(prefix="/api/connection", dependencies=[Depends(_owner_only)])


@router.get("")
async def show(runner: TheRunner, choice: str = "") -> dict[str, Any]:
    return {"html": _screen(runner, choice)}


@router.post("")
async def test_and_use(form: Form, runner: TheRunner) -> dict[str, Any]:
    if form.get("choice") not in CHOICES:
        raise InputError("Choose a service.")
    changes = _changes(form["choice"], form, runner.settings)
    pool = ModelPool(_with(runner.settings, changes))
    try:
        if providers.is_embedded(pool.main):
            found = "The chat shows how far it has come."
        else:
            settings = pool.settings
            pool.settings = settings.model_copy(update={"retries": 0})
            found = await probe(pool, pool.main, form=pool.router == pool.main, on_page=True)
            if pool.router != pool.main:
                await probe(pool, pool.router, tools=False, on_page=True)
            pool.settings = settings
        note = await asyncio.to_thread(_keep, changes)
    except BaseException:
        await pool.close()
        raise
    runner.use_models(pool)
    pool.warm()
    return {"view": _screen(runner, form["choice"], f"Connected. {found} {note}")}


@router.post("/search")
async def set_search(form: Form, runner: TheRunner) -> dict[str, Any]:
    changes = {name: form[name] for name in ("tavily_api_key", "contact") if form.get(name)}
    settings = _with(runner.settings, changes)
    note = await asyncio.to_thread(_keep, changes)
    runner.settings = runner.models.settings = settings
    return {"said": f"Saved. {note}", "card": render("connection", "saved")}


@router.post("/improve")
async def improve(runner: TheRunner) -> dict[str, Any]:
    runner.models.improve()
    return {}


@router.post("/cancel")
async def cancel_download(runner: TheRunner) -> dict[str, Any]:
    runner.models.cancel_download()
    return {}


def _changes(chosen: str, form: dict[str, str], settings: Settings) -> dict[str, str]:
    """An empty value unsets a setting."""
    choice, prefix = CHOICES[chosen], _PREFIXES[chosen]
    provider = PROVIDERS[prefix]
    name, key, address = (form.get(field, "") for field in ("model", "key", "address"))
    main, router_ = (f"{prefix}:{name.removeprefix(f'{prefix}:')}", "") if name else provider.defaults
    if choice.address and not name:
        raise InputError("Enter the model's name, as that server lists it.")
    if choice.address == "needed" and not address:
        raise InputError("Enter the server's address.")
    changes = {"model": main, "router_model": router_, "compact": "true" if form.get("compact") else ""}
    changes |= {setting: form.get(setting, "") for setting in choice.more}
    moved = False
    if provider.address:
        changes[provider.address] = address if choice.address else ""
        moved = changes[provider.address].rstrip("/") != _plain(getattr(settings, provider.address))
    if provider.key and (key or moved):  # A stored key never goes to another address.
        changes[provider.key] = key
    if key and provider.gateway:  # It is kept beside the address that it was tested on.
        changes[provider.gateway] = "" if choice.address else getattr(settings, provider.gateway) or ""
    if provider.key and not choice.address and not changes.get(provider.key, getattr(settings, provider.key)):
        raise InputError(f"Paste your {choice.label} key.")
    return changes


def _with(settings: Settings, changes: dict[str, str]) -> Settings:
    if not all(value.isprintable() and "${" not in value for value in changes.values()):
        raise InputError("A value holds a character that cannot be stored.")
    try:
        checked = Settings.model_validate(changes)
    except ValidationError as error:
        problem = error.errors()[0]
        raise InputError(
            f"{variable_of(str(problem['loc'][0]))}: {problem['msg'].removeprefix('Value error, ')}."
        ) from None
    return settings.model_copy(
        update={name: getattr(checked, name) if value else None for name, value in changes.items()}
    )


def _keep(changes: dict[str, str]) -> str:
    """Returns a warning where the environment will win over .env at the next start."""
    path = Path(".env")
    try:
        path.touch(0o600)
        path.chmod(0o600)
        found = dotenv_text().encoding
        encoding = "utf-8" if found == "ascii" or not path.stat().st_size else found
        for name, value in changes.items():
            set_key(path, variable_of(name), value, encoding=encoding)
    except (OSError, UnicodeError):
        raise SetupError(f"{path.resolve()} cannot be written, so nothing was changed.") from None
    kept = Settings.load()
    differing = (name for name, value in changes.items() if _plain(getattr(kept, name)) != value.rstrip("/"))
    over = [variable for variable in map(variable_of, differing) if os.environ.get(variable)]
    return f"After a restart, {' and '.join(over)} in the environment will win over this." if over else ""


def _plain(value: object) -> str:
    """A setting as .env has it."""
    if isinstance(value, SecretStr):
        return value.get_secret_value().rstrip("/")
    return "true" if value is True else str(value or "").rstrip("/")


def _screen(runner: Runner, chosen: str, result: str = "") -> str:
    settings = runner.settings
    prefix, _, name = runner.models.main.partition(":")
    current = _as_set(PROVIDERS[prefix], settings)
    chosen = chosen if chosen in CHOICES else current
    choice, provider = CHOICES[chosen], PROVIDERS[_PREFIXES[chosen]]
    address = getattr(settings, provider.address) if choice.address else ""
    shown = {
        "model": name if chosen == current and runner.models.main != provider.defaults[0] else "",
        "usual_model": "" if choice.address else provider.defaults[0].partition(":")[2],
        "address": address if address and "@" not in address and "?" not in address else "",
        "takes_key": bool(provider.key),
        "has_key": bool(provider.key and getattr(settings, provider.key)) and chosen == _as_set(provider, settings),
        "more": {setting: getattr(settings, setting) or "" for setting in choice.more},
        "compact": bool(settings.compact),
        "has_tavily": bool(settings.tavily_api_key),
        "contact": settings.contact or "",
    }
    return render("connection", "screen", CHOICES, chosen, shown, runner.models.readiness().label, result)


def _as_set(provider: Provider, settings: Settings) -> str:
    """Which of a provider's choices the settings amount to."""
    has_address = bool(provider.address and getattr(settings, provider.address))
    fitting = (id_ for id_, choice in provider.choices.items() if bool(choice.address) == has_address)
    return next(fitting, next(iter(provider.choices)))
