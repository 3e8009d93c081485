"""The keys that wellness adds to its events' `data`."""

from typing import Any, cast

from coach.kit.basics import CardData, Event, MessageData


class WellnessCard(CardData, total=False):
    sample: bool
    """It was made while the sample data was loaded."""
    found: list[str]
    """The foods or exercises that a warning is about."""
    if_misread: dict[str, Any]
    """On a help card, what its button passes to the next turn."""
    shared: bool
    """On a consent card, the answer."""

    adjusted: list[dict[str, Any] | None]
    """On a receipt, its entries after Change was used on it."""
    second_figures: dict[str, dict[str, Any]]
    """On a receipt, by entry id, the estimate's or the table's figures that were not used."""

    # A suggestion.
    facts: dict[str, Any]
    removes: dict[str, Any]
    entries: list[dict[str, Any]]
    foods: list[dict[str, Any]]
    """The scanned products among them, to keep as the person's own."""
    expenditure: int
    """The estimate from which an offered target starts."""

    # A question of the interview, or the weekly check-in.
    field: str
    week: str
    again: bool
    owes_targets: bool


class WellnessMessage(MessageData, total=False):
    misread: dict[str, Any]
    """The person has said that the help card misread this message."""


def card_data(event: Event) -> WellnessCard:
    return cast(WellnessCard, event.data)


def message_data(event: Event) -> WellnessMessage:
    return cast(WellnessMessage, event.data)
