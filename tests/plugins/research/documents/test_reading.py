import sys

import pytest
from hypothesis import given, seed
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from coach import InputError
from coach.plugins.research.documents.headings import headings_in
from coach.plugins.research.documents.reading import read_document
from tests.pdfs import pdf


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.pdf", pdf("", ""), "probably a scan"),
        ("a.pdf", pdf("Hello", locked=True), "locked with a password"),
        ("a.pdf", pdf(*["a"] * 2001), "2,001 pages, and the limit is 2,000"),
        ("a.pdf", b"<html>Sign in</html>", "damaged, or is not a PDF"),
        ("a.txt", b"word " * 1_300_000, "limit of 6,000,000 characters"),
        ("a.md", b" \n", "is empty"),
        ("a.txt", bytes(range(256)), "not a text file"),
    ],
    ids=range(7),
)
def test_each_unusable_file_gets_its_own_message(name, content, message):
    with pytest.raises(InputError, match=message):
        read_document(name, content)


def test_a_page_keeps_its_number_after_a_scanned_one():
    document = read_document("a.pdf", pdf("One", "", "Three"))
    assert document.passages == [("page 1", "One"), ("page 3", "Three")] and "1 of them has no text" in document.gaps


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_markdown_is_placed_by_its_headings(encoding):
    text = "Intro\r\n\r\n## Café\r\n```\r\n# code\r\n```\r\nReturns\r\n=======\r\n30 days"
    assert [place for place, _ in read_document("a.md", text.encode(encoding)).passages] == [
        "line 1",
        "Café",
        "Returns",
    ]


@given(st.lists(st.tuples(st.text("abé#", min_size=1, max_size=40), st.sampled_from([" ", "\n", "\n\n"])), min_size=1))
def test_no_word_is_lost_and_no_passage_is_long(words):
    text = "".join(word + gap for word, gap in words) * 9
    passages = [passage for _, passage in read_document("a.md", text.encode("utf-8-sig")).passages]
    assert set(" ".join(passages).split()) == set(text.split()) and max(map(len, passages)) <= 800


@given(st.integers(0, 600), st.binary(max_size=8))
def test_a_damaged_pdf_is_read_or_refused(at, noise):
    content = pdf("Hello")
    try:
        assert read_document("a.pdf", content[:at] + noise + content[at + 8 :]).passages
    except InputError as error:
        assert str(error).startswith("a.pdf")


BLOCKS = [
    "# One", "## Two ##", "#tag", "####### seven", "Title\n===", "Two\nlines\n---", "words", "===", "---", "* * *",
    "- item\n---", "1. item\nlazy\n===", "> quoted\n---", "```sh\n# code\n\n~~~\n```", "````\n```\n# code\n````",
    "~~~\n# code\n    ~~~\n~~~", "- ```\n  # code\n  ```", "```a``` b", "x\n\n    # code\n---", "a | b\n--|--", "#",
]  # fmt: skip


@seed(1)
@given(st.lists(st.sampled_from(BLOCKS), max_size=8))
def test_headings_are_those_that_a_markdown_parser_finds(blocks):
    text = "\n\n".join(blocks)
    tokens = MarkdownIt("commonmark").parse(text)
    parsed = [
        (token.map[0], " ".join(tokens[at + 1].content.split()))
        for at, token in enumerate(tokens)
        if token.type == "heading_open"
    ]
    assert [(text.count("\n", 0, at), heading) for at, heading in headings_in(text)] == parsed


def test_past_the_most_headings_text_is_placed_by_its_lines(monkeypatch):
    monkeypatch.setattr("coach.plugins.research.documents.reading._MOST_HEADINGS", 2)
    passages = read_document("a.md", b"# a\n# b\nx\n# c\n# d").passages
    assert passages == [("a", "# a"), ("b", "# b\nx"), ("line 4", "# c\n# d")]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits the reader's memory")
def test_a_page_too_detailed_to_read_is_named_and_the_others_are_read():
    document = read_document("a.pdf", pdf("Before", "Map", "After", shapes=[0, 1_500_000]))
    assert document.passages == [("page 1", "Before"), ("page 3", "After")]
    assert document.gaps == "Left out as too detailed to read: page 2."
