"""The examples, the folder that `coach new-team` writes, and the desk of docs/own-team.md all run."""

import json
import runpy
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import httpx2
import pytest
from playwright.async_api import expect

from coach import Coach, Settings, SetupError
from tests.browser import serving
from tests.docs import ROOT, examples, write_example_teams
from tests.server import call, calls, route, say

EXAMPLES = ROOT / "examples"


def test_a_new_team_works_as_it_is_written(server, run, monkeypatch):
    code, out = run("new-team", "Help Desk")
    assert code == 0 and f"COACH_PROMPTS='{Path('prompts').resolve()}'" in out
    monkeypatch.setenv("COACH_PROMPTS", "prompts")
    server.script(route("guide"), call("search_knowledge", query="open"), say("At nine [1]."))
    server.script(route("planner", last=True), call("add_days", start="2026-12-25", days=7), say("Friday."))
    assert "about.md, Opening hours" in run("ask", "--team", "help-desk", "When?")[1]
    assert server.requests[-1].tool_results == ["Friday, 2027-01-01"]
    assert all("is there already" in run("new-team", name)[0] for name in ("help-desk", "wellness"))
    assert "starts with a letter" in run("new-team", "../up")[0]


def test_the_docs_build_the_example_desk_and_the_doctor_checks_it(server, run, monkeypatch, tmp_path):
    desk = write_example_teams(tmp_path / "teams") / "support"
    assert all(path.read_bytes() == (EXAMPLES / "support" / path.name).read_bytes() for path in desk.iterdir())
    shutil.copytree(EXAMPLES / "support/knowledge", desk / "knowledge")
    monkeypatch.setenv("COACH_PROMPTS", str(desk.parent))
    server.respond = lambda _: say("Hello.")
    code, out = run("doctor")
    assert code == "To fix: tools." and "can't open file" in out
    shutil.copy(EXAMPLES / "support/tickets.py", desk)
    code, out = run("doctor")
    assert code == 0 and "open_ticket (asks first), queue_length." in out and "1 indexed" in out


async def test_the_support_desk_has_its_own_name_and_no_health_tabs(server, open_coach, serve, visit):
    coach = await open_coach(prompts=EXAMPLES, teams="Support, research", title="Kettle <Help>")
    person = await visit(await serve(coach))
    await expect(person.page).to_have_title("Kettle <Help>")
    await expect(person.page.get_by_role("heading", level=1)).to_have_text("Kettle <Help>")
    await expect(person.page.get_by_role("tab")).to_have_count(0)
    await expect(person.page.locator("#welcome .teams label")).to_contain_text(["🛟 Support", "🔎 Research"])
    server.script(route("orders"), call("find_order", number=1042), say("On its way."), route("product", last=True))
    server.script(calls(call("search_knowledge", query="E4"), call("open_ticket", problem="E4")), say("Unplug it [1]."))
    await person.send("Where is 1042, and what is E4?")
    await person.click("Allow")
    await expect(person.log.locator(".sources")).to_contain_text("manual.pdf, page 3")
    assert "Ticket 1 is open." in server.requests[-1].tool_results[1]
    await person.open_menu()
    await person.click("Delete everything")
    await person.click("Yes")
    await expect(person.page.locator("#chats")).to_contain_text("Your chats will be listed here.")


async def test_an_unknown_team_on_offer_stops_the_start(open_coach):
    with pytest.raises(SetupError, match=r"no team 'suport'.*COACH_TEAMS"):
        await open_coach(teams="suport")


def test_the_graph_script_prints_two_replies_and_exits_cleanly(server):
    server.respond = lambda request: route("nutrition", last=True) if request.schema else say("Try soup.")
    done = subprocess.run([sys.executable, EXAMPLES / "run_graph.py"], capture_output=True, text=True, check=True)
    assert (done.stdout.count("nutrition: Try soup.\n\n"), done.stderr) == (2, "")


def test_the_blocks_script_launches(server):
    demo = runpy.run_path(str(EXAMPLES / "run_blocks.py"))["demo"]
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    address = demo.launch(server_port=port, prevent_thread_lock=True, quiet=True)[1]
    try:
        assert "New Session" in httpx2.get(f"{address}config").text
    finally:
        demo.close()


def test_langgraph_json_names_graphs_whose_schemas_can_be_shown(server):
    for name, target in json.loads((ROOT / "langgraph.json").read_text())["graphs"].items():
        path, variable = target.split(":")
        graph = runpy.run_path(str(ROOT / path))[variable]
        assert graph.name == name and list(graph.get_input_jsonschema()["properties"]) == ["messages"]


async def test_the_example_plug_in_has_a_tool_a_card_and_a_tab(server, visit):
    example = runpy.run_path(EXAMPLES / "bookmarks/bookmarks.py")
    server.script(route("librarian", last=True), call("bookmark", title="<b>Emma</b>"), say("Enjoy it."))
    async with (
        Coach(Settings(prompts=example["TEAMS"], teams="library"), plugins=[example["Bookmarks"]()]) as coach,
        serving(coach) as address,
    ):
        person = await visit(address)
        await person.ask("Bookmark Emma")
        await expect(person.log.locator(".card.bookmark")).to_have_text("🔖 Bookmarked: <b>Emma</b>")
        await person.page.get_by_role("tab", name="Bookmarks").click()
        await expect(person.page.locator("#view .card")).to_have_text("<b>Emma</b>")
        await person.open_menu()
        await expect(person.page.get_by_role("button", name="Delete everything")).to_be_visible()
        await expect(person.page.get_by_text("Load sample data")).to_be_hidden()


def test_the_page_on_plug_ins_quotes_the_example():
    code, quoted = (EXAMPLES / "bookmarks/bookmarks.py").read_text("utf-8"), examples("plugins.md", "python")
    assert quoted and all(part in code for part in quoted)
