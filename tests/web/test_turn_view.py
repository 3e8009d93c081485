from coach import Event
from coach.web.turn_view import TurnView


def test_a_step_that_only_repeats_its_receipt_is_not_shown():
    events = [
        Event("t", 1, "card", text="Saved to your plan", data={"kind": "receipt"}),
        Event("t", 2, "step", text="Saved the plan"),
        Event("t", 3, "step", text="Listed the files"),
    ]
    shown = "".join(TurnView({}, events).blocks)
    assert [event.text in shown for event in events] == [True, False, True]
