"""Routes for what the coach knows of a person, and for all their data at once."""

import re
from typing import Annotated, Any

from fastapi import APIRouter, Body, HTTPException
from fastapi.responses import Response

from coach.errors import InputError
from coach.events import storable
from coach.models.providers import may_share, sharing_question
from coach.tools.receipts import undo
from coach.tools.remember import revise
from coach.ui import imports
from coach.ui.markup import render
from coach.ui.routes import Form, Owner, TheCoach, User, download
from coach.wellness.facts import facts
from coach.wellness.profile import CM_PER_INCH, KG_PER_LB, LISTS, Profile, title

router = APIRouter(prefix="/api")

# Each measure's imperial unit, in metric ones.
_IMPERIAL = {"height_cm": CM_PER_INCH, "weight_kg": KG_PER_LB}


@router.get("/profile")
async def show(coach: TheCoach, user: User, owner: Owner) -> dict[str, Any]:
    """The profile's tab, and the note about it on an empty chat."""
    (profile, _), (_, sharing) = await coach.store.profiles.of(owner), await coach.store.profiles.of(user)
    receivers = coach.recipients()
    consent = {
        "question": sharing_question(receivers) if receivers else "",
        "shared": may_share(receivers, sharing) if set(receivers) <= set(sharing) else None,
    }
    return {
        "html": render("profile", "form", profile, _as_typed(profile), consent),
        "note": render("profile", "note", profile, consent),
    }


@router.post("/profile")
async def save(form: Form, coach: TheCoach, user: User, owner: Owner) -> dict[str, Any]:
    """Only fields that differ from what the form was `shown` are saved, so an old tab undoes nothing newer."""
    edited = {
        name: text for name, text in form.items() if name in Profile.model_fields and text != form.get(f"shown_{name}")
    }
    values = {name: _read(name, text, form.get("shown_units") == "imperial") for name, text in edited.items()}
    await revise(coach.store, user, owner, lambda profile: profile.changed(**values))
    return {"said": "Saved."}


@router.post("/profile/erase")
async def erase(coach: TheCoach, user: User, owner: Owner) -> dict[str, Any]:
    await revise(coach.store, user, owner, lambda _: Profile())
    return {"said": "Your profile is erased."}


@router.post("/profile/share")
async def share(form: Form, coach: TheCoach, user: User) -> dict[str, Any]:
    await coach.share_profile(allowed := form.get("share") == "yes", user=user)
    return {"card": render("profile", "decided", allowed)}


@router.post("/undo")
async def undo_receipt(
    turn: Annotated[str, Body()], seq: Annotated[int, Body(ge=0, lt=2**31)], coach: TheCoach, user: User
) -> dict[str, Any]:
    found = await coach.store.chats.events(turn, seq) if await coach.store.chats.of_turn(user, turn) else []
    if not found or "saved" not in found[0].data:
        raise HTTPException(404, "There is no such receipt.")
    return {"card": render("turn", "card", await undo(coach.store, user, found[0]))}


@router.post("/accept")
async def accept_suggestion(
    turn: Annotated[str, Body()], seq: Annotated[int, Body(ge=0, lt=2**31)], coach: TheCoach, user: User
) -> dict[str, Any]:
    (card,) = await coach.accept(storable(turn), seq, user=user)
    return {"card": render("turn", "card", card)}


@router.get("/everything")
async def export(coach: TheCoach, user: User) -> Response:
    return download(await coach.export(user=user), "coach-alex.json", "application/json")


@router.post("/everything/delete")
async def delete(coach: TheCoach, user: User) -> dict[str, Any]:
    imports.drop(coach, user)
    await coach.delete_everything(user=user)
    return {"reload": True}


def _as_typed(profile: Profile) -> dict[str, str]:
    typed = {}
    for name, value in profile:
        if name in _IMPERIAL and value:
            value = f"{round(value / (_IMPERIAL[name] if profile.units == 'imperial' else 1), 1):g}"
        typed[name] = ", ".join(value) if name in LISTS else "yes" if value is True else str(value or "")
    return typed


def _read(name: str, text: str, imperial: bool) -> Any:
    if name in LISTS:
        return [item for item in map(str.strip, re.split(r"[,;\n]", text)) if item]
    if Profile.model_fields[name].annotation is bool:
        return bool(text)
    if name in _IMPERIAL and text:
        try:
            return float(text.replace(",", ".")) * (_IMPERIAL[name] if imperial else 1)
        except ValueError:
            # Such as 5'10" or 12 st 4 lb.
            if name in (stated := facts(f"I am {text}")):
                return stated[name]
            raise InputError(f"{title(name)}: “{text}” is not a measure that I can read.") from None
    return text or None
