import shutil

import huggingface_hub
import numpy as np
import pytest

from dof_core.model.errors import BadInput, DofError
from dof_resources import embedder
from dof_resources.embedder import MODEL, VOCABULARY, WEIGHTS, Embedder

TEXTS = ["Acme cuts jobs", "Layoffs at Acme", "A recipe for plum jam", "", "long " * 5_000, "lone \ud800"]


@pytest.fixture(scope="module")
def vectors():
    return Embedder().embed(TEXTS)


def offline(*_):
    raise OSError("no network")


def with_folder(home):
    (home.path / "model").mkdir(parents=True)
    (home.path / "settings.yaml").write_text("merge:\n  model_folder: model\n", "utf-8")
    return home.path / "model"


def test_unit_vectors_follow_meaning(vectors):
    assert np.allclose(np.linalg.norm(vectors, axis=1), 1, atol=1e-5)
    assert vectors[0] @ vectors[1] > 0.5 > vectors[0] @ vectors[2]
    assert Embedder().embed([]).shape == (0, 384)


def test_a_vector_depends_on_neither_its_batch_nor_what_is_remembered(vectors, monkeypatch):
    monkeypatch.setattr(embedder, "REMEMBERED_TEXTS", 3)
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", offline)
    model = Embedder()
    assert np.array_equal(model.embed([*(f"other {n}" for n in range(20)), *TEXTS])[20:], vectors)
    assert np.array_equal(np.vstack([model.embed([text]) for text in TEXTS]), vectors)


def test_a_folder_of_the_users(home, vectors):
    folder = with_folder(home)
    with pytest.raises(BadInput, match=r"model_folder.*has no tokenizer\.json"):
        home.embedder.embed(TEXTS)
    shutil.copy(huggingface_hub.try_to_load_from_cache(MODEL, VOCABULARY), folder)
    (folder / "model_quantized.onnx").write_bytes(b"cut short")
    with pytest.raises(DofError, match="cannot be read"):
        home.embedder.embed(TEXTS)
    shutil.copy(huggingface_hub.try_to_load_from_cache(MODEL, WEIGHTS), folder)
    assert np.array_equal(home.embedder.embed(TEXTS), vectors)


def test_a_failed_download_names_the_way_out(monkeypatch):
    monkeypatch.setattr(huggingface_hub, "try_to_load_from_cache", lambda *_: None)
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", offline)
    with pytest.raises(DofError, match=r"could not be downloaded.*merge\.model_folder"):
        Embedder().embed(["text"])
