import re
from html import unescape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coach.text import inert, literal
from coach.web.markdown import markdown


def drawn(text):
    return str(markdown(text, maths=True))


def seen(text):
    return unescape(re.sub(r"<[^>]*>", "", drawn(text))).strip()


@pytest.mark.parametrize(
    "text",
    [
        "Do 3*10 squats and 4*12 rows.",
        "sets*reps*load, or (2+3)*4 and 5*(1+2), or 2**3 and 4**2",
        "3 *10 and 4* 12",
        "It costs $5 and $10, or $20-$30.",
        "Prices run from $$ to $$$.",
        "> 5 reps is fine",
        "+ 300 kcal",
        "[1]: 25",
        "5\n=\n5",
        "a <br> b",
    ],
)
def test_plain_text_shows_as_it_was_written(text):
    assert seen(text) == text


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("**3*10** squats", "<strong>3*10</strong>"),
        ("Do *10 reps* or **12** reps, *3* 10s", "<em>10 reps</em> or <strong>12</strong> reps, <em>3</em> 10s"),
        ("Week 1 *10 reps*", "<em>10 reps</em>"),
        ("**重要：**水を飲む。", "<strong>重要：</strong>水を飲む。"),
        ("これは**「大事」**です", "<strong>「大事」</strong>"),
        ("**Mon:** oats, **Tue:** eggs", "<strong>Mon:</strong> oats, <strong>Tue:</strong> eggs"),
        ("| Day | Meal |\n|---|---|\n| Mon | Oats<br>Eggs |", "Oats<br />\nEggs"),
        ("| Day | Sets |\n|---|---|\n| Mon | 3 | 10 |", "<td>3 | 10</td>"),
        ("3. Squat\n7. Row", '<li value="7">'),
        ("> Rest.", "<blockquote>"),
        ("BMI هو مؤشر كتلة الجسم:\n\n- اشرب 2 لتر من الماء.\n- Vitamin D", '<ul dir="rtl">'),
        ("BMI هو مؤشر كتلة الجسم:", '<p dir="rtl">'),
        ("The word for water is ماء in Arabic.", '<p dir="ltr">'),
    ],
)
def test_markdown_is_drawn(text, html):
    assert html in drawn(text)


@pytest.mark.parametrize(
    ("text", "display"),
    [
        (r"Your BMI is \( \frac{70}{1.75^2} \approx 22.9 \).", "inline"),
        (r"So $\frac{70}{1.75^2}$ it is, for $5.", "inline"),
        (r"So \[ \frac{70}{1.75^2} \] it is.", "block"),
        ("So:\n$$\n\\frac{70}{1.75^2}\n- 5 \\times \\text{age}\n\n+ 10%\n$$\nThat is all.", "block"),
    ],
)
def test_latex_becomes_mathml(text, display):
    html = drawn(text)
    assert f'<math display="{display}">' in html and "<mfrac>" in html and "\\" not in html and "<li>" not in html


@pytest.mark.parametrize(
    "latex",
    [
        r"\text{<script>alert(1)</script>} + 1",
        r"\text{&lt;img src=x onerror=alert(1)&gt;}",
        r"\href{javascript:alert(1)}{x}",
        r"\style{position:fixed}{x}",
        r"\color{red\" onclick=\"alert(1)}{x}",
    ],
)
def test_a_formula_cannot_bring_markup_of_its_own(latex):
    tags = re.findall(r"<[^>]*>", drawn(rf"\( {latex} \)"))
    assert tags and not [tag for tag in tags if re.search("script|img|href|style=|onclick", tag)]


@pytest.mark.parametrize("text", [r"\( \frac{1 \left( \)", r"\( \nosuch{3} \)", r"\( \def\a{1}\a \)"])
def test_a_formula_that_cannot_be_drawn_shows_as_written(text):
    assert seen(text) == text


def test_code_and_escaped_brackets_are_no_formula():
    assert "<math" not in drawn("`\\(x^2\\)` and \\[1\\]\n```\n$$x^2$$\n```")
    assert markdown(literal("[a_b = c]")).striptags() == "[a_b = c]"


def test_a_markdown_download_keeps_its_sums_in_any_viewer():
    assert inert("3*10 and *4* and `3*10`") == r"3\*10 and *4* and `3*10`"


FIGURES = st.integers(0, 999).map(str) | st.sampled_from(["1.5", "$5", "20%", "(2+3)", "reps"])
SIGNS = st.tuples(st.sampled_from(["", " "]), st.sampled_from("*+-/=<>^~x×")).map(
    lambda pair: pair[1].join([pair[0]] * 2)
)
SUMS = st.tuples(FIGURES, st.lists(st.tuples(SIGNS, FIGURES), max_size=4)).map(
    lambda parts: parts[0] + "".join(sign + figure for sign, figure in parts[1])
)


@given(st.lists(st.tuples(SUMS, st.sampled_from([" and ", ", ", " squats\n", "\n\n"])), min_size=1, max_size=6))
def test_no_digit_or_operator_of_a_plain_reply_is_lost(parts):
    text = "".join(sum_ + gap for sum_, gap in parts)
    assert "".join(seen(text).split()) == "".join(text.split())


def test_a_long_export_is_made_inert_a_part_at_a_time(monkeypatch):
    text = "<a>\n\n```\n<b>\n\n<c>\n```\n- <d>\n\n      <e>\n\n<f>\n\n    <g>\n\n" * 5
    whole = inert(text)
    for lines in range(7, 20):
        monkeypatch.setattr("coach.text._PARSED_LINES", lines)
        assert inert(text) == whole
    assert inert("- <a>\n" * 30) == "- \\<a>\n" * 30
