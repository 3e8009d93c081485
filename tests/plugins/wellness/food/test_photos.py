import base64
import io
import json
import re

import pytest
import zxingcpp
from PIL import Image

from coach import InputError
from coach.plugins.wellness.food.search import match
from coach.plugins.wellness.records.recipes import Recipe
from tests.coaching import give, journal, records, told
from tests.server import call, decide, fail, route, say
from tests.turns import ask, cards, only, whole

CODE = "5000000000012"
BAR = {
    "product_name": "Crunchy <b>bar</b>",
    "brands": "Acme, Other",
    "serving_quantity": "40",
    "nutriments": {"energy-kcal_100g": 500, "proteins_100g": "20", "fat_100g": 9000},
    "allergens_tags": ["en:peanuts"],
    "ingredients_text": "oats, _peanuts_, pork gelatine",
}
FIGURES = {"energy_kcal": 250, "protein_g": 9, "carbohydrate_g": 30, "fat_g": 10, "fibre_g": 2}


def jpeg(picture=None):
    exif = Image.Exif()
    exif[0x010F], exif.get_ifd(0x8825)[2] = "SecretCam", (51.0, 30.0, 0.0)
    (picture or Image.new("RGB", (3000, 2000), "orange")).save(saved := io.BytesIO(), "JPEG", exif=exif, comment="Home")
    return "at-my-house.jpg", saved.getvalue()


def barcode(tilt=0):
    bars = Image.fromarray(zxingcpp.create_barcode(CODE, zxingcpp.BarcodeFormat.EAN13).to_image(scale=6))
    return jpeg(bars.convert("RGB").rotate(tilt, Image.Resampling.BICUBIC, expand=True, fillcolor="white"))


def sees(*foods, ingredients=""):
    foods = [FIGURES | {"from_label": False} | each for each in foods]
    return decide(shows="food", foods=foods, ingredients=ingredients)


def on_sale(server, status=200):
    server.pages[f"/api/v2/product/{CODE}"] = lambda _: (
        status,
        "application/json",
        json.dumps({"product": BAR}).encode(),
    )


async def test_a_meal_is_offered_and_its_picture_leaves_with_nothing_but_pixels(api, server, open_coach):
    coach = await open_coach()
    seen = sees({"name": "banana", "grams": 200}, {"name": "zorblat", "grams": 50})
    again = call("log_entries", entries=[{"kind": "food", "name": "Banana"}])
    server.script(route("nutrition", last=True), seen, again, say("Looks good."))
    events = await ask(coach, "My lunch", files=[jpeg()])
    body = json.dumps(server.requests[1].body)
    encoded = re.search(r"[/_]9j[/_][\w+/=-]+", body)[0]
    sent = base64.urlsafe_b64decode(encoded.replace("+", "-").replace("/", "_"))
    assert sent == await coach.file(events[0].data["files"][0]["id"])
    assert not Image.open(io.BytesIO(sent)).getexif() and b"SecretCam" not in sent and b"Home" not in sent
    assert "house" not in body + json.dumps(events[0].data)
    assert not await journal(coach)
    await coach.accept(events[0].turn)
    banana, other = await journal(coach)
    assert (banana.energy_kcal, other.energy_kcal) == (2 * match("banana").per_100g["energy_kcal"], 125)
    assert banana.estimated and other.estimated
    server.verify()


async def test_a_labels_figures_are_used_and_its_ingredients_checked(server, coach):
    await give(coach, allergies=["sesame"])
    label = sees({"name": "bread", "grams": 40, "from_label": True}, ingredients="flour, sesame")
    server.script(route("nutrition", last=True), label, say("Mind the sesame-free kind."))
    events = await ask(coach, "One slice", files=[jpeg()])
    assert cards(events, "suggestion")[0].data["entries"][0]["energy_kcal"] == 100
    assert cards(events, "allergy")[0].data["found"] == ["sesame"]


