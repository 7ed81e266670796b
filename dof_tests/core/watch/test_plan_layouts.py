"""Ways in which pricing pages set out their plans, each with names that no word list knows."""

import pytest

from dof_tests.support.watch_pages import read

POINTS = "<ul><li>Unlimited boards</li><li>Priority support</li><li>Custom fields</li></ul>"
PLANS = [("Sprout", "$9"), ("Orchard", "$29"), ("Canopy", "Contact us")]


def grid(card, plans=PLANS):
    return "<div class=grid>" + "".join(f"<div class=c>{card.format(*plan)}</div>" for plan in plans) + "</div>"


def row(cells, tag="td"):
    return "<tr>" + "".join(f"<{tag}>{cell}</{tag}>" for cell in cells) + "</tr>"


CARD = "<h3>{}</h3><p>{} <span>/month</span></p>" + POINTS
NAMES = [name for name, _ in PLANS]
LAYOUTS = {
    "plain boxes": grid("<div>{}</div><div>Everything a small shop needs to grow</div><div>{} / month</div>" + POINTS),
    "a subtitle between": grid("<p class=n>{}</p><p class=s>Small Teams</p><p class=p>{} per month</p>" + POINTS),
    "a badge above one": grid(CARD).replace("<h3>Orchard", "<div>Top Pick</div><h3>Orchard"),
    "price first": grid("<p class=p>{1} /month</p><h3>{0}</h3>" + POINTS),
    "price last": grid("<h3>{0}</h3>" + POINTS * 4 + "<p>{1} /month</p>"),
    "price in the button": grid("<h3>{0}</h3>" + POINTS + "<a class=btn href=/buy>{1} /month</a>"),
    "price as the larger heading": grid(
        "<p class=n>{}</p><h2>{}</h2><p>per month</p>" + POINTS, [*PLANS[:2], ("Canopy", "Custom")]
    ),
    "fees within the cards": grid(
        "<div class=n>{}</div><div class=p>{} p/m</div><div><div class=r><div>Users</div><div>Unlimited</div></div>"
        "<div class=r><div>Onboarding</div><div>$500</div></div>"
        "<div class=r><div>Support</div><div>Standard</div></div>"
        "<div class=r><div>Training</div><div>$90</div></div></div>"
    ),
    "both periods": grid(
        "<h3>{0}</h3><div><h4>Monthly</h4><p>{1}</p></div><div><h4>Annual</h4><p>{1}</p></div>" + POINTS
    ),
    "feature headings": grid(
        "<h3>{}</h3><p>{} /month</p><h4>Core features</h4>" + POINTS + "<h4>Advanced</h4>" + POINTS
    ),
    "add-ons below": grid(CARD)
    + "<h2>Power up your work</h2>"
    + grid("<h4>{}</h4><p>{} /month</p>", [("Extra Storage", "$5"), ("Audit Log", "$7")]),
    "more add-ons than plans": grid(CARD)
    + "<h2>Go further</h2>"
    + grid("<h4>{}</h4><p>{} /month</p>", [(f"Pack {x}", "$5") for x in "ABCDEF"]),
    "a comparison below": grid(CARD)
    + "<table>"
    + row(["", *NAMES], "th")
    + row(["Storage", "Free", "$2/GB", "Custom"])
    + row(["Support", "Basic", "Standard", "Premium"])
    + "</table>",
    "questions below": grid(CARD)
    + "<h2>Good to know</h2><div><h3>Student discounts</h3><p>Students pay $4 a month.</p></div>",
    "cards as labels": grid(
        "<label><input type=radio><span class=block>{}</span><span class=block>{} /mo</span></label>"
    ),
    "cards as links": grid("<a href=/buy><h3>{}</h3><p>{} /month</p></a>"),
    "prices filled by a script": grid(
        "<h3>{0}</h3><p class=price>$<span></span> /month</p>" + POINTS + "<a href=/b>Get started</a>"
    ),
    "no prices at all": grid(
        "<h3>{0}</h3><p>For those who need it.</p>" + POINTS + "<a class=btn href=/b>Request a quote</a>"
    ),
    "sign, sum and period apart": grid(
        "<h3>{}</h3><div><div>$</div><div>{}</div><div>/mo</div></div>" + POINTS, [(n, 9 * len(n)) for n in NAMES]
    ),
    "a long price line": grid(
        "<h3>{}</h3><p>{} a seat a month, billed yearly, or a fifth more if you pay each month</p>" + POINTS,
        [(n, f"${len(n)}") for n in NAMES],
    ),
    "in a box named like a banner": grid(CARD).replace("class=grid", 'class="pricing-banner"')
    + "<p>"
    + "We answer every question within a day. " * 30
    + "</p>",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_plans_and_nothing_else(layout):
    assert [plan.name for plan in read("pricing", f"<h1>Pricing</h1>{LAYOUTS[layout]}").plans] == NAMES


@pytest.mark.parametrize(
    "names",
    [
        [
            "Velmora Cloud 365 Business Basic",
            "Velmora Cloud 365 Business Standard with Calls",
            "Velmora Apps for Business",
        ],
        ["Pay per use", "Pro", "Enterprise"],
        ["Free trial", "Pro Plan", "Business+"],
        ["1 Month", "12 Months", "24 Months"],
        ["Monthly", "Annual", "Lifetime"],
        ["Starter", "Growth", "Scale Up", "Velmora One"],
    ],
)
def test_names_of_every_kind(names):
    cards = grid(CARD, [(name, f"${10 + n}") for n, name in enumerate(names)])
    assert [plan.name for plan in read("pricing", f"<h1>Pricing</h1>{cards}").plans] == names


def test_a_heading_within_many_wrappers_does_not_stop_the_reading():
    wrapped = "<div>" * 20 + "<h3>What you get</h3>" + "</div>" * 20
    cards = grid("<div><h3>{}</h3><p>{} /month</p></div>" + wrapped + POINTS)
    assert [plan.name for plan in read("pricing", f"<h1>Pricing</h1>{cards}").plans] == NAMES


def test_a_value_in_the_comparison_is_no_further_plan():
    cards = grid("<h3>{}</h3><p>{} /month</p><div>Unlimited</div>" + POINTS)
    cells = ("Unlimited", "$19", "per month", "$29", "per month")
    guests = "<section><div>" + "".join(f"<div>{cell}</div>" for cell in cells) + "</div></section>"
    assert [plan.name for plan in read("pricing", f"<h1>Pricing</h1>{cards}{guests}").plans] == NAMES
