"""Reads the workouts of a GPX, TCX or FIT file. Only their totals are kept, and no position."""

import io
import re
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any
from xml.etree.ElementTree import Element

from defusedxml import DefusedXmlException, ElementTree

from coach.kit.basics import InputError, decode
from coach.plugins.wellness.importers.dates import local
from coach.plugins.wellness.importers.results import Answers, Origin, Reading, Skipped
from coach.plugins.wellness.records.entries import entry

SOURCE = "Workout file"
_ROOT = re.compile(rb"<(?:\w+:)?(gpx|TrainingCenterDatabase)[\s>]")
_POINTS = ("trkpt", "rtept", "wpt", "Trackpoint")
_STRAVA_SPORTS = {"1": "Ride", "4": "Hike", "9": "Run", "10": "Walk"}

Found = tuple[datetime | None, dict[str, Any]]
"""When it began, and an entry's fields."""


def is_track(head: bytes) -> bool:
    return head[8:12] == b".FIT" or bool(_ROOT.search(head[:4096].replace(b"\0", b"")))


def read_track(content: bytes, name: str, answers: Answers) -> Reading:
    try:
        found = list(_fit(content) if content[8:12] == b".FIT" else _xml(content))
    except DefusedXmlException:
        raise InputError(f"{name} declares XML entities, which no workout file does.") from None
    except Exception as error:  # The readers raise nearly any class on a damaged file.
        raise InputError(f"{name} is damaged or cut short. Export or copy it again.") from error
    if not any(start for start, _ in found):
        raise InputError(f"{name} holds no recorded workout. It may be a route, a plan or settings.")
    reading = Reading(SOURCE)
    for number, (start, fields) in enumerate(found, 1):
        try:
            if not start:
                raise InputError("It has no times, so it is a route.")
            at = local(start if start.tzinfo else start.replace(tzinfo=UTC), answers.time_zone, reading.note)
            figures = {key: round(x, 3) if isinstance(x, float) else x for key, x in fields.items() if x}
            made = entry(**{"kind": "activity"} | figures, date=at.date(), time=at.time(), source=SOURCE)
        except InputError as error:
            reading.skipped.append(Skipped(f"workout {number}", str(error)))
        else:
            reading.entries.append(made)
            reading.origins[made] = Origin("", start.isoformat())
    return reading


def _sport(word: object) -> str:
    name = _STRAVA_SPORTS.get(str(word), str(word or "")).replace("_", " ")[:200]
    return "Workout" if name.lower() in ("", "generic", "other") or name.isdecimal() else name.capitalize()


def _xml(content: bytes) -> Iterator[Found]:
    text = re.sub(r"\A[\s\ufeff]*(<\?xml[^>]*>)?", "", decode(content).text)  # Strava puts spaces before it.
    elements = _ended(text)
    yield from _gpx(elements) if re.search(r"<(\w+:)?gpx[\s>]", text[:4096]) else _tcx(elements)


def _ended(text: str) -> Iterator[tuple[str, Element]]:
    """Each element as it ends, with its bare name. Points then leave the tree, or it would be ten times the text."""
    parents: list[Element] = []
    for event, element in ElementTree.iterparse(_Pieces(text), ("start", "end")):
        if event == "start":
            parents.append(element)
            continue
        parents.pop()
        name = element.tag.rpartition("}")[2]
        yield name, element
        if name in _POINTS and parents:
            parents[-1].remove(element)


class _Pieces:
    """A text as a file. StringIO would copy it, at four bytes a character."""

    def __init__(self, text: str) -> None:
        self._text, self._at = text, 0

    def read(self, size: int) -> str:
        self._at += size
        return self._text[self._at - size : self._at]


def _tcx(elements: Iterator[tuple[str, Element]]) -> Iterator[Found]:
    for activity in (element for name, element in elements if name == "Activity"):
        laps = activity.findall("{*}Lap")
        start = (laps[0].get("StartTime") if laps else None) or activity.findtext("{*}Id")
        tags = {"duration_s": "TotalTimeSeconds", "distance_m": "DistanceMeters", "energy_kcal": "Calories"}
        totals = {key: sum(float(lap.findtext(f"{{*}}{tag}") or 0) for lap in laps) for key, tag in tags.items()}
        yield (
            datetime.fromisoformat(start.strip()) if start else None,
            {"name": _sport(activity.get("Sport")), **totals},
        )


def _gpx(elements: Iterator[tuple[str, Element]]) -> Iterator[Found]:
    from gpxpy.geo import Location
    from gpxpy.gpxfield import TIME_TYPE

    start = end = before = None
    metres = 0.0
    for tag, element in elements:
        if tag == "trkpt":
            here = Location(float(element.attrib["lat"]), float(element.attrib["lon"]))
            metres += (here.distance_2d(before) or 0) if before else 0
            before = here
            end = TIME_TYPE.from_string(element.findtext("{*}time", "").strip()) or end
            start = start or end
        elif tag == "trkseg":
            before = None
        elif tag == "trk":
            kind, title = element.findtext("{*}type"), element.findtext("{*}name")
            name = _sport(kind) if kind or not title else title[:200]
            seconds = (end - start).total_seconds() if start and end else None
            start = start and datetime.fromisoformat(start.isoformat())  # Its own kind of zone cannot be compared.
            yield start, {"name": name, "duration_s": seconds, "distance_m": metres}
            start, end, metres = None, None, 0.0


def _fit(content: bytes) -> Iterator[Found]:
    import fitdecode

    errors = fitdecode.ErrorHandling.IGNORE
    with fitdecode.FitReader(io.BytesIO(content), check_crc=fitdecode.CrcCheck.RAISE, error_handling=errors) as frames:
        for frame in frames:
            if frame.frame_type != fitdecode.FIT_FRAME_DATA or frame.name not in ("session", "weight_scale"):
                continue
            said = {field.name: field.value for field in frame.fields if field.value is not None}
            start = said.get("start_time", said.get("timestamp"))
            start = start if isinstance(start, datetime) else None
            if frame.name == "weight_scale":
                yield start, {"kind": "weight", "weight_kg": said.get("weight")}
            elif (sport := said.get("sport")) != "transition":
                name = _sport(said.get("sub_sport") if sport in ("training", "fitness_equipment") else sport)
                seconds = said.get("total_timer_time", said.get("total_elapsed_time"))
                figures = {"distance_m": said.get("total_distance"), "energy_kcal": said.get("total_calories")}
                yield start, {"name": name, "duration_s": seconds, **figures}
