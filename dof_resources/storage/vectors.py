"""The embeddings of a week's headlines, kept so that another review or playbook trial need not compute them again."""

import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from zipfile import BadZipFile

import numpy as np

from dof_core.model.embedding import DIMENSIONS, Embed, Vectors
from dof_core.model.hashing import digest
from dof_resources.storage.files import write_whole
from dof_resources.storage.places import Place

WEEKS_KEPT = 4


@contextmanager
def keeping_vectors(folder: Place, monday: date, embed: Embed, model: str) -> Iterator[Embed]:
    """`embed` with a memory on disk. `model` is the version of what it computes."""
    file, known, new = folder / f"{monday}.npz", dict[str, Vectors](), set[str]()

    def remembering(texts: Sequence[str]) -> Vectors:
        if not known:
            known.update(_stored(file))
        keys = [digest(model, text, size=12) for text in texts]
        if missing := {key: text for key, text in zip(keys, texts, strict=True) if key not in known}:
            known.update(zip(missing, embed(list(missing.values())), strict=True))
            new.update(missing)
        return np.array([known[key] for key in keys], np.float32).reshape(-1, DIMENSIONS)

    yield remembering
    if new:
        np.savez(content := io.BytesIO(), keys=list(known), vectors=list(known.values()))
        write_whole(file, content.getvalue())
        for name in sorted(file.name for file in folder.glob("*.npz"))[:-WEEKS_KEPT]:
            (folder / name).unlink(missing_ok=True)


def _stored(file: Place) -> dict[str, Vectors]:
    try:
        with np.load(io.BytesIO(file.read_bytes())) as arrays:
            return dict(zip(arrays["keys"].tolist(), arrays["vectors"], strict=True))
    except (FileNotFoundError, BadZipFile, ValueError, EOFError):
        return {}
