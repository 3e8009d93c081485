import pytest
from playwright.async_api import expect

from tests.server import call, route, say

FOUND = {2010: 23079, 2011: 25098, 2012: 25459, 2013: 27180, 2014: 29253}
CHART = f"""values = {list(FOUND.values())} + [30000 + 417 * n for n in range(1, 11)]
chart("line", list(range(2010, 2025)), values, title="South Korea: GDP per capita", unit="US$")"""


@pytest.fixture(autouse=True)
def tavily(server, monkeypatch):
    monkeypatch.setenv("TAVILY_API_KEY", server.key)


async def test_the_gdp_question_from_question_to_picture(server, site, visit, client):
    passage = "; ".join(f"{year}: ${value:,}" for year, value in FOUND.items())
    server.script_search([{"title": "GDP per capita", "url": "https://example.org/gdp", "content": passage}])
    server.script(route("researcher"), call("web_search", query="South Korea GDP per capita"), say(f"{passage} [1]"))
    server.script(route("coder"), call("run_python", code="import pandas"), call("run_python", code=CHART))
    server.script(say("It rose steadily."), route("FINISH"))
    person = await visit(site)
    page = person.page
    await page.get_by_role("radio", name="Research").check()
    await person.click("Chart South Korea's GDP per capita from 2010 to 2024")
    await expect(person.finished).to_have_count(1, timeout=60_000)
    await page.reload()
    await expect(person.log.locator("figcaption")).to_contain_text("10 of 15 plotted values were not found")
    await expect(person.log.locator("img")).not_to_have_js_property("naturalWidth", 0)
    await expect(person.log.locator(".step")).to_have_count(3)

    table = await page.get_by_role("link", name="Download CSV").get_attribute("href")
    assert "2010,23079" in await (await page.request.get(site + table)).text()
    assert (await (await client("bob")).get(table)).status_code == 404
    kept = await page.request.get(site + await page.locator("#menu [data-format=html]").get_attribute("href"))
    assert 'src="data:image/png;base64,' in await kept.text()


async def test_a_table_is_attached_and_a_bad_one_keeps_the_message(server, site, visit):
    person = await visit(site)
    attach = person.page.locator("#attach")
    await attach.set_input_files({"name": "x.csv", "mimeType": "text/csv", "buffer": b"%PDF-1.4\0\0"})
    await expect(person.page.locator("#attached")).to_contain_text("x.csv")
    await person.send("Total?")
    await expect(person.page.locator("#alert")).to_contain_text("x.csv")
    await expect(person.box).to_have_value("Total?")
    await person.click("Remove x.csv")

    await attach.set_input_files({"name": "runs.csv", "mimeType": "text/csv", "buffer": b"day,km\nMon,5\nWed,7\n"})
    await expect(person.page.locator("#attached")).to_contain_text("runs.csv")
    server.script(route("coder", last=True), say("Twelve."))
    await person.ask("Total?")
    await expect(person.log).to_contain_text("table runs, 2 rows")
    await expect(person.page.locator("#attached")).to_be_empty()
    assert "km" in server.requests[-1].system
