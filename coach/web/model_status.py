"""The model's chip, and the spare model on this computer for when a hosted one cannot be reached."""

import asyncio
from typing import Any

from fastapi import APIRouter, HTTPException, Request

from coach.engine import Runner
from coach.errors import InputError
from coach.models.embedded import cached_weights
from coach.models.pool import ModelPool
from coach.models.providers import EMBEDDED, is_embedded
from coach.store.people import OWNER
from coach.web.markup import render
from coach.web.owner import is_owner
from coach.web.routes import TheRunner

router = APIRouter(prefix="/api/model")

_CHOICE = ("model", "router_model", "fallback_model", "compact")


@router.get("")
async def show(runner: TheRunner, request: Request) -> dict[str, Any]:
    state, host = runner.models.readiness(), await _is_host(runner, request)
    on_spare = host and is_embedded(runner.models.main) and hasattr(request.app.state, "hosted")
    return {
        "html": render("page", "chip", state, on_spare),
        "news": render("page", "model_news", state),
        "loading": bool(state.loading),
        "spare": host and await _has_spare(runner, request),
    }


@router.post("/spare")
async def switch(use: bool, runner: TheRunner, request: Request) -> None:
    """For everybody on this server, until it is switched back or restarted. Nothing is downloaded."""
    if not await _is_host(runner, request):
        raise HTTPException(404, "Not found.")
    if use == is_embedded(runner.models.main):
        return
    if use:
        if not await _has_spare(runner, request, afresh=True):
            raise InputError("There is no model on this computer.")
        request.app.state.hosted = {name: getattr(runner.settings, name) for name in _CHOICE}
    choice = dict.fromkeys(_CHOICE) | {"model": EMBEDDED} if use else getattr(request.app.state, "hosted", {})
    runner.use_models(ModelPool(runner.settings.model_copy(update=choice)))


async def _is_host(runner: Runner, request: Request) -> bool:
    if not request.app.state.alone:
        return False
    return request.state.user == OWNER or await is_owner(runner, request.state.user)


async def _has_spare(runner: Runner, request: Request, *, afresh: bool = False) -> bool:
    """A find is remembered, because looking reads the whole of the weights."""
    if is_embedded(runner.models.main):
        return False
    if afresh or not getattr(request.app.state, "spare", None):
        request.app.state.spare = await asyncio.to_thread(cached_weights, None)
    return bool(request.app.state.spare)
