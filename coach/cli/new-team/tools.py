"""A tool is a typed function with a docstring. A member gets it by naming it under `tools`."""

from datetime import date, timedelta


def add_days(start: date, days: int) -> str:
    """The date that lies a number of days after another."""
    return f"{start + timedelta(days):%A, %Y-%m-%d}"
