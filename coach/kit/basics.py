"""Errors, events, settings, text, the clock, threads, and for whom something is done."""

from coach.acting import act_for, began, for_its_user
from coach.clock import local_day, local_hour, local_time, zone_name
from coach.errors import CoachError, InputError, LimitError, ModelFailure, SetupError, in_plain_words
from coach.events import Emit, Event, storable
from coach.payloads import CardData, MessageData
from coach.settings import Settings
from coach.text import decode, literal, rough_sentences, split_sentences, without_accents
from coach.threads import in_background, one_at_a_time, result_of

__all__ = [
    "CardData",
    "CoachError",
    "Emit",
    "Event",
    "InputError",
    "LimitError",
    "MessageData",
    "ModelFailure",
    "Settings",
    "SetupError",
    "act_for",
    "began",
    "decode",
    "for_its_user",
    "in_background",
    "in_plain_words",
    "literal",
    "local_day",
    "local_hour",
    "local_time",
    "one_at_a_time",
    "result_of",
    "rough_sentences",
    "split_sentences",
    "storable",
    "without_accents",
    "zone_name",
]
