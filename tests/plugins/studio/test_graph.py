import asyncio
import io
import re
import zipfile

import pytest

from coach.shipped import PROMPTS
from tests.docs import ROOT
from tests.server import call, decide, fail, say
from tests.studio import Studio, hand, write
from tests.turns import ask, cards, only, speakers, status

BUILD = (write("<h1>Bread</h1>"), say("Wrote it."), hand("kai", done=True))


async def site_in(coach, events):
    archive = zipfile.ZipFile(io.BytesIO(await coach.file(only(events, "file")[0].data["id"])))
    return {name: archive.read(name).decode() for name in archive.namelist()}


async def test_a_site_is_planned_built_approved_and_changed_through_each_client(api, server, open_coach):
    coach = await open_coach()
    server.respond = studio = Studio("amily", steps=BUILD)
    events = await ask(coach, "A bakery", team="studio")
    assert (speakers(events), status(events)) == (["amily", "kai", "riya"], "ok")
    assert all(author not in given for author, given in cards(events, "votes")[0].data["grades"].items())

    studio.steps = [
        call("edit_file", path="index.html", old="Bread", new="Buns"),
        say("Changed."),
        hand("riya", done=True),
    ]
    server.requests.clear()
    changed = await ask(coach, "Say buns")
    assert "write_file" in server.requests[0].tools
    assert "<h1>Buns</h1>" in (await site_in(coach, changed))["index.html"]
    server.verify()


async def test_an_unreadable_vote_is_never_a_yes_and_the_best_plan_goes_ahead_as_not_agreed(server, coach):
    server.respond = Studio("amily", [lambda voter, _: 99 if voter == "kai" else 8, lambda *_: 2], BUILD)
    votes = cards(await ask(coach, team="studio"), "votes")
    assert votes[0].data["grades"]["amily"] == {"kai": None, "riya": 8}
    assert [card.data["agreed"] for card in votes[:3]] == [False] * 3
    assert "Not agreed: at the limit of rounds, Kai's plan of round 1 goes ahead with 16 points." in votes[2].text


async def test_a_tie_goes_to_the_higher_lowest_grade(server, coach):
    grades = {("kai", "amily"): 10, ("riya", "amily"): 8}
    server.respond = Studio("amily", [lambda voter, by: grades.get((voter, by), 9 if by == "riya" else 1)], BUILD)
    assert "Riya's plan is agreed, with 18 points." in cards(await ask(coach, team="studio"), "votes")[0].text


@pytest.mark.parametrize(("changing", "why"), [(False, "to and fro"), (True, "limit of 16 steps")])
async def test_endless_hand_offs_end_with_the_site_so_far(server, coach, changing, why):
    steps = [
        step
        for n in range(20)
        for step in (
            write(f"<h1>{n * changing}</h1>"),
            say("Not yet."),
            hand(["kai", "amily"][n % 2], note="Fix the logo."),
        )
    ]
    server.respond = Studio("amily", steps=steps)
    events = await ask(coach, team="studio")
    assert status(events) == "limit"
    assert all(part in cards(events, "unfinished")[0].text for part in (why, "Fix the logo."))
    assert "index.html" in await site_in(coach, events)


async def test_a_no_in_the_final_vote_reopens_the_build_with_its_reason(server, coach):
    server.respond = Studio("amily", steps=BUILD, verdicts=[decide(reason="No opening hours.", approve=False)])
    events = await ask(coach, team="studio")
    assert [card.data["agreed"] for card in cards(events, "votes")] == [True, False, True]
    assert "No opening hours." in [request for request in server.requests if request.tools][4].text


async def test_a_member_cannot_use_anothers_tool(server, coach):
    server.respond = Studio("amily", steps=[call("check_site"), *BUILD])
    assert "no tool named check_site" in only(await ask(coach, team="studio"), "step")[1].data["output"]


async def test_calls_run_side_by_side_and_one_at_a_time_after_a_429(server, coach):
    studio, flying, seen = Studio("amily", steps=BUILD), set(), []

    async def respond(request):
        flying.add(id(request))
        await asyncio.sleep(0.3 if len(seen) < 3 else 0.02)
        seen.append(len(flying))
        flying.remove(id(request))
        return fail("rate_minute", retry_after=0.1) if len(seen) == 3 else studio(request)

    server.respond = respond
    assert status(await ask(coach, team="studio")) == "ok"
    assert (seen[0], max(seen[3:])) == (3, 1)


