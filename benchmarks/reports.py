"""How long a large week's files take to write, and the dashboard to open and filter.

python -m benchmarks.reports [dashboard]
"""

import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from statistics import median

from selenium import webdriver

from benchmarks.sample_reports import sample_report
from dof_core.inputs.settings.collect import BrowserSettings
from dof_core.model.hits import Failed
from dof_core.render.dashboard.page import render_dashboard
from dof_core.render.figures import count_week
from dof_core.render.files import render_files
from dof_core.render.read_back import expected_keys, read_back
from dof_core.render.sheets.review_import import read_review
from dof_resources.browser.chrome import FLAGS, WHOLE_CHROMES, find_programs
from dof_resources.runtime.processes import is_root

RUNS = 3

_SHOW = 'history.pushState(null, "", "#{}"); route();'
_SET = """{{
  const field = document.querySelector("section:not([hidden]) [name={}]");
  field.value = "{}";
  for (const kind of ["input", "change"]) field.dispatchEvent(new Event(kind, {{bubbles: true}}));
}}"""
_OPEN_TARGET, _FILTER_TARGET = 1.0, 0.1
_STEPS = {
    "open": ("", _OPEN_TARGET),
    "show signals": (_SHOW.format("signals"), None),
    "first keystroke": (_SET.format("q", "a"), _FILTER_TARGET),
    "next keystroke": (_SET.format("q", "ac"), _FILTER_TARGET),
    "filter by vertical": (_SET.format("vertical", "Technology"), _FILTER_TARGET),
    "filter by strength": (_SET.format("strength", "4"), _FILTER_TARGET),
    "sort by date": (_SET.format("sort", "-day"), _FILTER_TARGET),
    "show accounts": (_SHOW.format("accounts"), None),
    "search accounts": (_SET.format("q", "al"), _FILTER_TARGET),
    "open an account": ('document.querySelector("#accounts .toggle").click();', None),
    "show review": (_SHOW.format("review"), None),
}
"""Each step's script, and the seconds that it may take."""
_UNTIL_PAINTED = "requestAnimationFrame(() => setTimeout(arguments[0]));"


def open_chromium(programs):
    options = webdriver.ChromeOptions()
    options.binary_location = programs[0]
    for flag in (*FLAGS, *["--no-sandbox"] * is_root()):
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    return webdriver.Chrome(options, webdriver.ChromeService(programs[1]))


def timed(name, work):
    seconds = []
    for _ in range(RUNS):
        start = time.process_time()
        result = work()
        seconds.append(time.process_time() - start)
    print(f"{name:22}{median(seconds):8.2f} s of CPU")
    return result


def page_seconds(driver):
    """The CPU time of the page's main thread, which other work on the machine does not stretch."""
    metrics = driver.execute_cdp_cmd("Performance.getMetrics", {})["metrics"]
    return next(metric["value"] for metric in metrics if metric["name"] == "ThreadTime")


def time_dashboard(content):
    if isinstance(programs := find_programs(BrowserSettings(), WHOLE_CHROMES), Failed):
        print(f"The dashboard was not timed: {programs.reason}.")
        return
    seconds = {step: [] for step in _STEPS}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "dashboard.html")
        path.write_bytes(content)
        for _ in range(RUNS):
            with open_chromium(programs) as driver:
                # The count starts here, and carries over only to a page of the same process.
                driver.get(Path(folder).as_uri())
                driver.execute_cdp_cmd("Performance.enable", {})
                driver.get(path.as_uri())
                spent = 0
                for step, (script, _) in _STEPS.items():
                    driver.execute_async_script(script + _UNTIL_PAINTED)
                    seconds[step].append(page_seconds(driver) - spent)
                    spent += seconds[step][-1]
    for step, runs in seconds.items():
        target = _STEPS[step][1]
        verdict = f"  {'within' if median(runs) < target else 'OVER'} {target * 1000:,.0f} ms" if target else ""
        print(f"{step:22}{median(runs) * 1000:8.0f} ms of CPU{verdict}")


def main():
    report = sample_report(
        accounts=760, events=6_000, urls=30_000, past_weeks=52, past_signals=3_000, page_changes=2_000
    )
    documents = sum(len(event.copies) for event in report.events)
    print(f"{documents:,} documents, {len(report.published):,} signals, {len(report.history):,} earlier signals")
    if sys.argv[1:] == ["dashboard"]:
        time_dashboard(render_dashboard(report, count_week(report)))
        return
    # A copy for each run, since a report keeps what it has worked out.
    files = timed("write all files", lambda: render_files(replace(report)))
    whole = timed("read them back", lambda: all(read_back(n, c) == expected_keys(n, report) for n, c in files.items()))
    if not whole:
        raise SystemExit("The files do not hold the report's rows.")
    timed("read review.xlsx", lambda: read_review(files["review.xlsx"], "review.xlsx", report.taxonomy, lambda _: {}))
    for name, content in files.items():
        print(f"{name:22}{len(content) / 1e6:8.2f} MB")
    time_dashboard(files["dashboard.html"])


if __name__ == "__main__":
    main()
