"""A small team of the tests' own."""

from pathlib import Path

from tests.server import route, say


def write_desk(fields="", **files):
    """Write the team `desk`, whose one member `clerk` has these fields. Returns the settings that offer only it."""
    folder = Path("teams/desk").resolve()
    header = "---\nlabel: {}\nemoji: 📦\ndescription: Helps.\n{}\n---\nBe brief."
    files = {"team_md": header.format("Desk", ""), "clerk_md": header.format("Clerk", fields)} | files
    (folder / "knowledge").mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (folder / ".".join(name.rsplit("_", 1))).write_text(content, "utf-8")
    return {"prompts": folder.parent, "teams": "desk"}


def clerk(*steps, reply="Done."):
    """The script of one turn."""
    return route("clerk", last=True), *steps, say(reply)
