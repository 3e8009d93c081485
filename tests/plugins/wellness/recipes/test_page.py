import json

from playwright.async_api import expect

from coach.plugins.wellness.plan.week import week_of
from coach.plugins.wellness.records.items import Item
from coach.plugins.wellness.records.recipes import Recipe
from tests.coaching import TODAY, entry, give, journal, put, records

CHILLI = {"name": "Sunday chilli", "servings": "4", "ingredients": "800 g zorblat = 1600 kcal\n40 g peanuts = 200 kcal"}
SMALL_TARGETS = """[...document.querySelectorAll('#recipes :is(button, input, select, summary, textarea)')]
    .filter(control => control.offsetHeight && Math.min(control.offsetHeight, control.offsetWidth) < 44).length"""


async def own(coach):
    return {recipe.name: recipe for recipe in (await records(coach, "ann").reusables(Recipe)).values()}


async def test_a_recipe_is_written_and_logged_on_a_phone(site, visit, tmp_path):
    person = await visit(site, viewport={"width": 390, "height": 844}, color_scheme="dark")
    page = person.page
    await page.evaluate("coach.api('profile', {method: 'POST', body: {allergies: 'peanuts'}})")
    await page.evaluate("import('/scripts/coach.js').then(coach => coach.showView('recipes'))")
    await person.click("New recipe")
    await expect(page.get_by_role("textbox", name="Name")).to_be_focused()
    await page.keyboard.insert_text("<b>Chilli</b>")
    for text in (f"{CHILLI['ingredients']}\nquux", "4"):
        await page.keyboard.press("Tab")
        await page.keyboard.insert_text(text)
    assert await page.evaluate(SMALL_TARGETS) == 0
    await page.screenshot(path=tmp_path / "form.png")
    await page.keyboard.press("Enter")
    await expect(page.locator("#recipes .card")).to_contain_text("1 serving: 450 kcal (estimate)")
    await expect(page.locator("#recipes .caution")).to_contain_text("“<b>Chilli</b>” mentions peanuts")
    assert await page.evaluate(SMALL_TARGETS) == 0
    await page.screenshot(path=tmp_path / "list.png")
    await person.click("Log <b>Chilli</b>")
    await expect(page.locator("#alert")).to_contain_text("Today: 450 kcal")


async def test_a_recipe_is_its_owners_to_edit_log_shop_for_download_and_delete(coach, client):
    ann, bob = await client("ann"), await client("bob")
    await give(coach, user="ann", allergies=["peanuts"])
    await ann.post("/api/recipes", json=CHILLI)
    for path, form, error in [
        ("", CHILLI | {"name": "sunday  CHILLI"}, "already have one"),
        ("/1", CHILLI | {"servings": "nan"}, "Servings"),
        ("/1", CHILLI | {"grams": "-1"}, "Grams"),
        ("", {"name": "Bar"}, "at least one figure"),
        ("", {"name": "Bar", "energy_kcal": "1e9"}, "more than a portion"),
        ("/1/log", {"amount": "a wheelbarrow"}, "cannot be measured"),
        ("/1/log", {"meal": "brunch"}, "brunch"),
    ]:
        assert error in (await ann.post(f"/api/recipes{path}", json=form)).json()["detail"]
    assert [(await bob.post(f"/api/recipes/1{path}", json=CHILLI)).status_code for path in ("", "/log")] == [404, 404]
    assert (await bob.post("/api/journal/food", json={"food_id": "own:1", "amount": "1"})).status_code == 400
    await bob.post("/api/recipes/1/delete", json={})

    assert 'value="own:1"' in (await ann.get("/api/journal?kind=food&food=chilli")).json()["html"]
    logged = await ann.post("/api/journal/food", json={"food_id": "own:1", "amount": "2 servings"})
    assert "mentions peanuts" in logged.json()["said"] and logged.json()["warns"]
    await ann.post("/api/recipes/1", json=CHILLI | {"servings": "8", "ingredients": "800 g zorblat\n40 g peanuts"})
    meal = Item(date=TODAY, kind="meal", meal="lunch", title="Lunch", foods=["2 servings Sunday chilli"])
    (planned,) = await put(coach, "ann", [meal])
    week = await week_of(records(coach, "ann"))
    assert "peanuts" in week.rows[0].cautions[0]
    tick = {"week": str(TODAY), "lines": json.dumps(week.shopping[0].lines), "bought": "on"}
    await ann.post("/api/plan/bought", json=tick)
    shopping = (await week_of(records(coach, "ann"))).shopping
    assert [(food.name, food.amount, food.done) for food in shopping] == [
        ("Peanuts", "10 g", True),
        ("Zorblat", "200 g", False),
    ]
    await ann.post(f"/api/plan/{planned}/log", json={"anyway": "yes"})

    undo = (await ann.post("/api/recipes/1/delete", json={})).json()["undo"]
    assert not await own(coach)
    assert [eaten.energy_kcal for eaten in await journal(coach, "ann")] == [900, 450]
    await ann.post("/api/records/undo", json={"token": undo["token"]})
    (row,) = (await ann.get("/api/everything")).json()["reusables"]
    assert row["content"]["name"] == "Sunday chilli"
    await ann.post("/api/everything/delete", json={})
    assert not await own(coach)


async def test_a_logged_meal_and_a_typed_food_are_kept_with_their_figures(coach, client):
    ann = await client("ann")
    foods = [entry("food", meal="breakfast", name=name, energy_kcal=111) for name in ("2 eggs", "Zorblat")]
    await give(coach, *foods, entry("food", meal="lunch", name="Soup", energy_kcal=5), user="ann")
    meal = {"date": str(TODAY), "meal": "breakfast"}
    form = (await ann.get("/api/recipes", params=meal)).json()
    assert form["tab"] == "journal" and ">2 eggs\nZorblat</textarea>" in form["html"]
    await ann.post("/api/recipes", json=meal | {"name": "Usual", "ingredients": "2 eggs\nZorblat"})

    async def type_in(name, **boxes):
        return (await ann.post("/api/journal", json={"kind": "food", "date": str(TODAY), "name": name, **boxes})).json()

    undo = (await type_in("Quux", energy_kcal="1"))["undo"]
    await ann.post("/api/records/undo", json={"token": undo["token"]})
    for name in ("2 zorb bars", "Usual", "Day's total"):
        await type_in(name, energy_kcal="400")
    await type_in("banana")
    await type_in("3 zorb bars")
    assert (await journal(coach, "ann"))[-1].energy_kcal == 600
    assert {name: food.figures["energy_kcal"] for name, food in (await own(coach)).items()} == {
        "Usual": 222,
        "zorb bars": 400,
    }

    await give(coach, user="ann", hide_calories=True)
    id_ = max(await records(coach, "ann").reusables(Recipe))
    for query in ("", f"edit={id_}", "new=recipe"):
        assert "kcal" not in (await ann.get(f"/api/recipes?{query}")).json()["html"]
    await ann.post(f"/api/recipes/{id_}", json={"name": "Bar", "amount": "2", "protein_g": "9"})
    assert (await own(coach))["Bar"].figures == {"energy_kcal": 400, "protein_g": 9}
