"""The errors whose message is written for people."""

from collections.abc import Mapping
from typing import Any

OUR_FAULT = "Something went wrong on our side, so please try again."


class CoachError(Exception):
    """Something went wrong, and `str(error)` says what and what to do about it."""


class SetupError(CoachError):
    """A setting, a team file or the machine needs mending."""


class InputError(CoachError):
    """What the person sent cannot be used."""


class BusyError(CoachError):
    """The chat is still answering an earlier message."""


class ModelFailure(CoachError):
    """A model call failed, retries included."""

    in_brief = "the model failed"

    def __init__(self, message: str, kind: str = "", said: str = "") -> None:
        """`said` holds the service's own words, for whoever runs the app."""
        super().__init__(message)
        self.kind, self.said = kind, said


class AllowanceSpent(ModelFailure):
    """No call was made, because the person has used their tokens for the day."""

    in_brief = "your allowance for the day is used up"


class LimitError(CoachError):
    """The person, or the server, has reached a limit on its use."""


def check_name(name: str, what: str) -> str:
    """A user's or a thread's id, once it is known to be safe in a database, a log and an address."""
    if not (isinstance(name, str) and 0 < len(name) <= 200 and name.isprintable()):
        raise InputError(f"{what} must be 1 to 200 printable characters.")
    return name


_WORDING = {
    "missing": "it is needed",
    "string_too_short": "it cannot be empty",
    "string_too_long": "it can have at most {max_length:,} characters",
    "too_long": "it can have at most {max_length} items",
    "less_than_equal": "it must be {le} or less",
    "less_than": "it must be less than {lt}",
    "greater_than_equal": "it must be {ge} or more",
    "greater_than": "it must be more than {gt}",
    "literal_error": "it must be {expected}",
    "value_error": "{error}",
    **dict.fromkeys(["int_parsing", "int_from_float", "int_type", "int_parsing_size"], "it must be a whole number"),
    **dict.fromkeys(["float_parsing", "float_type", "finite_number"], "it must be a number"),
}


def in_plain_words(problem: Mapping[str, Any]) -> str:
    """What is wrong with a value, from one of the errors that Pydantic lists."""
    limits = {
        name: f"{value:,.10g}" if isinstance(value, float) else value for name, value in problem.get("ctx", {}).items()
    }
    return _WORDING.get(problem["type"], "it cannot be read").format(**limits)
