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


def test_the_graph_says_what_the_whole_team_does_and_who_was_stopped():
    view = TurnView({}, [Event("t", 1, "step", text="Everyone proposes a plan")])
    assert view.timeline.place["reason"] == "Everyone proposes a plan"
    view.add(Event("t", 2, "reply", "kai", "Half", {"stopped": True}))
    assert view.timeline.place["reason"] == "kai was stopped"


def test_a_turn_that_ends_without_a_hop_says_so():
    view = TurnView({}, [Event("t", 0, "message", text="Help")])
    assert "No member" not in view.decisions
    view.add(Event("t", 1, "done", data={"status": "ok", "seconds": 0, "calls": 0, "tokens": 0}))
    assert "No member was asked." in view.decisions
