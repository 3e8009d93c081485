import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from coach.plugins.studio.site.checker import CLEAN, MAX_FINDINGS, report

CSS = """:root { --ink: #222; --dark: #123; color-scheme: light }
* { box-sizing: border-box } body { color: var(--ink); background: #fff }
nav { background: var(--dark) } nav a { color: white } a:focus-visible, a:hover { color: #eee }
.hero { background: linear-gradient(#000, #333), url("a.svg"); color: #fff; &:hover { top: 0 } }
.hero:has(> h1)::after { content: "}"; width: clamp(1rem, 2vw + 1px, 3rem) }
@media (prefers-color-scheme: dark) { :root { --ink: #eee } body { background: #000 } }
@keyframes in { from { opacity: 0 } 50.5% { opacity: 1 } }
@container (width > 30em) { p { color: oklch(50% 0.1 20) } }"""
SCRIPT = """class A { #n = 1_000; static b = 2n; get n() { return this.#n } }
const f = async ({ a, ...rest }) => { for await (const x of a) rest.y ??= x?.[0] ?? `${a}</p>` };
try { /(?<y>\\p{L})/u.test("a") } catch { }"""
BODY = """<nav><a href="#main">Top</a> <a href="https://example.org/?a=1&b=2">Out</a>
<a href="mailto:a@b.c">Mail</a></nav>
<main id="main"><div class="hero"><h1>Tea & cake</h1></div><ul><li>One<li>Two</ul><search><input></search>
<picture><source srcset="a.svg, a.svg 2x"><img src="a.svg?v=1" alt="" /></picture><my-card></my-card>
<svg viewBox="0 0 1 1"><title>A</title><path id="p" d="M0 0"/><use href="#p"/></svg><button>Go</button>
<table><tbody><template><tr><td>1</td></tr></template></tbody></table><dialog><p>Hi</p></dialog>
<details><summary>More</summary><p>Text</details></main><script src="a.js"></script>
<script type="application/ld+json">{"a": 1, "b": 2}</script><script type="module">await import("./a.js")</script>"""


def page(body):
    return f"<!DOCTYPE html><html lang=en><head><title>T</title></head><body>\n{body}\n</body></html>".encode()


def modern(extra=""):
    body = '<link rel="stylesheet" href="a.css">' + BODY + extra
    return {"index.html": page(body), "a.css": CSS.encode(), "a.js": SCRIPT.encode(), "a.svg": b"<svg/>"}


def test_a_clean_modern_site_raises_no_alarm():
    assert report(modern()) == CLEAN


def test_contrast_follows_linked_sheets_and_variables():
    assert report(modern("<nav><p>Dim</p></nav>")).endswith("to 1): `Dim` is `#222` on `#123`")


@pytest.mark.parametrize(
    ("body", "finding"),
    [
        ("<div><span></div>", ":2`: an element is still open at the end of `<div>`"),
        ("</div>", ":2`: "),
        ("<div>", ":3`: an element is never closed"),
        ("<sectoin></sectoin>", ":2`: `<sectoin>` is not"),
        ("<img src=a.png>", ":2`: the image `a.png` has no alt"),
        ("<img src=a.png alt=A>", ":2`: `a.png` is not a file"),
        ("<a href=#no>A</a>", ":2`: `#no` points to an id"),
        ("<a href=../index.html>A</a>", ":2`: `../index.html` is not a file"),
        ("<a href=/index.html>A</a>", ":2`: `/index.html` starts with"),
        ("<p id=a><p id=a>", ":2`: the id `a` is used twice"),
        ("<script src=//example.org/a.js></script>", ":2`: `//example.org/a.js` comes from another site"),
        ("<script>\nlet a = ;</script>", ":3`: JavaScript syntax: `Unexpected token ;`"),
        ("<style>\np { top: 0\nleft: 0 }</style>", ":3`: a `;` is missing"),
        ("<style>p { top 0 }</style>", ":2`: this CSS is neither"),
        ("<style>p { top: 0 } }</style>", ":2`: a `}` closes nothing"),
        ("<style>p { color: #12345 }</style>", ":2`: `#12345` is not a colour"),
        ("<style>@import 'b.css';</style>", ":2`: `b.css` is not a file"),
        ("<p style=\"background: url('b.png')\">", ":2`: `b.png` is not a file"),
        ("<p style='color: #777'>Grey", "`: low contrast (4.48 to 1)"),
        ("<a href='`<b>\n`'>A</a>", ":2`: `'<b> '` is not a file"),
    ],
)
def test_a_fault_is_reported_with_its_place(body, finding):
    assert f"- `index.html{finding}" in report({"index.html": page(body)})


def test_addresses_are_relative_to_their_file_and_a_home_page_is_needed():
    found = report({"css/a.css": b"p { background: url(../a.png) }\nb { background: url(a.png) }", "a.png": b""})
    assert found == "- `index.html`: the site has no home page\n- `css/a.css:2`: `a.png` is not a file of the site"


def test_a_long_report_is_cut():
    assert report({"index.html": page("<x></x>\n" * 50)}).splitlines()[MAX_FINDINGS:] == ["- and 10 more"]


def test_deep_nesting_is_a_finding():
    found = report({"index.html": b"<div>" * 5000, "a.css": b"a{" * 5000, "a.js": b"(" * 5000})
    assert found.count("nested") == 3


PIECES = [
    "<",
    ">",
    "</",
    "<![",
    "<svg>",
    "<table>",
    "<style>",
    "<script>",
    "<a href=",
    "{",
    "}",
    "url(",
    "'",
    "a:",
    "\0",
]


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3)).map("".join))
def test_any_text_gets_a_report(text):
    found = report(dict.fromkeys(("index.html", "a.css", "a.js"), text.encode()))
    assert found == CLEAN or all(line.startswith("- ") for line in found.splitlines())
