"""The servers that the environment names: the broker, and Dagster's place in the ledger's database."""

from importlib.util import find_spec
from pathlib import Path

import yaml

from dof_core.model.errors import INSTALL_CLUSTER, BadInput, DofError
from dof_resources.home.starter import dagster_home
from dof_resources.ledger.database import Ledger
from dof_resources.runtime.keys import Keys
from dof_resources.storage.files import write_whole

_SCHEMA = "dagster"
_URL_VARIABLE = "DOF_DAGSTER_URL"
_IN_POSTGRESQL = {
    "storage": {"postgres": {"postgres_url": {"env": _URL_VARIABLE}}},
    # A worker's files are out of the UI's reach. What steps log is in the database anyway.
    "compute_logs": {"module": "dagster._core.storage.noop_compute_log_manager", "class": "NoOpComputeLogManager"},
}


def broker_url(keys: Keys, shared_ledger: Ledger | None) -> str:
    """The address of a broker that answers."""
    if not keys.dof_broker_url:
        raise BadInput("DOF_BROKER_URL is not set. Set it to the cluster's Redis, such as redis://redis.internal/0.")
    if not shared_ledger:
        raise BadInput("Workers can share only a ledger in PostgreSQL. Set DOF_LEDGER_URL, or unset DOF_BROKER_URL.")
    if not find_spec("dagster_celery"):
        raise BadInput(f"DOF_BROKER_URL is set, but Celery is missing. {INSTALL_CLUSTER}")
    import redis

    url = keys.dof_broker_url.get_secret_value()
    try:
        with redis.Redis.from_url(url, socket_connect_timeout=10, socket_timeout=10) as client:
            client.ping()
    except ValueError:
        raise BadInput("DOF_BROKER_URL is not an address of the form redis://:password@host:6379/0.") from None
    except redis.RedisError as error:
        raise DofError(f"The Redis of DOF_BROKER_URL cannot be used: {error} Start it, or mend the address.") from None
    return url


def dagster_in_postgresql(ledger: Ledger, home_path: Path) -> dict[str, str]:
    """The variables that keep Dagster's history beside the ledger: in a schema apart, as their tables' names clash."""
    with ledger.write("migrate") as connection:
        connection.exec_driver_sql(f"CREATE SCHEMA IF NOT EXISTS {_SCHEMA}")
    file = home_path / "dagster-postgresql" / "dagster.yaml"
    if not file.exists():
        own = yaml.safe_load((dagster_home(home_path) / "dagster.yaml").read_bytes())
        write_whole(file, yaml.safe_dump(own | _IN_POSTGRESQL).encode())
    options = f"{ledger.url.query.get('options', '')} -csearch_path={_SCHEMA}".strip()
    url = ledger.url.update_query_dict({"options": options}).render_as_string(hide_password=False)
    return {"DAGSTER_HOME": str(file.parent), _URL_VARIABLE: url}
