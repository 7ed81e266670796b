"""Skipping a stage whose inputs, code and output are as it left them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import dagster as dg
from pydantic import Field

from dof_assets.inputs import playbook, playbook_version, review_decisions, settings, settings_version
from dof_assets.partitions import week_of
from dof_core.catalog import CLASSIFIED_EVENTS, PAGE_EVENTS, RANKINGS, TABLES, TOPIC_VOLUMES, Table
from dof_core.model.hashing import digest
from dof_core.model.rows import Row
from dof_core.model.subjects import Subject
from dof_core.model.week import Week
from dof_pipeline.subjects import subjects_of_week
from dof_resources.home import Home
from dof_resources.ledger.database import Ledger
from dof_resources.ledger.reporting.receipts import changes_elsewhere, read_receipt, save_receipt
from dof_resources.storage.report_folder import Reports
from dof_resources.storage.tables import EncodedTable, Tables, encode

_READ_BY_OTHER_WEEKS = (CLASSIFIED_EVENTS, RANKINGS, PAGE_EVENTS, TOPIC_VOLUMES)


@dataclass
class WeekStage:
    """One asset's work on one week. Its receipt ties the digest of its inputs to the data version that they gave."""

    ledger: Ledger
    tables: Tables
    name: str
    week: Week
    subjects: list[Subject]
    inputs: str
    remake: bool
    skipped: bool = False

    @property
    def metadata(self) -> dict[str, Any]:
        return {"inputs_version": self.inputs, "skipped": self.skipped}

    def has_made(self, version: str) -> bool:
        with self.ledger.read() as connection:
            return not self.remake and read_receipt(connection, self.name, self.week.monday) == self._receipt(version)

    def run(self, make: Callable[[], object], version: Callable[[], str]) -> None:
        """For a stage that stores its own output. `version` gives that of whatever is stored."""
        self.skipped = self.has_made(version())
        if not self.skipped:
            make()
            self._save(self._receipt(version()))

    def table(
        self, table: Table[Row], rows: Callable[[], Iterable[Row]], owes: Callable[[], bool] = lambda: False
    ) -> EncodedTable:
        """The stored table if it is current, or else a new one. A table that still `owes` answers is never current."""
        self.skipped = self.has_made(self.tables.version(table, self.week.monday))
        if self.skipped:
            return self.tables.load(table, self.week.monday)
        made = encode(table, self.week.monday, rows())
        self._save("" if owes() else self._receipt(made.version))
        return made

    def _receipt(self, version: str) -> str:
        return f"{self.inputs} {version}"

    def _save(self, receipt: str) -> None:
        with self.ledger.write() as connection:
            save_receipt(connection, self.name, self.week.monday, receipt)


class StagesResource(dg.ConfigurableResource[Any]):
    """Skips each stage after collection whose inputs, code and output have not changed."""

    home: dg.ResourceDependency[Home]
    remake: bool = Field(default=False, description="Skip nothing, as `dof rebuild` does.")

    def begin(self, context: dg.AssetExecutionContext | dg.OpExecutionContext, *also: object) -> WeekStage:
        """Its inputs are its code, its dependencies, the week's list, other weeks' work, and what it `also` reads.

        Each stage names the decisions that it reads, since few of them matter to merging.
        """
        home, asset, week = self.home, context.assets_def, week_of(context, self.home.settings)
        versions = [_data_version(home, key, week) for key in sorted({*asset.dependency_keys} - {review_decisions.key})]
        subjects = subjects_of_week(home.ledger, week.monday)
        elsewhere = _elsewhere(home.ledger, home.tables, home.reports, week)
        inputs = digest(asset.code_versions_by_key[asset.key], versions, subjects, elsewhere, also, size=8)
        return WeekStage(home.ledger, home.tables, asset.key.to_user_string(), week, subjects, inputs, self.remake)


def _data_version(home: Home, key: dg.AssetKey, week: Week) -> str:
    if of_input := {settings.key: settings_version, playbook.key: playbook_version}.get(key):
        return of_input(home)
    return home.tables.version(next(table for table in TABLES if dg.AssetKey(table.name) == key), week.monday)


def _elsewhere(ledger: Ledger, tables: Tables, reports: Reports, week: Week) -> list[object]:
    """A week's own events and claims are no input: they are what its stages made."""
    with ledger.read() as connection:
        changes = changes_elsewhere(connection, week.monday)
    files = [
        (table.name, monday, (status := file.stat()).st_size, status.st_mtime)
        for table in _READ_BY_OTHER_WEEKS
        for monday, file in tables.published.files(table).items()
        if monday != week.monday
    ]
    return [changes, files, sorted(set(reports.weeks()) - {week.monday})]
