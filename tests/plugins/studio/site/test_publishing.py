import io
import zipfile

import pytest

from coach.plugins.studio.site.files import save, site_of
from coach.plugins.studio.site.publishing import Credit, blanks, keep_credit, published, zipped
from tests.turns import context_for

CREDIT = Credit("<b>Boats</b>", "Zoë", "CC BY 2.0", 'https://a.test/"x', "javascript:go()", "https://a.test/by")
IMAGE = '<img src="images/boats.jpg">'


async def publish(coach, files):
    context = await context_for(coach)
    await keep_credit(coach.store, context.chat, b"pixels", CREDIT)
    for path, text in {"images/boats.jpg": "pixels", **files}.items():
        await save(context, path, text.encode())
    site = await published(coach.store, context.chat)
    assert not any(b"<aside" in content for content in (await site_of(context)).values())
    return {path: content.decode() for path, content in site.items()}


async def test_only_pages_that_use_a_picture_credit_it(coach):
    files = {
        "index.html": IMAGE,
        "sub/styled.html": '<link rel="stylesheet" href="../a.css">',
        "a.css": '@import "b.css";',
        "b.css": '@import "a.css"; body { background: url(images/boats.jpg) }',
        "plain.html": '<a href="index.html">Home</a><img src="images/old-boats.jpg">',
    }
    site = await publish(coach, files)
    assert {path for path in site if "CC BY 2.0" in site[path]} == {"index.html", "sub/styled.html"}


async def test_a_credit_stays_text_and_links_only_to_the_web(coach):
    page = (await publish(coach, {"index.html": IMAGE}))["index.html"]
    assert "&lt;b&gt;Boats&lt;/b&gt;</a> by Zo&#235;, " in page
    assert 'href="https://a.test/&quot;x"' in page
    assert "javascript" not in page


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("<title>A</title><!-- b -->", "</BODY></html>"),
        ("<script>'</body>'</script>", ""),
        ("", "</body><!-- </body> -->"),
        ("", "<!-- never closed </body>"),
        ("", "<script>never closed </body>"),
    ],
)
async def test_the_credit_goes_where_a_browser_shows_it(coach, before, after):
    page = (await publish(coach, {"index.html": IMAGE + before + after}))["index.html"]
    assert page.startswith(f"{IMAGE}{before}<aside") and page.endswith(f"</aside>{after}")


def test_the_zip_holds_every_file():
    site = {"index.html": b"<p>", "images/a.jpg": b"\xff"}
    archive = zipfile.ZipFile(io.BytesIO(zipped(site)))
    assert {name: archive.read(name) for name in archive.namelist()} == site


def test_blanks_are_the_bracketed_words_that_a_visitor_would_see():
    page = b"<style>a[href] {}</style><a title='[no]'>[Caf&eacute; <b>name</b>]</a>"
    page += b"[1] <script>x[id]</script>[Phone] [Phone]"
    assert blanks({"index.html": page, "a.js": b"x[key]"}) == ["[Café name]", "[Phone]"]


def test_blanks_may_start_with_a_figure_or_sit_in_a_link():
    page = (
        '<p>[7am–3pm] [$0.00] See [1].</p><a href="tel:[phone%20number]" data-x="[a, b]">Call</a><script>a[i]</script>'
    )
    assert blanks({"index.html": page.encode()}) == ["[7am–3pm]", "[$0.00]", "[phone number]"]


def test_anybody_can_read_what_is_unzipped():
    (entry,) = zipfile.ZipFile(io.BytesIO(zipped({"index.html": b"Hi"}))).infolist()
    assert entry.external_attr >> 16 == 0o100644
