"""The large sentence-embedding model for other languages than English, run in NumPy from its published weights."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from coach.errors import SetupError
from coach.models.embedding_loader import Loader
from coach.models.embeddings import Embed
from coach.models.weights import cached

REPO = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
FILES = ("config.json", "tokenizer.json", "model.safetensors")
MEGABYTES = 480

_MOST_TOKENS = 128  # As it was trained.
_LONGEST_TEXT = 1000
_REMEMBERED_TEXTS = 1024

Rows = NDArray[np.float32]


def is_downloaded() -> bool:
    return cached(REPO, FILES) is not None


def open_model(folder: Path) -> Embed:
    from tokenizers import Tokenizer

    try:
        config = json.loads((folder / "config.json").read_bytes())
        bert = _Bert(_tensors(folder / "model.safetensors"), config["num_hidden_layers"], config["num_attention_heads"])
        tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        tokenizer.no_padding()
        tokenizer.enable_truncation(_MOST_TOKENS)
        dimensions = len(bert.vector(tokenizer.encode("Hola").ids))
    except Exception as error:  # tokenizers raises nothing narrower.
        raise SetupError(f"The matcher in {folder} cannot be loaded. Delete that folder and retry.") from error

    @lru_cache(_REMEMBERED_TEXTS)
    def vector(text: str) -> Rows:
        return bert.vector(tokenizer.encode(text.encode(errors="replace").decode()).ids)

    def embed(texts: Sequence[str]) -> Rows:
        return np.array([vector(text[:_LONGEST_TEXT]) for text in texts], dtype=np.float32).reshape(-1, dimensions)

    return embed


load_multilingual = Loader(REPO, FILES, "tokenizers", open_model)


def _tensors(path: Path) -> dict[str, Rows]:
    """Mapped and not read: four fifths of the file are the vocabulary, of which a message needs a few rows."""
    raw = np.asarray(np.memmap(path, mode="r"))
    start = 8 + int.from_bytes(raw[:8].tobytes(), "little")
    tensors = {}
    for name, entry in json.loads(raw[8:start].tobytes()).items():
        if entry.get("dtype") == "F32":
            begin, end = entry["data_offsets"]
            tensors[name] = raw[start + begin : start + end].view("<f4").reshape(entry["shape"])
    return tensors


@dataclass(frozen=True)
class _Bert:
    tensors: dict[str, Rows]
    layers: int
    heads: int

    def vector(self, tokens: list[int]) -> Rows:
        """The mean of the last layer, at unit length."""
        state = (
            self.tensors["embeddings.word_embeddings.weight"][tokens]
            + self.tensors["embeddings.position_embeddings.weight"][: len(tokens)]
            + self.tensors["embeddings.token_type_embeddings.weight"][0]
        )
        state = self._normalised(state, "embeddings")
        for number in range(self.layers):
            layer = f"encoder.layer.{number}"
            attended = self._dense(self._attention(state, layer), f"{layer}.attention.output.dense")
            state = self._normalised(state + attended, f"{layer}.attention.output")
            inner = _gelu(self._dense(state, f"{layer}.intermediate.dense"))
            state = self._normalised(state + self._dense(inner, f"{layer}.output.dense"), f"{layer}.output")
        mean = state.mean(axis=0)
        return np.asarray(mean / np.linalg.norm(mean), dtype=np.float32)

    def _attention(self, state: Rows, layer: str) -> Rows:
        query, key, value = (
            self._dense(state, f"{layer}.attention.self.{part}").reshape(len(state), self.heads, -1).swapaxes(0, 1)
            for part in ("query", "key", "value")
        )
        scores = query @ key.swapaxes(1, 2) / query.shape[-1] ** 0.5
        shares = np.exp(scores - scores.max(axis=-1, keepdims=True))
        mixed: Rows = shares / shares.sum(axis=-1, keepdims=True) @ value
        return mixed.swapaxes(0, 1).reshape(state.shape)

    def _dense(self, rows: Rows, name: str) -> Rows:
        return rows @ self.tensors[f"{name}.weight"].T + self.tensors[f"{name}.bias"]

    def _normalised(self, rows: Rows, name: str) -> Rows:
        standard: Rows = (rows - rows.mean(axis=-1, keepdims=True)) / np.sqrt(rows.var(axis=-1, keepdims=True) + 1e-12)
        return standard * self.tensors[f"{name}.LayerNorm.weight"] + self.tensors[f"{name}.LayerNorm.bias"]


def _gelu(rows: Rows) -> Rows:
    """The usual approximation by tanh, since NumPy has no erf."""
    return np.asarray(0.5 * rows * (1 + np.tanh(0.7978845608 * (rows + 0.044715 * rows * rows * rows))), np.float32)
