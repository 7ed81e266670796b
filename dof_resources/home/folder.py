"""The folder that holds one team's settings, stores and reports."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from dof_core.inputs.forms import AnyForm, parse_form
from dof_core.inputs.settings import Settings
from dof_core.inputs.taxonomy import Taxonomy, default_taxonomy
from dof_core.model.errors import BadInput
from dof_core.playbook.file import PLAYBOOK_FILE, Playbook, read_playbook
from dof_resources.storage.places import Place, open_storage
from dof_resources.storage.report_folder import ReportFolders, Reports
from dof_resources.storage.report_objects import ReportObjects
from dof_resources.storage.user_files import read_user_file

if TYPE_CHECKING:
    from dof_resources.embedder import Embedder
    from dof_resources.home.locks import Locks
    from dof_resources.ledger.database import Ledger
    from dof_resources.runtime.keys import Keys
    from dof_resources.storage.tables import Tables

_REPORTED = "reports/*/audit.csv"


class Home:
    """Opens each part at its first use. Entry points hold one, and hand on only the parts that a function needs."""

    def __init__(self, path: Path) -> None:
        self.path = path.expanduser().resolve()

    def __getstate__(self) -> dict[str, object]:
        """Another process gets the user's files as this one read them, and opens the tables itself."""
        return {name: value for name, value in vars(self).items() if name not in {"storage", "tables"}}

    @cached_property
    def settings(self) -> Settings:
        return self.read_form(Settings, "settings.yaml") or Settings()

    @cached_property
    def taxonomy(self) -> Taxonomy:
        return self.read_form(Taxonomy, "taxonomy.yaml") or default_taxonomy()

    @cached_property
    def playbook(self) -> Playbook | None:
        file = self.path / PLAYBOOK_FILE
        return read_playbook(read_user_file(file), str(file), self.taxonomy) if file.exists() else None

    @property
    def deck_template(self) -> bytes | None:
        name = self.settings.report.deck_template
        return read_user_file(self.path_to(name)) if name else None

    @cached_property
    def keys(self) -> "Keys":
        from dof_resources.runtime.keys import Keys

        return Keys()

    @cached_property
    def ledger(self) -> "Ledger":
        from dof_resources.ledger.database import Ledger

        if url := self.keys.dof_ledger_url:
            return Ledger.named(url.get_secret_value())
        if self.moved_ledger_file.exists():
            raise BadInput(f"The ledger of {self.path} was moved to PostgreSQL. Set DOF_LEDGER_URL to its address.")
        if not (self.ledger_file.exists() and self.ledger_file.stat().st_size) and any(self.path.glob(_REPORTED)):
            raise BadInput(
                f"{self.path} has reports but no ledger, and a new one would report their events again. Restore a "
                "backup, or set DOF_LEDGER_URL if the ledger is in PostgreSQL. To start afresh, use a new home."
            )
        self.path.mkdir(parents=True, exist_ok=True)
        return Ledger.at(self.ledger_file)

    @property
    def shared_ledger(self) -> "Ledger | None":
        """The ledger, if it is in PostgreSQL. The home's own stays closed: a backup must not migrate it."""
        return self.ledger if self.keys.dof_ledger_url and not self.ledger.is_sqlite else None

    @property
    def locks(self) -> "Locks":
        from dof_resources.home.locks import Locks

        return Locks(self.path / "locks", self.shared_ledger)

    @property
    def embedder(self) -> "Embedder":
        from dof_resources.embedder import load_embedder

        folder = self.settings.merge.model_folder
        return load_embedder(self.path_to(folder) if folder else None)

    @property
    def ledger_file(self) -> Path:
        return self.path / "ledger.sqlite"

    @property
    def moved_ledger_file(self) -> Path:
        return self.path / "ledger.moved.sqlite"

    @cached_property
    def storage(self) -> Place:
        return open_storage(self.path, self.settings.storage)

    @property
    def tables_folder(self) -> Place:
        return self.storage / "tables"

    @cached_property
    def tables(self) -> "Tables":
        from dof_resources.storage.tables import Tables

        return Tables(self.tables_folder)

    @property
    def reports(self) -> Reports:
        root = self.storage / "reports"
        return ReportFolders(root) if isinstance(root, Path) else ReportObjects(root)

    @property
    def review_inbox(self) -> Path:
        return self.path / "review-inbox"

    def path_to(self, setting: str) -> Path:
        """A file or folder that a setting names. A relative one starts at the home."""
        return self.path / Path(setting).expanduser()

    def read_form(self, form: type[AnyForm], name: str) -> AnyForm | None:
        file = self.path / name
        return parse_form(form, read_user_file(file), str(file)) if file.exists() else None
