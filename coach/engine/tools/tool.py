"""A tool is a typed function with a docstring. This turns one into what a model is offered and the engine can call."""

import asyncio
import inspect
import json
import sys
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any, TypeAlias, TypeGuard, TypeVar, Union, get_type_hints

from pydantic import BaseModel, ValidationError, create_model
from pydantic_core import to_json

from coach.errors import CoachError, SetupError
from coach.models.prompt import clip
from coach.models.structured_output import complaint
from coach.models.tool_schemas import portable
from coach.threads import in_background, result_of

if TYPE_CHECKING:
    from langchain_core.tools import BaseTool

T = TypeVar("T")
ToolSource: TypeAlias = Union[Callable[..., Any], "BaseTool"]
RESULT_TOKENS = 4_000


@dataclass(frozen=True)
class Result:
    """`text` goes to the model. The person sees a folded step: `title`, then `input` and `output` inside."""

    text: str
    title: str
    input: str = ""
    output: str = ""
    failed: bool = False


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    parameters: dict[str, Any]
    """The JSON schema of its arguments."""
    prepare: Callable[[Any, dict[str, Any]], Callable[[], Awaitable[Any]]]
    """Checks the arguments for a turn, and returns the call. So nobody is asked to approve one that cannot run."""
    function: object = None
    sends_outside: bool = False
    """Whether its arguments reach another service, so that a member who has it is told nothing private."""
    reads_tables: bool = False
    """Whether it can read attached tables."""
    confirm: bool = False
    """Whether each call waits for the person's approval."""

    @staticmethod
    def of(source: ToolSource) -> "Tool":
        """A function's parameters are the model's arguments, except `turn`, which is given the running turn.

        Where there are many, one Pydantic model can stand for them all. It returns a `Result`, text, or any data.
        """
        return _of_langchain(source) if is_langchain_tool(source) else _of_function(source)

    @property
    def offer(self) -> dict[str, Any]:
        # Under `strict`, which the Responses API assumes, a model must invent a value for every optional field.
        described = {"name": self.name, "description": self.description, "parameters": self.parameters}
        return {"type": "function", "function": described | {"strict": False}}

    async def run(self, turn: object, arguments: object, wait: Callable[[], Awaitable[None]] | None = None) -> Result:
        """`wait` comes between checking the arguments and the call."""
        if not isinstance(arguments, dict):
            raise CoachError("Wrong arguments: they must be one JSON object.")
        for name, schema in self.parameters.get("properties", {}).items():
            if schema.get("type") in ("array", "object") and isinstance(arguments.get(name), str):
                with suppress(ValueError):  # Open models often send a list as the text of its JSON.
                    arguments[name] = json.loads(arguments[name])
        call = self.prepare(turn, arguments)
        if wait:
            await wait()
        value = await call()
        if isinstance(value, Result):
            return value
        text = value if isinstance(value, str) else "" if value is None else to_json(value, fallback=str).decode()
        text = clip(text, RESULT_TOKENS) or "Done."
        return Result(text, f"Used {self.name}", shown(arguments), text)


def shown(arguments: object) -> str:
    """A call's arguments, for people to read."""
    return json.dumps(arguments, indent=2, ensure_ascii=False) if arguments else ""


@lru_cache(maxsize=256)  # Making a form is slow, and many members name the same tool.
def _of_function(function: Callable[..., Any]) -> Tool:
    name = getattr(function, "__name__", "")
    if not (name.isidentifier() and name.isascii() and len(name) <= 64):
        raise SetupError("A tool must be a LangChain tool, or a function with a name of up to 64 ASCII characters.")
    if not (description := " ".join((function.__doc__ or "").split())):
        raise SetupError(f"The tool {name} needs a docstring, which tells the model what it does.")
    parameters = inspect.signature(function).parameters
    try:
        form, whole = _form(function)
        schema = portable(form.model_json_schema())
    except (NameError, TypeError, RuntimeError) as error:
        cause = str(error).partition("\n")[0].partition(". ")[0]
        raise SetupError(f"The tool {name} has a parameter that a model cannot fill in: {cause}.") from None

    def prepare(turn: object, arguments: dict[str, Any]) -> Callable[[], Awaitable[Any]]:
        filled = _checked(form, arguments)
        given = ({whole: filled} if whole else dict(filled)) | ({"turn": turn} if "turn" in parameters else {})
        call = partial(function, **given)
        return call if inspect.iscoroutinefunction(function) else partial(_in_thread, call)

    return Tool(name, description, schema, prepare, function, **getattr(function, "traits", {}))


def _form(function: Callable[..., Any]) -> tuple[type[BaseModel], str]:
    """The form of the arguments, and the parameter that takes it whole if there is one."""
    hints, fields = get_type_hints(function, include_extras=True), dict[str, Any]()
    for name, parameter in inspect.signature(function).parameters.items():
        if parameter.kind not in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY):
            raise TypeError(f"{name} must be a plain, named parameter")
        if name != "turn":
            if name not in hints:
                raise TypeError(f"{name} needs a type, as in `{name}: str`")
            fields[name] = hints[name], ... if parameter.default is parameter.empty else parameter.default
    for name in fields:
        if len(fields) == 1 and inspect.isclass(hints[name]) and issubclass(hints[name], BaseModel):
            return hints[name], name
    return create_model(function.__name__, **fields), ""


def is_langchain_tool(value: object) -> TypeGuard["BaseTool"]:
    """Their module is slow to import, and whoever has made one has imported it."""
    base = getattr(sys.modules.get("langchain_core.tools.base"), "BaseTool", None)
    return base is not None and isinstance(value, base)


def _of_langchain(tool: "BaseTool") -> Tool:
    from langchain_core.tools import BaseTool
    from langchain_core.utils.function_calling import convert_to_openai_tool

    # A sync tool's `ainvoke` would take a thread of the executor that all turns share.
    waits = getattr(tool, "coroutine", type(tool)._arun is not BaseTool._arun)

    def prepare(_: object, arguments: dict[str, Any]) -> Callable[[], Awaitable[Any]]:
        return partial(tool.ainvoke, arguments) if waits else partial(_in_thread, partial(tool.invoke, arguments))

    schema = portable(convert_to_openai_tool(tool)["function"]["parameters"])
    return Tool(tool.name, tool.description, schema, prepare, tool)


def _checked(form: type[BaseModel], arguments: dict[str, Any]) -> BaseModel:
    try:
        return form.model_validate(arguments)
    except ValidationError as error:
        raise CoachError(f"Wrong arguments: {complaint(error)}") from None


async def _in_thread(call: Callable[[], Any]) -> Any:
    value = await result_of(in_background(call))
    return await value if inspect.isawaitable(value) else value  # An async function behind a plain decorator.


def traits(**values: bool) -> Callable[[T], T]:
    """Marks a function with the fields of `Tool` that apply to it."""

    def mark(function: T) -> T:
        vars(function)["traits"] = values
        return function

    return mark


async def run_to_end(save: Coroutine[Any, Any, T]) -> T:
    """Finish a write and its receipt even if the turn is stopped meanwhile."""
    task = asyncio.ensure_future(save)
    try:
        return await asyncio.shield(task)
    except asyncio.CancelledError:
        while not task.done():
            with suppress(asyncio.CancelledError):  # Stop may be repeated.
                await asyncio.wait([task])
        task.result()
        raise
