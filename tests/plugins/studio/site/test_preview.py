import asyncio
import base64
import io
import zipfile

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st
from playwright.async_api import expect

from coach import Event
from coach.errors import InputError
from coach.plugins.studio.site.preview import inlined
from coach.store.files import File

SITE = {
    "index.html": """<!doctype html><link rel="stylesheet" href="css/a.css"><script defer src="a.js"></script>
        <h1>Bees</h1><img alt="dot" srcset="gone.svg 0.5x, dot.svg 1x"><a href="more.html#end">More</a>""",
    "more.html": """<a href="#end">Down</a><p style="height: 3000px"></p><a id="end" href="./">Home</a>""",
    "css/a.css": '@import "b.css"; body { background: url(../dot.svg) }',
    "css/b.css": '@import "a.css"; h1 { color: rgb(1, 2, 3) }',
    "a.js": 'document.querySelector("h1").innerHTML += " </script>é"',
    "dot.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="7" height="7"/>',
}
HOSTILE = """<link rel="preconnect" href="TRAP"><img src="TRAP/img"><form action="TRAP/form"></form>
<iframe srcdoc="<script>top.postMessage('inner', '*')</script>"></iframe><p></p><script>
const inner = "<script>top.postMessage('inner', '*')<\\/script>", key = "src" + "doc";
const frame = () => document.body.appendChild(document.createElement("iframe"));
const tries = {
  parent: () => parent.document.title, cookie: () => document.cookie, storage: () => localStorage.length,
  app: () => fetch("APP/api/chats", {mode: "no-cors", credentials: "include"}),
  fetch: () => fetch("TRAP/fetch", {mode: "no-cors"}), popup: () => open("TRAP/popup").name,
  top: () => top.location = "TRAP/top", rtc: () => RTCPeerConnection, borrowed: () => frame().contentWindow.Object,
  inner: () => frame()[key] = inner, markup: () => frame().outerHTML = `<iframe ${key}="${inner}">`,
};
(async () => {
  const worked = [];
  for (const [name, attempt] of Object.entries(tries)) try { await attempt(); worked.push(name); } catch {}
  document.forms[0].submit();
  document.querySelector("p").textContent = `worked: [${worked}]`;
})();
</script><button onclick="location = 'TRAP/self'">Leave</button>"""


async def build(coach, user, site, turn="t"):
    chat = await coach.store.turns.begin(user, "a", "wellness", Event(turn, 0, "message", text="hi"), {})
    for name, text in site.items():
        await coach.store.files.put(chat, "site", File(name, "text/plain", text.encode()))
    card = Event(turn, 1, "card", data={"kind": "preview", "version": turn})
    await coach.store.turns.append([card, Event(turn, 2, "done", data={"status": "ok", "interrupted": True})])


class Trap(asyncio.Protocol):
    """A listener that records who connects and what they send, and never blocks the event loop."""

    def __init__(self):
        self.url, self.connections, self.received = "", [], b""

    def connection_made(self, transport):
        self.connections.append(transport)

    def data_received(self, data):
        self.received += data


@pytest.fixture
async def trap():
    trap = Trap()
    listener = await asyncio.get_running_loop().create_server(lambda: trap, "127.0.0.1", 0)
    trap.url = f"http://127.0.0.1:{listener.sockets[0].getsockname()[1]}"
    yield trap
    for each in (listener, *trap.connections):
        each.close()


