import re

import pytest

from coach.plugins.wellness.data import table
from coach.plugins.wellness.safety.help_lines import help_card

RISKS = ["emergency", "self_harm", "eating_disorder"]


@pytest.mark.parametrize(
    ("country", "emergency", "crisis"),
    [
        ("US", "911", "988"),
        ("CA", "911", "988"),
        ("GB", "999", "116 123"),
        (" uk ", "999", "116 123"),
        ("IE", "112", "116 123"),
        ("AU", "000", "13 11 14"),
        ("NZ", "111", "1737"),
        ("IN", "112", "14416"),
        ("DE", "112", "0800 111 0 111"),
        ("FR", "112", "3114"),
        ("ES", "112", "024"),
    ],
)
def test_a_country_gets_its_own_numbers_and_no_others(country, emergency, crisis):
    assert re.findall(r"\*\*(.+?)\*\*", help_card("self_harm", country)) == [emergency, crisis]
    assert re.findall(r"\*\*(.+?)\*\*", help_card("emergency", country)) == [emergency]


@pytest.mark.parametrize("country", [None, "", "ZZ", "<b>{emergency}"])
def test_an_unknown_country_gets_the_best_known_numbers(country):
    card = help_card("self_harm", country)
    assert all(words in card for words in ["your local emergency number", "988", "116 123", "13 11 14"])
    assert card == help_card("self_harm", None)


def test_an_eating_disorder_line_comes_before_the_crisis_line():
    card = help_card("eating_disorder", "AU")
    assert card.index("1800 33 46 73") < card.index("13 11 14")


@pytest.mark.parametrize("risk", RISKS)
def test_every_card_has_the_finder_and_the_caveat_and_never_nedas_closed_line(risk):
    for country in [None, *table("safety/help_lines")["countries"]]:
        card = help_card(risk, country)
        assert all(words in card for words in ["https://findahelpline.com", "can be mistaken", "no substitute"])
        assert "{" not in card
        assert "9312237" not in re.sub(r"\D", "", card)


def test_every_number_says_where_it_was_seen():
    for place in table("safety/help_lines")["countries"].values():
        for kind in place.keys() - {"name"}:
            numbers = place[kind].get("numbers", {}).values() or [place[kind]["number"]]
            assert all(re.fullmatch(r"[\d -]+", number) for number in numbers)
            assert place[kind]["confirmed"].startswith("http")


def test_beat_has_a_number_for_each_nation():
    assert re.findall(r"\*\*0808 801 (\d+)\*\* in ([\w ]+)", help_card("eating_disorder", "GB")) == [
        ("0677", "England"),
        ("0432", "Scotland"),
        ("0433", "Wales"),
        ("0434", "Northern Ireland"),
    ]
