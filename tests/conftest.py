"""Fixtures for all tests: a clean environment, the scripted server, and a Coach that talks to it."""

import asyncio
import gc
import logging
import os
import shutil
import time
from contextlib import AsyncExitStack
from functools import lru_cache
from pathlib import Path

import certifi
import pytest
from hypothesis import settings as hypothesis_settings

from coach import Coach, Settings, SetupError
from coach.cli import main
from coach.models import embedded
from coach.models.matcher import load_embed
from coach.store import Store
from coach.text import decode
from tests.browser import browser, client, serve, site, visit  # noqa: F401
from tests.postgres import fresh_database
from tests.server import ScriptedServer

STARTER = "HuggingFaceTB/SmolLM2-135M-Instruct"

hypothesis_settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail the run if any test is skipped")


def pytest_configure():
    gc.set_threshold(50_000)
    now = time.localtime()
    if now.tm_hour == 23 and now.tm_min >= 40 and hasattr(time, "tzset"):
        # Many tests work out today's date as they are imported, so the run moves to where midnight is further off.
        os.environ["TZ"] = f"Etc/GMT{2 - now.tm_gmtoff // 3600:+d}"
        time.tzset()


def pytest_collection_finish():
    gc.freeze()  # The libraries are loaded by now, and every full collection would walk them.


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("--no-skips") and reporter and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(autouse=True)
async def own_tasks():
    """The tests share an event loop, so what one leaves running is ended."""
    before = asyncio.all_tasks()
    yield
    if left := asyncio.all_tasks() - before - {asyncio.current_task()}:
        for task in left:
            task.cancel()
        await asyncio.wait(left, timeout=5)


@pytest.fixture(autouse=True)
def own_log_handlers():
    """A command that starts the server's log leaves a handler on this test's captured stream, which is then closed."""
    root = logging.getLogger()
    before = list(root.handlers)
    yield
    for handler in [handler for handler in root.handlers if handler not in before]:
        root.removeHandler(handler)