async def test_the_site_shows_and_a_hostile_page_reaches_nothing(coach, site, visit, trap):
    async with asyncio.timeout(180):  # Playwright's `evaluate` has no deadline of its own.
        page = (await visit(f"{site}/link/{await coach.store.people.new_link('ann', 1)}")).page
        hostile = HOSTILE.replace("TRAP", trap.url).replace("APP", site)
        await build(coach, "ann", SITE, "t1")
        await build(coach, "ann", {"bad.html": hostile}, "t2")
        await page.evaluate("addEventListener('message', ({data}) => window.inner ||= data === 'inner')")
        await page.evaluate("coach.open('a')")
        frame = page.frame_locator(".preview iframe")
        await expect(frame.locator("h1")).to_have_text("Bees é")
        await expect(page.locator(".card.preview:visible")).to_have_count(1)
        await expect(frame.locator("h1")).to_have_css("color", "rgb(1, 2, 3)")
        await expect(frame.locator("img")).to_have_js_property("naturalWidth", 7)
        assert "data:image/svg" in await frame.locator("body").evaluate("e => getComputedStyle(e).backgroundImage")

        await frame.get_by_text("More").click()
        await expect(frame.get_by_text("Home")).to_be_in_viewport()
        await page.get_by_role("button", name="more.html").click()
        await expect(frame.get_by_text("Down")).to_be_in_viewport()
        await frame.get_by_text("Down").click()
        await expect(frame.get_by_text("Home")).to_be_in_viewport()
        await frame.get_by_text("Home").click()
        await expect(frame.locator("h1")).to_be_visible()

        await page.get_by_role("button", name="bad.html").click()
        await expect(frame.locator("p")).to_have_text("worked: []")
        await asyncio.sleep(0.3)
        assert not trap.connections
        async with page.expect_console_message(lambda message: "frame-src" in message.text):
            await frame.get_by_text("Leave").click()
        assert not await page.evaluate("window.inner")
        # Chromium connects ahead of a navigation that it then refuses. Nothing may be sent on that connection.
        await asyncio.sleep(0.3)
        assert not trap.received


async def test_only_its_owner_gets_a_site(coach, client):
    await build(coach, "ann", SITE)
    for other, refusal in ((await client("bob"), 404), (await client(), 401)):
        for path in ("site", "site/zip"):
            assert (await other.get(f"/api/{path}?chat=a")).status_code == refusal
    ann = await client("ann")
    found = (await ann.get("/api/site?chat=a&page=gone.html")).json()
    assert (found["page"], found["pages"]) == ("index.html", ["index.html", "more.html"])
    archive = zipfile.ZipFile(io.BytesIO((await ann.get("/api/site/zip?chat=a")).content))
    assert archive.read("a.js").decode() == SITE["a.js"]


def test_a_style_finds_files_from_its_pages_folder():
    site = {"a/p.html": b"<p>\n<style>p { background: url('../x.png?1') }</style>&amp;", "x.png": b"x"}
    data = f"data:image/png;charset=utf-8;base64,{base64.b64encode(b'x').decode()}"
    assert inlined(site, "a/p.html") == f'<p>\n<style>p {{ background: url("{data}") }}</style>&amp;'


def test_imports_that_multiply_are_refused():
    site = {f"{n}.css": f'@import "{n + 1}.css";'.encode() * 50 for n in range(6)}
    with pytest.raises(InputError, match="too large"):
        inlined(site | {"p.html": b"<link rel=stylesheet href=0.css>"}, "p.html")


@seed(1)
@settings(deadline=None, database=None)
@given(st.lists(st.sampled_from(["<style>", "</style>", "<img src=", "url(", "<![", "<!--", "&amp;", *'x>)"\n\r/é'])))
def test_a_page_that_names_no_file_is_unchanged(parts):
    assert inlined({"p.html": "".join(parts).encode()}, "p.html") == "".join(parts)


async def test_a_sites_script_can_set_pictures_handle_a_form_and_move_on(coach, site, visit):
    script = """document.querySelector("img").src = "dot" + ".svg";
        document.querySelector("div").innerHTML = '<img alt="made" src="./dot.svg">';
        document.forms[0].onsubmit = (event) => { event.preventDefault(); window.location.href = "more.html"; };"""
    page = '<img alt="set"><div></div><form><button>Book</button></form><script src="a.js"></script>'
    await build(coach, "ann", SITE | {"index.html": page, "a.js": script})
    person = await visit(f"{site}/link/{await coach.store.people.new_link('ann', 1)}")
    await person.page.goto(f"{site}/?chat=a")
    frame = person.page.frame_locator("#log iframe")
    for name in ("set", "made"):
        await expect(frame.get_by_alt_text(name)).to_have_js_property("naturalWidth", 7)
    await frame.get_by_role("button", name="Book").click()
    await expect(frame.get_by_role("link", name="Home")).to_be_attached()
