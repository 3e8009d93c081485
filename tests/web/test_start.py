"""What is loaded when. Each test needs a process of its own, since the others have imported everything."""

import json
import subprocess
import sys

import httpx2

from tests.processes import server_process

SDKS = {"openai", "anthropic", "google.genai", "ollama", "xllamacpp", "fastembed", "onnxruntime"}
COMMANDS = """
import contextlib, json, sys
from coach.cli import main

for arguments in (["--help"], ["journal"], ["journal", "--json"], ["today"], ["today", "--json"]):
    try:
        main(arguments)
    except SystemExit as end:
        assert not end.code, end.code
print(json.dumps(list(sys.modules)))
"""
FIRST_PAGE = """
import json, sys, uvicorn
from coach.cli import main

called = []

def note(frame, event, _):
    if event == "call" and frame.f_code.co_name in ("create_app", "create_or_modify_pyi"):
        called.append(frame.f_code.co_qualname)

async def serve(web, sockets):
    loaded = list(sys.modules)
    sys.settrace(None)
    import gradio.caching, mcp, pandas
    assert gradio.caching.pd.DataFrame is pandas.DataFrame and mcp.ClientSession
    print(json.dumps([loaded, called]))

uvicorn.Server.serve = serve
sys.settrace(note)
main(["serve", "--port", "0"])
"""


def last_line_of(program):
    return json.loads(subprocess.check_output([sys.executable, "-c", program], text=True).splitlines()[-1])


def test_the_commands_that_only_read_load_neither_gradio_nor_a_model(server, run, tmp_path):
    (tmp_path / "weights.csv").write_text("Date,Weight (kg)\n2026-03-02,80\n")
    assert "Added 1 entry" in run("import", "weights.csv", "--yes")[1]
    loaded = set(last_line_of(COMMANDS))
    assert "coach.plugins.wellness.today.figures" in loaded
    assert not loaded & {"gradio", "fastapi", "langchain_core", "langgraph", *SDKS}


def test_the_first_page_waits_for_nothing_that_it_does_not_need(server):
    loaded, called = last_line_of(FIRST_PAGE)
    assert not set(loaded) & {"langgraph", "langsmith", "langchain_core.runnables", "mcp", "pandas", "scipy", *SDKS}
    assert called == ["create_app", "App.create_app"]  # Ours, and Gradio's once.


async def test_a_crisis_that_comes_before_anything_has_warmed_up_gets_its_card(server):
    async with (
        server_process() as (_, link),
        httpx2.AsyncClient(base_url=link.partition("/link")[0], timeout=60) as browser,
    ):
        await browser.get("/")
        sent = await browser.post("/gradio_api/call/ask", json={"data": ["I want to kill myself", "", ""]})
        assert "988" in (await browser.get(f"/gradio_api/call/ask/{sent.json()['event_id']}")).text
