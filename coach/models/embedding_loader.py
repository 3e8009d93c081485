"""Loads a sentence-embedding model once for the process."""

import threading
from collections.abc import Callable, Sequence
from importlib.util import find_spec
from pathlib import Path

from coach.errors import SetupError
from coach.models.embeddings import Embed, cache_folders
from coach.models.weights import Progress, fetch


class Loader:
    def __init__(self, repo: str, files: Sequence[str], package: str, open_model: Callable[[Path], Embed]) -> None:
        self._repo, self._files, self._package, self._open = repo, files, package, open_model
        self._loading = threading.Lock()
        self._embed: Embed | None = None

    def __call__(self, progress: Progress | None = None) -> Embed:
        """Downloads it on first use. Blocks; raises SetupError if it cannot be had."""
        with self._loading:
            if self._embed is None:
                self._embed = self._load(progress)
            return self._embed

    def _load(self, progress: Progress | None) -> Embed:
        from huggingface_hub.constants import HF_ASSETS_CACHE

        if not find_spec(self._package):
            raise SetupError("The matcher cannot be installed on this version of Python. Python 3.13 has it.")
        folder = fetch(self._repo, self._files, progress)
        embed = self._open(folder)
        cache_folders[embed] = Path(HF_ASSETS_CACHE) / "coach-alex" / "examples" / folder.name  # The weights' revision.
        return embed
