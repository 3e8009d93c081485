"""Structured output: a form's schema in the subset that every provider takes, and reading the answer."""

import json
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Literal, TypeVar, cast

from pydantic import BaseModel, ValidationError
from pydantic_core import from_json

from coach.models.providers import Model, provider_of
from coach.models.tool_schemas import Schema, portable

if TYPE_CHECKING:
    from langchain_core.language_models import LanguageModelInput
    from langchain_core.runnables import Runnable

Form = TypeVar("Form", bound=BaseModel)


class Unreadable(ValueError):
    """An answer that does not fit its form. The message is for the model."""


@lru_cache(maxsize=128)
def held_to(model: Model, form: type[BaseModel], method: str = "json_schema") -> "Runnable[LanguageModelInput, Any]":
    """The model, held to the form as far as the method can. The tag keeps its JSON out of LangGraph's stream."""
    schema = plain_schema(form) | {"title": form.__name__}
    runnable: Any = model.client
    if method == "json_schema":
        strict = {"strict": True} if provider_of(model.name).strict_forms else {}
        runnable = model.client.with_structured_output(schema, method="json_schema", **strict)
        runnable = runnable.first  # Without its parser.
    elif method == "tool":
        tool = {"name": form.__name__, "description": "Give your answer.", "parameters": plain_schema(form)}
        runnable = model.client.bind_tools([{"type": "function", "function": tool}], tool_choice=form.__name__)
    elif method == "json_mode":
        runnable = model.client.bind(response_format={"type": "json_object"})
    return cast("Runnable[LanguageModelInput, Any]", runnable.with_config(tags=["nostream"]))


def schema_in_words(form: type[BaseModel]) -> str:
    return f"Answer with one JSON object that fits this schema, and nothing else:\n{json.dumps(plain_schema(form))}"


def plain_schema(form: type[BaseModel]) -> dict[str, Any]:
    """The form's portable schema, without the defaults and alternatives that a strict mode refuses."""
    return _narrowed(portable(form.model_json_schema()))


def _narrowed(node: Schema) -> Schema:
    node = {key: value for key, value in node.items() if key != "default"}
    if "anyOf" in node:  # The first will do.
        return _narrowed(node.pop("anyOf")[0] | node)
    if "properties" in node:
        node["properties"] = {name: _narrowed(field) for name, field in node["properties"].items()}
    for inner in ("items", "additionalProperties"):
        if isinstance(node.get(inner), dict):
            node[inner] = _narrowed(node[inner])
    return node


def one_of(*choices: str) -> Any:
    """The type of a field whose choices are known only at run time."""
    return Literal[choices]


def read_form(text: str, form: type[Form]) -> Form:
    """The filled form, even inside a code fence. Raises Unreadable."""
    try:
        return form.model_validate_json(text[text.find("{") : text.rfind("}") + 1])
    except ValidationError as error:
        raise Unreadable(complaint(error)) from None


def fields_so_far(text: str) -> dict[str, Any]:
    """The finished fields of a form that is still being written. None after a preamble, which may hold a draft."""
    try:
        fields = from_json(text, allow_partial=True)
    except (TypeError, ValueError):
        return {}
    return fields if isinstance(fields, dict) else {}


def complaint(error: ValidationError) -> str:
    problems = error.errors()[:3]
    return "; ".join(f"{'.'.join(map(str, problem['loc']))} {problem['msg']}".strip() for problem in problems)
