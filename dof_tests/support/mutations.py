"""Seeded damage to valid input. `make faults` tries far more of it than the usual tests do."""

import io
import json
import os
import random
import zipfile

IS_THOROUGH = bool(os.environ.get("DOF_ALL_FAULTS"))
ROUNDS = 2000 if IS_THOROUGH else 60
PIECES = [
    *(bytes([byte]) for byte in b"\"',;|\t\r\n\0:-#&*!?%@/\\[]{}<>=. \xff\xe9"),
    *(b"\xef\xbb\xbf", b"\xed\xa0\x80", "\u2028２İ²℀".encode(), b"\\ud800", b"9" * 5000, b"1e999", b".nan", b"-1"),
    *(b"://[", b":99999", b"%zz", b"2026-02-30", b"0001-01-01", b"9999-12-31", b"null", b"{}", b"[]", b"[" * 3000),
    *(b"&a ", b"*a ", b"<<: ", b"? ", b"!!binary ", b"!!set ", b"!!timestamp ", b"!!int ", b"!!bool ", b"\n---\n"),
]
VALUES = [None, True, -1, 10**30, 1.5, float("inf"), "", "\ud800", "\0", "http://[", "²", [], [[]], {}, {"": {}}]
VALUES += ["9999-12-31T23:59:59-12:00", "0001-01-01T00:00:00+12:00", "9" * 20 + " days ago", "999999 years ago"]


def damaged(sample: bytes):
    """Its bytes are cut, repeated and spliced; so are the values of JSON, and the parts of a zip file."""
    chance = random.Random(len(sample))
    ways = [_bytes]
    if sample.startswith(b"PK"):
        ways += [_part] * 3
    elif sample.startswith((b"{", b"[")):
        ways += [_json] * 3
    for _ in range(ROUNDS):
        yield chance.choice(ways)(sample, chance)


def _bytes(sample, chance):
    for _ in range(chance.randint(1, 3)):
        start = chance.randint(0, len(sample))
        end = start + chance.choice((0, 0, 1, 1, 5, 40))
        middle = chance.choice((chance.choice(PIECES), chance.choice(PIECES), b"", sample[start:end] * 2))
        sample = sample[:start] + middle + sample[end:]
    return sample if chance.random() < 0.9 else sample[: chance.randint(0, len(sample))]


def _part(sample, chance):
    source, content = zipfile.ZipFile(io.BytesIO(sample)), io.BytesIO()
    chosen = chance.choice(source.namelist())
    with zipfile.ZipFile(content, "w") as target:
        for name in source.namelist():
            target.writestr(name, _bytes(source.read(name), chance) if name == chosen else source.read(name))
    return content.getvalue()


def _json(sample, chance):
    root = [json.loads(sample)]
    holder, key = chance.choice(list(_places(root)))
    holder[key] = chance.choice(VALUES)
    return json.dumps(root[0]).encode()


def _places(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from _places(value[key])
