from playwright.async_api import expect

from tests.debate import debate


async def test_a_thorough_debate_shows_its_questions_and_a_conclusion_that_downloads(server, site, visit):
    server.respond = debate(lambda request: request.choices[-1])
    person = await visit(site)
    attach = person.page.get_by_role("button", name="Attach a file")
    await expect(attach).to_be_visible()
    await person.page.get_by_role("radio", name="Panel").check()
    await expect(attach).to_be_hidden()
    await person.page.get_by_role("radio", name="Thorough").check()
    await person.ask("Was soll ich studieren?")
    await expect(person.log.locator(".asks").first).to_have_text("⚖️ Moderator → 🧭 Expert What is your view?")
    await expect(person.log).to_contain_text("Moderator was satisfied")
    await expect(person.log.locator(".conclusion")).to_contain_text("Studiere Statistik.")
    async with person.page.expect_download() as download:
        await person.page.get_by_role("link", name="Download report").click()
    assert (await download.value).suggested_filename == "report.md"
