import threading

import httpx2
import pytest
from playwright.async_api import expect

from coach import InputError
from tests.coaching import LOSING, entry, give, told
from tests.server import call, route, say
from tests.studio import Studio, write
from tests.turns import ask, cards, until

SECRETS = ("peanuts", "Secret dal", "1,580")


async def a_personal_chat(server, coach):
    await give(coach, entry("food", name="Secret dal", energy_kcal=400), **LOSING, allergies=["peanuts"])
    steps = call("read_journal"), call("log_entries", entries=[{"kind": "food", "name": "banana"}])
    await told(server, coach, "How many calories should I eat? <b>x</b>", *steps, reply="Try satay.")


async def test_a_link_opens_for_a_stranger_on_a_closed_server_until_it_is_revoked(server, open_coach, serve):
    coach = await open_coach(access="invite")
    await a_personal_chat(server, coach)
    path = await coach.share_chat("default")
    await told(server, coach, "Said afterwards")
    async with httpx2.AsyncClient(base_url=await serve(coach)) as stranger:
        page = await stranger.get(path)
        assert all(part in page.text for part in ("Nutrition Coach", "Try satay.", "It is their field.", "&lt;b&gt;x"))
        assert not any(part in page.text for part in (*SECRETS, "Said afterwards", "<form", "/api/", "next_agent"))
        assert "sandbox" in page.headers["content-security-policy"] and "set-cookie" not in page.headers
        assert await coach.share_chat("default", personal=True) == path

        updated = (await stranger.get(path)).text
        assert all(part in updated for part in (*SECRETS, "Said afterwards"))
        assert path.rpartition("/")[2] not in await coach.export()
        closed = [
            (await stranger.get(each)).status_code
            for each in (path[:-1], "/share?chat=default", "/replay?chat=default")
        ]
        assert closed == [404, 401, 401]
        await coach.unshare_chat("default")
        assert (await stranger.get(path)).status_code == 404
        assert (again := await coach.share_chat("default")) != path
        await coach.delete("default")
        assert (await stranger.get(again)).status_code == 404


async def test_a_chart_of_the_journal_and_a_coachs_look_ups_are_shared_only_if_chosen(server, coach, client):
    await give(coach, entry("weight", weight_kg=83.7), entry("weight", 1, weight_kg=84.2))
    await coach.share_profile(True)
    code = "chart('bar', ['a', 'b'], [row['weight_kg'] for row in sql('SELECT weight_kg FROM days')], title='Weight')"
    await told(server, coach, "Chart it", call("run_python", code=code), member="coder")
    await told(server, coach, "A snack?", call("find_food", query="gluten-free bread"))
    stranger = await client()
    for personal in (False, True):
        page = (await stranger.get(await coach.share_chat("default", personal=personal))).text
        assert [part in page for part in ("83.7", "data:image/png", "gluten-free")] == [personal] * 3
        assert ("are left out" in page) != personal


async def test_only_its_owner_shares_a_chat_and_only_as_they_saw_it(server, coach, client):
    first = (await told(server, coach, "One", user="ann"))[0].turn
    await told(server, coach, "Two", user="ann")
    ann, bob = await client("ann"), await client("bob")
    assert (await bob.post(f"/share?chat=default&turn={first}")).status_code == 404
    assert "has changed since this preview" in (await ann.post(f"/share?chat=default&turn={first}")).text
    with pytest.raises(InputError, match="no such chat"):
        await coach.share_chat("default", "bob")
    assert not await coach.store.shares.of("ann")