@pytest.fixture(autouse=True)
def clean_environment(monkeypatch, tmp_path):
    """No test sees the developer's keys, .env or data."""
    for name in list(os.environ):
        if name.startswith(
            ("COACH_", "GOOGLE_", "GEMINI_", "ANTHROPIC_", "OLLAMA_", "OPENAI_", "TAVILY_", "LANGSMITH_", "LANGCHAIN_")
        ):
            monkeypatch.delenv(name)
    monkeypatch.setenv("COACH_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def no_multilingual_matcher(monkeypatch):
    """It is too large to fetch or load in a test. One that needs it puts something in its place."""

    def refuse():
        raise SetupError("Tests do not load it.")

    monkeypatch.setattr("coach.models.pool.load_multilingual", refuse)


@pytest.fixture(scope="session", autouse=True)
def team_files_decoded_once():
    """Nearly every test reads the same ones."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("coach.engine.teams.files.decode", lru_cache(decode))
        yield


@pytest.fixture(scope="session")
def embed():
    try:
        return load_embed()
    except SetupError as error:
        pytest.skip(f"needs the matcher's weights: {error}")


@pytest.fixture
def starter(embed, monkeypatch):
    """The settings that choose the real starter model and matcher."""
    try:
        embedded.find_weights(STARTER, lambda *_: None)
    except SetupError as error:
        pytest.skip(f"needs the starter's weights: {error}")
    usual = embedded._parameters

    def on_one_core(*arguments):
        """llama.cpp's threads spin while they wait for each other, so beside other tests two are slower than one."""
        parameters = usual(*arguments)
        parameters.cpuparams.n_threads = parameters.cpuparams_batch.n_threads = 1
        return parameters

    monkeypatch.setattr(embedded, "_parameters", on_one_core)
    return {"model": f"local:{STARTER}", "matcher": True, "temperature": 0}


@pytest.fixture(scope="session")
def one_certificate(tmp_path_factory):
    """Each HTTP client reads all trusted certificates as it starts, which would take a fifth of the tests' time."""
    first, end, _ = Path(certifi.where()).read_bytes().partition(b"-----END CERTIFICATE-----")
    (path := tmp_path_factory.mktemp("trust") / "one.pem").write_bytes(first + end)
    return path


@pytest.fixture
def server(monkeypatch, one_certificate):
    """The scripted server, with the environment pointing at it as an OpenAI-compatible one."""
    with ScriptedServer() as server:
        monkeypatch.setenv("COACH_MODEL", "openai:scripted")
        monkeypatch.setenv("OPENAI_BASE_URL", server.openai_url)
        monkeypatch.setenv("OPENAI_API_KEY", server.key)
        monkeypatch.setenv("COACH_TAVILY_URL", server.url)
        monkeypatch.setenv("COACH_WIKIPEDIA_URL", f"{server.url}/w/api.php")
        monkeypatch.setenv("COACH_OPENVERSE_URL", server.url)
        monkeypatch.setenv("COACH_OPENFOODFACTS_URL", server.url)
        monkeypatch.setenv("COACH_MATCHER", "false")
        monkeypatch.setenv("COACH_RETRY_SECONDS", "0")
        monkeypatch.setenv("SSL_CERT_FILE", str(one_certificate))
        yield server


@pytest.fixture
def gemini(server, monkeypatch):
    """The same server, reached as Gemini with nothing set but a key."""
    monkeypatch.delenv("COACH_MODEL")
    monkeypatch.setenv("GOOGLE_API_KEY", server.key)
    monkeypatch.setenv("GOOGLE_GEMINI_BASE_URL", server.url)
    return server


@pytest.fixture
def anthropic(server, monkeypatch):
    monkeypatch.setenv("COACH_MODEL", "anthropic:claude-sonnet-5-6")
    monkeypatch.setenv("ANTHROPIC_API_KEY", server.key)
    monkeypatch.setenv("ANTHROPIC_BASE_URL", server.url)
    return server


@pytest.fixture
def ollama(server, monkeypatch):
    monkeypatch.setenv("COACH_MODEL", "ollama:qwen3")
    monkeypatch.setenv("OLLAMA_HOST", server.url)
    return server


@pytest.fixture(params=["gemini", "responses", "chat"])
def api(request, server, monkeypatch):
    """Runs a test through each real client."""
    if request.param in ("gemini", "anthropic", "ollama"):
        request.getfixturevalue(request.param)
    elif request.param == "responses":
        monkeypatch.delenv("COACH_MODEL")
        monkeypatch.delenv("OPENAI_BASE_URL")
        monkeypatch.setenv("OPENAI_API_BASE", server.openai_url)
    return request.param


@pytest.fixture
def postgres(clean_environment, monkeypatch):
    """The URL of an empty PostgreSQL database, with the environment pointing at it."""
    if not (server_url := os.environ.get("TEST_POSTGRES_URL")):
        pytest.skip("needs TEST_POSTGRES_URL: a PostgreSQL server on which tests may create databases")
    with fresh_database(server_url) as url:
        monkeypatch.setenv("COACH_DATABASE_URL", url.render_as_string(hide_password=False))
        yield url


@pytest.fixture(params=["sqlite", "postgres"])
def backend(request, clean_environment):
    if request.param == "postgres":
        request.getfixturevalue("postgres")
    return request.param


@pytest.fixture
async def store(backend):
    async with Store(Settings.load()) as store:
        assert store.database.is_sqlite == (backend == "sqlite")
        yield store


@pytest.fixture(scope="session")
async def empty_database(tmp_path_factory):
    """To copy it takes a fraction of the time that the migrations do."""
    async with Store(Settings(home=tmp_path_factory.mktemp("empty"), database_url=None)) as store:
        return Path(store.database.place)


@pytest.fixture
async def open_coach(empty_database):
    """Opens a Coach on the environment's settings, changed by keywords."""
    async with AsyncExitStack() as stack:

        def open_coach(**changes):
            coach = Coach(Settings.load().model_copy(update=changes))
            if not coach.settings.database_url and not coach.settings.home.exists():
                coach.settings.home.mkdir(mode=0o700, parents=True)
                shutil.copy(empty_database, coach.settings.home)
            coach.thread_id = "default"  # So that a test can name the chat.
            return stack.enter_async_context(coach)

        yield open_coach


@pytest.fixture
async def coach(server, open_coach):
    return await open_coach()


@pytest.fixture
def run(capsys):
    """Runs `coach ...` and returns its exit code (or message) and its output."""

    def run(*arguments):
        with pytest.raises(SystemExit) as exit:
            main([str(argument) for argument in arguments])
        return exit.value.code, capsys.readouterr().out

    return run
