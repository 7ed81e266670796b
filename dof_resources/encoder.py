"""Runs the embedded judge's network, which ships with DOF."""

from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from dof_core.model.embedding import Vectors
from dof_core.model.text import encodable
from dof_core.signals.embedded.lines import BREAK
from dof_core.signals.embedded.weights import NETWORK, VOCABULARY
from dof_resources.onnx import open_session

if TYPE_CHECKING:
    from onnxruntime import InferenceSession
    from tokenizers import CompiledTokenizer

START = "[CLS]"
MAX_PIECES = 8
"""Of one word. Longer ones are codes or addresses."""
MAX_TOKENS = 192


@lru_cache(maxsize=20_000)
def encode(words: tuple[str, ...], network: Path = NETWORK) -> tuple[Vectors, Vectors]:
    """The scores of all heads, and each word's scores as part of a span."""
    ids, segments, starts = token_ids(words)
    feed = {"ids": np.array([ids], np.int64), "segments": np.array([segments], np.int64)}
    heads, spans = _session(network).run(None, feed)
    return heads[0], spans[0][starts]


def token_ids(words: Sequence[str]) -> tuple[list[int], list[int], list[int]]:
    """Word pieces, whether each belongs to the lead, and each word's first piece."""
    ids, segments, starts, segment = list(_pieces(START)), [0], [], 0
    for word in words:
        pieces = _pieces(word)[: max(MAX_TOKENS - len(ids), 0)]
        starts.append(len(ids) if pieces else 0)
        ids += pieces
        segments += [segment] * len(pieces)
        segment |= word == BREAK
    return ids, segments, starts


@lru_cache(maxsize=100_000)
def _pieces(word: str) -> tuple[int, ...]:
    return tuple(_tokenizer().encode(encodable(word), add_special_tokens=False).ids[:MAX_PIECES])


@cache
def _tokenizer() -> "CompiledTokenizer":
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(str(VOCABULARY))
    tokenizer.padding = tokenizer.truncation = None
    return tokenizer.compile()


@cache
def _session(network: Path) -> "InferenceSession":
    return open_session(network)
