import json

import pytest
from langchain_core.messages import HumanMessage
from langgraph.checkpoint.memory import InMemorySaver

from coach.engine.supervisor import build_graph
from tests.server import route, say
from tests.turns import ask, context_for, only, speakers, status

LEAN = "I want to build lean muscle, what should I eat and how should I train?"


def routed_by(choose):
    return lambda request: choose(request) if request.schema else say("Some advice.")


async def test_two_specialists_answer_in_turn_through_each_real_client(api, server, open_coach):
    server.script(
        route("nutrition", task="Cover food."),
        say("Eat more lentils."),
        route("fitness", last=True),
        say("Lift."),
    )
    events = await ask(await open_coach(), LEAN)

    assert [(e.speaker, e.text) for e in only(events, "reply")] == [
        ("nutrition", "Eat more lentils."),
        ("fitness", "Lift."),
    ]
    assert "".join(e.text for e in only(events, "token")) == "Eat more lentils.Lift."
    assert only(events, "route")[0].data["task"] == "Cover food."
    assert events[0].type == "message"
    assert [event.seq for event in events] == list(range(len(events)))
    assert (status(events), events[-1].data["calls"]) == ("ok", 4)
    assert events[-1].data["tokens"] > 100
    assert not any("next_agent" in event.text for event in events)
    assert {request.api for request in server.requests} == {api}
    assert server.requests[3].turns[-1][0] == "user"
    assert '<reply by="Nutrition Coach">\nEat more lentils.' in server.requests[3].turns[-1][1]
    server.verify()


async def test_one_specialist_costs_two_calls(server, coach):
    server.script(route("sleep", last=True), say("Dim the lights."))
    assert (await ask(coach))[-1].data["calls"] == 2


async def test_finish_is_offered_only_once_somebody_has_spoken(server, coach):
    server.script(route("sleep"), say("Dim the lights."), route("FINISH"))
    assert speakers(await ask(coach)) == ["sleep"]
    first, _, second = server.requests
    assert "FINISH" not in first.choices
    assert "FINISH" in second.choices
    assert "sleep" not in second.choices


async def test_a_router_that_never_finishes_still_ends_the_turn(server, coach):
    server.respond = routed_by(lambda request: route(request.choices[0]))
    events = await ask(coach)
    assert speakers(events) == ["nutrition", "fitness", "mindfulness", "sleep"]
    assert status(events) == "limit"


@pytest.mark.parametrize(
    "decision",
    [
        route("FINISH"),
        route("plumber"),
        say("Sure! Ask the chef."),
        say("{}"),
        say(""),
        say('{"risk": "no', finish="length"),
    ],
    ids=["finishes at once", "unknown member", "garbage", "no fields", "nothing", "truncated"],
)
async def test_an_unusable_router_is_asked_once_more_and_then_the_matcher_decides(api, server, open_coach, decision):
    server.respond = routed_by(lambda _: decision)
    events = await ask(await open_coach(), "How much protein should I eat?")
    assert speakers(events) == ["nutrition"]
    assert "local matcher" in only(events, "notice")[0].text
    assert (status(events), len(server.requests)) == ("ok", 3)


async def test_a_router_that_repeats_one_member_gets_one_answer(server, coach):
    server.respond = routed_by(lambda _: route("nutrition"))
    events = await ask(coach, "How much protein should I eat?")
    assert (speakers(events), status(events)) == (["nutrition"], "ok")


async def test_a_decision_in_a_code_fence_is_read(server, coach):
    server.script(say(f"```json\n{route('sleep', last=True).text}\n```"), say("Dim the lights."))
    events = await ask(coach)
    assert (speakers(events), only(events, "notice")) == (["sleep"], [])


@pytest.mark.parametrize("label", ["**🥦 Nutrition Coach:** ", "Nutrition Coach: ", '<reply by="Nutrition Coach">\n'])
async def test_a_label_that_the_model_writes_is_not_doubled(server, coach, label):
    server.script(route("nutrition", last=True), say(f"{label}Eat oats."))
    assert await coach.achat("Ideas?") == "**🥦 Nutrition Coach**\n\nEat oats."


async def test_the_graph_can_be_embedded_with_a_checkpointer_and_leaks_no_decision(server, coach):
    server.script(route("sleep", last=True), say("Dim the lights."), route("sleep", last=True), say("Yes."))
    team, streamed = coach.teams["wellness"], ""
    graph = build_graph(team, InMemorySaver())
    for question in ("Sleep tips?", "Really?"):
        turn = await context_for(coach)
        config = {"configurable": {"thread_id": "a"}}
        async for message, _ in graph.astream(
            {"messages": [HumanMessage(question)]}, config, context=turn, stream_mode="messages"
        ):
            streamed += message.text
    assert "Dim the lights." in server.requests[3].text
    assert "Yes." in streamed
    assert json.dumps("next_agent") not in streamed
