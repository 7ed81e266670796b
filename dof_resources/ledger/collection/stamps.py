"""Candidate dates as the text of a column."""

import json
from collections.abc import Iterable
from datetime import date, datetime
from functools import lru_cache

from dof_core.model.dates import Stamp


def pack_stamps(stamps: Iterable[Stamp]) -> str:
    rows = [[s.day.isoformat(), s.rung, s.moment and s.moment.isoformat(), s.confidence] for s in stamps]
    return json.dumps(rows, separators=(",", ":"))


@lru_cache(maxsize=4096)
def unpack_stamps(text: str) -> tuple[Stamp, ...]:
    return tuple(
        Stamp(date.fromisoformat(day), rung, moment and datetime.fromisoformat(moment), confidence)
        for day, rung, moment, confidence in json.loads(text)
    )
