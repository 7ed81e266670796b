"""Calls and dollars spent on language models and paid searches, and the caps on them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from sqlalchemy import BigInteger, Column, Connection, Date, Table, Text, func, select

from dof_resources.ledger.database import Ledger, insert_for
from dof_resources.ledger.schema import metadata

# Whole numbers, so that reserving and giving back leave no rounding behind.
_NANOS = 1_000_000_000

spending = Table(
    "spending",
    metadata,
    Column("day", Date, primary_key=True),
    Column("provider", Text, primary_key=True),
    Column("purpose", Text, primary_key=True),
    Column("week", Text, primary_key=True),
    Column("calls", BigInteger, nullable=False),
    Column("nanodollars", BigInteger, nullable=False),
)


@dataclass(frozen=True, slots=True, kw_only=True)
class Charge:
    provider: str
    purpose: str
    day: date
    week: date | None = None
    """The Monday of the report that it serves, if any."""
    calls: int = 1
    dollars: float = 0.0


@dataclass(frozen=True, slots=True, kw_only=True)
class Cap:
    """A limit on what was spent from a day on. An empty filter matches everything."""

    since: date
    providers: tuple[str, ...] = ()
    purpose: str = ""
    calls: int | None = None
    dollars: float | None = None


@dataclass(frozen=True, slots=True)
class Total:
    provider: str
    purpose: str
    calls: int
    dollars: float


def reserve(ledger: Ledger, charge: Charge, caps: Sequence[Cap]) -> bool:
    """Book the charge unless it would pass a cap, atomically across processes and machines.

    Reserve the most that a call can cost, then `settle`. A run that dies between the two
    leaves the reserve booked, since the call may have been billed.
    """
    with ledger.write("spending") as connection:
        if broken_cap(connection, charge, caps):
            return False
        book(connection, charge)
        return True


def broken_cap(connection: Connection, charge: Charge, caps: Sequence[Cap]) -> Cap | None:
    """The first cap that the charge would pass. The answer holds while `ledger.write("spending")` is open."""
    for cap in caps:
        counted = select(func.sum(spending.c.calls), func.sum(spending.c.nanodollars))
        counted = counted.where(spending.c.day >= cap.since)
        if cap.providers:
            counted = counted.where(spending.c.provider.in_(cap.providers))
        if cap.purpose:
            counted = counted.where(spending.c.purpose == cap.purpose)
        calls, nanos = (int(total or 0) for total in connection.execute(counted).one())
        if cap.calls is not None and calls + charge.calls > cap.calls:
            return cap
        if cap.dollars is not None and charge.dollars and nanos + _nanos(charge.dollars) > _nanos(cap.dollars):
            return cap
    return None


def book(connection: Connection, charge: Charge) -> None:
    _add(connection, charge, charge.calls, _nanos(charge.dollars))


def settle(connection: Connection, reserved: Charge, *, calls: int, dollars: float) -> None:
    """Replace a reserve by what was really spent."""
    _add(connection, reserved, calls - reserved.calls, _nanos(dollars) - _nanos(reserved.dollars))


def week_totals(connection: Connection, monday: date) -> list[Total]:
    """What all runs spent on this week's report."""
    names = spending.c.provider, spending.c.purpose
    sums = select(*names, func.sum(spending.c.calls), func.sum(spending.c.nanodollars)).group_by(*names)
    sums = sums.where(spending.c.week == monday.isoformat())
    return [
        Total(provider, purpose, int(calls), int(nanos) / _NANOS)
        for provider, purpose, calls, nanos in sorted(connection.execute(sums))
        if calls or nanos
    ]


def _add(connection: Connection, charge: Charge, calls: int, nanos: int) -> None:
    week = charge.week.isoformat() if charge.week else ""
    row = {"day": charge.day, "provider": charge.provider, "purpose": charge.purpose, "week": week}
    sums = {"calls": spending.c.calls + calls, "nanodollars": spending.c.nanodollars + nanos}
    insert = insert_for(connection, spending).values(**row, calls=calls, nanodollars=nanos)
    connection.execute(insert.on_conflict_do_update(index_elements=list(spending.primary_key), set_=sums))


def _nanos(dollars: float) -> int:
    return round(dollars * _NANOS)
