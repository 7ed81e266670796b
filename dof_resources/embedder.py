"""The local sentence model."""

import os
import threading
from collections import OrderedDict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from dof_core.model.embedding import DIMENSIONS, Vectors
from dof_core.model.errors import BadInput, DofError
from dof_core.model.text import encodable
from dof_resources.onnx import open_session

if TYPE_CHECKING:
    from onnxruntime import InferenceSession
    from tokenizers import CompiledTokenizer

MODEL = "Xenova/all-MiniLM-L6-v2"
WEIGHTS = "onnx/model_quantized.onnx"
VOCABULARY = "tokenizer.json"
MAX_TOKENS = 128
MAX_CHARACTERS = 1_500
REMEMBERED_TEXTS = 10_000
MAX_THREADS = 8


class Embedder:
    """Reads the model on the first call, from `folder` or else from the Hugging Face cache."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder
        self._remembered: OrderedDict[str, Vectors] = OrderedDict()
        self._lock = threading.Lock()

    def __reduce__(self) -> tuple[object, ...]:
        """Another process uses its own."""
        return load_embedder, (self.folder,)

    def embed(self, texts: Sequence[str]) -> Vectors:
        clipped = [encodable(text[:MAX_CHARACTERS]) for text in texts]
        with self._lock:
            new = [text for text in dict.fromkeys(clipped) if text not in self._remembered]
            self._remembered.update(zip(new, self._compute(new), strict=True))
            rows = np.empty((len(clipped), DIMENSIONS), np.float32)
            for place, text in enumerate(clipped):
                rows[place] = self._remembered[text]
                self._remembered.move_to_end(text)
            while len(self._remembered) > REMEMBERED_TEXTS:
                self._remembered.popitem(last=False)
        return rows

    def _compute(self, texts: list[str]) -> list[Vectors]:
        if not texts:
            return []
        tokenizer, session = self._model

        def alone(text: str) -> Vectors:
            ids = np.array([tokenizer.encode(text).ids], np.int64)
            feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
            pooled = session.run(None, feed)[0][0].mean(axis=0)
            return np.asarray(pooled / np.linalg.norm(pooled), np.float32)

        threads = min(os.cpu_count() or 1, MAX_THREADS, len(texts) // 4)
        if threads < 2:
            return [alone(text) for text in texts]
        with ThreadPoolExecutor(threads) as pool:
            return list(pool.map(alone, texts))

    @cached_property
    def _model(self) -> tuple["CompiledTokenizer", "InferenceSession"]:
        from tokenizers import Tokenizer, Truncation

        vocabulary, weights = self._file(VOCABULARY), self._file(WEIGHTS)
        try:
            tokenizer = Tokenizer.from_file(str(vocabulary))
            tokenizer.padding, tokenizer.truncation = None, Truncation(MAX_TOKENS)
            return tokenizer.compile(), open_session(weights)
        except Exception as error:  # The runtime's errors are direct subclasses of Exception.
            raise DofError(
                f"The model in {vocabulary.parent} cannot be read: {error}. Delete it and fetch {MODEL} again."
            ) from None

    def _file(self, name: str) -> Path:
        if self.folder is None:
            return _from_hub(name)
        for file in (self.folder / name, self.folder / Path(name).name):
            if file.is_file():
                return file
        raise BadInput(f"merge.model_folder: {self.folder} has no {name}. Copy it there from {MODEL} on Hugging Face.")


def _from_hub(name: str) -> Path:
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"  # Read on import.
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    if isinstance(cached := try_to_load_from_cache(MODEL, name), str):
        return Path(cached)
    try:
        return Path(hf_hub_download(MODEL, name))
    except Exception as error:  # The hub's client lets its transport's own errors through.
        raise DofError(
            f"The embedding model {MODEL} could not be downloaded from Hugging Face ({type(error).__name__}). "
            f"Check the connection, or put its {VOCABULARY} and {WEIGHTS} in a folder and set merge.model_folder."
        ) from error


@cache
def load_embedder(folder: Path | None) -> Embedder:
    """One for each process."""
    return Embedder(folder)
