import pytest

from coach.plugins.research.search.articles import read_article
from coach.plugins.research.search.passages import Grid, Page, passage
from tests.server.wikipedia import PAGE


def test_only_the_articles_own_words_are_kept():
    prose, tables = read_article(
        PAGE.format(
            """<style>.a { color: red }</style><div class="hatnote">For other uses, see Oat.</div>
            <table class="infobox"><tbody><tr><th>Yield</th><td><ul><li>2 t</li><li>3 t</li></ul></td></tr></tbody>
            </table><section><h2>Uses<span class="mw-editsection">[edit]</span></h2>
            <p>Oats &amp; <a href="/wiki/Rye">rye</a>: 10<sup>6</sup>&nbsp;t<sup class="mw-ref reference">[4]</sup>
            a<br/>year<span style="display: none">0001</span>.</p></section>
            <ol class="references"><li>A book.</li></ol><div class="navbox">Cereals</div>
            <div><h2 id="References">References</h2></div><ul><li>Further reading</li></ul>"""
        )
    )
    assert (prose, tables) == ("Yield 2 t 3 t\nOats & rye: 10^6 t a year.", [])


def test_a_figure_stays_under_its_heading_where_cells_span():
    _, tables = read_article(
        PAGE.format(
            """<h3>Harvest</h3><table class="wikitable sortable"><tbody>
            <tr><th rowspan="2">Country</th><th colspan="2">Tonnes</th></tr><tr><th>2023</th><th>2024</th></tr>
            <tr><th>Canada</th><td rowspan="2">5</td><td>6</td></tr><tr><th>Spain</th><td colspan="x">7</td></tr>
            </tbody></table><table class="wikitable"><caption>Prices</caption><tr><td>1</td></tr></table>"""
        )
    )
    head = "Harvest\nCountry | Tonnes | Tonnes\nCountry | 2023 | 2024"
    assert tables == [Grid(head, ["Canada | 5 | 6", "Spain | 5 | 7"]), Grid("Prices", ["1"])]


def test_a_page_that_is_no_article_is_refused():
    with pytest.raises(ValueError, match="not an article"):
        read_article("<html><body>Sign in to this network</body></html>")


def test_a_table_comes_with_the_rows_that_are_named_and_only_if_it_fits_the_query():
    rows = [f"Land{number} | {number}00,000" for number in range(300)]
    page = Page("Lands", "", "Some lands.", [Grid("Country | Population", rows)])
    assert "\n…\nLand250 | 25000,000\n" in passage(page, "population of Land250")
    assert passage(page, "country music") == "Some lands."
