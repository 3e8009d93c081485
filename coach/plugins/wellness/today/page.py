"""Today, on an empty chat, and Quick add."""

import asyncio
import datetime as dt
import time
from collections.abc import Collection, Sequence
from itertools import dropwhile
from typing import Any

from fastapi import APIRouter

from coach.kit.pages import TheRunner, User, renderer
from coach.plugins.wellness.calculators.questions import read_goal
from coach.plugins.wellness.calculators.targets import restrictions
from coach.plugins.wellness.food.picker import meal_now
from coach.plugins.wellness.food.usual import HABIT, repeatable, usual_foods
from coach.plugins.wellness.goals.standing import Standing, read_standing
from coach.plugins.wellness.journal.diary import Diary, read_diary
from coach.plugins.wellness.newcomers import has_records
from coach.plugins.wellness.payloads import card_data
from coach.plugins.wellness.person import coaches
from coach.plugins.wellness.plan.week import Planned, planned_today
from coach.plugins.wellness.records.book import Book
from coach.plugins.wellness.records.entries import Entry, Meal, today
from coach.plugins.wellness.records.items import Item, monday
from coach.plugins.wellness.records.profile import Profile
from coach.plugins.wellness.routes import TheRecords
from coach.plugins.wellness.today import interview

router = APIRouter(prefix="/api")
render = renderer(__file__)

_SATURDAY = 5
_SUGGESTIONS = 3
_CHECK_IN_SECONDS = 15 * 24 * 3600
"""The week that is looked back on began no longer ago than this, in any time zone."""


@router.get("/today")
async def show(runner: TheRunner, records: TheRecords, user: User) -> dict[str, Any]:
    profile = await records.profile()
    now = today(profile)
    examples = [example for team in runner.teams.values() if coaches(team) for example in team.examples]
    unwanted = [example for example in examples if profile.hide_calories and read_goal(example) == "lose"]
    unknown = not (profile.barriers or profile.likes or profile.time_available or profile.goals)
    asked = await runner.store.chats.cards(user, interview.KIND, 0 if unknown else time.time() - _CHECK_IN_SECONDS)
    opening = interview.OPENING if unknown and not any("field" not in card_data(card) for card in asked) else ""
    if not await has_records(records, profile):
        return {"html": render("newcomer", opening), "unwanted": unwanted}
    # The weekend looks back on this week, and any other day on the last.
    reviewed = monday(now) - dt.timedelta(weeks=now.weekday() < _SATURDAY)

    def read(book: Book) -> tuple[Diary, Planned, Standing | None, int]:
        diary, goals = read_diary(book, now, profile), profile.goals_shown
        goal = read_standing(book, goals[0], diary.entries, profile, now) if goals else None
        days = book.days_recorded(reviewed, min(now, reviewed + dt.timedelta(days=6)))
        return diary, planned_today(book, now), goal, days

    diary, planned, goal, days_recorded = await records.look(read)
    due = days_recorded > 1 and not any(card_data(card).get("week") == str(reviewed) for card in asked)
    check_in = f"Let's do my weekly check-in{'' if reviewed == monday(now) else ' on last week'}"

    def drawn() -> str:
        water = sum(entry.water_ml or 0 for entry in diary.entries)
        figures = {
            "water": water and profile.measure(water, "ml"),
            "goal": None if profile.goals_shown or profile.hide_calories else profile.goal,
            "more_goals": len(profile.goals_shown[1:]),
            "askable": not restrictions(profile),
        }
        rows, _ = planned.lines(monday(now), profile, now)
        offers = {
            "check_in": check_in if due else "",
            "opening": opening,
            "questions": suggestions(diary, planned.items.values(), profile),
        }
        return render("today", diary, figures, rows, goal, _scales(diary.entries, profile), offers)

    return {"html": await asyncio.to_thread(drawn), "unwanted": unwanted}


@router.get("/add")
async def quick_add(records: TheRecords, meal: Meal | None = None) -> dict[str, Any]:
    profile = await records.profile()
    now, chosen = today(profile), meal or meal_now(profile) or "snack"
    diary = await records.look(lambda book: read_diary(book, now, profile))
    foods = usual_foods(repeatable(await records.entries(now - HABIT, now, ["food"])), chosen)
    glass = {"units": profile.units_mark, "amount": 8 if profile.units == "imperial" else 250}
    glass["unit"] = profile.unit_for("ml")[0]
    return {"html": render("quick_add", diary, chosen, foods, _scales(diary.entries, profile), glass)}


def _scales(entries: Sequence[Entry], profile: Profile) -> dict[str, Any] | None:
    """What the form for a weigh-in needs."""
    if profile.hide_calories:
        return None
    last = profile.mass(profile.weight_kg) if profile.weight_kg else ""
    return {
        "units": profile.units_mark,
        "unit": profile.unit_for("kg")[0],
        "stones": last.partition(" st")[0] if profile.is_in_stones("kg") else None,
        "last": last,
        "is_todays": any(entry.weight_kg and entry.date == today(profile) for entry in entries),
    }


def suggestions(diary: Diary, week: Collection[Item], profile: Profile) -> list[str]:
    """Messages that fit the hour and the day so far. None holds a figure, since the profile may be kept back."""
    now, day = diary.date, diary.entries
    had = {each.meal for each in day} | {item.meal for item in week if item.date == now}
    ahead = dropwhile(lambda name: name != meal_now(profile), ("breakfast", "lunch", "dinner"))
    meal = next((name for name in ahead if name not in had), "")
    counts_down = diary.eaten.left.endswith("left") and any(each.kind == "food" for each in day)
    slept = sum(each.asleep_s or 0 for each in day)
    found = {
        f"What should I have for {meal}{' with what I have left today' * counts_down}?": meal,
        "I slept badly. How should I handle today?": 0 < slept < 6 * 3600,
        "Am I on track?": profile.goals_shown,
        "Plan the rest of my week": not any(item.date >= now for item in week),
    }
    return [text for text, fits in found.items() if fits][:_SUGGESTIONS]
