"""A person at the page."""

import shutil

from playwright.async_api import expect

BROWSERS = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)


def find_browser():
    return next(filter(None, map(shutil.which, BROWSERS)), None)


class Visitor:
    def __init__(self, page):
        self.page = page
        self.box = page.get_by_role("textbox", name="Message")
        self.log = page.get_by_role("log")
        self.replies = page.locator("#log .reply")
        self.finished = page.locator("#log > section[aria-busy=false]")

    @classmethod
    async def arrive(cls, page, url, ready="#model .model"):
        await page.goto(url)
        if await (button := page.get_by_role("button", name="Sign in", exact=True)).count():
            await button.click()
        await expect(page.locator(ready).first).to_be_visible()
        return cls(page)

    async def send(self, text):
        await self.box.fill(text)
        await self.box.press("Enter")

    async def ask(self, text):
        """Send, and wait for the end of the turn."""
        before = await self.finished.count()
        await self.send(text)
        await expect(self.finished).to_have_count(before + 1)

    async def click(self, name):
        await self.page.get_by_role("button", name=name, exact=True).click()

    async def open_menu(self):
        await self.page.locator("#menu summary").click()
