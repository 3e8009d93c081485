"""Routes for the Plan tab and its downloads."""

import datetime as dt
import uuid
from dataclasses import dataclass
from typing import Annotated, Any, get_args

from fastapi import APIRouter, Depends, HTTPException, Path
from fastapi.responses import Response
from pydantic import ValidationError

from coach.errors import InputError, in_plain_words
from coach.plugins.wellness.journal.entries import today
from coach.plugins.wellness.plan.items import Item, Kind, day_name, monday, week_name, wording
from coach.plugins.wellness.plan.review import Outcome, compare, describe, tally
from coach.plugins.wellness.profile.model import Profile
from coach.plugins.wellness.routes import Health, Owner
from coach.plugins.wellness.safety.cautions import cautions
from coach.plugins.wellness.store import HealthStore
from coach.web.export import page
from coach.web.markup import renderer
from coach.web.routes import Form, User, download

router = APIRouter(prefix="/api/plan")
render = renderer(__file__)

_TYPED = ("date", "kind", "title", "details", "minutes")


@dataclass(frozen=True)
class Row:
    id: int
    item: Item
    journal: str
    """What the journal holds of it."""
    cautions: list[str]


@dataclass(frozen=True)
class Week:
    first: dt.date
    today: dt.date
    rows: list[Row]
    tally: str

    @property
    def name(self) -> str:
        return week_name(self.first)

    def after(self, days: int) -> str:
        return str(self.first + dt.timedelta(days=days))

    def days(self) -> list[tuple[dt.date, str, list[Row]]]:
        days = [self.first + dt.timedelta(days=number) for number in range(7)]
        return [(day, day_name(day), [row for row in self.rows if row.item.date == day]) for day in days]


async def _asked_week(health: Health, owner: Owner, week: str = "") -> Week:
    return await _week(health, owner, _day(week) if week else None)


async def _stored(id_: Annotated[int, Path(ge=0, lt=2**31)], health: Health, owner: Owner) -> tuple[int, Item]:
    if not (found := await health.plan.get(owner, [id_])):
        raise HTTPException(404, "That item is no longer in your plan.")
    return id_, found[id_]


AskedWeek = Annotated[Week, Depends(_asked_week)]
Stored = Annotated[tuple[int, Item], Depends(_stored)]


@router.get("")
async def show(week: AskedWeek) -> dict[str, Any]:
    return {"html": render("tab", week, get_args(Kind))}


@router.post("/add")
async def add(form: Form, health: Health, owner: Owner) -> dict[str, Any]:
    await health.plan.add(owner, [item := _read(form)])
    return await _view(health, owner, item.date, "Added.")


@router.post("/{id_}/edit")
async def edit(stored: Stored, form: Form, health: Health, owner: Owner) -> dict[str, Any]:
    id_, old = stored
    item = _read(form, **old.model_dump(exclude=set(_TYPED)))
    if item != old and old.by:
        item = item.model_copy(update={"planned_as": old.planned_as or (old.date, old.title)})
    await health.plan.correct(owner, id_, item)
    return await _view(health, owner, item.date, "Saved.")


@router.post("/{id_}/tick")
async def tick(stored: Stored, form: Form, health: Health, owner: Owner) -> dict[str, Any]:
    id_, item = stored
    done = form.get("done") == "yes"
    # Only a tick that the journal would put back has to be kept off.
    matched = any(row.journal for row in (await _week(health, owner, item.date)).rows if row.id == id_)
    await health.plan.correct(owner, id_, item.model_copy(update={"done": done, "not_done": matched and not done}))
    return await _view(health, owner, item.date)


@router.post("/{id_}/delete")
async def delete(stored: Stored, health: Health, owner: Owner) -> dict[str, Any]:
    id_, item = stored
    await health.plan.remove(owner, [id_])
    return await _view(health, owner, item.date, "Deleted.")


@router.get("/calendar")
async def calendar(week: AskedWeek, owner: Owner, user: User) -> Response:
    """All-day events. An item keeps its UID when edited, so a second import updates the first."""
    from icalendar import Calendar, Event

    file = Calendar()
    file.add("prodid", "-//Coach Alex//Plan//EN")
    file.add("version", "2.0")
    for row in week.rows:
        item, event = row.item, Event()
        event.add("uid", str(uuid.uuid5(uuid.NAMESPACE_URL, f"coach-alex:{owner}:{row.id}")))
        event.add("dtstamp", dt.datetime.now(dt.UTC))
        event.add("dtstart", item.date)
        event.add("dtend", item.date + dt.timedelta(days=1))
        event.add("summary", "Sample: " * (owner != user) + item.title + f" ({item.minutes} min)" * bool(item.minutes))
        event.add(
            "description", "\n\n".join([item.details, *(text.replace("**", "") for text in row.cautions)]).strip()
        )
        event.add("transp", "TRANSPARENT")
        file.add_component(event)
    return download(file.to_ical(), f"plan-{week.first}.ics", "text/calendar")


@router.get("/print")
async def printable(week: AskedWeek, owner: Owner, user: User) -> Response:
    title = f"{'Plan' if owner == user else 'Sample plan'}: {week.name} {week.after(6)[:4]}"
    html = page(title, render("sheet", week), "General wellness guidance, not medical advice.")
    return download(html, f"plan-{week.first}.html", "text/html")


async def _view(health: HealthStore, owner: str, day: dt.date, said: str = "") -> dict[str, Any]:
    return {"view": render("tab", await _week(health, owner, day), get_args(Kind)), "said": said}


async def _week(health: HealthStore, owner: str, day: dt.date | None) -> Week:
    profile, _ = await health.profiles.of(owner)
    now = today(profile)
    first = monday(day or now)
    last = first + dt.timedelta(days=6)
    items = await health.plan.between(owner, first, last)
    entries = await health.journal.between(owner, first, last)
    outcomes, _ = compare(list(items.values()), list(entries.values()), now)
    return Week(first, now, [_row(*pair, profile) for pair in zip(items, outcomes, strict=True)], tally(outcomes))


def _row(id_: int, outcome: Outcome, profile: Profile) -> Row:
    item, session = outcome.item, outcome.session
    journal = f"{describe(session, profile)}, {day_name(session.date)}" if session else ""
    warnings = [each.text for each in cautions(wording([item]), profile, "This")]
    return Row(id_, item, journal, warnings)


def _day(text: str) -> dt.date:
    try:
        day = dt.date.fromisoformat(text)
    except ValueError:
        raise InputError(f"“{text[:40]}” is not a date such as 2030-01-31.") from None
    if not 1900 <= day.year <= 2200:
        raise InputError("The date must be between the years 1900 and 2200.")
    return day


def _read(form: dict[str, str], **kept: Any) -> Item:
    typed = {name: form[name] for name in _TYPED if form.get(name)}
    try:
        return Item.model_validate(typed | kept | {"date": _day(form.get("date", ""))})
    except ValidationError as error:
        problem = error.errors()[0]
        raise InputError(f"{str(problem['loc'][0]).capitalize()}: {in_plain_words(problem)}.") from None
