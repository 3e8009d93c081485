import pytest
from hypothesis import given
from hypothesis import strategies as st

from coach import InputError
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
