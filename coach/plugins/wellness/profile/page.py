"""Routes for the Profile tab, consent and suggestions."""

import re
from typing import Annotated, Any

from fastapi import APIRouter, Body

from coach.engine import sharing
from coach.kit.basics import InputError, storable
from coach.kit.pages import Form, OwnChat, TheRunner, User, cards_of, draw_card, own_chat, renderer
from coach.plugins.wellness.calculators.targets import own_target_warning, targets_in_words
from coach.plugins.wellness.language.statements import facts
from coach.plugins.wellness.payloads import card_data
from coach.plugins.wellness.profile import consent, suggestions
from coach.plugins.wellness.profile.consent import sharing_question
from coach.plugins.wellness.profile.saving import overrule_assumed
from coach.plugins.wellness.records.entries import today
from coach.plugins.wellness.records.memories import revised
from coach.plugins.wellness.records.profile import HEALTH_LISTS, KEYED, LISTS, UNITS, Profile, title, units_of
from coach.plugins.wellness.records.units import KG_PER_LB, in_stones, size_of
from coach.plugins.wellness.records.weights import chooses_stones, read_weight
from coach.plugins.wellness.routes import Changes, TheRecords

router = APIRouter()
render = renderer(__file__)

_TYPED = [name for name in Profile.model_fields if name not in (*KEYED, "accepted_kcal", "balance", "lifts")]
_ON_ONE_LINE = (*HEALTH_LISTS, "cleared")
_MEASURES = {"height_cm": "cm", "weight_kg": "kg"}
_UNITS_IN_WORDS = {"height_cm": {"cm": "cm", "in": "inches"}, "weight_kg": {"kg": "kg", "lb": "lb", "st": "st and lb"}}


@router.get("/api/profile")
async def show(runner: TheRunner, records: TheRecords, user: User) -> dict[str, Any]:
    """The profile's tab, and the note about it on an empty chat."""
    profile, answers = await records.profile(), await runner.store.people.consents(user)
    receivers = consent.all_recipients(runner)
    asked = {
        "question": sharing_question(receivers) if receivers else "",
        "shared": sharing.may_share(receivers, answers) if set(receivers) <= set(answers) else None,
    }
    return {
        "html": render("form", profile, _as_typed(profile), asked, targets_in_words(profile), _measures(profile)),
        "note": render("note", profile, asked),
    }


@router.get("/api/profile/in-chat")
async def in_chat(chat: OwnChat) -> dict[str, Any]:
    return {"used": chat.notes.get("profile", True)}


@router.post("/api/profile")
async def save(form: Form, runner: TheRunner, user: User, changes: Changes) -> dict[str, Any]:
    """Only fields that differ from what the form was `shown` are saved, so an old tab undoes nothing newer."""
    edited = {name: text for name, text in form.items() if name in _TYPED and text != form.get(f"shown_{name}")}
    # A measure that was typed is in the units that are chosen beside it. One that was left alone is not read at all.
    units = units_of(",".join(form.get(name, form.get(f"shown_{name}", "")) for name in UNITS))
    values = {name: _read(name, text, units) for name, text in edited.items()}

    def filled_in(profile: Profile) -> Profile:
        chosen = {"body_unit": "st"} if chooses_stones(edited.get("weight_kg", ""), profile) else {}
        return profile.changed(**chosen | values)

    done = await changes.make(lambda draft: draft.set_profile(filled_in))
    await overrule_assumed(runner.store, user, done.change, done.profile)
    said = ["Saved."]
    if done.change.entries:
        said.append("The weight is in your journal, as today's weigh-in.")
    elif "weight_kg" in values and not values["weight_kg"] and done.profile.weight_kg:
        said.append("Your weight is your latest weigh-in, which you can delete under Journal.")
    if "kcal_target" in values:
        said.append(own_target_warning(done.profile))
    return changes.answer(done, " ".join(said).strip())


@router.post("/api/profile/memory")
async def revise_memory(form: Form, changes: Changes) -> dict[str, Any]:
    """Add a memory or, given the `key` of one, reword or `forget` it."""
    key, text = form.get("key"), "" if "forget" in form else form.get("text", "").strip()
    if not (key or text):
        raise InputError("Write what your coach should remember.")

    def revise(profile: Profile) -> Profile:
        old = next((memory for memory in profile.memories if memory.key == key), None)
        if key and not old:
            raise InputError("That memory has changed or gone meanwhile. Reload the page.")
        return profile.changed(memories=revised(profile.memories, old, text, today(profile)))

    done = await changes.make(lambda draft: draft.set_profile(revise))
    return changes.answer(done, "Remembered." if text else "Forgotten.")


