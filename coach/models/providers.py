"""Chooses models from the settings, and builds LangChain's client for each."""

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from ipaddress import ip_address
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from coach.errors import SetupError
from coach.models.abilities import STARTER, Abilities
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
    abilities: Abilities = field(default_factory=Abilities)
    server: EmbeddedServer | None = None


@dataclass(frozen=True)
class Provider:
    connect: Callable[[str, Settings, dict[str, Any], Progress], Model]
    """Makes a model from what follows the provider's name, the settings and the client's options."""
    recipient: Callable[[Settings], str]
    """Who receives the text, as the person is asked about it. Empty where it never leaves this process."""
    is_local: Callable[[Settings], bool] = lambda _: False
    key: str = ""
    """The variable that holds its key."""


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


def provider_of(name: str) -> Provider:
    """An unknown provider is taken to send the text away."""
    prefix = name.partition(":")[0]
    return PROVIDERS.get(prefix) or Provider(_unknown, lambda _: prefix)


def is_embedded(name: str) -> bool:
    return name.startswith(EMBEDDED)


def recipients(settings: Settings, also: Iterable[str] = (), *, loopback: bool = True) -> list[str]:
    """Everyone whom a chat's text may reach. A server on `loopback` may be a proxy for a hosted model.

    The router's model counts: it reads the members' replies, and it writes the summary.
    """
    used = map(provider_of, filter(None, (*choose(settings), settings.fallback_model, *also)))
    return sorted({each.recipient(settings) for each in used if loopback or not each.is_local(settings)} - {""})


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def connect(name: str, settings: Settings, progress: Progress) -> Model:
    """A model that is ready to call. This blocks while a provider's package or the weights load."""
    # Retries and deadlines are `Caller`'s job, and a stream that just ends is not a whole reply.
    options: dict[str, Any] = {"max_retries": 0, "require_finish_signal": True}
    if settings.temperature is not None:
        options["temperature"] = settings.temperature
    return provider_of(name).connect(name.partition(":")[2], settings, options, progress)


def _unknown(model: str, *_: object) -> Model:
    raise SetupError(f"The provider of {model} is unknown. Known: {', '.join(PROVIDERS)}.")


def _connect_embedded(model: str, settings: Settings, options: dict[str, Any], progress: Progress) -> Model:
    weights = find_weights(model or None, progress)
    progress(f"Starting {weights.name}", 0, 0)
    server = EmbeddedServer(weights)
    client, abilities = (
        _compatible(weights.name, server.url, server.key, options),
        STARTER if weights.starter else Abilities(),
    )
    return Model(f"local:{model}", f"{weights.name} (on this computer)", client, 5, abilities=abilities, server=server)


def _connect_google(model: str, settings: Settings, options: dict[str, Any], _: Progress) -> Model:
    if not settings.google_api_key:
        raise SetupError(f"google:{model} needs a key. Put GOOGLE_API_KEY in .env and restart.")
    from coach.models.gemini import Gemini

    # Flash-Lite thinks least when left alone, and models before Gemini 3 have no such setting.
    if model.startswith(("gemini-3", "gemini-4")) and "lite" not in model:
        options["reasoning_effort"] = "low"
    options.setdefault("temperature", None)
    client = Gemini(model=model, api_key=settings.google_api_key, base_url=settings.google_base_url, **options)
    return Model(f"google:{model}", f"{model} (Google)", client, whole_calls=True)


def _connect_openai(model: str, settings: Settings, options: dict[str, Any], _: Progress) -> Model:
    name, key = f"openai:{model}", settings.openai_api_key.get_secret_value() if settings.openai_api_key else None
    if url := settings.openai_base_url:
        place, patience = (
            ("a server on this computer", 3) if _openai_is_local(settings) else (_openai_recipient(settings), 1)
        )
        return Model(name, f"{model} ({place})", _compatible(model, url, key or "no-key", options), patience)
    if not key:
        raise SetupError(f"{name} needs a key. Put OPENAI_API_KEY in .env, or OPENAI_BASE_URL for your own server.")
    return Model(name, f"{model} (OpenAI)", _openai(model, key, options))


def _openai_is_local(settings: Settings) -> bool:
    return is_loopback(urlsplit(settings.openai_base_url or "").hostname or "")


def _openai_recipient(settings: Settings) -> str:
    if not settings.openai_base_url:
        return "OpenAI"
    url = urlsplit(settings.openai_base_url)
    return (
        f"the model server at {url.netloc.rpartition('@')[2]}"
        if _openai_is_local(settings)
        else url.hostname or "an unnamed server"
    )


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


PROVIDERS = {
    "google": Provider(_connect_google, lambda _: "Google", key="GOOGLE_API_KEY"),
    "openai": Provider(_connect_openai, _openai_recipient, _openai_is_local, key="OPENAI_API_KEY"),
    "local": Provider(_connect_embedded, lambda _: "", lambda _: True),
}
