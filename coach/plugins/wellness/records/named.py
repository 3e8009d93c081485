"""What recipes and routines share: a person saves one under a name, to use it again."""

import datetime as dt
from typing import Any

from pydantic import BaseModel, ConfigDict, Field


class Named(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, str_strip_whitespace=True)

    name: str = Field(min_length=1, max_length=120)
    date: dt.date
    """When it was first saved."""

    def to_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_defaults=True)

    def is_called(self, name: str) -> bool:
        return self.name.casefold().split() == name.casefold().split()
