"""`dof demo`."""

from datetime import timedelta
from pathlib import Path
from typing import Annotated

import typer

from dof_cli.commands.ui import PortOption, serve_ui
from dof_cli.options import open_home
from dof_cli.terminal import say


def demo(
    ui: Annotated[bool, typer.Option("--ui", help="Then open Dagster on the demo's home.")] = False,
    port: PortOption = 3000,
    home: Annotated[
        Path | None, typer.Option(metavar="DIR", help="A folder for the demo alone. Default: `demo` in the home.")
    ] = None,
) -> None:
    """Run the real pipeline over a fictional web on this machine. It needs no key."""
    from dof_cli.demo_home import emptied, fictional_web
    from dof_cli.runner import run_month, run_week
    from dof_cli.summary import show_digests, show_week
    from dof_core.playbook.file import PLAYBOOK_FILE, starter_playbook
    from dof_demo.home import write_home
    from dof_demo.topics import SPIKE_WEEKDAY, TopicWorld
    from dof_demo.topics_demo import follow_earlier_weeks, write_topics
    from dof_demo.watch_demo import WATCHING, watch_last_week
    from dof_resources.home import Home
    from dof_resources.home.calendar import last_complete_week
    from dof_resources.runtime.keys import Keys

    Keys.forget()  # Before any home is opened, so that a real ledger is left alone.
    folder = emptied(home or open_home().path / "demo")
    Home(folder).embedder.embed(["ready"])  # A first download needs the real proxy settings.
    world = TopicWorld(last_week=last_complete_week(Home(folder).settings.timezone))
    with fictional_web(world) as web:
        opened = write_home(world, folder, WATCHING)
        write_topics(world, opened)
        (folder / PLAYBOOK_FILE).write_bytes(starter_playbook("it-services"))
        say(f"Reading the fictional web: {len(world.companies)} accounts, served on this machine.")
        watch_last_week(opened, web)
        follow_earlier_weeks(opened, world)
        run_week(opened, world.last_week)
        show_week(opened.reports, opened.tables, world.last_week, sources_off=False)
        say("Open dashboard.html or deck.pptx there.")
        month = (world.last_week.monday + timedelta(days=SPIKE_WEEKDAY)).replace(day=1)
        run_month(opened, month)
        show_digests(opened.ledger, opened.tables, opened.storage, month)
        if ui:
            serve_ui(opened, port)
