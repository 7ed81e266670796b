"""The units of collection, and what they report."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from dof_core.model.hits import Channel, Hit

LinkState = Literal["wanted", "surplus", "dropped"]

FETCH = 0
"""The phase that waits for nothing and that nothing waits for."""
LOOK = 1
CHOOSE = 2

BUG = "A bug in DOF"
"""Opens the reason of a task whose handler raised."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Task:
    kind: str
    """Names its handler."""
    key: str
    """With the kind, unique in a run. Finished work is skipped by it, so it holds whatever changes the result."""
    source: str = ""
    """The source whose coverage it counts towards, if any."""
    subject_ids: tuple[str, ...] = ()
    """Whom it looks for; nobody named means everybody."""
    payload: Mapping[str, Any] = field(default_factory=dict)
    """JSON, stored in the ledger: never a key."""
    phase: int = LOOK
    """It starts when every task of an earlier phase has ended."""
    lane: str = ""
    """The host or source that it loads. A lane that is slow or paused holds up no other."""
    width: int = 8
    """How many tasks of its lane run at a time."""
    retry_later: bool = False
    """A search: a passing failure is tried again later in the run, and a rate limit pauses the lane."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Done:
    partial: str = ""
    """What could not be seen, and why."""
    warning: str = ""
    again: bool = False
    """The next run may see more."""


@dataclass(frozen=True, slots=True)
class Found:
    """A hit for the inventory. Only `wanted` ones are fetched, and a link once wanted stays so."""

    subject_id: str
    source: str
    channel: Channel
    hit: Hit
    state: LinkState = "wanted"
    reason: str = ""
    official: bool = False
