import base64
from dataclasses import replace

import pymupdf
import pytest
from selectolax.lexbor import LexborHTMLParser
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.ui import Select, WebDriverWait

from benchmarks.reports import open_chromium
from benchmarks.sample_reports import sample_report
from dof_core.inputs.settings.collect import BrowserSettings
from dof_core.model.hits import Failed
from dof_core.render.dashboard import data
from dof_core.render.dashboard.page import VIEWS, render_dashboard
from dof_core.render.dashboard.trends import count_trends
from dof_core.render.figures import count_week
from dof_core.render.index import render_index
from dof_resources.browser.chrome import find_programs
from dof_tests.support.report_fixtures import HOSTILE, SHOWN, with_text

REPORT = sample_report(events=240, urls=700)

ACCOUNT_VIEWS = [view for view in VIEWS if view.key != "topics"]  # That one shows only where topics are followed.


def html(report):
    return render_dashboard(report, count_week(report))


class Page:
    def __init__(self, driver, folder):
        self.driver, self.folder = driver, folder

    def open(self, report=REPORT):
        path = self.folder / report.week.key / "dashboard.html"
        path.parent.mkdir()
        path.write_bytes(html(report))
        self.driver.get(path.as_uri())
        return self

    def go(self, view):
        self.find(f'nav a[href="#{view}"]').click()
        self.wait_for(view)

    def wait_for(self, view):
        self.until(lambda: self.find(f"#{view}").is_displayed())

    def until(self, condition):
        WebDriverWait(self.driver, 20, poll_frequency=0.02).until(lambda _: condition())

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((node) => node.textContent)"
        return self.driver.execute_script(script, selector)

    def press(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()

    def printed(self):
        pdf = base64.b64decode(self.driver.execute_cdp_cmd("Page.printToPDF", {})["data"])
        return " ".join(" ".join(sheet.get_text() for sheet in pymupdf.open(stream=pdf)).split())


@pytest.fixture(scope="module")
def driver():
    if isinstance(programs := find_programs(BrowserSettings()), Failed):
        pytest.skip(programs.reason)
    with open_chromium(programs) as driver:
        yield driver


@pytest.fixture
def page(driver, tmp_path):
    yield Page(driver, tmp_path)
    # A script error, or a request that the page's policy had to stop, is logged here.
    assert driver.get_log("browser") == []


def test_picks_are_plain_html_with_why_they_won_and_runners_up():
    tree = LexborHTMLParser(html(REPORT))
    tree.strip_tags(["script", "style"])
    assert not tree.css("section[hidden]")
    for pick, card in zip(REPORT.picks, tree.css("article.pick"), strict=True):
        for words in (pick.headline, pick.why_it_matters, pick.evidence, pick.standing):
            assert words in card.text()
    assert next(s for s in REPORT.published if not s.pick).headline in tree.css_first(".runners-up").text()
    assert "33 of 40" in tree.css_first("#review").text()
    for words in ("700", "robots.txt forbids it.", "$0.48", "Set SERPER_API_KEY."):
        assert words in tree.css_first("#coverage").text()


def test_trends_leave_out_rumours_and_unreported_weeks():
    old = REPORT.history[0]
    weeks = [REPORT.week.shifted(back).monday for back in (-3, -3, -3, -1)]
    history = [replace(old, event_id=str(n), week=week) for n, week in enumerate(weeks)]
    total = count_trends(replace(REPORT, history=[*history, replace(old, timing="rumour")])).total
    assert (total.counts, total.usual) == ([3, 0, 1, len(REPORT.published)], 2)
    with_an_empty_week = replace(REPORT, history=history, earlier_weeks=[REPORT.week.shifted(-2).monday])
    assert count_trends(with_an_empty_week).total.usual == 4 / 3


def test_each_filter_and_the_search_narrow_the_signals(page):
    page.open().go("signals")
    sample = REPORT.published[-1]
    for name, shown in {
        "vertical": sample.vertical,
        "category": sample.category.title(),
        "company": sample.company,
        "owner": sample.owner,
        "verification": sample.verification.replace("_", " ").capitalize(),
    }.items():
        Select(page.find(f"#signals [name={name}]")).select_by_value(shown)
        wanted = [s.headline for s in REPORT.published if getattr(s, name) == getattr(sample, name)]
        assert sorted(page.texts("#signals td.headline a")) == sorted(wanted)
        page.find("#signals [type=reset]").click()
        page.until(lambda: len(page.texts("#signals td.headline")) == 100)
    page.find("#signals [name=q]").send_keys("CHLOE fined")
    wanted = [s.headline for s in REPORT.published if s.owner == "Chloé Martin" and s.category == "regulatory"]
    assert wanted
    assert sorted(page.texts("#signals td.headline a")) == sorted(wanted)


def test_the_keyboard_alone_reaches_a_signals_evidence(page):
    signal = REPORT.published[-1]
    page.open().press(Keys.TAB, Keys.TAB, Keys.TAB, Keys.ENTER)
    page.wait_for("accounts")
    page.driver.back()
    page.wait_for("picks")
    page.press("/", signal.event_id, *[Keys.TAB] * 15, Keys.ENTER)
    assert signal.evidence in page.find("#signals .detail").text


def test_sorting_and_showing_more(page):
    page.open().go("signals")
    page.find("#signals [data-sort=strength]").click()
    page.find("#signals .more").click()
    assert page.texts("#signals td.strength") == sorted((str(s.strength) for s in REPORT.published), reverse=True)


def test_a_pick_leads_to_its_accounts_timeline(page):
    page.open().find(".pick .who a").click()
    page.wait_for("accounts")
    signals = [s for s in (*REPORT.history, *REPORT.published) if s.subject_id == REPORT.picks[0].subject_id]
    assert sorted(page.texts(".timeline a")) == sorted(signal.title for signal in signals)
    days = page.driver.execute_script("return [...document.querySelectorAll('time')].map((day) => day.dateTime)")
    assert days == sorted((signal.published.isoformat() for signal in signals), reverse=True)


def test_page_changes_show_before_and_after(page):
    page.open().go("changes")
    shown = zip(page.texts("#changes td.before"), page.texts("#changes td.after"), strict=True)
    assert list(shown) == [(change.before, change.after) for change in REPORT.page_changes]


def test_hostile_text_stays_text_in_every_view(page):
    page.open(with_text(HOSTILE))
    for view in ACCOUNT_VIEWS:
        page.go(view.key)
    page.driver.execute_script("document.querySelectorAll('.toggle').forEach((button) => button.click())")
    for selector in (".pick h4", "#signals dd", "#changes td.before", "#accounts td.owner", ".warnings p"):
        assert set(SHOWN) <= set(page.texts(selector)), selector
    assert page.driver.execute_script("return window.hacked") is None
    assert page.texts('img, a[href^="javascript"]') == []


def test_an_empty_week_opens_every_view(page):
    page.open(sample_report(events=0, urls=0, past_weeks=0, page_changes=0))
    for view in ACCOUNT_VIEWS:
        page.go(view.key)
    assert page.texts("#signals .count") == ["0 signals"]


def test_a_phone_needs_no_sideways_scrolling(page):
    phone = {"width": 360, "height": 740, "deviceScaleFactor": 1, "mobile": False}
    page.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", phone)
    try:
        page.open(replace(with_text(["W" * 300, *HOSTILE]), history=sample_report(past_weeks=52).history))
        for view in ACCOUNT_VIEWS:
            page.go(view.key)
            assert page.driver.execute_script("return document.documentElement.scrollWidth") <= 360, view.key
    finally:
        page.driver.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})


