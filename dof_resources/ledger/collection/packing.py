"""A site's pages share most of their bytes, so each is compressed against an earlier one: its base."""

from dataclasses import dataclass
from functools import lru_cache

from zstandard import (
    DICT_TYPE_RAWCONTENT,
    STRATEGY_FAST,
    ZstdCompressionDict,
    ZstdCompressionParameters,
    ZstdCompressor,
    ZstdDecompressor,
)

from dof_core.model.hashing import digest

HOSTS_KEPT = 512
BASES_LOADED = 96
BASE_BYTES = range(4_000, 2_000_000)
_PARAMETERS = ZstdCompressionParameters(strategy=STRATEGY_FAST, hash_log=17, min_match=7, window_log=22)


@dataclass(frozen=True, slots=True, eq=False)
class Packed:
    body: bytes
    """Empty for the page that is the base."""
    base: "Base | None"


@dataclass(frozen=True, slots=True, eq=False)
class Base:
    hash: str
    host: str
    size: int
    packed: Packed


class Packer:
    def __init__(self) -> None:
        self._bases: dict[str, Base] = {}
        self._dictionary = lru_cache(BASES_LOADED)(_dictionary_of)

    def knows(self, host: str) -> bool:
        return host in self._bases

    def adopt(self, base: Base) -> None:
        self._bases.setdefault(base.host, base)

    def pack(self, host: str, body: bytes) -> Packed:
        """A page twice the size of its host's base takes its place, so that chains of bases stay short."""
        if not host:
            return self._against(None, body)
        base = self._bases.pop(host, None)
        if is_base := len(body) in BASE_BYTES and not (base and len(body) <= 2 * base.size):
            packed = self._against(base, body)
            base = Base(digest(host, base and base.hash, packed.body, size=12), host, len(body), packed)
        if base:
            self._bases[host] = base
            if len(self._bases) > HOSTS_KEPT:
                del self._bases[next(iter(self._bases))]
        return Packed(b"", base) if is_base else self._against(base, body)

    def _against(self, base: Base | None, body: bytes) -> Packed:
        compressor = ZstdCompressor(dict_data=self._dictionary(base), compression_params=_PARAMETERS) if base else None
        # Copied, since the compressor's result keeps a buffer as large as the page.
        return Packed(bytes(memoryview((compressor or ZstdCompressor()).compress(body))), base)


def unpack(packed: Packed) -> bytes:
    if packed.base and not packed.body:
        return unpack(packed.base.packed)
    dictionary = ZstdCompressionDict(unpack(packed.base.packed), DICT_TYPE_RAWCONTENT) if packed.base else None
    return ZstdDecompressor(dictionary).decompress(packed.body)


def _dictionary_of(base: Base) -> ZstdCompressionDict:
    dictionary = ZstdCompressionDict(unpack(base.packed), DICT_TYPE_RAWCONTENT)
    dictionary.precompute_compress(compression_params=_PARAMETERS)
    return dictionary