async def test_a_chat_is_watched_replayed_previewed_shared_and_revoked(server, coach, site, visit, tmp_path):
    person = await visit(site, viewport={"width": 1280, "height": 720})
    page = person.page
    await expect(page.get_by_role("list", name="The Wellness team")).to_contain_text("Falling asleep")
    server.script(
        route("sleep", reasoning="It is about sleep."), say("Dim the lights.", hold=(hold := threading.Event()))
    )
    server.script(route("fitness", last=True), say("Train **early**, and rest."))
    await person.send("Sleep and training?")
    await expect(page.locator("#graph .lit")).to_have_attribute("data-edge", "out sleep")
    await expect(page.locator("#graph .reason")).to_have_text("It is about sleep.")
    hold.set()
    await expect(person.finished).to_have_count(1)
    await expect(page.locator("#decisions .took")).to_have_count(4)
    await page.locator("#decisions summary").first.click()
    await expect(page.locator("#decisions pre").first).to_contain_text('"next_agent": "sleep"')

    await page.get_by_role("link", name="Replay", exact=True).click()
    await expect(page.locator("#player .label")).to_contain_text("Replay")
    await person.click("Show all")
    edges = []
    for _ in range(5):
        await person.click("Step")
        edges += await page.locator("#graph .lit").evaluate_all("paths => paths.map((each) => each.dataset.edge)")
    assert edges == ["out sleep", "back sleep", "out fitness", "back fitness"]
    await person.click("Speed: 1×")
    await person.click("Play")
    await expect(page.locator("#player .label")).to_have_text("A saved chat")
    await expect(person.replies.last.locator(".text")).to_have_text("Train early, and rest.")
    assert len(server.requests) == 4

    await page.get_by_role("link", name="Back to the chat").click()
    await page.get_by_role("link", name="Share", exact=True).click()
    await expect(page.get_by_role("navigation")).to_contain_text("Only you can see this")
    async with page.expect_download() as download:
        await page.get_by_role("link", name="Download this page").click()
    await (await download.value).save_as(tmp_path / "chat.html")
    await person.click("Create the link")
    link = await page.get_by_label("The link").input_value()
    guest = await visit(link, ready="#log .reply")
    await guest.page.context.set_offline(True)
    await guest.page.goto("about:blank")  # A fresh window: a module runs only once in each.
    await guest.page.set_content((tmp_path / "chat.html").read_text("utf-8"))
    await guest.click("Step")
    await guest.click("Step")
    await expect(guest.page.locator("#graph .active")).to_contain_text("Sleep Coach")
    await page.get_by_role("link", name="Back to the chat").click()
    await expect(person.finished).to_have_count(1)
    await person.open_menu()
    await person.click("Shared links")
    await person.click("Revoke Sleep and training?")
    await expect(page.locator("#view")).to_contain_text("Nothing is shared")


@pytest.mark.parametrize("width", [390, 1280])
async def test_a_replays_buttons_stay_under_the_pointer(server, coach, site, visit, width):
    await told(server, coach, "What is a good breakfast before a long run?")
    link = site + await coach.share_chat("default")
    page = (await visit(link, ready="#log .reply", viewport={"width": width, "height": 720})).page
    await page.get_by_role("button", name="Step").dblclick()
    await expect(page.locator("#graph .lit")).to_have_attribute("data-edge", "out nutrition")
    await expect(page.locator("#graph .reason")).to_be_in_viewport(ratio=1)


async def test_a_shared_studio_chat_shows_its_site_in_a_sandbox(server, coach, site, visit):
    home = '<a href="hours.html">Hours</a><h1>Fresh bread</h1><script>document.body.append(origin)</script>'
    server.respond = Studio("kai", steps=[write(home), write("<h1>Our hours</h1>", "hours.html")])
    await ask(coach, "A bakery", team="studio")
    guest = await visit(site + await coach.share_chat("default"), ready="#log iframe")
    await expect(guest.page.frame_locator("iframe").locator("body")).to_contain_text("Fresh breadnull")
    await guest.page.frame_locator("iframe").get_by_role("link", name="Hours").click()
    await expect(guest.page.frame_locator("iframe").locator("h1")).to_have_text("Our hours")

    await guest.page.get_by_role("link", name="Continue as a copy").click()
    await guest.page.get_by_role("button", name="Make my copy").dblclick()
    await expect(guest.log).to_contain_text("This is your copy")
    await expect(guest.page.frame_locator("iframe").locator("h1")).to_have_text("Fresh bread")
    await expect(guest.page.locator("#chats .title")).to_have_count(1)


async def test_the_preview_lists_what_the_link_holds_and_a_tick_adds_one_kind(server, coach, site, visit):
    await a_personal_chat(server, coach)
    page = (await visit(f"{site}/link/{await coach.store.people.invite('local', 5)}")).page
    await page.goto(f"{site}/share?chat=default")
    held = page.get_by_role("list", name="What others will see")
    await expect(held.get_by_role("listitem")).to_have_count(2)
    await page.get_by_label("Cards from your profile").check()
    await expect(held).to_contain_text("Cards from your profile")
    await expect(page.locator("details:not([open])")).to_have_count(0)
    await page.get_by_role("button", name="Create the link").click()
    await expect(page.get_by_role("img", name="A QR code")).to_be_visible()
    (share,) = await coach.store.shares.of("local")
    public = await coach.store.shares.page(share.token)
    assert "peanuts" in public and share.included == ["cards"]


async def test_a_stopped_studio_turn_shows_the_files_that_it_wrote(server, coach):
    server.respond = Studio("kai", steps=[write("<h1>Bread</h1>"), say("Now the rest.", stall_after=1)])
    await until(coach, turn := await coach.start("A bakery", team="studio"), "token")
    await coach.stop(turn)
    assert cards(await coach.store.chats.events(turn), "preview")
