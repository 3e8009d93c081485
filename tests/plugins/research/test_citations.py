import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from coach.plugins.research.citations import _ANY_PIECE, _pieces, cited, show_sources, verified
from coach.plugins.research.sources import Source

OATS = Source("Oats", "https://a.test/Oat_(food)", "Fibre.", "a.test", 1)
RICE = Source("Rice", "https://www.b.test/rice", "Starch.", "b.test", 2)
SOURCES = [OATS, RICE]


@pytest.mark.parametrize(
    ("text", "left", "removed"),
    [
        ("Good [7].", "Good.", 1),
        ("Protein[7] and fat [^7] and salt【7】.", "Protein and fat and salt.", 3),
        ("Good [1, 7].", "Good [1].", 1),
        ("Good [1-3].", "Good [1, 2].", 1),
        ("Good [1][7].", "Good [1].", 1),
        ("Good [[9]7].", "Good.", 2),
        ('See [a study](https://x.test/a_(b) "Title").', "See a study.", 1),
        ("Good [1](https://x.test).", "Good [1].", 1),
        ("See ![a chart](//x.test/a.png).", "See a chart.", 1),
        ("See [a study][s].\n\n[s]: https://x.test\n", "See a study.\n\n", 1),
        ("See [a study][1].\n\n[1]: https://x.test\n", "See a study.\n\n", 1),
        ("See <https://x.test>, https://x.test/a, www.x.test.", "See,,.", 3),
        ("See https://www.b.test/rice-cakes.", "See.", 1),
        ("```\n[7]\n```\nA ` tick [7]", "```\n[7]\n```\nA ` tick", 1),
    ],
)
def test_what_no_source_backs_is_removed_and_counted(text, left, removed):
    assert verified(text, SOURCES) == (left, removed)


@pytest.mark.parametrize(
    "text",
    [
        "Good [1], [1, 2], [1-2], [^2]【1】.",
        "[Oats](https://a.test/Oat_(food)) (https://a.test/Oat_%28food%29), www.b.test/rice/.",
        "[Rice][r]\n\n[r]: https://www.b.test/rice#top",
        "a[0], x[3], m[0][5], [2024], [2010-2024], [0, 5], [x]",
        "`[7] https://x.test` and ``a ` [7]``",
        "~~~py\nrows[7]\n\n'https://x.test'\n~~~",
    ],
)
def test_real_citations_code_and_years_stay(text):
    assert verified(text, SOURCES) == (text, 0)


def test_an_allowed_address_stays():
    assert verified("See https://x.test/a.", [], ["https://x.test/a"]) == ("See https://x.test/a.", 0)


@given(st.lists(st.sampled_from(["[", "]", "(", ")", "<", ">", " ", "\n", "7", "[7]", ": ", "https://x.test"])))
def test_no_unbacked_address_survives_outside_code(parts):
    assert "https://x.test" not in verified("".join(parts), SOURCES)[0]


PARTS = [
    *"[]()<>`~!【】 \n.:1a_",
    "```",
    "~~~",
    "[1]",
    "]: ",
    "](",
    "WWW.",
    "www.",
    "ftp://",
    "https://",
    "x.pdf, p. 3",
]
PARTS += ["a" * 40, "b" * 40 + "_" + "c" * 40, " >" * 6, "\n\n", "plain words " * 9]


@given(st.lists(st.sampled_from(PARTS), min_size=8, max_size=40).map("".join))
def test_looking_only_near_marks_finds_what_trying_every_place_finds(text):
    everywhere = re.finditer(f"(?im){_ANY_PIECE}", text)
    assert [(match.lastgroup, match.span(match.lastgroup)) for match in _pieces(text)] == [
        (match.lastgroup, match.span()) for match in everywhere
    ]


def test_sources_are_cited_by_number_or_link_but_not_in_code():
    assert cited("https://www.b.test/rice. Also [1, 9]", SOURCES) == SOURCES
    assert cited("`[1]` [2]", SOURCES) == [RICE]


def test_the_card_keeps_titles_as_text_and_needs_a_source():
    shown = []
    odd = Source("a](b) <i>\n*c*", OATS.url, "Fibre.", "a.test", 4)
    for sources in ([], [odd]):
        show_sources(lambda *event, **data: shown.append((*event, data)), sources)
    [(type, text, data)] = shown
    assert (type, data["kind"], data["sources"][0]["passage"]) == ("card", "sources", "Fibre.")
    assert '[4] <a href="https://a.test/Oat_%28food%29">a](b) &lt;i&gt; *c*</a>' in MarkdownIt().render(text)