def test_print_holds_every_pick_and_every_listed_signal(page):
    printed = page.open().printed()
    assert all(pick.standing in printed for pick in REPORT.picks)
    page.go("signals")
    assert len(REPORT.published) > 100
    assert page.printed().count("Dec 2026") == len(REPORT.published) + 1


def test_a_week_too_large_for_the_file_lists_every_signal_and_says_what_is_left_out(page, monkeypatch):
    whole = len(html(REPORT))
    monkeypatch.setattr(data, "BUDGET", 85_000)
    assert len(html(REPORT)) < whole - 150_000
    page.open().go("signals")
    page.find("#signals .more").click()
    page.go("accounts")
    page.driver.execute_script("document.querySelectorAll('.toggle').forEach((button) => button.click())")
    details = page.texts("#signals .detail")
    assert len(details) == len(REPORT.published)
    assert all("Evidence" in detail for detail in details[:16])
    assert "signals.xlsx" in details[-1]
    assert all("older entries are left out" in timeline for timeline in page.texts("#accounts .detail"))


def test_the_index_and_the_week_link_each_other(page):
    earlier = replace(REPORT.summary(), monday=REPORT.week.shifted(-3).monday)
    (page.folder / "index.html").write_bytes(render_index([earlier, REPORT.summary()]))
    page.open().find("nav .away").click()
    assert page.texts("tbody th a") == ["21 to 27 Dec 2026", "30 Nov to 6 Dec 2026"]
    page.find("tbody th a").click()
    assert page.find("h1").text.startswith("21 to 27 Dec 2026")
