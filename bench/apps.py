"""Starts the apps as processes, and asks them as their pages do."""

import asyncio
import json
import os
import socket
import subprocess
import sys
import time
import uuid
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import aiohttp
import psutil

from bench.model import FIRST_WORD, LAST_WORD

ROOT = Path(__file__).parent.parent
RELEASED = "772867f"
_SERVICES = ("TAVILY", "OPENVERSE", "OPENFOODFACTS")


def browser_session():
    """No connection is used twice: a server that has been frozen closes its idle ones under the next request."""
    return aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(force_close=True),
        cookie_jar=aiohttp.CookieJar(unsafe=True),
        timeout=aiohttp.ClientTimeout(300),
        read_bufsize=2**24,
    )


@asynccontextmanager
async def process(*arguments, **options):
    child = await asyncio.create_subprocess_exec(sys.executable, *map(str, arguments), **options)
    try:
        yield child
    finally:
        if child.returncode is None:
            child.kill()
        await child.wait()


@contextmanager
def released():
    """A folder with the code of the last release."""
    with TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", RELEASED], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        yield Path(folder)


@dataclass
class Timing:
    first: float
    whole: float
    pause: float
    """The longest time inside the reply for which no word came."""


@dataclass
class App:
    url: str
    process: psutil.Process
    home: Path
    textbook: bool
    launched: float
    start_seconds: float

    async def arrive(self, session):
        """Get a cookie, and the number of the handler that the page calls."""
        async with session.get(f"{self.url}/config") as answer:
            return next(each["id"] for each in (await answer.json())["dependencies"] if each["backend_fn"])

    async def ask(self, session, handler, message, chat=None, first_word=FIRST_WORD, last_word=LAST_WORD, **more):
        """Raises unless the whole reply arrives. `more` has further fields of the page's order."""
        chat = chat or uuid.uuid4().hex
        data = [message, chat] if self.textbook else [json.dumps({"chat": chat, "message": message, **more})]
        hash_, began, grew, words, whole = uuid.uuid4().hex, time.perf_counter(), [], -1, None
        order = {"data": data, "fn_index": handler, "session_hash": hash_}
        async with session.post(f"{self.url}/gradio_api/queue/join", json=order) as joined:
            joined.raise_for_status()
        async with session.get(f"{self.url}/gradio_api/queue/data?session_hash={hash_}") as stream:
            async for line in stream.content:
                if not whole and first_word.encode() in line and line.count(b" word") > words:
                    words = line.count(b" word")
                    grew.append(time.perf_counter() - began)
                if not whole and last_word.encode() in line:
                    whole = time.perf_counter() - began
        if not whole:
            raise RuntimeError("the reply did not arrive")
        return Timing(grew[0], whole, max(later - each for each, later in zip(grew, [*grew[1:], whole], strict=True)))

    def megabytes(self):
        return self._total(lambda each: each.memory_info().rss) / 2**20

    def cpu_seconds(self):
        return self._total(lambda each: sum(each.cpu_times()[:2]))

    async def cpu_seconds_at_rest(self):
        """Once the work that follows turns is done too, such as indexing them for search."""
        while True:
            before = self.cpu_seconds()
            await asyncio.sleep(0.5)
            if self.cpu_seconds() - before < 0.05:
                return before

    def _total(self, measure):
        total = measure(self.process)
        for child in self.process.children():
            with suppress(psutil.NoSuchProcess):  # A sandbox that has just ended.
                total += measure(child)
        return total


def environment(model_url, home, root):
    ours = ("COACH_", "LANGSMITH_", "LANGCHAIN_", "PYTHONDONTWRITE")
    return {
        **{name: value for name, value in os.environ.items() if not name.startswith(ours)},
        **{f"COACH_{service}_URL": model_url for service in _SERVICES},
        "COACH_WIKIPEDIA_URL": f"{model_url}/w/api.php",
        "COACH_CONTACT": "bench@example.org",
        "COACH_HOME": home,
        "COACH_MODEL": "openai:paced",
        "OPENAI_BASE_URL": f"{model_url}/v1",
        "OPENAI_API_KEY": "none",
        "PYTHONPATH": str(root),
    }


@asynccontextmanager
async def app(model_url, root=ROOT, options=(), **variables):
    """Coach Alex from the folder `root`, or without one the textbook app. `options` are those of `coach serve`."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [root / "app.py", "--port", port, *options] if root else ["-m", "bench.textbook", port, 40]
    with TemporaryDirectory() as home:
        began, url = time.perf_counter(), f"http://127.0.0.1:{port}"
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        env = environment(model_url, home, root or ROOT) | variables
        async with process(*command, env=env, cwd=home, **quiet) as child:
            async with browser_session() as session, asyncio.timeout(120):
                while not await _answers(session, url):
                    assert child.returncode is None, f"{command} ended at once: run it to see why"
                    await asyncio.sleep(0.02)
            yield App(url, psutil.Process(child.pid), Path(home), not root, began, time.perf_counter() - began)


async def _answers(session, url):
    with suppress(aiohttp.ClientError):
        async with session.get(url) as page:
            return page.ok and bool(await page.read())
    return False
