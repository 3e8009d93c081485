import asyncio

import pytest
from playwright.async_api import expect

from coach.plugins.wellness.importers import page as imports
from tests.coaching import records

SHEET = b"date,weight\n01/02/2026,120\n02/03/2026,119\n03/04/2026,<b>heavy</b>\n04/05/2026,117\n"
PLAIN = b"date,weight (kg)\n2026-02-01,80\n"


async def upload(coach, http):
    (await http.post("/api/import/file?name=w.csv", content=PLAIN)).raise_for_status()
    pending = imports.waiting(coach)["ann"]
    await pending.task
    return pending


async def test_a_sheet_is_asked_about_previewed_saved_and_undone(site, visit, tmp_path):
    person = await visit(site)
    page, view = person.page, person.page.locator("#view")
    await page.get_by_role("tab", name="Journal").click()
    await person.click("Import from an app")
    await expect(page.get_by_role("tab", name="Journal")).to_have_attribute("aria-selected", "true")
    await page.locator("#import-file").set_input_files({"name": "<i>w.csv", "mimeType": "text/csv", "buffer": SHEET})
    await page.get_by_label("Weight unit").select_option("kg")
    await page.get_by_label("Date order").select_option("DMY")
    await page.screenshot(path=tmp_path / "asking.png")
    await person.click("Continue")
    await expect(view).to_contain_text("1 Feb 2026 · Weight: 120 kg")
    await expect(view).to_contain_text("Skipped: 1")
    await expect(view.locator("i, b")).to_have_count(0)
    await page.screenshot(path=tmp_path / "preview.png")
    await person.click("Save")
    await expect(page.locator("#alert")).to_have_text("Added 3 entries.")
    await page.screenshot(path=tmp_path / "saved.png")
    await person.click("Undo")
    await person.click("Yes")
    await expect(view).not_to_contain_text("Past imports")


@pytest.mark.parametrize("route", ["import/save", "import/cancel", "everything/delete"])
async def test_a_pending_import_is_its_owners_alone_until_it_is_dropped(coach, client, route):
    ann, bob = await client("ann"), await client("bob")
    old, pending = await upload(coach, ann), await upload(coach, ann)
    assert old.file.closed
    assert (await ann.post("/api/import/save", json={"id": old.id})).status_code == 400
    assert (await bob.post("/api/import/save", json={"id": pending.id})).status_code == 400
    assert (await ann.post(f"/api/{route}", json={"id": pending.id})).status_code == 200
    assert (pending.file.closed, imports.waiting(coach)) == (True, {})
    assert len(await records(coach, "ann").entries()) == (route == "import/save")


async def test_an_oversized_or_forgotten_upload_is_not_kept(coach, client, monkeypatch):
    async def chunks():
        yield PLAIN * 2

    monkeypatch.setattr(imports, "MAX_BYTES", len(PLAIN))
    ann = await client("ann")
    for content in (PLAIN * 2, chunks()):
        assert (await ann.post("/api/import/file?name=w.csv", content=content)).status_code == 413
        assert not imports.waiting(coach)
    monkeypatch.setattr(imports, "KEEP_SECONDS", 0.5)
    await ann.post("/api/import/file?name=w.csv", content=PLAIN)
    await asyncio.sleep(0.6)
    assert not imports.waiting(coach)


async def test_only_so_many_people_import_at_once(coach, client, monkeypatch):
    monkeypatch.setattr(imports, "MAX_PENDING", 1)
    ann, bob = await client("ann"), await client("bob")
    await upload(coach, ann)
    await upload(coach, ann)
    assert "busy with other people's imports" in (await bob.post("/api/import/file?name=w.csv", content=PLAIN)).text
    await ann.post("/api/import/cancel")
    assert (await bob.post("/api/import/file?name=w.csv", content=PLAIN)).status_code == 200


async def test_a_pending_import_goes_when_another_process_deletes_everything(coach, client, open_coach):
    ann = await client("ann")
    pending = await upload(coach, ann)
    await (await open_coach()).delete_everything(user="ann")
    assert (await ann.post("/api/import/save", json={"id": pending.id})).status_code == 400
    assert pending.file.closed and not await records(coach, "ann").entries()
