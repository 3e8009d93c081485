import json
import sqlite3
from contextlib import AsyncExitStack, closing

import httpx2
import pytest
from playwright.async_api import expect

from coach.store import owner
from coach.store.people import new_guest
from tests.coaching import give, profile
from tests.server import route, say


@pytest.fixture(autouse=True)
def sleep_coach(server):
    server.respond = lambda request: route("sleep", last=True) if request.schema else say("Dim the lights.")


@pytest.fixture
async def arrive(site):
    """Makes clients that arrive at the front page, as a browser does."""
    async with AsyncExitStack() as stack:

        async def arrive(address=site, **options):
            http = await stack.enter_async_context(httpx2.AsyncClient(base_url=site, follow_redirects=True, **options))
            await http.get(address)
            return http

        yield arrive


async def test_the_first_browser_that_saves_is_the_owner_and_another_is_told_the_way_back(coach, site, visit):
    idle, first = await visit(site), await visit(site)
    await first.ask("I'm allergic to kiwi")
    await first.ask("And naps?")
    assert (await profile(coach)).allergies == ("kiwi",)
    await idle.ask("Tips?")
    await expect(idle.page.locator("#guest-note")).to_contain_text("coach link")
    await expect(idle.page.locator("#chats")).not_to_contain_text("kiwi")
    await idle.open_menu()
    await expect(idle.page.get_by_role("button", name="Model", exact=True)).to_be_hidden()
    await first.page.goto(site.replace("127.0.0.1", "localhost"))
    await expect(first.page.locator("#chats")).to_contain_text("kiwi")
    await expect(first.page.locator("#guest-note")).to_be_empty()


async def test_of_two_browsers_only_one_becomes_the_owner_and_may_change_the_model(backend, coach, arrive):
    one, other = await arrive(), await arrive()
    for http, age in ((one, "30"), (other, "40")):
        assert (await http.post("/api/profile", json={"age": age})).is_success
    assert (await profile(coach)).age == 30 and "Age: 40" in (await other.get("/api/profile")).text
    assert [(await http.get("/api/connection")).status_code for http in (one, other)] == [200, 404]
    assert (await other.post("/api/model/spare", params={"use": True})).status_code == 404


async def test_what_the_commands_have_stored_is_never_handed_to_a_browser(coach, arrive):
    await give(coach, allergies=["kiwi"])
    http = await arrive()
    await http.post("/api/profile", json={"age": "30"})
    assert "kiwi" not in (await http.get("/api/everything")).text and not (await profile(coach)).age


async def test_nobody_becomes_the_owner_of_a_server_that_others_can_reach(server, open_coach, serve):
    coach = await open_coach(access="open", public_url="https://coach.example.org")
    async with httpx2.AsyncClient(base_url=await serve(coach)) as http:
        await http.get("/")
        await http.post("/api/profile", json={"age": "30"})
    assert not (await profile(coach)).age


async def test_a_session_under_another_name_comes_along(coach, site, arrive):
    await give(coach, allergies=["kiwi"])
    cookies = httpx2.Cookies()
    cookies.set("coach_token", await coach.store.people.new_session("local"), domain="localhost.local")
    http = await arrive(site.replace("127.0.0.1", "localhost") + "/?tab=profile", cookies=cookies)
    assert "kiwi" in (await http.get("/api/profile")).text


async def test_a_handover_address_that_somebody_else_made_moves_nothing_to_them(coach, site, arrive):
    await give(coach, age=50)
    http = await arrive()
    await http.post("/api/profile", json={"allergies": "kiwi"})
    await http.get("/", params={"handover": await coach.store.people.new_link("eve", 1, kind="handover")})
    assert "kiwi" in (await http.get("/api/profile")).text and not (await profile(coach, "eve")).allergies


async def test_fetching_a_link_signs_nobody_in_and_its_page_names_who_would_be_signed_out(coach, arrive):
    await give(coach, user="ann", allergies=["kiwi"])
    link, http = f"/link/{await coach.store.people.invite('ann', 5)}", await arrive()
    await http.get(link)
    assert "kiwi" not in (await http.get("/api/everything")).text
    await http.post(link)
    assert "kiwi" in (await http.get("/api/everything")).text
    assert "sign out <bdi>ann" in (await http.get(f"/link/{await coach.store.people.invite('bob', 5)}")).text


async def as_the_last_release_left_it(open_coach, tmp_path, guests, **settings):
    """Returns the guests' tokens."""
    coach = await open_coach(**settings)
    tokens = []
    for guest in (new_guest() for _ in range(guests)):
        tokens.append(await coach.store.people.new_session(guest))
        await coach.achat("I'm allergic to kiwi", user=guest)
    await coach.store.people.new_session(new_guest())  # One who only looked.
    await coach.wind_down()
    with closing(sqlite3.connect(tmp_path / "home/coach.db")) as database, database:
        database.execute("UPDATE alembic_version SET version_num = '0008'")
        database.execute("DROP TABLE reusables")
        database.execute("ALTER TABLE users DROP COLUMN erased")
        database.execute("ALTER TABLE plan_items DROP COLUMN sequence")
        database.execute("DROP TABLE exchanges")
        database.execute("DROP TABLE exchange_words")
        database.execute("DROP INDEX threads_by_time")
        database.execute("DROP INDEX entries_by_kind")
        for column in ("kind", "write_id"):
            database.execute(f"ALTER TABLE entries DROP COLUMN {column}")
        for column in ("included", "copy"):
            database.execute(f"ALTER TABLE shares DROP COLUMN {column}")
    return tokens


async def test_a_released_versions_only_guest_becomes_the_owner(open_coach, tmp_path):
    (token,) = await as_the_last_release_left_it(open_coach, tmp_path, 1)
    coach = await open_coach()
    assert await coach.store.people.user_of(token) == "local"
    assert (await profile(coach)).allergies == ("kiwi",) and len(json.loads(await coach.export())["threads"]) == 1


@pytest.mark.parametrize(("guests", "settings"), [(2, {}), (1, {"turns_per_minute": 10})])
async def test_one_of_several_guests_or_a_hosted_servers_does_not(open_coach, tmp_path, guests, settings):
    await as_the_last_release_left_it(open_coach, tmp_path, guests, **settings)
    found = await owner.residents((await open_coach()).store.database)
    assert len(found) == guests and "local" not in [resident.user for resident in found]


def test_the_commands_list_and_reach_a_guest(run, capsys):
    guest = new_guest()
    run("ask", "I'm allergic to kiwi", "--user", guest)
    assert run("users")[1].startswith(f"{guest}  chats: 1")
    assert "Nothing is stored about local" in run("forget", "--yes")[1]
    assert "kiwi" in run("export", "--user", guest)[1] and "/link/" in run("link", "--user", guest)[1]
    run("forget", "--yes", "--user", guest)
    assert "Nobody" in run("users")[1]
