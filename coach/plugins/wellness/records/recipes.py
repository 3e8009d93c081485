"""A person's own recipes and foods."""

from typing import Literal

from coach.plugins.wellness.records.named import Named


class Recipe(Named):
    kind: Literal["recipe"]
