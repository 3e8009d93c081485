"""What a release stored opens whole in every later one. The database and its export were written by commit b9e0ccc."""

import io
import json
import shutil
import zipfile
from pathlib import Path

import httpx2
import pytest

from coach import Settings
from tests.browser import serving
from tests.server import call, route, say
from tests.studio import Studio, hand
from tests.turns import ask, cards, only

HERE = Path(__file__).parent
EXPORTED = json.loads((HERE / "b9e0ccc.json").read_text("utf-8"))


@pytest.fixture
async def coach(server, open_coach):
    (home := Settings.load().home).mkdir()
    shutil.copy(HERE / "b9e0ccc.db", home / "coach.db")
    return await open_coach()


@pytest.fixture
async def page(coach):
    """The page's routes, with a session that the release handed out."""
    async with (
        serving(coach) as address,
        httpx2.AsyncClient(base_url=f"{address}/api", headers={"authorization": "Bearer released-session"}) as client,
    ):
        yield client


async def test_every_stored_value_is_still_there(coach):
    today = json.loads(await coach.export())
    for table in EXPORTED.keys() - {"format"}:
        kept = [{name: row[name] for name in old} for row, old in zip(today[table], EXPORTED[table], strict=True)]
        assert kept == EXPORTED[table], table


async def test_every_chat_file_and_tab_shows(page):
    shown = {
        "chat?chat=coach": "Saved to your plan",
        "chat?chat=help": "emergency number",
        "chat?chat=research": "example.org/creatine",
        "chat?chat=panel": "Studiere Statistik",
        "chat?chat=studio": "The site is finished",
        "chat/download?chat=research&format=html": "data:image/png;base64,",
        "site?chat=studio": "<h1>Bread</h1>",
        "profile": "peanuts",
        "journal?all=yes": "Run: 5 km, 28 min",
        "plan?week=2026-12-21": "Easy run",
        "import": "steps.csv",
    }
    for path, words in shown.items():
        assert words in (await page.get(path)).text, path
    files = {row["name"]: row["id"] for row in EXPORTED["files"] if row["kind"] in ("output", "upload")}
    assert (await page.get("file", params={"id": files["sales.csv"]})).status_code == 200
    archive = await page.get("file", params={"id": files["site.zip"]})
    assert zipfile.ZipFile(io.BytesIO(archive.content)).namelist() == ["index.html"]


async def test_every_receipt_can_be_undone(coach, page):
    receipts = [row for row in EXPORTED["events"] if "saved" in row["data"]]
    assert {what for row in receipts for what in row["data"]["saved"]} == {"profile", "entries", "plan"}
    for row in receipts:
        assert "Undone" in (await page.post("undo", json={"turn": row["turn"], "seq": row["seq"]})).text
    left = json.loads(await coach.export())
    assert [row["content"]["kind"] for row in left["entries"]] == ["steps", "steps"]
    assert (left["plan_items"], left["profiles"][0]["facts"].get("allergies")) == ([], None)


async def test_the_chats_go_on_with_their_facts_tables_sources_and_site(server, coach):
    server.script(route("nutrition", last=True), say("Try satay."))
    assert cards(await ask(coach, "Dinner?", thread_id="coach"), "allergy")
    assert "Good run." in server.requests[-1].text

    total = call("run_python", code='print(sql("select sum(amount) as total from sales"))')
    server.script(route("coder"), total, say("25, and still 3 g [1]."), route("FINISH"))
    events = await ask(coach, "The total?", thread_id="research")
    assert "25" in only(events, "step")[0].data["output"] and cards(events, "sources")

    edit = call("edit_file", path="index.html", old="Bread", new="Buns")
    server.respond = Studio("amily", steps=[edit, say("Changed."), hand("kai", done=True)])
    (archive,) = only(await ask(coach, "Say buns", thread_id="studio"), "file")
    assert b"Buns" in zipfile.ZipFile(io.BytesIO(await coach.file(archive.data["id"]))).read("index.html")


async def test_its_chats_are_searched_and_recalled(server, coach):
    assert [chat.thread_id for chat in await coach.store.chats.of("local", "studiere")] == ["panel"]
    await coach.share_profile(True)
    server.script(route("nutrition", last=True), call("recall", query="creatine"), say("As before."))
    (card,) = cards(await ask(coach, "What did we find?", thread_id="new"), "recall")
    assert card.data["sources"][0]["chat"] == "research"
