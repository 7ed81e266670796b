"""One Chromium and one written report for all the tests that need a browser."""

import base64

import pymupdf
import pytest
from selenium.webdriver import ActionChains
from selenium.webdriver.support.ui import Select, WebDriverWait

DESKTOP, PHONE = 1280, 390


class DashboardTab:
    def __init__(self, driver, shared_file, folder):
        self.driver, self.shared_file, self.folder = driver, shared_file, folder

    def open(self, address="", report=None):
        """A fresh visit, to the shared report unless another is given."""
        file = write_dashboard(report, self.folder) if report else self.shared_file
        return self.visit(file.as_uri() + address)

    def visit(self, url):
        self.driver.get("about:blank")
        self.driver.get(url)
        return self

    def resize(self, width):
        size = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
        return self

    def go(self, view):
        self.click(f'.tabs a[href="#{view}"]')
        self.wait_for(f"#{view}")

    def wait_for(self, selector):
        self.until(lambda: self.find(selector).is_displayed())

    def until(self, condition):
        WebDriverWait(self.driver, 20, poll_frequency=0.02).until(lambda _: condition())

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def click(self, selector):
        self.run("arguments[0].scrollIntoView({block: 'nearest'})", found := self.find(selector))
        found.click()

    def choose(self, selector, value):
        Select(self.find(selector)).select_by_value(value)

    def texts(self, selector):
        return self.run("return [...document.querySelectorAll(arguments[0])].map((node) => node.textContent)", selector)

    def top_of(self, selector):
        return self.run("return document.querySelector(arguments[0]).getBoundingClientRect().top", selector)

    def open_every_row(self):
        self.run("document.querySelectorAll('section:not([hidden]) .toggle').forEach((button) => button.click())")

    def press(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()

    def printed(self):
        pdf = base64.b64decode(self.driver.execute_cdp_cmd("Page.printToPDF", {})["data"])
        return " ".join(" ".join(sheet.get_text() for sheet in pymupdf.open(stream=pdf)).split())

    def saved_sheet(self):
        self.driver.execute_cdp_cmd(
            "Browser.setDownloadBehavior", {"behavior": "allow", "downloadPath": str(self.folder)}
        )
        self.click("#decision-bar .sheet .primary")
        self.until(lambda: any(self.folder.glob("review-*.csv")))
        return next(self.folder.glob("review-*.csv"))


def write_dashboard(report, folder):
    from dof_core.render.dashboard.page import render_dashboard
    from dof_core.render.figures import count_week

    file = folder / report.week.key / "dashboard.html"
    file.parent.mkdir()
    file.write_bytes(render_dashboard(report, count_week(report)))
    return file


@pytest.fixture(scope="session")
def chromium():
    from benchmarks.reports import open_chromium
    from dof_core.inputs.settings.collect import BrowserSettings
    from dof_core.model.hits import Failed
    from dof_resources.browser.chrome import WHOLE_CHROMES, find_programs

    if isinstance(programs := find_programs(BrowserSettings(), WHOLE_CHROMES), Failed):
        pytest.skip(programs.reason)
    with open_chromium(programs) as driver:
        yield driver


@pytest.fixture(scope="session")
def shown():
    from dof_tests.support.report_fixtures import eventful_report

    return eventful_report()


@pytest.fixture(scope="session")
def shown_file(shown, tmp_path_factory):
    return write_dashboard(shown, tmp_path_factory.mktemp("reports"))


@pytest.fixture
def page(chromium, shown_file, tmp_path):
    yield DashboardTab(chromium, shown_file, tmp_path).resize(DESKTOP)
    chromium.execute_script("try { localStorage.clear() } catch {}")
    chromium.get("about:blank")
    # A script error, or a request that the page's policy had to stop, is logged here.
    assert chromium.get_log("browser") == []
