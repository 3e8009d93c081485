"""A workout's exercises, as a plan or a saved routine gives them."""

from typing import Literal

from coach.plugins.wellness.records.named import Named


class Routine(Named):
    kind: Literal["routine"]
