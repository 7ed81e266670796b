"""The bulk of a real page (styles, menus and scripts), compressed once and spliced into every reply."""

import json
import struct
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from math import exp
from random import Random
from statistics import NormalDist

from zlib_ng import zlib_ng

from dof_demo.phrases import book, chance, roll

_MEDIAN_BYTES = 128_000
_SPREAD = 0.9
"""Of the size's logarithm: about one page in a hundred passes a megabyte."""
_LARGEST_BYTES = 2_500_000
_BLOCK_BYTES = 8_000
_VARIANTS = 24
_GZIP_HEADER = b"\x1f\x8b\x08\0\0\0\0\0\0\xff"
_LAST_DEFLATE_BLOCK = b"\x03\0"


@dataclass(frozen=True, slots=True)
class Prepared:
    raw: bytes
    deflated: bytes


Parts = tuple[bytes | Prepared, ...]


def joined(parts: Parts) -> bytes:
    return b"".join(part.raw if isinstance(part, Prepared) else part for part in parts)


def gzipped(parts: Parts, whole: bytes) -> bytes:
    """One gzip stream. Deflate blocks that end on a full flush can follow each other in any order."""
    blocks = (part.deflated if isinstance(part, Prepared) else _deflate(part, level=1) for part in parts)
    return b"".join((_GZIP_HEADER, *blocks, _LAST_DEFLATE_BLOCK, struct.pack("<II", zlib_ng.crc32(whole), len(whole))))


def padding(host: str, title: str) -> tuple[Parts, Parts, Parts]:
    """What goes in the head, in the menu and at the foot of one page."""
    size = min(_MEDIAN_BYTES * exp(_SPREAD * NormalDist().inv_cdf(chance(host, title))), _LARGEST_BYTES)
    count, first = round(size / _BLOCK_BYTES), roll(host)
    styles, menus, icons = count // 8, count // 4, count // 6

    def blocks(write: Callable[[Random], str], wrapper: str, number: int) -> Parts:
        return tuple(_block(write, wrapper, (first + turn) % _VARIANTS) for turn in range(number))

    scripts = count - styles - menus - icons
    return (
        blocks(_rule, "<style>{}</style>", styles) + blocks(_function, "<script>{}</script>", scripts // 2),
        blocks(_menu_item, '<ul class="mega-menu">{}</ul>', menus),
        blocks(_icon, "<svg hidden>{}</svg>", icons)
        + blocks(_record, '<script type="application/json">[{}null]</script>', scripts - scripts // 2),
    )


def _deflate(raw: bytes, level: int) -> bytes:
    compressor = zlib.compressobj(level, wbits=-zlib.MAX_WBITS)
    return compressor.compress(raw) + compressor.flush(zlib.Z_FULL_FLUSH)


@cache
def _block(write: Callable[[Random], str], wrapper: str, variant: int) -> Prepared:
    random, text = Random(variant), ""
    while len(text) < _BLOCK_BYTES - 250:
        text += write(random)
    raw = wrapper.format(text).encode()
    return Prepared(raw, _deflate(raw, level=6))


def _words(random: Random, count: int) -> list[str]:
    return random.sample(book("words")["menu"], count)


def _rule(random: Random) -> str:
    block, element = _words(random, 2)
    return (
        f".{block}__{element}{{display:flex;margin:0 {random.randrange(40)}px;"
        f"color:#{random.getrandbits(24):06x};font-size:{random.randrange(11, 30)}px}}"
    )


def _function(random: Random) -> str:
    name, field = _words(random, 2)
    return (
        f"(self.chunks=self.chunks||{{}}).m{random.getrandbits(24):x}=function(e,t){{var n=e.{name}||[];"
        f'return n.length>{random.randrange(99)}?t("{field}",n):n.map(function(r){{return r.{field}}})}};'
    )


def _menu_item(random: Random) -> str:
    group, entry = _words(random, 2)
    return (
        f'<li class="menu-item menu-item--{group}" data-track="{random.getrandbits(32):x}"><div class="menu-item__row">'
        f'<a class="menu-item__link" href="/solutions/{group}/{entry}"><span>{entry.title()}</span></a></div></li>'
    )


def _icon(random: Random) -> str:
    outline = "l".join(f"{random.uniform(-9, 9):.1f} {random.uniform(-9, 9):.1f}" for _ in range(12))
    return f'<symbol id="icon-{_words(random, 1)[0]}" viewBox="0 0 24 24"><path d="M{outline}z"/></symbol>'


def _record(random: Random) -> str:
    component, *tags = _words(random, 4)
    return json.dumps({"id": f"{random.getrandbits(48):x}", "component": component, "props": {"tags": tags}}) + ","
