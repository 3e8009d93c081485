"""A week of the plan as a calendar file."""

import datetime as dt
import uuid

from coach.kit.basics import InputError
from coach.plugins.wellness.plan.week import Week
from coach.plugins.wellness.records.store import Records

_REMINDER_HOURS = {"breakfast": 7, "lunch": 11, "snack": 15, "dinner": 17, "sleep": 21}
_MORNING = 8


async def calendar_of(week: Week, records: Records) -> bytes:
    """All-day events with a reminder. An item keeps its UID when edited, so a second import updates the first."""
    from icalendar import Alarm, Calendar, Event

    if not week.rows:  # A calendar file must hold something.
        raise InputError(f"Nothing is planned for {week.name}, so there is no calendar file.")
    sequences = await records.sequences([row.id for row in week.rows])
    file = Calendar()
    file.add("prodid", "-//Coach Alex//Plan//EN")
    file.add("version", "2.0")
    for row in week.rows:
        item, event = row.item, Event()
        event.add("uid", str(uuid.uuid5(uuid.NAMESPACE_URL, f"coach-alex:{records.owner}:{row.id}")))
        event.add("sequence", sequences.get(row.id, 0))
        event.add("dtstamp", dt.datetime.now(dt.UTC))
        event.add("dtstart", item.date)
        event.add("dtend", item.date + dt.timedelta(days=1))
        title = f"{item.title} ({item.minutes} min)" if item.minutes else item.title
        event.add("summary", f"Sample: {title}" if records.is_sample else title)
        about = [", ".join(item.foods), "\n".join(row.exercises), item.details]
        about += [text.replace("**", "") for text in row.cautions]
        event.add("description", "\n\n".join(filter(None, about)))
        event.add("transp", "TRANSPARENT")
        if not row.done:
            event.add_component(alarm := Alarm())
            alarm.add("action", "DISPLAY")
            alarm.add("description", item.title)
            alarm.add("trigger", dt.timedelta(hours=_REMINDER_HOURS.get(item.meal or item.kind, _MORNING)))
        file.add_component(event)
    return bytes(file.to_ical())
