import pytest

from dof_core.watch.content import PlanPrice
from dof_core.watch.extract.pricing.prices import prices_in
from dof_tests.support.watch_pages import read

USUAL = [("Free", "$0"), ("Starter", "$19"), ("Pro", "$49"), ("Enterprise", "Contact us")]
ODD = [("Seedling", "$5"), ("Tall Oak", "$19"), ("Forest", "$49"), ("Biome", "Custom")]
AMOUNTS = {"$0": 0, "$5": 5, "$19": 19, "$49": 49}
FEATURES = "<ul><li>Unlimited projects</li><li>Custom reports</li><li>$100 in credits</li><li>Premium support</li></ul>"
AROUND = (
    "<h1>Simple pricing</h1><h2>Choose your plan</h2><div><span>Monthly</span> <span>Yearly</span> Save $40</div>{}"
    "<section><h2>Add-ons</h2><div><h3>Extra storage</h3><p>$3/month</p></div><div><h3>Phone line</h3>"
    "<p>$8/month</p></div></section>"
    "<section><h2>Questions</h2><h3>Is there a fee?</h3><p>Payments by card cost $2 each time, whichever plan "
    "you are on.</p></section>"
    "<div><h2>Ready To Grow</h2><a class=btn href=/c>Contact sales</a></div>"
)
MARKUPS = {
    "cards": "<div class=card><h3>{name}</h3><p>For people who ship.</p>"
    "<div class=price>{price}{per}</div>{features}<a class=btn href=/s>Get started</a></div>",
    "flat": "<h3>{name}</h3><p>{price}{per}</p>{features}",
    "card header": "<div class=card><div class=card-header><h4>{name}</h4></div><div class=card-body>"
    "<h1>{price}<small>{per}</small></h1>{features}</div></div>",
    "price first": "<div class=col><h2>{price}{per}</h2><h4>{name}</h4>{features}</div>",
    "no headings": "<div class='rounded p-8'><div class='text-lg'>{name}</div>"
    "<div class='text-4xl'>{price}{per}</div>{features}</div>",
    "badge": "<div><span class=badge>Most Popular</span><h3>{name} <span>New</span></h3>"
    "<p>{price}{per}</p>{features}</div>",
    "features first": "<div><h2>{name}</h2><h4>What's included</h4>{features}<p>Starting at</p>"
    "<p>{price}{per}</p></div>",
    "list": "<ul class=price><li class=header>{name}</li><li class=grey>{price}{per}</li><li>10 GB</li>"
    "<li>Email</li></ul>",
    "one line": "<h3>{name} – {price}{per}</h3>{features}",
    "struck": "<div><h3>{name}</h3><p><del>$99</del> {price}{per}</p>{features}</div>",
    "both periods": "<div><h3>{name}</h3><div class=m>{price}{per}</div>"
    "<div class=y hidden>{price}{per}</div>{features}</div>",
    "page builder": "<div class=col><div class=w><div><h2 class=t>{name}</h2></div></div><div class=w><div>"
    "<h2 class=t>{price}</h2></div></div>"
    "<div class=w><p>{per}</p></div>{features}</div>",
    "subtitle": "<div><h3>{name}</h3><h4>Small Shops</h4><p>{price}{per}</p>{features}</div>",
    "label above": "<div><p class=eyebrow>{name}</p><h3>{price}{per}</h3><p>Billed annually</p>{features}</div>",
    "form": "<form><label><input type=radio><span class=name>{name}</span><div>{price}{per}</div></label></form>",
    "hashed": "<div class=a{n}><div class=b{n}x><p class=t>{name}</p></div><div class=c><p class=t>{price}</p>"
    "<p class=t>{per}</p></div>"
    "<div><p class=t>Audit Log</p><p class=t>Single Sign-On</p></div></div>",
    "bold": "<p><strong>{name}</strong><br>{price}{per}<br>Ten seats</p>",
    "header tag": "<article><header><h2>{name}</h2><p>{price}{per}</p></header>{features}<footer>"
    "<a href=/b>Buy</a></footer></article>",
}


def names_and_amounts(main):
    return [(plan.name, plan.price and plan.price.amount) for plan in read("pricing", main).plans]


def expected(plans):
    return [(name, AMOUNTS.get(price)) for name, price in plans]


@pytest.mark.parametrize("plans", [USUAL, ODD], ids=["usual", "odd"])
@pytest.mark.parametrize("markup", MARKUPS)
def test_plans_are_read_from_any_markup(markup, plans):
    cards = (
        MARKUPS[markup].format(name=name, price=price, per="/month" * ("$" in price), features=FEATURES, n=n)
        for n, (name, price) in enumerate(plans)
    )
    assert names_and_amounts(AROUND.format(f"<div class=grid>{''.join(cards)}</div>")) == expected(plans)


