import pytest

ROWS = "#signals td.headline"


def view_of(page):
    fields = page.run("return [...new FormData(document.querySelector('#signals form'))]")
    return fields, page.texts("#signals .detail"), page.texts(ROWS)[:60]


@pytest.fixture
def worked_in(page):
    """Signals, filtered, sorted, with a row open, and scrolled past the first page of rows."""
    page.open().go("signals")
    page.choose("#signals [name=strength]", "2")
    page.find("#signals [name=q]").send_keys("a")
    page.click("#signals [data-sort=day]")
    page.click("#signals .more")
    page.click("#signals tbody tr:nth-child(56) .toggle")
    row = page.find("#signals tbody tr:nth-child(55)").get_attribute("id")
    page.run("document.getElementById(arguments[0]).scrollIntoView()", row)
    page.until(lambda: f"at={row}" in page.driver.current_url)
    return view_of(page), f"#{row}", page.top_of(f"#{row}")


@pytest.mark.parametrize("way", ["reload", "back", "elsewhere"])
def test_the_same_view_and_place_come_again(page, worked_in, way):
    view, row, top = worked_in
    if way == "reload":
        page.driver.refresh()
    elif way == "elsewhere":
        page.visit(page.driver.current_url)
    else:
        page.find("#signals .detail a[href^='#accounts']").click()
        page.wait_for("#accounts")
        page.go("signals")
        assert page.find("#signals [name=q]").get_attribute("value") == ""
        page.run("history.go(-2)")
        page.until(lambda: page.texts("#signals .detail"))
    assert view_of(page) == view
    assert page.top_of(row) == pytest.approx(top, abs=1)


@pytest.mark.parametrize(
    ("address", "named"),
    [
        ("#accounts?open=nobody", "no account “nobody”"),
        ("#signals?vertical=Farming", "no vertical “Farming”"),
        ("#signals?colour=red", "no filter “colour”"),
        ("#signals?sort=height", "no order “height”"),
        ("#trends?vertical=Technology", "no filter “vertical”"),
        ("#100%", "nothing called “100%”"),
    ],
)
def test_an_address_that_means_nothing_here_says_so(page, address, named):
    assert named in page.open(address).find("#address-problem").text
    page.go("review")
    assert not page.find("#address-problem").is_displayed()