@router.post("/api/profile/erase")
async def erase(runner: TheRunner, user: User, records: TheRecords) -> dict[str, Any]:
    done = await records.change(lambda draft: draft.set_profile(lambda _: Profile()))
    await overrule_assumed(runner.store, user, done.change, done.profile)
    weigh_ins = " Your weigh-ins are part of your journal, and stay." if done.profile.weight_kg else ""
    return {"said": f"Your profile is erased.{weigh_ins}"}


@router.post("/api/profile/share")
async def share(form: Form, runner: TheRunner, user: User) -> dict[str, Any]:
    await consent.answer(runner, user, allowed := form.get("share") == "yes")
    return {"card": render("answered", allowed)}


@router.post("/api/accept")
async def accept_suggestion(
    turn: Annotated[str, Body()], seq: Annotated[int, Body(ge=0, lt=2**31)], runner: TheRunner, user: User
) -> dict[str, Any]:
    (card,) = await suggestions.accept(runner.store, user, storable(turn), seq)
    return {"card": draw_card(card, cards_of(runner))}


@router.post("/api/profile/cleared")
async def clear(form: Form, runner: TheRunner, user: User) -> dict[str, Any]:
    chosen = [exercise for name, exercise in form.items() if name.startswith("exercise_")]
    if not form.get("seq", "").isdecimal() or len(form["seq"]) > 9:
        raise InputError("There is no such card.")
    card = await suggestions.accept_clearance(runner.store, user, form.get("turn", ""), int(form["seq"]), chosen)
    return {"card": draw_card(card, cards_of(runner))}


@router.post("/accept")
async def accept_all(thread_id: Annotated[str, Body(embed=True)], runner: TheRunner, user: User) -> dict[str, Any]:
    """For the web API: saves what the suggestions in a chat's last turn offer."""
    (last,) = await runner.store.chats.turns(await own_chat(thread_id, runner, user), last=1)
    return {"saved": [card_data(card)["facts"] for card in await suggestions.accept(runner.store, user, last.id, None)]}


def _as_typed(profile: Profile) -> dict[str, str]:
    typed = {}
    for name in _TYPED:
        value = getattr(profile, name)
        if name in _MEASURES and value:
            value = _measure_as_typed(value, _MEASURES[name], _unit(name, profile))
        if name in LISTS:
            value = (", " if name in _ON_ONE_LINE else "\n").join(value)
        typed[name] = "yes" if value is True else str(value or "")
    for name in ("weight_kg", "kcal_target") if profile.hide_calories else ():
        del typed[name]
    return typed


def _unit(name: str, profile: Profile) -> str:
    return "st" if profile.is_in_stones(_MEASURES[name]) else profile.unit_for(_MEASURES[name])[0]


def _measure_as_typed(value: float, metric: str, unit: str) -> str:
    return in_stones(value / KG_PER_LB) if unit == "st" else f"{round(value / size_of(unit, metric), 1):g}"


def _measures(profile: Profile) -> dict[str, dict[str, Any]]:
    """For each measure's box, its label and its text in each unit. The page swaps these as the units are chosen."""
    found = {}
    for name, words in _UNITS_IN_WORDS.items():
        value = getattr(profile, name)
        forms = {
            unit: {
                "label": f"{title(name)} ({word})",
                "text": _measure_as_typed(value, _MEASURES[name], unit) if value else "",
            }
            for unit, word in words.items()
        }
        found[name] = {"label": forms[_unit(name, profile)]["label"], "forms": forms}
    return found


def _read(name: str, text: str, units: Profile) -> Any:
    if name in LISTS:
        return [item for item in map(str.strip, re.split(r"[,;\n]" if name in _ON_ONE_LINE else "\n", text)) if item]
    if name in ("kcal_target", "protein_target_g"):
        return re.sub(r"(?<=\d)[,. ](?=\d{3}\b)|(?<=\d) ?(?:kcal|calories|g)$", "", text) or None
    if Profile.model_fields[name].annotation is bool:
        return bool(text)
    if name == "weight_kg" and text:
        return read_weight(text, _unit(name, units))
    if name in _MEASURES and text:
        try:
            return float(text.replace(",", ".")) * units.unit_for(_MEASURES[name])[1]
        except ValueError:
            # Such as 5'10".
            if name in (stated := facts(f"I am {text}")):
                return stated[name]
            raise InputError(f"{title(name)}: “{text}” is not a measure that I can read.") from None
    return text or None
