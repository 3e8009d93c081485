import base64
import io
import json

import pytest
import zxingcpp
from PIL import Image, ImageFilter
from playwright.async_api import expect

from coach import InputError
from coach.plugins.wellness.food.barcodes import code_said, codes_in, spellings
from coach.plugins.wellness.records.recipes import Recipe
from tests.coaching import give, journal, records, told
from tests.server import call, route, say
from tests.turns import ask, cards, only

CODE, SHORT, LONG = "5000000000012", "04252614", "0042100005264"
DRINK = {
    "product_name": "Orange drink",
    "serving_quantity": 330,
    "serving_quantity_unit": "ml",
    "nutriments": {"energy_100g": 176, "proteins_100g": 0, "carbohydrates_100g": 10.5432, "fat_100g": 0},
}
SWAPPED = {
    "product_name": "Oat <i>bar</i>",
    "serving_size": "1 bar (40 g)",
    "allergens_tags": ["en:peanuts"],
    "nutriments": {
        "energy-kcal_100g": 1680,
        "energy_100g": 401,
        "proteins_100g": 8,
        "carbohydrates_100g": 60,
        "fat_100g": 14,
    },
}


def bars(code=CODE, kind="EAN13", scale=3):
    return Image.fromarray(zxingcpp.create_barcode(code, getattr(zxingcpp.BarcodeFormat, kind)).to_image(scale=scale))


def png(picture):
    picture.save(saved := io.BytesIO(), "PNG")
    return saved.getvalue()


def on_sale(server, product, code=CODE):
    answer = (200, "application/json", json.dumps({"product": product}).encode())
    server.pages[f"/api/v2/product/{code}"] = lambda _: answer


def test_a_small_blurred_barcode_is_read():
    blurred = bars(scale=2).filter(ImageFilter.GaussianBlur(1.25))
    assert not zxingcpp.read_barcodes(blurred)
    assert codes_in(blurred) == [CODE]


def test_two_barcodes_in_a_picture_are_both_read_as_they_are_printed():
    both = Image.new("L", (500, 600), 255)
    both.paste(bars(), (20, 20))
    both.paste(bars(SHORT, "UPCE"), (20, 320))
    assert set(codes_in(both)) == {CODE, SHORT}


@pytest.mark.parametrize(
    ("typed", "forms"),
    [(SHORT, [SHORT, LONG]), (LONG[1:], [LONG]), (f"0{CODE}", [CODE]), ("96385074", ["96385074"])],
)
def test_a_code_is_looked_for_in_each_of_its_forms(typed, forms):
    assert spellings(typed) == forms


@pytest.mark.parametrize(("typed", "words"), [("5000000000021", "a digit is wrong"), ("4210000526", "has 10 digits")])
def test_mistyped_digits_are_told_apart(typed, words):
    with pytest.raises(InputError, match=words):
        spellings(typed)


@pytest.mark.parametrize(
    ("message", "code"),
    [
        ("5 000000 000012\n", CODE),
        (f"had two, the barcode is {CODE}.", CODE),
        ("barcode 5000000000013", "5000000000013"),
        (f"ring me on {CODE}", ""),
        ("07700900123", ""),
        ("2026-12-31", ""),
    ],
)
def test_only_a_number_that_is_plainly_a_barcode_is_taken_for_one(message, code):
    assert code_said(message) == code


@pytest.mark.parametrize("filed_under", [SHORT, LONG])
async def test_a_short_upc_is_found_under_either_form(server, coach, filed_under):
    on_sale(server, DRINK, filed_under)
    server.script(route("nutrition", last=True), say("A drink."))
    events = await ask(coach, "This", files=[("can.png", png(bars(SHORT, "UPCE")))])
    assert cards(events, "suggestion")[0].data["entries"][0]["name"] == "Orange drink"


async def test_a_drink_is_in_millilitres_on_its_card_in_the_journal_and_among_own_foods(server, coach):
    on_sale(server, DRINK)
    server.script(route("nutrition", last=True), say("Noted."))
    events = await ask(coach, f"I had two of these, barcode {CODE}")
    assert "Per 100 ml: 42 kcal, 0 g protein, 10.5 g carbohydrate" in cards(events, "product")[0].text
    await coach.accept(events[0].turn)
    again = [{"kind": "food", "name": "Orange drink", "amount": amount} for amount in ("1 can", "500 ml")]
    await told(server, coach, "More", call("log_entries", entries=again))
    drunk = await journal(coach)
    assert [round(drink.energy_kcal) for drink in drunk] == [278, 139, 210]
    assert drunk[0].match.endswith("2 × serving (660 ml)")


