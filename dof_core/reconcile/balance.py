"""Reconciliation: rows in = rows passed on + rows with a status."""

from dataclasses import dataclass

import polars as pl


@dataclass(frozen=True, slots=True, kw_only=True)
class Balance:
    stage: str
    rows_in: int
    passed_on: int
    with_status: int
    lost: tuple[str, ...]
    """Went in, and neither passed on nor were given a reason."""
    extra: tuple[str, ...]
    """Came out twice, or without going in."""

    @property
    def holds(self) -> bool:
        return not self.lost and not self.extra

    def __str__(self) -> str:
        sums = f"{self.stage}: {self.rows_in} rows in, {self.passed_on} passed on, {self.with_status} with a status"
        faults = {"lost": self.lost, "extra": self.extra}
        return "; ".join([sums, *(f"{len(keys)} {name}, such as {keys[0]}" for name, keys in faults.items() if keys)])


def balance(stage: str, went_in: pl.DataFrame, came_out: pl.DataFrame) -> Balance:
    """Both have a `key`. A row that came out also says whether it `passed` on, and gives its `reason`."""
    accounted = came_out.filter(pl.col("passed") | (pl.col("reason") != ""))
    entries = pl.concat([went_in.select("key").with_columns(net=1), accounted.select("key").with_columns(net=-1)])
    uneven = entries.group_by("key").agg(pl.sum("net")).filter(pl.col("net") != 0).sort("key")
    passed_on = accounted.filter("passed").height
    return Balance(
        stage=stage,
        rows_in=went_in.height,
        passed_on=passed_on,
        with_status=accounted.height - passed_on,
        lost=tuple(uneven.filter(pl.col("net") > 0)["key"]),
        extra=tuple(uneven.filter(pl.col("net") < 0)["key"]),
    )


def same_keys(stage: str, went_in: list[str], came_out: list[str]) -> Balance:
    """For a step that has to pass every row on."""
    return balance(stage, keys_frame(went_in), keys_frame(came_out).with_columns(passed=True, reason=pl.lit("")))


def keys_frame(keys: list[str]) -> pl.DataFrame:
    return pl.DataFrame({"key": keys}, schema={"key": pl.String})
