"""The small sentence-embedding model behind routing and referrals."""

from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from coach.errors import SetupError
from coach.models.embedding_loader import Loader
from coach.models.embeddings import Embed

REPO = "Xenova/all-MiniLM-L6-v2"
_WEIGHTS = "onnx/model_quantized.onnx"
FILES = (_WEIGHTS, "config.json", "tokenizer.json", "tokenizer_config.json", "special_tokens_map.json")

_DIMENSIONS = 384
_SHORT_TEXT = 400
_LONGEST_TEXT = 1000
_REMEMBERED_TEXTS = 4096


@cache
def _register() -> None:
    from fastembed import TextEmbedding
    from fastembed.common.model_description import ModelSource, PoolingType

    TextEmbedding.add_custom_model(
        REPO,
        pooling=PoolingType.MEAN,
        normalization=True,
        sources=ModelSource(hf=REPO),
        dim=_DIMENSIONS,
        model_file=_WEIGHTS,
    )


def _open(folder: Path) -> Embed:
    from fastembed import TextEmbedding

    _register()
    try:
        # Without cache_dir, fastembed makes a folder of its own in the system's temporary one.
        model = TextEmbedding(REPO, str(folder), threads=1, cuda=False, specific_model_path=str(folder))
    except Exception as error:  # onnxruntime and tokenizers share no narrower class.
        raise SetupError(f"The matcher in {folder} cannot be loaded. Delete that folder and retry.") from error

    def vector(text: str) -> NDArray[np.float32]:
        # One text at a time: a quantised model scales each batch as a whole, so neighbours would change it.
        (row,) = model.embed([text.encode(errors="replace").decode()])
        return np.asarray(row, dtype=np.float32)

    # Apart, so that a document's passages do not push out the examples that every turn needs.
    short, long = (lru_cache(most)(vector) for most in (_REMEMBERED_TEXTS, _REMEMBERED_TEXTS // 16))

    def embed(texts: Sequence[str]) -> NDArray[np.float32]:
        rows = [(short if len(text) <= _SHORT_TEXT else long)(text[:_LONGEST_TEXT]) for text in texts]
        return np.array(rows, dtype=np.float32).reshape(-1, _DIMENSIONS)

    return embed


load_embed = Loader(REPO, FILES, "fastembed", _open)
