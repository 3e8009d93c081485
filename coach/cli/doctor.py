"""`coach doctor`: what is configured, what works, and what to fix."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

from coach.errors import CoachError, SetupError
from coach.settings import Settings


def doctor() -> None:
    """Check the settings, the teams, the database and the models.

    Each model gets one short request.
    """
    settings = Settings.load()
    if failed := asyncio.run(_examine(settings)):
        raise SetupError(f"To fix: {', '.join(failed)}.")


async def _examine(settings: Settings) -> list[str]:
    from coach.models.providers import choose

    main, router = choose(settings)
    checks: dict[str, Callable[[Settings], Awaitable[str]]] = {
        "keys": _keys,
        "search": _search,
        "teams": _teams,
        "database": _database,
        "model": partial(_model, main),
        **({"router": partial(_model, router)} if router != main else {}),
        "matcher": _matcher,
    }
    failed = []
    for name, check in checks.items():
        try:
            verdict, finding = "ok ", await check(settings)
        except CoachError as error:
            verdict, finding = "FIX", str(error)
            failed.append(name)
        print(f"{verdict} {name:<9}{settings.redact(finding)}", flush=True)
    return failed


async def _keys(settings: Settings) -> str:
    keys = {
        "GOOGLE_API_KEY": settings.google_api_key,
        "OPENAI_API_KEY": settings.openai_api_key,
        "TAVILY_API_KEY": settings.tavily_api_key,
    }
    if settings.openai_base_url and not settings.model:
        raise SetupError("OPENAI_BASE_URL is set, so also set COACH_MODEL=openai:NAME to a model of that server.")
    return ", ".join(f"{name} is {'set' if key else 'not set'}" for name, key in keys.items())


async def _search(settings: Settings) -> str:
    if settings.tavily_api_key:
        return "The Researcher uses Tavily."
    lacking = "" if settings.contact else ", which may refuse it until COACH_CONTACT is your email address or website"
    return f"The Researcher uses Wikipedia{lacking}."


async def _teams(settings: Settings) -> str:
    from coach.engine.team_files import load_teams
    from coach.shipped import PLUGINS, PROMPTS

    return "; ".join(
        f"{team.id} ({', '.join(team.members)})" for team in load_teams(PLUGINS, PROMPTS, settings.prompts).values()
    )


async def _database(settings: Settings) -> str:
    from coach.store import Store

    async with Store(settings) as store:
        return store.database.place


async def _model(name: str, settings: Settings) -> str:
    from coach.models.caller import Caller
    from coach.models.embedded import cached_weights
    from coach.models.pool import ModelPool
    from coach.models.prompt import Prompt

    provider, _, weights = name.partition(":")
    if provider == "local" and not cached_weights(weights or None):
        return f"{weights or 'The built-in model'} is downloaded on first use. To use a key instead, see .env.example."
    pool = ModelPool(settings)
    try:
        model = await pool.get(name)
        await Caller(pool, lambda *_, **__: None, stand_ins=False).stream(
            name, Prompt("Be brief.", "Say hello."), lambda _: None
        )
    finally:
        await pool.close()
    return f"{model.label} answers. {model.abilities.warning}".strip()


async def _matcher(settings: Settings) -> str:
    from coach.models import matcher, weights
    from coach.models.pool import NO_MATCHER

    if not settings.matcher:
        return f"Turned off by COACH_MATCHER. {NO_MATCHER}"
    if not weights.cached(matcher.REPO, matcher.FILES):
        return f"{matcher.REPO} (23 MB) is downloaded on first use."
    matcher.load_embed()(["hello"])
    return f"{matcher.REPO} works."
