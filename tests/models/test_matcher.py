from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from coach.errors import SetupError
from coach.models import embeddings, matcher


def test_every_text_becomes_a_row_of_unit_length(embed):
    rows = embed(["a walk", "", "word " * 5000, "\ud83d"])
    assert rows.dtype == np.float32
    assert np.linalg.norm(rows, axis=1) == pytest.approx([1] * 4, abs=1e-4)
    assert embed([]).shape == (0, rows.shape[1])


def test_similar_texts_are_closer_than_unrelated_ones(embed):
    jog, run, tax = embed(["I went jogging", "I had a run", "The tax form is late"])
    assert jog @ run > jog @ tax + 0.2


def test_a_vector_does_not_depend_on_its_batch(embed):
    # The model ignores case, so these are one text to it and two to the cache.
    alone = embed(["A bowl of porridge"])[0]
    among = embed(["Something else, and a good deal longer than that", "a bowl of porridge"])[1]
    assert np.array_equal(alone, among)


def test_threads_share_one_model(embed):
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(lambda _: matcher.load_embed(), range(4))) == {embed}


def test_damaged_files_are_reported_with_their_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(matcher.load_embed, "_embed", None)
    monkeypatch.setattr("coach.models.embedding_loader.fetch", lambda *_: tmp_path)
    with pytest.raises(SetupError, match=tmp_path.name):
        matcher.load_embed()


def test_examples_are_embedded_once_across_runs_and_messages_never_reach_the_disk(embed, tmp_path, monkeypatch):
    def run():
        asked = []

        def counting(texts):
            asked.extend(texts)
            return embed(texts)

        monkeypatch.setitem(embeddings.cache_folders, counting, tmp_path / "rows")
        return embeddings.closeness("A secret", ["One", "Two"], counting), asked

    (first, all_three), (second, only_the_message) = run(), run()
    assert (first, all_three, only_the_message) == (second, ["One", "Two", "A secret"], ["A secret"])
    (kept,) = (tmp_path / "rows").iterdir()
    kept.write_bytes(kept.read_bytes()[:200])
    assert run() == (first, all_three)
