"""Spares the server the parts of Gradio's start that it has no use for, which are more than half of it.

All of this leans on Gradio's insides. pyproject.toml holds its minor version, and tests/web/test_start.py each effect.
"""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from importlib.abc import Loader
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType, SimpleNamespace
from typing import Any


def import_gradio() -> None:
    """For a process of our own, before anything else imports Gradio, and before it has other threads."""
    finder = _WithoutStubs()
    # Gradio does without the MCP package if it cannot be imported. Pandas is for its cache, which we do not use.
    stand_ins: dict[str, Any] = {"mcp": None, "pandas": _imported_on_use("pandas")}
    absent = stand_ins.keys() - sys.modules.keys()
    sys.meta_path.insert(0, finder)
    sys.modules.update({name: stand_ins[name] for name in absent})
    try:
        import_module("gradio")
    finally:
        sys.meta_path.remove(finder)
        for name in absent:
            del sys.modules[name]


@contextmanager
def without_draft_apps() -> Iterator[None]:
    """While a page is laid out, Gradio builds a whole web app three times. Only the one that it mounts is served."""
    blocks = vars(import_module("gradio.blocks"))
    app, blocks["App"] = blocks["App"], SimpleNamespace(create_app=lambda *_, **__: None)
    try:
        yield
    finally:
        blocks["App"] = app


class _WithoutStubs(Loader):
    """At every import, Gradio parses the source of each component to renew a .pyi file for editors. This stops that."""

    _loader: Loader

    def find_spec(self, name: str, path: Sequence[str] | None, _: ModuleType | None = None, /) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name == "gradio.component_meta" else None
        if spec and spec.loader:
            self._loader, spec.loader = spec.loader, self
        return spec

    def exec_module(self, module: ModuleType) -> None:
        self._loader.exec_module(module)
        vars(module)["create_or_modify_pyi"] = lambda *_: None


def _imported_on_use(name: str) -> ModuleType:
    stand_in = ModuleType(name)
    vars(stand_in)["__getattr__"] = lambda attribute: getattr(import_module(name), attribute)
    return stand_in