@pytest.mark.parametrize("tilt", [0, 33, 45, 90])
async def test_a_barcode_is_read_here_and_only_its_digits_are_sent(server, open_coach, tilt):
    await give(coach := await open_coach(contact="me@example.org"), allergies=["peanuts"], diet="vegetarian")
    on_sale(server)
    server.script(route("nutrition", last=True), say("Not for you."))
    events = await ask(coach, "Can I have this?", files=[barcode(tilt)])
    (visit,) = server.visits
    assert (
        visit.startswith(f"/api/v2/product/{CODE}?fields=product_name,") and "me@example.org" in server.user_agents[0]
    )
    assert "Open Food Facts" in cards(events, "product")[0].text
    assert [cards(events, kind)[0].data["found"][0] for kind in ("allergy", "diet")] == ["peanuts", "pork"]
    (offered,) = cards(events, "suggestion")[0].data["entries"]
    assert (offered["energy_kcal"], offered["protein_g"], offered.get("fat_g")) == (200, 8, None)
    server.verify()


@pytest.mark.parametrize(("status", "words"), [(404, "does not know the barcode"), (503, "15 look-ups a minute")])
async def test_a_barcode_that_gives_nothing_is_said_and_the_model_looks(server, coach, status, words):
    on_sale(server, status)
    server.script(route("nutrition", last=True), sees({"name": "apple", "grams": 100}), say("An apple."))
    events = await ask(coach, "This", files=[barcode()])
    assert words in only(events, "notice")[0].text and cards(events, "suggestion")


@pytest.mark.parametrize("answer", [fail("no_images"), decide(shows="no picture reached me", foods=[], ingredients="")])
async def test_a_model_that_cannot_see_is_named(server, coach, answer):
    server.script(route("nutrition", last=True), answer, say("What was it?"))
    events = await ask(coach, "My lunch", files=[jpeg()])
    assert "scripted (a server on this computer) cannot see pictures" in only(events, "notice")[0].text
    assert not cards(events, "suggestion") and events[-1].data["status"] == "ok"


@pytest.mark.parametrize(
    ("file", "team", "words"),
    [
        (("a.jpg", jpeg()[1][:900]), "wellness", "damaged"),
        (("a.heic", b"\0\0\0\x18ftypheic" + bytes(50)), "wellness", "HEIC"),
        (jpeg(), "research", "cannot look at pictures"),
    ],
)
async def test_a_picture_that_cannot_be_used_is_refused_with_the_cause(coach, file, team, words):
    with pytest.raises(InputError, match=words):
        await ask(coach, "Look", files=[file], team=team)


async def test_two_of_these_for_dinner_is_two_servings_for_dinner(server, coach):
    on_sale(server)
    server.script(route("nutrition", last=True), say("Noted."))
    events = await ask(coach, "I had two of these for dinner", files=[barcode()])
    (offered,) = cards(events, "suggestion")[0].data["entries"]
    assert (offered["energy_kcal"], offered["meal"]) == (400, "dinner")


async def test_a_product_that_is_accepted_is_kept_with_its_allergens(server, coach):
    on_sale(server)
    server.script(route("nutrition", last=True), say("Fine."))
    events = await ask(coach, "A snack", files=[barcode()])
    assert not await records(coach).reusables(Recipe)
    await coach.accept(events[0].turn)
    await give(coach, allergies=["peanuts"])
    again = call("log_entries", entries=[{"kind": "food", "name": "Acme Crunchy <b>bar</b>", "amount": "2 bars"}])
    events = await told(server, coach, "Two more", again)
    assert [(food.energy_kcal, food.grams) for food in await journal(coach)] == [(200, 40), (400, 80)]
    assert "peanuts" in cards(events, "allergy")[0].text


@pytest.mark.parametrize("accepted", ["before the retry", "after it"])
async def test_a_photos_meal_is_added_once_whichever_versions_offer_it(server, coach, accepted):
    server.script(route("nutrition", last=True), sees({"name": "chicken curry", "grams": 400}), say("Good."))
    first = await ask(coach, "My lunch", files=[jpeg()])
    if accepted == "before the retry":
        await coach.accept(first[0].turn)
    seen_again = sees({"name": "korma", "grams": 250}, {"name": "rice", "grams": 150})
    server.script(route("nutrition", last=True), seen_again, say("Good."))
    second = await whole(coach, coach.retry("default"))
    if accepted == "before the retry":
        assert "Already in your journal" in only(second, "card")[0].text and not cards(second, "suggestion")
    else:
        await coach.accept(first[0].turn)
        assert "Already in the journal" in (await coach.accept(second[0].turn))[0].data["accepted"]
    assert [food.name for food in await journal(coach)] == ["chicken curry"]
