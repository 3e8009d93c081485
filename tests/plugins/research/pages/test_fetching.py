import pytest

from coach import InputError
from coach.downloads import Download
from coach.plugins.research.pages import fetching


def test_a_page_of_too_many_elements_is_refused_and_a_tables_count_for_less(monkeypatch):
    def read(html):
        return fetching._read(Download(html.encode(), "https://example.org", "text/html", "", ""), "")

    monkeypatch.setattr(fetching, "_MOST_ELEMENTS", 10)
    assert "| 1 | 2 |" in read(f"<table>{'<tr><td>1<td>2' * 10}</table>").document.passages[0][1]
    with pytest.raises(InputError, match="limit of 10 HTML elements"):
        read("<p>Words" * 11)