@pytest.mark.parametrize("plans", [USUAL, ODD], ids=["usual", "odd"])
@pytest.mark.parametrize("shape", ["columns", "header cells", "rows", "divs"])
def test_plans_in_a_table(shape, plans):
    def row(first, cells, tag="td", row_tag="tr"):
        return f"<{row_tag}><{tag}>{first}</{tag}>{''.join(f'<{tag}>{cell}</{tag}>' for cell in cells)}</{row_tag}>"

    names, prices = zip(*plans, strict=True)
    table = {
        "columns": row("Features", names, "th")
        + row("Seats", "1234")
        + row("Price per month", prices)
        + row("Overage", ["$1"] * 4),
        "header cells": row("", [f"<h3>{n}</h3><p>{p}</p>" for n, p in plans], "th") + row("Seats", "1234"),
        "rows": row("Plan", ["Seats", "Monthly"], "th") + "".join(row(n, ["5", p]) for n, p in plans),
        "divs": "".join(row(*cells, "div", "div") for cells in (("", names), ("Price", prices), ("Seats", "1234"))),
    }[shape]
    tag = "div" if shape == "divs" else "table"
    assert names_and_amounts(AROUND.format(f"<{tag}>{table}</{tag}>")) == expected(plans)


def test_plans_with_no_prices():
    cards = "".join(
        f"<div><h3>{name}</h3>{FEATURES}<a class=btn href=/q>Get a quote</a></div>"
        for name in ("Team", "Atlas", "Enterprise")
    )
    plans = read("pricing", f"<h1>Plans</h1><div>{cards}</div>").plans
    assert [(plan.name, plan.price, plan.contact_sales) for plan in plans] == [
        (n, None, True) for n in ("Team", "Atlas", "Enterprise")
    ]


def test_plans_named_by_their_period():
    cards = "".join(
        f"<div><h3>{n}</h3><p>{p}</p>{FEATURES}</div>"
        for n, p in (("Monthly", "$5"), ("Annual", "$49"), ("Lifetime", "$99"))
    )
    assert names_and_amounts(f"<h1>Pricing</h1><div>{cards}</div>") == [
        ("Monthly", 5),
        ("Annual", 49),
        ("Lifetime", 99),
    ]


def test_a_wide_enterprise_card_below_the_others():
    cards = "".join(f"<div class=c><h3>{n}</h3><p>{p}/mo</p>{FEATURES}</div>" for n, p in USUAL[:3])
    wide = (
        "<section><h2>Enterprise</h2><p>For large firms with special needs.</p><a href=/c>Talk to sales</a></section>"
    )
    assert names_and_amounts(AROUND.format(f"<div>{cards}</div>{wide}")) == expected(USUAL)


def test_a_sum_in_several_elements():
    card = "<div><h3>{}</h3><div><div>€</div><div>{}<sup>99</sup></div><div>per year</div></div></div>"
    plans = read("pricing", f"<h1>Pricing</h1>{card.format('Basic', 9)}{card.format('Plus', 19)}").plans
    assert [plan.price for plan in plans] == [PlanPrice(9.99, "EUR", "year"), PlanPrice(19.99, "EUR", "year")]


@pytest.mark.parametrize(
    ("text", "price"),
    [
        ("$1,299.50/yr", PlanPrice(1299.5, "USD", "year")),
        ("1.299,50 € pro Monat", PlanPrice(1299.5, "EUR", "month")),
        ("From £9 per user per month, billed annually", PlanPrice(9, "GBP", "month", "year")),
        ("CHF 1'200 one-time", PlanPrice(1200, "CHF", "once")),
        ("$50k a year", PlanPrice(50_000, "USD", "year")),
        ("$12 CAD", PlanPrice(12, "CAD")),
        ("$0.004 per hour", PlanPrice(0.004, "USD", "hour")),
        ("Save $20", None),
        ("$5 off", None),
        ("$1M insurance", None),
    ],
)
def test_sums(text, price):
    assert prices_in(text) == ([price] if price else [])


def test_plans_named_for_their_audience_or_without_a_currency_or_any_price():
    card = "<div class=plan><h3>{}</h3><div>{}</div><div>{}</div>" + FEATURES + "</div>"
    plans = [("For Individuals", 9, "/month"), ("Pro for Teams", 29, "/month"), ("Atlas", "Ping me", "today")]
    cards = "".join(card.format(*plan) for plan in plans)
    assert names_and_amounts(f"<h1>Pricing</h1><div>{cards}</div>") == [
        ("For Individuals", 9),
        ("Pro for Teams", 29),
        ("Atlas", None),
    ]


def test_cents_on_a_line_of_their_own_belong_to_the_price():
    card = "<div><h3>{}</h3><div><div>${}</div><div>.{}</div><div>/mo</div></div>" + FEATURES + "</div>"
    plans = read("pricing", card.format("Starter", 8, 25) + card.format("Pro", 16, 50)).plans
    assert [plan.price for plan in plans] == [PlanPrice(8.25, "USD", "month"), PlanPrice(16.5, "USD", "month")]


@pytest.mark.parametrize(
    ("title", "names"), [("Velmora Trace pricing", ["Velmora Trace"]), ("Honest pricing", []), ("Pricing", [])]
)
def test_a_page_with_one_price_names_its_plan_in_its_title(title, names):
    main = f"<h1>{title}</h1><p>Follow every pallet with Velmora Trace.</p><div><p>from</p><p>$40 per month</p></div>"
    assert [plan.name for plan in read("pricing", main).plans] == names
