"""Every file and setting that a run will read, checked before any work starts."""

from pathlib import Path

from dof_cli.terminal import showing_progress
from dof_core.alerts import rule_problems
from dof_core.model.errors import BadInput
from dof_core.render.deck.template import open_template
from dof_pipeline.handoff.channels import check_channels
from dof_pipeline.publishing.report import deck_template
from dof_pipeline.subjects import listed_subjects
from dof_resources.home import Home
from dof_resources.llm.connect import connect


def check_inputs(home: Home, accounts: Path | None) -> None:
    with showing_progress() as progress:
        subjects = listed_subjects(home, accounts, progress)
    offerings = home.playbook.offerings if home.playbook else ()
    # A trial run on another list need not hold every account that the rules name.
    if not accounts and (problems := rule_problems(home.settings.alerts.rules, home.taxonomy, subjects, offerings)):
        raise BadInput("\n".join(f"{home.path / 'settings.yaml'}: {problem}" for problem in problems))
    check_channels(home.keys, home.settings.alerts)
    home.storage.exists()
    if template := deck_template(home):
        open_template(template)
    connect(home.settings.llm, home.keys, home.ledger)
    home.ledger.close()
