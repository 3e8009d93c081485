"""The examples in the docs, for the tests that run them."""

import re
from pathlib import Path

ROOT = Path(__file__).parent.parent


def page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def examples(name, language):
    return re.findall(rf"```{language}\n(.*?)```", page(name), re.DOTALL)


def write_example_teams(folder):
    """Save each file that the page on teams shows."""
    for name, content in re.findall(r"`(\w+/\w+\.\w+)`:\n\n```\w+\n(.*?)```", page("own-team.md"), re.DOTALL):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content, "utf-8")
    return folder