@pytest.mark.parametrize("hidden", [False, True])
async def test_swapped_energy_is_said_unless_calories_are_hidden_and_the_worked_out_figure_offered(
    server, coach, hidden
):
    await give(coach, hide_calories=hidden)
    on_sale(server, SWAPPED)
    server.script(route("nutrition", last=True), say("A bar."))
    events = await ask(coach, CODE)
    card = cards(events, "product")[0].text
    assert "kcal" not in card if hidden else "come to 398 kcal in 100 g" in card
    await coach.accept(events[0].turn)
    assert round((await journal(coach))[0].energy_kcal) == 159


async def test_a_mistyped_barcode_in_a_message_is_not_sent(server, coach):
    server.script(route("nutrition", last=True), say("Try again."))
    events = await ask(coach, "barcode 5000000000021")
    assert "a digit is wrong" in only(events, "notice")[0].text and not server.visits


async def test_typed_digits_find_a_product_in_the_journal_which_is_added_and_kept(server, coach, client):
    await give(coach, allergies=["peanuts"])
    on_sale(server, SWAPPED)
    http = await client("local")

    async def found(typed):
        return (await http.get("/api/journal", params={"kind": "food", "food": typed})).json()["html"]

    assert "a digit is wrong" in await found("5000000000021")
    assert "does not know the barcode 96385074" in await found("9638 5074")
    page = await found(CODE)
    assert all(words in page for words in ("Oat &lt;i&gt;bar", "Mind your allergy: peanuts", "398 kcal", "Database"))
    added = await http.post("/api/journal/food", json={"barcode": CODE, "amount": "2 bars", "meal": "snack"})
    assert "peanuts" in added.json()["said"]
    assert round((await journal(coach))[0].energy_kcal) == 318
    assert [food.grams for food in (await records(coach).reusables(Recipe)).values()] == [40]
    assert len(server.visits) == 2


@pytest.mark.parametrize(("frame", "status"), [(b"no picture", 400), (bytes(2_000_001), 413)], ids=["text", "large"])
async def test_a_frame_that_is_no_picture_or_too_large_is_refused(client, frame, status):
    assert (await (await client("local")).post("/api/food/barcode", content=frame)).status_code == status


CAMERA = """async (picture) => {
  const image = new Image();
  image.src = `data:image/png;base64,${picture}`;
  await image.decode();
  const canvas = Object.assign(document.createElement("canvas"), { width: 640, height: 480 });
  setInterval(() => canvas.getContext("2d").drawImage(image, 150, 150), 50);
  navigator.mediaDevices.getUserMedia = async () => (window.camera = canvas.captureStream());
}"""


async def test_the_camera_finds_a_product_and_is_switched_off_and_a_photo_does_without_one(server, site, visit):
    on_sale(server, DRINK)
    on_sale(server, SWAPPED, SHORT)
    page = (await visit(f"{site}/?tab=journal", viewport={"width": 390, "height": 844})).page
    await page.get_by_role("button", name="Add to lunch").click()
    await page.get_by_role("button", name="Scan a barcode").click()
    await expect(page.get_by_text("There is no camera")).to_be_visible()
    async with page.expect_file_chooser() as choosing:
        await page.get_by_role("button", name="Use a photo").click()
    await (await choosing.value).set_files(
        {"name": "a.png", "mimeType": "image/png", "buffer": png(bars(SHORT, "UPCE"))}
    )
    await expect(page.locator(".hit")).to_contain_text("Oat <i>bar</i>")

    await page.evaluate(CAMERA, base64.b64encode(png(bars())).decode())
    await page.get_by_role("button", name="Scan a barcode").click()
    await page.get_by_role("button", name="Add Orange drink").click()
    await expect(page.get_by_role("region", name="Lunch")).to_contain_text("139 kcal")
    assert await page.evaluate("camera.getTracks()[0].readyState") == "ended"
