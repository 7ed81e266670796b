from dataclasses import replace

from selenium.webdriver import ActionChains, Keys

from benchmarks.sample_reports import sample_report
from dof_core.render.dashboard import data
from dof_core.render.dashboard.page import VIEWS
from dof_core.render.index import render_index
from dof_core.render.wording import PROOF_LABELS
from dof_tests.support.browser_fixtures import PHONE
from dof_tests.support.report_fixtures import HOSTILE, SHOWN, with_text

ACCOUNT_VIEWS = [view.key for view in VIEWS if view.key != "topics"]  # That one shows only where topics are followed.
HEADLINES = "#signals td.headline a"


def listed(page):
    while page.find("#signals .more").is_displayed():
        page.click("#signals .more")
    return sorted(page.texts(HEADLINES))


def test_each_filter_and_the_search_narrow_the_signals(page, shown):
    page.open("#signals")
    sample = shown.published[-1]
    for name, (value, passes) in {
        "vertical": (sample.vertical, lambda s: s.vertical == sample.vertical),
        "category": (sample.category.title(), lambda s: s.category == sample.category),
        "strength": ("4", lambda s: s.strength >= 4),
        "company": (sample.company, lambda s: s.company == sample.company),
        "owner": (sample.owner, lambda s: s.owner == sample.owner),
        "proof": (PROOF_LABELS[sample.verification], lambda s: s.verification == sample.verification),
    }.items():
        page.choose(f"#signals [name={name}]", value)
        assert listed(page) == sorted(s.headline for s in shown.published if passes(s)), name
        page.click("#signals [type=reset]")
    page.find("#signals [name=q]").send_keys("CHLOE fined")
    wanted = [s.headline for s in shown.published if s.owner == "Chloé Martin" and s.category == "regulatory"]
    assert listed(page) == sorted(wanted) != []


def test_a_search_finds_a_ticker_and_a_rumours_party(page, shown):
    account = shown.subjects[0]
    own = [signal.headline for signal in shown.published if signal.subject_id == account.id]
    assert listed(page.open("#signals?q=vlmx")) == sorted([*own, "It eyes a rival"]) != ["It eyes a rival"]
    assert listed(page.open("#signals?q=blue+river")) == ["It eyes a rival"]
    assert "and 1 rumour" in page.find("#signals .count").text
    for query in ("vlmx", "blue+river"):
        assert page.open(f"#accounts?q={query}").texts("#accounts .toggle") == page.texts("#accounts-account-0 .toggle")


def test_the_keyboard_alone_reaches_a_signals_evidence(page, shown):
    signal = shown.published[-1]
    page.open().press(*[Keys.TAB] * 4, Keys.ENTER)
    page.wait_for("#accounts")
    page.driver.back()
    page.wait_for("#picks")
    page.press("/", signal.event_id, *[Keys.TAB] * 16, Keys.ENTER)
    assert signal.evidence in page.find("#signals .detail").text


def test_a_focused_row_stays_clear_of_the_sticky_heading(page):
    page.open("#signals").run("document.querySelectorAll('#signals .toggle')[30].focus()")
    ActionChains(page.driver).key_down(Keys.SHIFT).send_keys(Keys.TAB * 2).key_up(Keys.SHIFT).perform()
    page.run("scrollBy(0, document.activeElement.getBoundingClientRect().bottom - 20)")
    ActionChains(page.driver).key_down(Keys.SHIFT).send_keys(Keys.TAB).key_up(Keys.SHIFT).perform()
    heading = page.run("return document.querySelector('#signals thead th').getBoundingClientRect().bottom")
    assert 0 < heading <= page.top_of(":focus")


def test_sorting_and_showing_more(page, shown):
    page.open("#signals").click("#signals [data-sort=strength]")
    listed(page)
    assert page.texts("#signals td.strength") == sorted((str(s.strength) for s in shown.published), reverse=True)


def test_an_accounts_panel_holds_its_whole_story(page, shown):
    account, sister = shown.subjects[:2]
    page.open(f"#accounts?open={account.id}")
    assert page.texts(".story h4") == [
        "Signals",
        "Rumours",
        "Held for review",
        "Page changes",
        "What was read this week",
    ]
    told = [
        *(entry for entry in (*shown.history, *shown.published) if entry.subject_id == account.id),
        *(event for event in shown.events if event.subject_id == account.id and event.status in {"held", "pending"}),
        *(change for change in shown.page_changes if change.subject_id == account.id),
    ]
    assert sorted(page.texts(".timeline a")) == sorted(entry.title for entry in told)
    days = page.run("return [...document.querySelector('.timeline').querySelectorAll('time')].map((t) => t.dateTime)")
    assert days == sorted(days, reverse=True)
    story = page.find(".story").text
    for words in (account.owner, sister.name, "VLMX", "account-0.example answered 404.", "current address"):
        assert words in story


