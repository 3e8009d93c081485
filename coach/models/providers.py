"""Chooses models from the settings, and builds LangChain's client for each."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from ipaddress import ip_address
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from coach.errors import SetupError
from coach.models.embedded import EmbeddedServer, find_weights
from coach.models.weights import Progress
from coach.settings import OPENAI_URL, Settings

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel
    from langchain_openai import ChatOpenAI

GEMINI, GEMINI_LITE = "google:gemini-3.8-flash", "google:gemini-3.5-flash-lite"
OPENAI, OPENAI_LITE = "openai:gpt-6.1-terra", "openai:gpt-6-luna"
EMBEDDED = "local:"


@dataclass(frozen=True, eq=False)
class Model:
    name: str
    """As in COACH_MODEL."""
    label: str
    client: "BaseChatModel"
    patience: float = 1
    """Deadlines are multiplied by this, for a model that may run on a slow CPU."""
    whole_calls: bool = False
    """Whether it sends nothing while it writes a tool call."""
    starter: bool = False
    server: EmbeddedServer | None = None


def choose(settings: Settings) -> tuple[str, str]:
    """The names of the members' model and of the router's."""
    if settings.model:
        main = router = settings.model
    elif settings.google_api_key:
        main, router = GEMINI, GEMINI_LITE
    elif settings.openai_api_key:
        main, router = OPENAI, OPENAI_LITE
    else:
        main = router = EMBEDDED
    return main, settings.router_model or router


def is_embedded(name: str) -> bool:
    return name.startswith(EMBEDDED)


def recipient(name: str, settings: Settings) -> str | None:
    """Who receives what is sent to this model, or None if it is known to stay on this computer."""
    provider = name.partition(":")[0]
    if is_embedded(name):
        return None
    if provider == "openai" and settings.openai_base_url:
        host = urlsplit(settings.openai_base_url).hostname or "an unnamed server"
        return None if is_loopback(host) else host
    return {"google": "Google", "openai": "OpenAI"}.get(provider, provider or name)


def recipients(settings: Settings, also: Iterable[str] = (), *, loopback: bool = True) -> list[str]:
    """Everyone whom a profile may reach. A server on `loopback` may be a proxy for a hosted model.

    The router's model counts: it reads the members' replies, which speak of the profile, and it writes the summary.
    """
    found = set()
    for name in filter(None, (*choose(settings), settings.fallback_model, *also)):
        if who := recipient(name, settings):
            found.add(who)
        elif loopback and not is_embedded(name):
            found.add(f"the model server at {urlsplit(settings.openai_base_url or '').netloc.rpartition('@')[2]}")
    return sorted(found)


def may_share(receivers: Iterable[str], answers: Mapping[str, bool]) -> bool:
    return all(answers.get(name) for name in receivers)


def sharing_question(receivers: Iterable[str]) -> str:
    return (
        f"May your profile and health records go to {' and '.join(receivers)} with your messages? On a free tier, "
        "the vendor's staff may read them and train models on them. They are kept back until you agree, and cards "
        "and checks work either way."
    )


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def connect(name: str, settings: Settings, progress: Progress) -> Model:
    """A model that is ready to call. This blocks while a provider's package or the weights load."""
    provider, _, model = name.partition(":")
    # Retries and deadlines are `Caller`'s job, and a stream that just ends is not a whole reply.
    options: dict[str, Any] = {"max_retries": 0, "require_finish_signal": True}
    if settings.temperature is not None:
        options["temperature"] = settings.temperature
    if provider == "google":
        return Model(name, f"{model} (Google)", _gemini(model, settings, options), whole_calls=True)
    if provider == "local":
        weights = find_weights(model or None, progress)
        progress(f"Starting {weights.name}", 0, 0)
        server = EmbeddedServer(weights)
        client = _compatible(weights.name, server.url, server.key, options)
        return Model(name, f"{weights.name} (on this computer)", client, 5, starter=weights.starter, server=server)
    key = settings.openai_api_key.get_secret_value() if settings.openai_api_key else None
    if url := settings.openai_base_url:
        host = recipient(name, settings)
        client = _compatible(model, url, key or "no-key", options)
        return Model(name, f"{model} ({host or 'a server on this computer'})", client, 1 if host else 3)
    if not key:
        raise SetupError(f"{name} needs a key. Put OPENAI_API_KEY in .env, or OPENAI_BASE_URL for your own server.")
    return Model(name, f"{model} (OpenAI)", _openai(model, key, options))


def _gemini(model: str, settings: Settings, options: dict[str, Any]) -> "BaseChatModel":
    if not settings.google_api_key:
        raise SetupError(f"google:{model} needs a key. Put GOOGLE_API_KEY in .env and restart.")
    from coach.models.gemini import Gemini

    # Flash-Lite thinks least when left alone, and models before Gemini 3 have no such setting.
    if model.startswith(("gemini-3", "gemini-4")) and "lite" not in model:
        options["reasoning_effort"] = "low"
    options.setdefault("temperature", None)
    return Gemini(model=model, api_key=settings.google_api_key, base_url=settings.google_base_url, **options)


def _openai(model: str, key: str, options: dict[str, Any]) -> "ChatOpenAI":
    temperature = options.pop("temperature", None)
    # Left to itself, the client takes an empty OPENAI_BASE_URL, as in .env.example, for the address.
    url = os.environ.get("OPENAI_API_BASE") or OPENAI_URL
    client = _chat_openai(model=model, api_key=key, base_url=url, use_responses_api=True, store=False, **options)
    # A model takes a temperature only while it does not reason, and some cannot stop.
    efforts = (client.profile or {}).get("reasoning_effort_levels", ())
    if "none" in efforts and (temperature is not None or f"openai:{model}" == OPENAI_LITE):
        client.reasoning_effort = "none"
    elif "low" in efforts:
        client.reasoning_effort, temperature = "low", None
    client.temperature = temperature
    return client


def _compatible(model: str, url: str, key: str, options: dict[str, Any]) -> "BaseChatModel":
    return _chat_openai(model=model, api_key=key, base_url=url, use_responses_api=False, stream_usage=True, **options)


def _chat_openai(**options: Any) -> "ChatOpenAI":
    import httpx2
    from langchain_openai import ChatOpenAI

    # The per-chunk timeout swallows cancellation on Python 3.11, and the default HTTP client is shared by
    # the whole process although it works on one event loop only.
    http = httpx2.AsyncClient(timeout=None, limits=httpx2.Limits(max_connections=None), follow_redirects=True)
    return ChatOpenAI(stream_chunk_timeout=None, http_async_client=http, http_socket_options=(), **options)


async def disconnect(model: Model) -> None:
    if http := getattr(model.client, "http_async_client", None):
        await http.aclose()
    elif gemini := getattr(model.client, "client", None):
        await gemini.aio.aclose()
    if model.server:
        model.server.close()
