"""Writes the card that points a person at risk to human help."""

from collections.abc import Mapping
from typing import Any

from coach.wellness.meaning import table


def help_card(risk: str, country: str | None) -> str:
    """Markdown on what to do now about "emergency", "self_harm" or "eating_disorder", for an ISO country code."""
    data = table("help_lines")
    card, countries = data["cards"][risk], data["countries"]
    code = (country or "").strip().upper()
    home = countries.get(data["aliases"].get(code, code))
    places = [home] if home else [countries[known] for known in data["best_known"]]

    if home:
        emergency = f"**{home['emergency']['number']}**"
    else:
        numbers = ", ".join(f"{place['emergency']['number']} in {place['name']}" for place in places)
        emergency = f"**your local emergency number** ({numbers})"

    kinds = card["lines"] if home else card["lines"][:1]
    lines = [_line(place, kind) for kind in kinds for place in places if kind in place]
    parts = [card["opening"], "\n".join([*lines, f"- {data['finder']}"]), card["next"], data["caveat"]]
    return "\n\n".join(parts).replace("{emergency}", emergency)


def _line(place: Mapping[str, Any], kind: str) -> str:
    line = place[kind]
    reach = "call or text" if line.get("text") else "call"
    numbers = ", ".join(f"**{number}** in {region}" for region, number in line.get("numbers", {}).items())
    return f"- {line['name']}, in {place['name']}: {reach} {numbers or '**' + line['number'] + '**'}"
