"""Stable keys."""

from hashlib import blake2b


def digest(*parts: object, size: int = 16) -> str:
    """A hex key for these values that is the same in every process and release."""
    joined = b"\x1f".join(p if isinstance(p, bytes) else str(p).encode("utf-8", "replace") for p in parts)
    return blake2b(joined, digest_size=size).hexdigest()
