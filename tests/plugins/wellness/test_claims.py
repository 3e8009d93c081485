import pytest
from hypothesis import given
from hypothesis import strategies as st

from coach.plugins.wellness.claims import claims

CLAIMS = {
    "I've logged your run.": "journal",
    "Nice work! Logged: 5 km in 28 minutes.": "journal",
    "**Breakfast logged** 🥣 Want to add a drink?": "journal",
    "I added it to your journal.": "journal",
    "Your run has been recorded.": "anywhere",
    "Noted.": "anywhere",
    "I've made a note of that.": "anywhere",
    "Got it, I’ve noted your peanut allergy.": "anywhere",
    "I've saved this plan for you.": "plan",
    "He guardado tu peso.": "anywhere",
}
NO_CLAIMS = [
    "Would you like me to log that?",
    "I can log it for you.",
    "Logging your meals helps.",
    "Once you've logged a week, we can review it.",
    "You logged three runs this week.",
    "Nothing was saved.",
    "I haven't logged it yet.",
    "If it's logged, it shows in the Journal.",
    "Have I logged everything?",
    "Extra energy is stored as fat.",
    "Leftovers can be stored for three days.",
    "Cooked rice is stored in the fridge.",
    "It should be noted that sleep matters.",
    "Researchers have noted a link.",
    "Add spinach to your plan.",
]


@pytest.mark.parametrize(("reply", "place"), CLAIMS.items())
def test_a_claim_and_its_place_are_found(reply, place):
    assert claims(reply) == {place}


@pytest.mark.parametrize("reply", NO_CLAIMS)
def test_offers_and_talk_of_logging_are_no_claims(reply):
    assert claims(reply) == set()


@given(st.lists(st.sampled_from(NO_CLAIMS)), st.sampled_from(list(CLAIMS)), st.sampled_from([" ", "\n", "\n\n- "]))
def test_a_claim_is_found_among_other_sentences(others, claim, joint):
    assert claims(joint.join([*others, claim, *others])) == {CLAIMS[claim]}
