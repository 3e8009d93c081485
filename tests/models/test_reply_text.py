from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coach.models.reply_text import ReplyText

CALL = '{"name": "look", "arguments": {"at": 1}}'
CASES = [
    ("<think>a <b> c</think>\n\nHello <b> 1 < 2", "Hello <b> 1 < 2", 0),
    ("Hi <think>cut off", "Hi ", 0),
    ("Ends with <thi", "Ends with <thi", 0),
    (f"<think>Hm.</think>One moment.<tool_call>{CALL}</tool_call>", "One moment.", 1),
    (f"<think>Hm.</think>\n```json\n{CALL}\n```", "", 1),
    (f"[TOOL_CALLS][{CALL}, {CALL}]", "", 2),
    ('<function=look>{"at": 1}</function>', "", 1),
    (CALL.replace("arguments", "parameters"), "", 1),
    ('{"name": "Ann", "age": 3}', '{"name": "Ann", "age": 3}', 0),
    ("```python\nprint(1)\n```", "```python\nprint(1)\n```", 0),
]


@pytest.mark.parametrize(("written", "shown", "calls"), CASES)
@given(cuts=st.lists(st.integers(0, 90)))
def test_thinking_and_calls_never_show_however_the_text_is_cut(written, shown, calls, cuts):
    reply, ends = ReplyText(["look"]), [0, *sorted(cuts), len(written) + 90]
    pieces = [reply.add(written[start:end]) for start, end in pairwise(ends)]
    rest, found = reply.end()
    assert "".join([*pieces, rest]) == shown
    assert [(call["name"], call["args"]) for call in found] == [("look", {"at": 1})] * calls
