"""The only two ways in which text becomes HTML: as a template's escaped value, or as Markdown."""

import re
from collections.abc import Callable, Iterable
from functools import cache, partial
from itertools import islice
from pathlib import Path
from typing import Any

from jinja2 import Environment, FunctionLoader, StrictUndefined
from markdown_it import MarkdownIt
from markupsafe import Markup

STATIC = Path(__file__).parent / "static"

_MARK = re.compile(r"[_*\[\]|`<>\\\n]")
"""What the parser's time mostly depends on."""
_MOST_MARKS = 5_000
_MOST_CHARACTERS = 100_000
_DEEPEST = 32
"""Each step into a list takes two levels."""


def render(template: str | Path, macro: str, *arguments: Any, **named: Any) -> Markup:
    """Call a macro of templates/<template>.html, or of the template at a path."""
    name = str(template) if isinstance(template, Path) else f"{template}.html"
    return Markup(getattr(_templates().get_template(name).module, macro)(*arguments, **named)).strip()


def renderer(module_file: str) -> Callable[..., Markup]:
    """`render` for the template that lies beside a plug-in's module, under the same name."""
    return partial(render, Path(module_file).with_suffix(".html"))


def markdown(text: str) -> Markup:
    """What is too deep, or past a bound on the work, shows as it was written."""
    over = next(islice(_MARK.finditer(text), _MOST_MARKS, None), None)
    end = min(over.start() if over else len(text), _MOST_CHARACTERS)
    if end < len(text):
        end = text.rfind("\n", 0, end) + 1
    parser = _markdown()
    tokens = parser.parse(text[:end])
    if any(token.level >= _DEEPEST - 1 for token in tokens):  # The parser has dropped all that follows.
        tokens, end = [], 0
    rest = Markup('<p class="plain">{}</p>').format(text[end:]) if end < len(text) else ""
    return Markup(parser.renderer.render(tokens, parser.options, {})) + rest


def bundle(pattern: str, more: Iterable[Path] = ()) -> Markup:
    """Our own static files in the order of their names, and then `more`."""
    return Markup("\n".join(path.read_text("utf-8") for path in (*sorted(STATIC.glob(pattern)), *more)))


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=FunctionLoader(lambda name: (Path(__file__).parent / "templates" / name).read_text("utf-8")),
        autoescape=True,
        undefined=StrictUndefined,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["markdown"] = markdown
    return templates


@cache
def _markdown() -> MarkdownIt:
    """Lists, tables, code and links. HTML, images, maths and strike-through stay the text that they are."""
    parser = MarkdownIt("commonmark", {"html": False, "breaks": True, "maxNesting": _DEEPEST})
    parser.enable("table").disable(["image", "entity"])

    def link_open(renderer: Any, tokens: Any, index: int, options: Any, env: Any) -> Any:
        tokens[index].attrs.update(target="_blank", rel="noopener noreferrer")
        return renderer.renderToken(tokens, index, options, env)

    parser.add_render_rule("link_open", link_open)
    # What can scroll sideways must be reachable by keyboard.
    parser.add_render_rule("table_open", lambda *_: '<table tabindex="0">')
    return parser
