"""A receipt's Change button, by which a person picks another match or portion, and the barcode scanner's frames."""

import asyncio
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from fastapi import APIRouter, HTTPException, Request
from markupsafe import Markup

from coach.kit.basics import Event, InputError
from coach.kit.models import paragraphs
from coach.kit.pages import Card, Form, TheRunner, User, cards_of, draw_card, renderer
from coach.kit.pictures import pixels_of
from coach.kit.storage import amend_in
from coach.plugins.wellness.food.barcodes import SCANNED_SIDE, codes_in
from coach.plugins.wellness.food.correcting import corrected_food, food_of
from coach.plugins.wellness.food.lookup import looked_up
from coach.plugins.wellness.food.own import own_in, own_like
from coach.plugins.wellness.food.search import load_table, search
from coach.plugins.wellness.food.second_figures import figures_of, offer, remarks
from coach.plugins.wellness.payloads import card_data
from coach.plugins.wellness.receipts import journal_receipt, records_of
from coach.plugins.wellness.records.change import Change
from coach.plugins.wellness.records.draft import Draft
from coach.plugins.wellness.records.entries import Entry
from coach.plugins.wellness.records.receipts import as_shown, change_of
from coach.plugins.wellness.records.recipes import OWN, Own, Recipe
from coach.plugins.wellness.records.wording import particulars
from coach.plugins.wellness.safety.recipes import cautions_for, eaten_in

router = APIRouter(prefix="/api/food")
render = renderer(__file__)

_CHOICES = 6
FRAMES = "/api/food/barcode"
_MOST_BYTES = 2_000_000
_MOST_MEGAPIXELS = SCANNED_SIDE**2 / 1e6


@router.post("/barcode")
async def read_frame(request: Request, _: User) -> dict[str, Any]:
    """The barcode in a picture, which is not kept."""
    if not 0 < int(request.headers.get("content-length", 0)) <= _MOST_BYTES:
        raise HTTPException(413, f"Send a picture of up to {_MOST_BYTES / 1e6:g} MB, and state its length.")
    frame = await request.body()
    codes = await asyncio.to_thread(lambda: codes_in(pixels_of("The picture", frame, SCANNED_SIDE, _MOST_MEGAPIXELS)))
    return {"code": next(iter(codes), "")}


@router.post("/receipt")
async def change(form: Form, runner: TheRunner, user: User) -> dict[str, Any]:
    """Opens the receipt's foods for change. With the `id` of one, changes that first."""
    receipt = await runner.store.chats.card(user, form.get("turn", ""), _number(form.get("seq", "")))
    if not (receipt and _has_foods(receipt)):
        raise HTTPException(404, "There is no such receipt.")
    if not (records := await records_of(runner.store, user, receipt)):
        raise HTTPException(404, "That was part of the sample data, which has been removed.")
    if id_ := _number(form.get("id", "")):
        await asyncio.to_thread(load_table)
        receipt = await records.drafting(partial(_adjust, receipt, id_, form))
    if form.get("close"):
        return {"card": draw_card(receipt, cards_of(runner))}
    entries, own = await records.entries_with(change_of(receipt).added), await records.reusables(Recipe)
    rows = await asyncio.to_thread(_rows, entries, own)
    details = partial(particulars, profile=await records.profile())
    editor = Card(lambda event: render("editor", event, rows, details))
    return {"card": draw_card(receipt, {receipt.kind: editor})}


def draw(event: Event) -> Markup:
    """The inside of a receipt or a suggestion."""
    return render("receipt", event, changeable=_has_foods(event), offers=_offers(event))


def _offers(receipt: Event) -> list[tuple[str, float, str]]:
    """For each food with second figures: its id, their energy and the button's words."""
    second = card_data(receipt).get("second_figures")
    if not second or receipt.card.get("undone") or receipt.card.get("since"):
        return []
    foods = as_shown(receipt).added
    return [(id_, figures["energy_kcal"], offer(foods[int(id_)], figures)) for id_, figures in second.items()]


def _has_foods(receipt: Event) -> bool:
    added = change_of(receipt).added.values()
    return any(entry.kind == "food" for entry in added) and not receipt.card.get("undone")


def _adjust(receipt: Event, id_: int, form: Form, draft: Draft) -> Event:
    """Correct one food, and have the receipt show its entries as they then are."""
    receipt = amend_in(draft.connection, replace(receipt, data={}))  # As it is now that the lock is ours.
    shown = as_shown(receipt)
    if id_ not in shown.added:
        raise InputError("That food is not on this receipt.")
    own = draft.reusables(Recipe)
    second = dict(card_data(receipt).get("second_figures", {}))
    offered = second.pop(str(id_), None)
    if "energy" not in form:
        new = draft.correct(id_, partial(_changed, form=form, own=own))
    elif not offered or form["energy"] != str(offered["energy_kcal"]):  # It was pressed twice.
        return receipt
    else:
        new = draft.correct(id_, partial(_with_second_figures, shown=shown.added[id_], figures=offered))
        second[str(id_)] = figures_of(shown.added[id_])
    rows = tuple(replace(row, after=new) if row.key == id_ else row for row in shown.entries)
    done = replace(draft.done(), change=Change(rows))
    second = {} if done.profile.hide_calories else second
    text = journal_receipt(done, remarks(done.change.added, second))
    warnings = cautions_for(eaten_in([new], own), own, done.profile)
    text = paragraphs(text, *(warning.text for warning in warnings))
    adjusted = [row.after and row.after.to_json() for row in rows]
    data = {"accepted": text, "adjusted": adjusted, "second_figures": second}
    return amend_in(draft.connection, replace(receipt, data=data))


def _with_second_figures(old: Entry, shown: Entry, figures: Mapping[str, Any]) -> Entry:
    if figures_of(old) != figures_of(shown):
        raise InputError("That food has changed in your journal since. Use Change to correct it.")
    return old.changed(**figures)


def _number(text: str) -> int:
    return int(text) if text.isdecimal() and len(text) < 10 else 0


def _changed(old: Entry, form: Form, own: Own) -> Entry:
    changes: dict[str, str] = {
        name: form[name]
        for name in ("name", "amount")
        if form.get(name, "") != (getattr(old, name) or "") and name in form
    }
    if "name" not in changes:  # Or the match that is chosen is one for the old name.
        changes["food_id"] = form.get("food_id", "")
    elif not (own_in(changes["name"], "", own) or looked_up(changes["name"], "1 g")):
        for near in search(changes["name"], 1):
            changes["food_id"] = near.id  # The receipt names it, and offers the others.
    return corrected_food(old, changes, own)


def _rows(entries: Mapping[int, Entry], own: Own) -> list[tuple[int, Entry, dict[str, str]]]:
    """Each food with its choices of match, by id. Its present one comes first, and then the person's own."""
    rows = []
    for id_, eaten in entries.items():
        if eaten.kind == "food":
            name, row = eaten.name or "", food_of(eaten)
            choices = {row.id: row.name} if row else {eaten.food_id or "": name if eaten.food_id else "No match"}
            choices |= {f"{OWN}{like}": f"{own[like].name} (your own)" for like in own_like(name, own)[:_CHOICES]}
            rows.append((id_, eaten, choices | {food.id: food.name for food in search(name, _CHOICES)}))
    return rows
