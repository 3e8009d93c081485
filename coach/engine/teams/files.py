"""Loads teams from folders of Markdown files."""

import re
import unicodedata
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Protocol

import yaml
from pydantic import BaseModel, ValidationError

from coach.engine.teams.team import Form, Member, Team
from coach.engine.tools.file import load_tools, place_of
from coach.engine.tools.mcp_file import Server, read_servers
from coach.engine.tools.tool import Tool, ToolSource
from coach.errors import SetupError
from coach.text import decode

_FRONT_MATTER = re.compile(r"\A\s*---\n(.*?)^---$(.*)", re.DOTALL | re.MULTILINE)
_FENCED = re.compile(r"\s*```\w*\n(.*)```\s*", re.DOTALL)
_ID = re.compile(r"[a-z][a-z0-9_-]*")
_RESERVED = {"supervisor", "messages", "finish", "next_agent", "task", "last"}


@dataclass
class _Folder:
    """A team's files, gathered from the shipped folder of its name and the overlay's."""

    paths: list[Path] = field(default_factory=list)
    files: dict[str, Path] = field(default_factory=dict)
    tools: dict[str, ToolSource] = field(default_factory=dict)
    servers: dict[str, Server] = field(default_factory=dict)


class Extension(Protocol):
    """What the team files need of a plug-in."""

    tools: Sequence[ToolSource]
    team_fields: type[BaseModel] | None

    def graph(self, team: Team) -> Callable[..., Any] | None: ...


def load_teams(
    plugins: Sequence[Extension], shipped: Path | None, overlay: Path | None = None, tools: Sequence[ToolSource] = ()
) -> dict[str, Team]:
    """Every team by id. A file in `overlay` replaces the shipped one of the same name, or adds to them."""
    if overlay and not overlay.is_dir():
        raise SetupError(f"COACH_PROMPTS names {overlay}, which is not a folder.")
    if overlay and (stray := [path for path in _markdown(overlay, "*") if _FRONT_MATTER.match(_read(path))]):
        raise SetupError(f"{stray[0]}: put this file in its team's folder, such as {overlay / 'my-team'}.")
    folders: dict[str, _Folder] = {}
    shared = {
        _tool(each).name.lower(): each for each in (*(tool for plugin in plugins for tool in plugin.tools), *tools)
    }
    for root in filter(None, (shipped, overlay)):
        if misnamed := next(root.glob("*/*.md.txt"), None):
            raise SetupError(f"{misnamed}: the editor has added .txt to the name. Rename it to {misnamed.stem}.")
        for path in _markdown(root, "*/*"):
            folders.setdefault(path.parent.name.lower(), _Folder(tools=dict(shared))).files[path.stem.lower()] = path
        for path in sorted(root.glob("*/")):
            if path.is_dir() and (folder := folders.get(path.name.lower())):
                _add_tools(folder, path)
    return {name: _load_team(name, folders, plugins) for name in folders}


def _add_tools(folder: _Folder, path: Path) -> None:
    folder.paths.append(path.resolve())
    if (file := path / "tools.py").is_file():
        folder.tools |= {name.lower(): tool for name, tool in load_tools(file).items()}
    if (file := path / "mcp.json").is_file():
        folder.servers |= read_servers(file, _read(file))


def _tool(source: ToolSource) -> Tool:
    try:
        return Tool.of(source)
    except SetupError as error:
        raise SetupError(f"{place_of(source)}{error}") from None


def _markdown(root: Path, pattern: str) -> list[Path]:
    return [
        path
        for path in sorted(root.glob(pattern))
        if path.suffix.lower() == ".md"
        and path.stem.lower() != "readme"
        and not any(part.startswith((".", "_", "~")) for part in path.relative_to(root).parts)
    ]


def _load_team(name: str, folders: dict[str, _Folder], plugins: Sequence[Extension]) -> Team:
    files = dict(folders[name].files)
    if not (path := files.pop("team", None)):
        raise SetupError(f"{next(iter(files.values())).parent}: a team's folder needs a team.md.")
    written = _header_and_prompt(path)
    forms = [plugin.team_fields for plugin in plugins if plugin.team_fields]
    theirs = {form: {name: written.pop(name) for name in form.model_fields if name in written} for form in forms}
    team = _checked(Team, path, written, id=name, members={}, plugin_fields={}, own_graph=None)
    everyone = {
        f"{folder}/{id_}": file for folder in folders for id_, file in folders[folder].files.items() if id_ != "team"
    }
    _check_names(path, "borrow", team.borrow, everyone)
    files = {named.partition("/")[2]: everyone[named] for named in team.borrow} | files
    if not files:
        raise SetupError(f"{path}: the team has no members. Add a <member>.md beside this file.")
    references: dict[str, Any] = {
        "order": team.order,
        "must_speak": team.must_speak,
        "host": [team.host],
        "closer": [team.closer],
    }
    for key, named in references.items():
        _check_names(path, key, filter(None, named), files.keys() - {team.closer} if key == "must_speak" else files)
    if team.max_hops < len(team.must_speak) or files.keys() == {team.closer}:
        raise SetupError(f"{path}: field 'max_hops' or 'closer' leaves no room for those who must speak.")
    members = {
        id_: _load_member(id_, files[id_], folders[files[id_].parent.name.lower()], folders[name])
        for id_ in dict.fromkeys([*team.order, *sorted(files)])
    }
    fields = {form: _checked(form, path, values) for form, values in theirs.items()}
    team = team.model_copy(update={"members": members, "plugin_fields": fields})
    try:
        return team.model_copy(
            update={"own_graph": next(filter(None, (plugin.graph(team) for plugin in plugins)), None)}
        )
    except SetupError as error:
        raise SetupError(f"{path}: {error}") from None


