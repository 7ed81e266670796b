"""`dof ui`."""

import os
import socket
from contextlib import ExitStack
from typing import TYPE_CHECKING, Annotated

import typer

from dof_cli.options import HomeOption, open_home
from dof_cli.terminal import say
from dof_core.model.errors import DofError
from dof_core.model.week import Week

if TYPE_CHECKING:
    from dof_resources.home import Home

PortOption = Annotated[int, typer.Option(min=1, max=65535, help="The UI's port on loopback.")]


def ui(port: PortOption = 3000, home: HomeOption = None) -> None:
    """Start the Dagster UI and its daemon, which runs the schedules and sensors, and serve the reports."""
    from dof_cli.demo_home import fictional_web, is_demo
    from dof_demo.topics import TopicWorld
    from dof_resources.home import Home
    from dof_resources.home.calendar import last_complete_week
    from dof_resources.home.recovery import home_folder

    with ExitStack() as stack:
        if is_demo(folder := home_folder(home)):
            week = max(map(Week, Home(folder).reports.weeks()), default=last_complete_week("UTC"))
            stack.enter_context(fictional_web(TopicWorld(last_week=week)))
            say("This is the demo's home, so its sources are the fictional web, served on this machine.")
        serve_ui(open_home(folder), port)


def serve_ui(home: "Home", port: int) -> None:
    from dof_assets.server import serve
    from dof_cli.runner import dagster_environment
    from dof_core.model.urls import LOOPBACK
    from dof_pipeline.serving.server import DEFAULT_PORT, URL_VARIABLE, serving_reports
    from dof_resources.home.calendar import record_use

    record_use(home)
    try:
        socket.create_server((LOOPBACK, port)).close()
    except OSError:
        raise DofError(f"Port {port} is in use. Stop what uses it, or pass another with --port.") from None
    say(f"Dagster is starting at http://{LOOPBACK}:{port} on {home.path}. Ctrl+C stops it.", "bold")
    os.environ.update(dagster_environment(home))
    with serving_reports(home, DEFAULT_PORT + (port == DEFAULT_PORT)) as address:
        say(f"The reports are at {address}. A decision made there is stored at once.", "bold")
        os.environ[URL_VARIABLE] = address
        serve(LOOPBACK, port, say)
