"""The plug-ins and teams that come with Coach Alex. Nothing below this module names them."""

from pathlib import Path

from coach.engine import Plugin
from coach.plugins.research.plugin import Research
from coach.plugins.studio.plugin import Studio
from coach.plugins.wellness.plugin import Wellness

PLUGINS: tuple[Plugin, ...] = (Wellness(), Research(), Studio())
DEFAULT_TEAM = "wellness"

_PACKAGE = Path(__file__).parent
PROMPTS = _PACKAGE / "prompts" if (_PACKAGE / "prompts").is_dir() else _PACKAGE.parent / "prompts"
"""Inside the package when it is installed from a wheel, and beside it in a clone."""
