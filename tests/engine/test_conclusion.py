import random
from itertools import pairwise

import pytest

from coach import InputError
from tests.debate import CONCLUSION, debate
from tests.docs import ROOT, write_example_teams
from tests.server import call, fail, route, say
from tests.turns import ask, cards, only, speakers, status


def limited(coach, **limits):
    coach.teams["panel"] = coach.teams["panel"].model_copy(update=limits)
    return coach


async def test_a_debate_ends_in_a_cited_conclusion_a_report_and_a_follow_up(api, server, open_coach, monkeypatch):
    monkeypatch.setenv("TAVILY_API_KEY", server.key)
    coach = await open_coach()
    server.script_search(
        [{"title": "Jobs", "url": "https://example.org/jobs", "content": "Statisticians are in demand."}]
    )
    server.script(route("researcher"), call("web_search", query="jobs"), say("Demand grows [1]."))
    server.script(
        route("expert"), say("Study <b>statistics</b>."), route("critic"), say("Risky."), route("FINISH"), CONCLUSION
    )
    events = await ask(coach, "Was soll ich studieren?", team="panel", mode="thorough")
    assert (speakers(events), status(events)) == (["researcher", "expert", "critic", "moderator"], "ok")
    conclusion = only(events, "reply")[-1].text
    assert conclusion.startswith(
        "### Empfehlung\n\nStudiere Statistik.\n\n### Warum\n\n- Die Nachfrage wächst [1].\n- Es zahlt gut."
    )
    assert any("Moderator was satisfied" in notice.text for notice in only(events, "notice"))
    report = (await coach.file(only(events, "file")[0].data["id"])).decode()
    assert all(part in report for part in ("Studiere Statistik.", "Study \\<b>", "https://example.org/jobs"))

    server.script(route("expert"), say("Yes [1]."), route("critic"), say("No."), CONCLUSION)
    assert cards(await ask(coach, "Und in Teilzeit?"), "sources")
    assert all(part in server.requests[-4].text for part in ("Studiere Statistik.", "Statisticians are in demand."))
    server.verify()


@pytest.mark.parametrize("seed", range(8))
async def test_whatever_the_moderator_picks_the_form_holds(server, coach, seed):
    pick = random.Random(seed).choice
    server.respond = debate(lambda request: pick([*request.choices, "FINISH", "critic"]))
    spoke = speakers(await ask(coach, team="panel", mode="thorough"))
    assert spoke.index("expert") < spoke.index("critic") < spoke.index("moderator") == len(spoke) - 1
    assert all(first != second for first, second in pairwise(spoke))


@pytest.mark.parametrize(
    ("mode", "limits", "said", "remarks"),
    [
        ("quick", {}, "1 round", 2),
        ("thorough", {}, "3 rounds", 6),
        ("thorough", {"max_tokens": 10}, "10 tokens", 1),
        ("thorough", {"max_seconds": 0.001}, "0.001 seconds", 1),
    ],
)
async def test_at_a_limit_the_panel_says_which_and_concludes(server, coach, mode, limits, said, remarks):
    server.respond = debate(lambda request: [choice for choice in request.choices if choice != "FINISH"][-1])
    events = await ask(limited(coach, **limits), team="panel", mode=mode)
    assert (speakers(events)[remarks:], status(events)) == (["moderator"], "limit")
    assert f"limit of {said}." in only(events, "notice")[0].text


async def test_it_closes_even_when_the_model_fails_at_the_end(server, coach):
    server.script(route("expert"), say("Study statistics."))
    server.respond = lambda _: fail("no_quota")
    events = await ask(coach, team="panel")
    assert (speakers(events), status(events)) == (["expert", "moderator"], "error")
    assert "No conclusion could be written" in only(events, "reply")[-1].text


async def test_a_member_runs_on_its_own_model(server, open_coach, tmp_path):
    (tmp_path / "mine/panel").mkdir(parents=True)
    critic = (ROOT / "prompts/panel/critic.md").read_text("utf-8").replace("label:", "model: openai:cheap\nlabel:")
    (tmp_path / "mine/panel/critic.md").write_text(critic, "utf-8")
    server.respond = debate(lambda request: request.choices[-1])
    await ask(await open_coach(prompts=tmp_path / "mine"), team="panel")
    assert [request.system[:14] for request in server.requests if request.model == "cheap"] == ["You are Critic"]


async def test_the_docs_example_of_a_panel_runs_from_files_alone(server, open_coach, tmp_path):
    server.respond = debate()
    coach = await open_coach(prompts=write_example_teams(tmp_path / "mine"))
    assert speakers(await ask(coach, team="pitch")) == ["champion", "sceptic", "chair"]
    assert "yoga" in coach.teams["wellness"].members


async def test_an_unknown_mode_is_refused(coach):
    with pytest.raises(InputError, match="quick, thorough"):
        await coach.start("Why?", team="panel", mode="slow")


async def test_the_moderator_knows_the_rounds_left_and_a_follow_up_starts_from_the_whole_conclusion(server, coach):
    server.respond = debate(lambda request: [choice for choice in request.choices if choice != "FINISH"][-1])
    quick = await ask(coach, team="panel")
    assert only(quick, "notice")[0].text.endswith("1 round. Thorough mode allows more.")
    assert "what the Moderator asks of you" in server.requests[1].system

    server.requests.clear()
    thorough = await ask(coach, mode="thorough")
    assert only(thorough, "notice")[0].text.endswith("3 rounds.")
    asked = [request.text for request in server.requests if request.choices]
    assert [text.partition("Rounds left: ")[2][0] for text in asked] == list("332211")
    assert only(quick, "reply")[-1].text in asked[0]
    assert "A remark." not in asked[0]