def test_picks_lead_to_their_vertical_and_their_account(page, shown):
    page.open().click(".jump a:nth-child(3)")
    page.until(lambda: 0 <= page.top_of("#vertical-technology") < 60)
    page.click("#vertical-technology .who a")
    page.wait_for(".story")
    pick = next(pick for pick in shown.picks if pick.vertical == "Technology")
    assert 0 <= page.top_of(f"#accounts-{pick.subject_id}") < 60
    assert pick.title in page.texts(".timeline a")


def test_a_warning_leads_to_every_name_its_cause_and_a_next_step(page, shown):
    assert "and 61 more" in shown.warnings[0]
    page.open().click(".warnings a")
    page.wait_for("#gap-newsroom-failed")
    assert 0 <= page.top_of("#gap-newsroom-failed") < 60
    rows = zip(*(page.texts(f".gap td:nth-child({n})") for n in (1, 2, 3)), strict=True)
    found = {name: (cause, "Run the week again" in step) for name, cause, step in rows}
    assert found == {row.company: (row.reason, "503" in row.reason) for row in shown.coverage if row.state == "failed"}
    assert len(found) == 69


def test_page_changes_show_lines_and_mark_the_changed_words(page, shown):
    page.open("#changes")
    row = f"#changes-{shown.page_events[0].event_id}"
    assert page.find(f"{row} .before").text == "Ana Ruiz, CFO\nBen Okafor, CIO"
    assert page.find(f"{row} .after").text == "Ana Ruiz, CEO\nBen Okafor, CIO"
    assert page.texts(f"{row} :is(del, ins)") == ["CFO", "CEO"]
    assert page.texts("#changes .mark") == ["To review"] * 4
    assert "4 page changes" in page.find("header a").text


def test_hostile_text_stays_text_in_every_view(page):
    page.open(report=with_text(HOSTILE))
    for view in ACCOUNT_VIEWS:
        page.go(view)
        page.open_every_row()
    for selector in (".pick h4", "#signals dd", "#changes td.before", "#accounts td.owner", ".warnings p"):
        assert set(SHOWN) <= set(page.texts(selector)), selector
    assert page.run("return window.hacked") is None
    assert page.texts('img, a[href^="javascript"]') == []


def test_an_empty_week_opens_every_view(page):
    page.open(report=sample_report(events=0, urls=0, past_weeks=0, page_changes=0))
    for view in ACCOUNT_VIEWS:
        page.go(view)
    assert page.texts("#signals .count") == ["0 signals"]


def cut_off(page):
    """Whatever reaches past the screen, even inside a box that scrolls."""
    script = (
        "return [...document.querySelectorAll('body *')].filter((e) => e.getBoundingClientRect().right > innerWidth)"
    )
    return [element.tag_name for element in page.run(script)]


def test_a_phone_cuts_nothing_off(page):
    report = replace(with_text(["W" * 300, *HOSTILE]), history=sample_report(past_weeks=52).history)
    page.resize(360).open(report=report)
    for view in ACCOUNT_VIEWS:
        page.go(view)
        page.open_every_row()
        assert cut_off(page) == [], view


def test_on_a_phone_a_list_sorts_and_topics_and_the_index_are_whole(page, shown):
    page.resize(PHONE).open("#signals").choose("#signals [name=sort]", "strength")
    assert page.texts("#signals td.strength") == sorted(str(s.strength) for s in shown.published)[:50]
    page.go("topics")
    assert shown.topic_events[0].title in page.find("#topics").text
    assert cut_off(page) == []

    earlier = replace(shown.summary(), monday=shown.week.shifted(-3).monday)
    (page.shared_file.parents[1] / "index.html").write_bytes(render_index([earlier, shown.summary()]))
    page.click(".tabs .away")
    assert page.texts("tbody th a") == ["21 to 27 Dec 2026", "30 Nov to 6 Dec 2026"]
    assert cut_off(page) == []
    page.click("tbody th a")
    assert page.find("h1").text.startswith("21 to 27 Dec 2026")


def test_print_holds_every_warning_pick_and_listed_signal(page, shown):
    printed = page.open().printed()
    assert len(shown.warnings) == 6
    assert all(words in printed for words in (*shown.warnings, *(pick.standing for pick in shown.picks)))
    assert "Correct or pin" not in printed
    page.go("signals")
    assert len(shown.published) > 100
    assert page.printed().count("Dec 2026") == len(shown.published) + 1


def test_a_week_too_large_for_the_file_lists_every_signal_and_says_what_is_left_out(page, shown, monkeypatch):
    monkeypatch.setattr(data, "BUDGET", 140_000)
    assert len(listed(page.open("#signals", shown))) == len(shown.published)
    page.open_every_row()
    details = page.texts("#signals .detail")
    assert all("Evidence" in detail for detail in details[:16])
    assert "signals.xlsx" in details[-1]
    page.go("accounts")
    page.open_every_row()
    assert any("older entries" in story for story in page.texts("#accounts .story"))
    page.go("review")
    assert "review.xlsx" in page.find("#review .left-out").text
