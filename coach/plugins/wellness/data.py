"""Reads the YAML tables that lie beside the code."""

from functools import cache
from pathlib import Path
from typing import Any

import yaml

FOLDER = Path(__file__).parent


@cache
def table(name: str) -> Any:
    """The contents of <name>.yaml, such as safety/allergens. Callers share them, and must not change them."""
    return yaml.load((FOLDER / f"{name}.yaml").read_text("utf-8"), yaml.CSafeLoader)