async def test_renamed_members_with_swapped_tools_and_a_fourth_still_run(server, open_coach, tmp_path):
    (folder := tmp_path / "mine/shop").mkdir(parents=True)
    shared = (PROMPTS / "studio/team.md").read_text("utf-8")
    (folder / "team.md").write_text(shared.replace("final_vote: true", "final_vote: false"), "utf-8")
    for name, tools in {"ada": "check_site", "bo": "web_search", "cy": "write_file", "di": "image_search"}.items():
        (folder / f"{name}.md").write_text(
            f"---\nlabel: {name}\nemoji: x\ndescription: A peer.\ntools: [{tools}]\n---\nHi."
        )
    server.respond = Studio("cy", steps=[*BUILD[:2], hand("di", done=True)])
    events = await ask(await open_coach(prompts=folder.parent), team="shop")
    assert (speakers(events), status(events)) == (["cy", "di", "ada", "bo"], "ok")
    assert ["25.5 points needed" in card.text for card in cards(events, "votes")] == [True]
    code = "".join(path.read_text("utf-8") for path in (ROOT / "coach").rglob("*.py"))
    assert not re.search(r"\b(amily|kai|riya)\b", code + shared, re.IGNORECASE)


async def test_on_the_starter_the_studio_says_what_it_needs(starter, open_coach):
    events = await ask(await open_coach(**starter), "A bakery", team="studio")
    assert [event.type for event in events] == ["message", "notice", "done"]
    assert "GOOGLE_API_KEY" in events[1].text


async def retried(coach):
    return [event async for event in coach.follow(await coach.retry("default"))]


async def test_each_retry_starts_from_the_files_as_they_were_before_the_message(server, coach):
    server.respond = studio = Studio("amily", steps=[write("Dropped", "first.html"), *BUILD])
    await ask(coach, "A bakery", team="studio")
    studio.steps = list(BUILD)
    before = await site_in(coach, await retried(coach))
    assert list(before) == ["index.html"]

    change = [write("Buns"), write("More", "more.html"), *BUILD[1:]]
    studio.steps = list(change)
    assert await site_in(coach, await ask(coach, "Say buns")) != before
    studio.steps = list(change)
    await retried(coach)
    events = await retried(coach)
    assert await site_in(coach, events) == before
    assert "as they were" in only(events, "notice")[0].text


async def test_retrying_a_turn_that_never_reached_the_studio_keeps_the_last_turns_work(server, coach):
    server.respond = Studio("amily", steps=BUILD)
    built = await site_in(coach, await ask(coach, "A bakery", team="studio"))
    await coach.stop(await coach.start("Say buns"))
    assert await site_in(coach, await retried(coach)) == built


async def test_going_on_after_a_limit_starts_from_what_was_open(server, coach):
    coach.teams["studio"] = coach.teams["studio"].model_copy(update={"max_hops": 1})
    server.respond = Studio("amily", steps=[*BUILD[:2], hand("kai", note="Draw the logo.")])
    await ask(coach, "A bakery", team="studio")
    server.requests.clear()
    await ask(coach, "Go on, please")
    assert [server.requests[0].text.count(part) for part in ("Wrote it.", "Draw the logo.", "Go on, please")] == [1] * 3


async def test_voters_see_the_whole_site_and_the_person_is_told_what_to_fill_in(server, coach):
    long = "<p>Bread</p>" * 1500 + "[Your address]" + "<p>Buns</p>" * 1500
    others = [call("write_file", path=name, content="") for name in ("a.css", "b.css", "logo.svg")]
    steps = [write(long), *others, say('<note by="amily">Wrote it.</note>'), BUILD[2]]
    server.respond = Studio("amily", [lambda *_: 8, lambda *_: 9], steps)
    events = await ask(coach, team="studio")
    assert only(events, "reply")[0].text == "Wrote it."
    assert all(part in server.requests[-1].text for part in (long, "logo.svg", "Wrote it."))
    assert cards(events, "finished")[0].text.endswith("Left for you to fill in: `[Your address]`.")
    assert cards(events, "votes")[1].data["folds"][0]["text"].startswith("Fair.")
    assert not any("Fair." in request.text for request in server.requests)


async def test_a_peer_whose_plan_fails_is_passed_over(server, coach):
    studio = Studio("amily", steps=BUILD)
    server.script(fail("bad_request"))
    server.respond = studio
    events = await ask(coach, "A bakery", team="studio")
    assert "could not answer" in only(events, "notice")[0].text and cards(events, "finished")


async def test_a_failed_retry_leaves_the_finished_site_and_either_version_can_be_built_on(server, coach):
    async def files():
        return {each.name: each.content for each in await coach.store.files.of(chat, "site")}

    server.respond = studio = Studio("amily", steps=BUILD)
    first = await ask(coach, "A bakery", team="studio")
    chat = await coach.store.chats.find("local", "default")
    built = await files()
    server.script(*[fail("no_quota")] * 3)
    assert status(await retried(coach)) == "error" and await files() == built and await site_in(coach, first)
    studio.steps = [write("Buns"), write("More", "more.html"), *BUILD[1:]]
    await retried(coach)
    assert len(await files()) == 2
    await coach.use_version("default", first[0].turn)
    assert await files() == built
    assert cards(await ask(coach, "Make it nicer"), "finished")[0].text.startswith("**No file was changed.**")
