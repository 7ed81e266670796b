"""What people edit, as assets in the lineage. An edit gives a new data version, which marks what it outdates."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from datetime import date
from pathlib import Path

import dagster as dg
from pydantic import BaseModel

from dof_assets.partitions import WEEKLY
from dof_core.model.errors import BadInput
from dof_core.model.hashing import digest
from dof_pipeline.subjects import accounts_file
from dof_resources.home import Home
from dof_resources.ledger.reporting.decisions import rulings_in_force

_DATA_VERSION_TAG = "dagster/data_version"


def _input(name: str, description: str, kind: str, weeks: dg.PartitionsDefinition[str] | None = None) -> dg.SourceAsset:
    """Dagster heeds the observations of an asset only if it has a function to make them."""

    @dg.observable_source_asset(
        name=name, description=description, group_name="inputs", tags={f"dagster/kind/{kind}": ""}, partitions_def=weeks
    )
    def observe(home: dg.ResourceParam[Home]) -> dg.DataVersion | dg.DataVersionsByPartition:
        every = input_versions(home, home.reports.weeks())
        versions = {partition or "": version for key, partition, version in every if key == dg.AssetKey(name)}
        return dg.DataVersionsByPartition(versions) if weeks else dg.DataVersion(versions[""])

    return observe


account_list = _input("account_list", "The accounts and topics that are followed.", "csv")
settings = _input("settings", "settings.yaml, taxonomy.yaml and the deck's template.", "yaml")
playbook = _input("playbook", "What the firm sells, in playbook.yaml.", "yaml")
review_decisions = _input(
    "review_decisions", "Analysts' decisions on the week's events and earlier ones.", "excel", WEEKLY
)


def input_versions(home: Home, mondays: Sequence[date]) -> Iterator[tuple[dg.AssetKey, str | None, str]]:
    """Each input's key, partition and digest."""
    lists = [home.path / "topics.yaml"]
    with suppress(BadInput):  # A run may be given its list.
        lists.append(accounts_file(home))
    yield account_list.key, None, _version(*map(_content, lists))
    yield settings.key, None, settings_version(home)
    yield playbook.key, None, playbook_version(home)
    with home.ledger.read() as connection:
        rulings = rulings_in_force(connection).values()
    # An outcome changes no week's signals.
    said = [(r, {name: value for name, value in r.decision.given().items() if name != "outcome"}) for r in rulings]
    digests = [(r.week or date.min, _version(r.decision.event_id, words, r.teaches)) for r, words in said if words]
    for monday in mondays:
        yield review_decisions.key, monday.isoformat(), _version(*(one for week, one in digests if week <= monday))


def settings_version(home: Home) -> str:
    template = home.settings.report.deck_template
    deck = _content(home.path_to(template)) if template else b""
    return _version(home.settings.model_dump_json(exclude={"alerts"}), _as_read(lambda: home.taxonomy), deck)


def playbook_version(home: Home) -> str:
    return _version(_as_read(lambda: home.playbook))


def changed_inputs(instance: dg.DagsterInstance, home: Home, mondays: Sequence[date]) -> Iterator[dg.AssetObservation]:
    for key, partition, version in input_versions(home, mondays):
        wanted = dg.AssetRecordsFilter(key, asset_partitions=[partition] if partition else None)
        seen = [record.asset_observation for record in instance.fetch_observations(wanted, limit=1).records]
        if not any(last and last.tags.get(_DATA_VERSION_TAG) == version for last in seen):
            yield dg.AssetObservation(key, partition=partition, tags={_DATA_VERSION_TAG: version})


def observe_inputs(instance: dg.DagsterInstance, home: Home, mondays: Sequence[date]) -> None:
    """A run does this first, so that Dagster records the versions that it really read."""
    for observation in list(changed_inputs(instance, home, mondays)):
        instance.report_runless_asset_event(observation)


@dg.sensor(
    minimum_interval_seconds=60,
    default_status=dg.DefaultSensorStatus.RUNNING,
    description="Notes edits to the account list, settings, playbook and decisions, to show what they outdate.",
)
def input_changes(context: dg.SensorEvaluationContext, home: dg.ResourceParam[Home]) -> dg.SensorResult:
    changes = list(changed_inputs(context.instance, home, home.reports.weeks()))
    names = ", ".join(dict.fromkeys(change.asset_key.to_user_string() for change in changes))
    return dg.SensorResult(asset_events=[*changes], skip_reason=f"Changed: {names}." if names else "Nothing changed.")


def _as_read(read: Callable[[], BaseModel | None]) -> str:
    """A run keeps the form that it first read, so the file on disk may be newer than what its stages use."""
    try:
        return form.model_dump_json() if (form := read()) else ""
    except BadInput as fault:
        return str(fault)


def _content(file: Path) -> bytes:
    """A file that cannot be read is for the step that needs it to report."""
    with suppress(OSError):
        return file.read_bytes()
    return b""


def _version(*parts: object) -> str:
    return digest(*parts, size=8)
