"""Rebuild the English word list from SCOWL: `python -m training.names.word_list /usr/share/dict/scowl`."""

import gzip
import json
import sys
from pathlib import Path

from dof_core.names import lexicon
from dof_core.names.words import unaccented

LISTS = {
    "everyday": ("words", {10, 20}),
    "rare": ("words", {35, 40, 50}),
    "proper": ("upper", {10, 35, 40, 50}),
}


def read_list(folder: Path, kind: str, sizes: set[int]) -> list[str]:
    files = [folder / f"{spelling}-{kind}.{size}" for spelling in ("english", "american", "british") for size in sizes]
    words = {unaccented(word) for file in files if file.exists() for word in file.read_text("utf-8").split()}
    return sorted({word.lower() for word in words if word.isalpha() and len(word) > 1})


if __name__ == "__main__":
    lists = {name: " ".join(read_list(Path(sys.argv[1]), *source)) for name, source in LISTS.items()}
    Path(lexicon.__file__).with_name("words.json.gz").write_bytes(gzip.compress(json.dumps(lists).encode(), mtime=0))
