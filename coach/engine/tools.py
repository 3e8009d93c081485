"""A tool is a typed function with a docstring. This turns one into what a model is offered and the engine can call."""

import asyncio
import inspect
from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar, get_type_hints

from pydantic import BaseModel, ValidationError, create_model

from coach.errors import CoachError
from coach.models.structured_output import complaint, plain_schema

T = TypeVar("T")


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
    """The function's parameters are the model's arguments, except one named `turn`, which is given the running turn.

    Where there are many, one Pydantic model can stand for them all. The function returns a `Result`, or anything that
    reads well as text. A CoachError that it raises goes back to the model.
    """

    function: Callable[..., Any]
    sends_outside: bool = False
    """Whether its arguments reach another service, so that a member who has it is told nothing private."""
    reads_tables: bool = False
    """Whether it can read attached tables, so that its team takes files."""

    @classmethod
    def of(cls, function: Callable[..., Any]) -> "Tool":
        return cls(function, **getattr(function, "traits", {}))

    @property
    def name(self) -> str:
        return self.function.__name__

    @cached_property
    def offer(self) -> dict[str, Any]:
        described = {"name": self.name, "description": " ".join((self.function.__doc__ or "").split())}
        # Under `strict`, which the Responses API assumes, a model must invent a value for every optional field.
        return {
            "type": "function",
            "function": described | {"parameters": plain_schema(self._form[0]), "strict": False},
        }

    async def run(self, turn: object, arguments: object) -> Result:
        form, whole = self._form
        try:
            filled = form.model_validate(arguments)
        except ValidationError as error:
            raise CoachError(f"Wrong arguments: {complaint(error)}") from None
        given: dict[str, Any] = {whole: filled} if whole else dict(filled)
        if "turn" in inspect.signature(self.function).parameters:
            given["turn"] = turn
        waits = inspect.iscoroutinefunction(self.function)
        result = await (self.function(**given) if waits else asyncio.to_thread(self.function, **given))
        return result if isinstance(result, Result) else Result(str(result), f"Used {self.name}", output=str(result))

    @cached_property
    def _form(self) -> tuple[type[BaseModel], str]:
        """The form of the arguments, and the parameter that takes it whole if there is one."""
        hints = get_type_hints(self.function, include_extras=True)
        fields: dict[str, Any] = {
            name: (hints[name], ... if parameter.default is parameter.empty else parameter.default)
            for name, parameter in inspect.signature(self.function).parameters.items()
            if name != "turn"
        }
        for name in fields:
            if len(fields) == 1 and inspect.isclass(hints[name]) and issubclass(hints[name], BaseModel):
                return hints[name], name
        return create_model(self.name, **fields), ""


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
        await task
        raise
