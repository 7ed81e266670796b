"""Spreading one asset's work over the workers that are running."""

from collections.abc import Iterator

import dagster as dg

from dof_resources.cluster.presence import count_workers, on_worker
from dof_resources.ledger.database import Ledger

SHARES = dg.DynamicOut(dg.Nothing)
AFTER = dg.In(dg.Nothing)
"""Steps hand nothing to each other: what one has done is in the ledger."""


def workers_at_hand(ledger: Ledger) -> int:
    return max(1, count_workers(ledger)) if on_worker.get() else 1


def shares(count: int) -> Iterator[dg.DynamicOutput[None]]:
    for number in range(1, count + 1):
        yield dg.DynamicOutput(None, f"{number}_of_{count}")


def share_of(context: dg.OpExecutionContext) -> tuple[int, int]:
    """This step's place, from 0, and how many there are."""
    number, count = map(int, str(context.get_mapping_key()).split("_of_"))
    return number - 1, count
