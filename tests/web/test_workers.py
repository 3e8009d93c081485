import asyncio
import json
import signal
import sys
import zlib
from urllib.parse import urlsplit

import httpx2
import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st

from coach.web.workers.front import session_of
from tests.processes import APP, server_process
from tests.server import route, say
from tests.turns import only

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no workers")


def workers_of(front):
    children = psutil.Process(front.pid).children()
    return sorted((each for each in children if "--multiprocessing-fork" in each.cmdline()), key=lambda each: each.pid)


async def one_for_each_worker(store):
    """The headers of two people, of whom the first belongs to the first worker."""
    found = {}
    while len(found) < 2:
        name = f"person{len(found)}"
        token = await store.people.new_session(name)
        if zlib.crc32(token.encode()) % 2 == len(found):
            found[name] = token
    return {"cookie": f"theme=dark; coach_token={found['person0']}"}, {"authorization": f"Bearer {found['person1']}"}


async def send(client, headers, message, chat=""):
    sent = await client.post("/gradio_api/call/ask", json={"data": [message, chat, ""]}, headers=headers)
    return f"/gradio_api/call/ask/{sent.json()['event_id']}"


async def ask(client, headers, message):
    return (await client.get(await send(client, headers, message), headers=headers)).text


async def test_workers_keep_their_sessions_outlive_each_other_and_stop_cleanly(server, coach, capfd):
    server.respond = lambda request: route("sleep", last=True) if request.schema else say("Dim the lights.")
    ann, bob = await one_for_each_worker(coach.store)
    async with server_process(0, "--workers", "2") as (front, link):
        # One client for both, as a proxy that keeps its connections open would be.
        async with httpx2.AsyncClient(base_url=link.partition("/link")[0], timeout=60) as client:
            for answer in await asyncio.gather(*(ask(client, person, "Sleep?") for person in (ann, bob) * 3)):
                assert "Dim the lights." in answer
            await client.post("/api/import/file?name=a.csv", content=b"Date,Steps\n2026-03-02,5000\n", headers=bob)
            for _ in range(8):
                assert (await client.get("/api/import/progress", headers=bob)).json()["state"]

            # The workers see the real address, so a foreign name is refused and `localhost` leads on.
            assert (await client.get("/", headers={"host": "evil.example"})).status_code == 400
            moved = await client.get("/", headers={"host": f"localhost:{urlsplit(link).port}"})
            assert moved.headers["location"] == str(client.base_url.join("/"))
            assert (await client.post("/api/profile", content=b" " * 20_000_000, headers=ann)).status_code == 413
            owner = {"authorization": f"Bearer {await coach.store.people.new_session('local')}"}
            assert not (await client.get("/api/me", headers=owner)).json()["owner"]
            assert (await client.get("/api/connection", headers=owner)).status_code == 404
            assert (await client.post("/api/model/spare?use=true", headers=owner)).status_code == 404

            reader, writer = await asyncio.open_connection("127.0.0.1", urlsplit(link).port)
            writer.write(b"GET /api/import/progress HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthor")
            await asyncio.sleep(0.1)
            writer.write(f"ization: {bob['authorization']}\r\n\r\n".encode())
            assert json.loads((await reader.read()).partition(b"\r\n\r\n")[2])["state"]
            writer.close()

            doomed, survivor = workers_of(front)
            doomed.kill()
            assert (await client.get("/api/chats", headers=ann)).is_success
            assert (await client.get("/api/import/progress", headers=bob)).json()["state"]

            asked = len(server.requests)
            server.script(route("sleep"), say("Half an answer.", stall_after=2))
            await send(client, bob, "And naps?", "naps")
            await asyncio.to_thread(server.wait_for, asked + 2, 60)
            await asyncio.sleep(1.5)
            replaced = workers_of(front)
            assert len(replaced) == 2 and survivor in replaced and doomed not in replaced
        front.send_signal(signal.SIGTERM)
        assert await front.wait() == 0
        assert not any(each.is_running() for each in replaced)
    (turn,) = await coach.store.chats.turns(await coach.store.chats.find("person1", "naps"))
    assert [(reply.text, reply.data["stopped"]) for reply in only(turn.events, "reply")] == [("Half an", True)]
    log = capfd.readouterr().err
    assert log.count("worker ended") == 1 and "Traceback" not in log


async def test_the_workers_of_a_killed_front_end_too(server):
    async with server_process(0, "--workers", "2") as (front, _):
        assert len(workers_of(front)) == 2
        front.kill()
        async with asyncio.timeout(30):
            assert await front.stdout.read() == b""  # It ends when the last process that shares it has gone.


async def test_what_keeps_the_workers_from_starting_is_said_once(server, monkeypatch):
    monkeypatch.setenv("COACH_TEAMS", "nobody")
    front = await asyncio.create_subprocess_exec(
        sys.executable, APP, "--port", "0", "--workers", "2", stderr=asyncio.subprocess.PIPE
    )
    (line,) = (await front.communicate())[1].decode().splitlines()
    assert front.returncode == 1 and "There is no team 'nobody'" in line


def test_workers_are_refused_with_the_built_in_model_and_on_windows(run, monkeypatch):
    assert "own copy of the built-in model" in run("serve", "--port", 0, "--workers", 2)[0]
    monkeypatch.setattr(sys, "platform", "win32")
    assert "needs Linux or macOS" in run("serve", "--port", 0, "--workers", 2)[0]


@given(st.binary(), st.from_regex(r"[A-Za-z0-9_-]{43}", fullmatch=True), st.sampled_from(["Cookie", "cookie"]))
def test_only_the_head_names_the_session_and_no_bytes_are_too_odd(noise, token, name):
    assert isinstance(session_of(noise), str)
    head = f"POST / HTTP/1.1\r\n{name}: a=1; coach_token={token}; b=2\r\n"
    assert session_of(f"{head}\r\nAuthorization: Bearer body\r\n".encode() + noise) == token
    assert session_of(f"{head}Authorization: bearer own\r\n\r\n".encode()) == "own"
