"""Builds the wheel and uses it outside the checkout: in an ASCII locale, with a home whose path is awkward.

The new environment borrows this one's libraries, so nothing large is downloaded.
"""

import os
import subprocess
import sys
import sysconfig
import tempfile
import time
import venv
import zipfile
from contextlib import suppress
from pathlib import Path

import httpx
import psutil

from dof_cli.local_servers import free_port
from dof_core.model.urls import LOOPBACK

CHECKOUT = Path(__file__).resolve().parents[1]
UI_SECONDS = 600
QUERY = "{ assetNodes { assetKey { path } } runsOrError { ... on Runs { results { status } } } }"


def install_wheel(scratch: Path) -> Path:
    pip = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", scratch, CHECKOUT], check=True)
    (wheel,) = scratch.glob("*.whl")
    sources = [file for package in CHECKOUT.glob("dof_*") if package.name != "dof_tests" for file in package.rglob("*")]
    wanted = {f.relative_to(CHECKOUT).as_posix() for f in sources if f.is_file() and f.suffix != ".pyc"}
    wanted |= {f"dof_starter/{name}" for name in ("accounts.csv", "settings.yaml", "topics.yaml", "dagster.yaml")}
    if missing := wanted - set(zipfile.ZipFile(wheel).namelist()):
        sys.exit(f"The wheel lacks {', '.join(sorted(missing))}.")
    venv.create(environment := scratch / "environment")
    paths = sysconfig.get_paths("venv", {"base": environment, "platbase": environment})
    subprocess.run([*pip, "--python", environment, "install", "--no-deps", wheel], check=True)
    Path(paths["purelib"], "libraries.pth").write_text(sysconfig.get_path("purelib"), encoding="utf-8")
    return Path(paths["scripts"], "dof")


def use(program: Path, scratch: Path) -> None:
    demo, other = scratch / "Chloé's [2026] 100% démo", scratch / "Chloé's [2026] home"
    variables = {name: value for name, value in os.environ.items() if not name.startswith(("DOF_", "PYTHON"))}
    variables |= {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "DOF_PUBLIC_SOURCES": "off"}
    port = free_port()
    command = [program, "demo", "--ui", "--port", str(port), "--home", demo]
    with psutil.Popen(command, cwd=scratch, env=variables) as server:
        try:
            check_ui(server, port)
        finally:
            started = server.children(recursive=True) if server.poll() is None else []
            server.terminate()
    if left := psutil.wait_procs(started, timeout=60)[1]:
        sys.exit(f"The UI left processes behind: {left}")
    for words in (
        ["export", "week.warc.gz", "--home", demo],
        ["init", "--home", other],
        ["run", "--replay", "week.warc.gz", "--accounts", demo / "accounts.csv", "--home", other],
        ["sql", "SELECT company, headline FROM rankings LIMIT 1", "--home", other],
    ):
        subprocess.run([program, *words], cwd=scratch, env=variables, check=True)
    if traces := [*scratch.glob("*/dagster/.telemetry")]:
        sys.exit(f"Dagster's telemetry was on: it wrote {traces[0]}.")


def check_ui(server: psutil.Popen, port: int) -> None:
    deadline = time.monotonic() + UI_SECONDS
    while server.poll() is None and time.monotonic() < deadline:
        with suppress(httpx.HTTPError):
            reply = httpx.post(f"http://{LOOPBACK}:{port}/graphql", json={"query": QUERY}, trust_env=False).text
            if '"reports"' in reply and "SUCCESS" in reply:
                break
        time.sleep(0.5)
    else:
        sys.exit("The demo failed, or its UI did not show the assets and the run.")
    ours = {process.pid for process in server.children(recursive=True)}
    listening = {c.laddr.ip for c in psutil.net_connections() if c.pid in ours and c.status == psutil.CONN_LISTEN}
    if listening != {LOOPBACK}:
        sys.exit(f"The UI listens on {listening}, not on loopback alone.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        use(install_wheel(Path(folder)), Path(folder))
    print("The wheel works.")