def _load_member(id_: str, path: Path, home: _Folder, team: _Folder) -> Member:
    """`home` is the folder of its file, which differs from `team` where it is borrowed."""
    if not _ID.fullmatch(id_) or id_ in _RESERVED:
        raise SetupError(
            f"{path}: the file's name is the member's id. Use letters, digits, - and _, starting with a "
            f"letter, and none of: {', '.join(sorted(_RESERVED))}."
        )
    member = _checked(Member, path, _header_and_prompt(path), id=id_, toolbox={}, servers=(), folders=())
    if not member.prompt:
        raise SetupError(f"{path}: the prompt is missing. Write it below the second --- line.")
    known = home.tools.keys() | home.servers.keys()
    _check_names(path, "tools", member.tools, known)
    named = dict.fromkeys([*member.tools, *member.confirm])
    servers = tuple(home.servers[name] for name in named if name in home.servers)
    if not servers:  # A server's tools have no names until it runs.
        _check_names(path, "confirm", member.confirm, known)
    tools = [(name, _tool(home.tools[name])) for name in named if name in home.tools and name not in home.servers]
    given = {
        "toolbox": {
            each.name: replace(each, confirm=each.confirm or member.confirms(name, each.name)) for name, each in tools
        },
        "servers": tuple(server for server in servers if not server.entry.disabled),
        "folders": tuple(dict.fromkeys([*home.paths, *team.paths])),
    }
    return member.model_copy(update=given)


def _check_names(path: Path, key: str, names: Any, known: Collection[str]) -> None:
    for name in names:
        if name not in known:
            choices = ", ".join(sorted(known)) or "none"
            raise SetupError(f"{path}: field '{key}' names '{name}', which is unknown. Known: {choices}.")


def _header_and_prompt(path: Path) -> dict[str, object]:
    if not (parts := _FRONT_MATTER.match(_read(path))):
        raise SetupError(f"{path}: the file must start with label, emoji and description between --- lines.")
    fields = _fields(path, parts[1])
    if "prompt" in fields:
        raise SetupError(f"{path}: field 'prompt' is not a field of this file.")
    return fields | {"prompt": parts[2].strip()}


def _checked(kind: type[Form], path: Path, fields: dict[str, object], **given: object) -> Form:
    """`given` holds what the loader knows, and what a file may not set."""
    if taken := given.keys() & fields.keys():
        raise SetupError(f"{path}: field '{taken.pop()}' is not a field of this file.")
    try:
        return kind.model_validate(fields | given)
    except ValidationError as error:
        raise SetupError(f"{path}: {'; '.join(map(_describe, error.errors()))}.") from None


def _describe(problem: Any) -> str:
    wording = {
        "missing": "is missing",
        "extra_forbidden": "is not a field of this file",
        "string_too_short": "is empty",
        "string_type": "must be text (put it in quotes if it holds a colon)",
        "tuple_type": "must be a list, such as [one, two]",
    }
    return f"field '{problem['loc'][0]}' {wording.get(problem['type'], 'is wrong: ' + problem['msg'])}"


def _fields(path: Path, header: str) -> dict[str, object]:
    # Some YAML readers allow a question mark inside [brackets] and PyYAML does not; examples are questions.
    stand_in = "\ue000"
    try:
        fields = yaml.load(header.replace("?", stand_in), yaml.CBaseLoader) or {}
    except yaml.YAMLError as error:
        mark = getattr(error, "context_mark", None) or getattr(error, "problem_mark", None)
        above = "\n".join(header.split("\n")[: mark.line + 1]) if mark else ""
        names = re.findall(r"^(\w+)\s*:", above, re.MULTILINE)
        where = f"field '{names[-1]}'" if names else "the header"
        raise SetupError(
            f"{path}: {where} is not valid YAML. Indent with spaces, and quote text that holds ': '."
        ) from None
    if not isinstance(fields, dict):
        raise SetupError(f"{path}: the header must be lines of 'field: value', starting with 'label: ...'.")

    def restore(value: object) -> object:
        if isinstance(value, list):
            return [restore(item) for item in value]
        return value.replace(stand_in, "?") if isinstance(value, str) else value

    return {name.lower(): restore(value) for name, value in fields.items() if value != ""}


def _read(path: Path) -> str:
    """The file's text, however an editor saved it, and less what copying from a page or a chat adds."""
    try:
        text = decode(path.read_bytes()).text
    except UnicodeError:
        raise SetupError(f"{path}: the file is not text. Save it again as UTF-8.") from None
    except OSError as error:
        raise SetupError(f"{path}: the file cannot be read ({error.strerror}).") from None
    text = "\n".join(line.rstrip() for line in unicodedata.normalize("NFC", text).replace("\xa0", " ").splitlines())
    fenced = _FENCED.fullmatch(text)
    return fenced[1] if fenced else text
