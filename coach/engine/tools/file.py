"""Loads a team folder's tools.py."""

import inspect
import sys
import traceback
import types
import uuid
from pathlib import Path

from coach.engine.tools.tool import ToolSource, is_langchain_tool
from coach.errors import SetupError


def load_tools(path: Path) -> dict[str, ToolSource]:
    """The public functions and LangChain tools in the file, by name. Only those that a member names are checked."""
    module = types.ModuleType(f"team_tools_{uuid.uuid4().hex}")
    module.__file__ = filename = str(path.resolve())
    sys.modules[module.__name__] = module  # Where Pydantic and dataclasses look up a class's names.
    if (folder := str(path.resolve().parent)) not in sys.path:
        sys.path.append(folder)  # So that it can import the files beside it.
    try:
        exec(compile(path.read_bytes(), filename, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == filename]
        line, cause = (lines[-1], str(error)) if lines else (getattr(error, "lineno", 1), getattr(error, "msg", error))
        raise SetupError(f"{path}, line {line or 1}: {type(error).__name__}: {cause}") from None
    public = {name: value for name, value in vars(module).items() if not name.startswith("_")}
    return {
        alias: value
        for name, value in public.items()
        if inspect.isfunction(value) or is_langchain_tool(value)
        for alias in (name, getattr(value, "name", name))
    }


def place_of(source: ToolSource) -> str:
    """The file and line of a function, to start a message with."""
    code = getattr(inspect.unwrap(source), "__code__", None) if callable(source) else None
    return f"{code.co_filename}, line {code.co_firstlineno}: " if code else ""
