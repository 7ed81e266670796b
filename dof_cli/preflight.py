"""Before any work starts: every file and setting that a run will read is checked, and its cost is told."""

from pathlib import Path

from dof_cli.terminal import say, showing_progress
from dof_core.alerts import rule_problems
from dof_core.model.errors import BadInput
from dof_core.render.deck.template import open_template
from dof_core.topics.bill import bill_line
from dof_pipeline.handoff.channels import check_channels
from dof_pipeline.subjects import listed_subjects
from dof_pipeline.topics.bill import month_costs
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
    if template := home.deck_template:
        open_template(template)
    connect(home.settings.llm, home.keys, home.ledger)
    home.ledger.close()


def show_bill(home: Home, accounts: Path | None, *, itemised: bool = False) -> None:
    """A run that can spend nothing says nothing."""
    llm = connect(home.settings.llm, home.keys, home.ledger)
    costs = month_costs(home.settings, home.keys, home.taxonomy, llm, listed_subjects(home, accounts))
    if costs or itemised:
        say(bill_line(costs) if costs else "No provider that charges is on, so a month costs nothing.")
    for cost in costs if itemised else ():
        calls, dollars = "{:,} to {:,}".format(*cost.calls), "${:,.2f} to ${:,.2f}".format(*cost.dollars)
        say(f"  {cost.provider}: {calls} calls, {dollars}; its monthly cap is ${cost.cap:,.2f}.")
