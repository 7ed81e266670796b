"""Whole pricing pages, as site builders and frameworks make them, with all that surrounds the plans."""

import json

import pytest

from dof_tests.support.watch_pages import read

POINTS = "<ul><li>Shared inbox</li><li>Custom fields</li><li>Priority support</li></ul>"
TICKS = "".join(
    f"<div class=f><svg></svg><div>{x}</div></div>" for x in ("Shared Inbox", "Audit Log", "Premium", "API")
)
BUY = "<a class=btn href=/signup>Get started</a>"
TOP = "<h1>Plans for every stage</h1><p>No card needed.</p><div><button>Monthly</button><button>Annual</button></div>"
BELOW = (
    "<section><h2>Why Velmora</h2><div><div><h3>Scale</h3><p>From one desk to a thousand.</p></div>"
    "<div><h3>Security</h3><p>Your data stays yours.</p></div><div><h3>Community</h3><p>Ask others.</p></div></div>"
    "</section><section><h2>Good to know</h2><div><h3>Can I cancel?</h3><p>Yes, and the first $20 are on us.</p></div>"
    "</section><section><h2>Ready to begin</h2><a href=/demo>Contact sales</a></section>"
    "<div class=end><div><h3>Company</h3><ul><li><a href=/a>About</a></li><li><a href=/c>Contact</a></li></ul></div>"
    "<div><h3>Developer</h3><ul><li><a href=/docs>Docs</a></li><li><a href=/api>API</a></li></ul></div></div>"
)
ODD = [("Sprout", "$9"), ("Orchard", "$29"), ("Canopy", "$79")]
MIXED = [("Starter", "$9"), ("Pro", "$29"), ("Canopy", "$79")]
USUAL = [("Starter", "$9"), ("Pro", "$29"), ("Enterprise", "$79")]
CARD = "<h3>{0}</h3><p>{1} /month</p>" + POINTS + BUY


def grid(card, plans=ODD, tag="div"):
    return "<div class=grid>" + "".join(f"<{tag} class=c>{card.format(*plan)}</{tag}>" for plan in plans) + "</div>"


def table(head, *rows):
    lines = ["".join(f"<th>{cell}</th>" for cell in head), *("".join(f"<td>{c}</td>" for c in row) for row in rows)]
    return "<table>" + "".join(f"<tr>{line}</tr>" for line in lines) + "</table>"


def names(plans):
    return [plan[0] for plan in plans]


def case(card, plans=ODD, before="", after=""):
    return before + grid(card, plans) + after, names(plans)


def named(*titles, card=CARD):
    return case(card, [(title, f"${10 * n + 9}") for n, title in enumerate(titles)])


def offers(*listed):
    things = [{"@type": "Offer", "name": name, "price": price, "priceCurrency": "USD"} for name, price in listed]
    product = {"@type": "SoftwareApplication", "name": "Velmora", "offers": things}
    return f'<script type="application/ld+json">{json.dumps(product)}</script>'


YES = ["Yes"] * 3
PAGES = {
    "plain cards": case(CARD),
    "usual names": case(CARD, USUAL),
    "a second row of plans": (
        f"<h2>Vans</h2>{grid(CARD, USUAL)}<h2>Lorries</h2>{grid(CARD, ODD[:2])}",
        names(USUAL + ODD[:2]),
    ),
    "bare numbers": case(
        "<div class=n>{0}</div><div class=p>{1}</div><div>a year</div>" + TICKS + BUY, [("Sprout", 0), ("Orchard", 19)]
    ),
    "only a period where a script puts the sum": case(
        "<div class=n>{0}</div><div><span></span></div><div>per seat / month</div>" + TICKS + BUY
    ),
    "no prices, no headings": case("<div class=plan-name>{0}</div><p>For those who need it.</p>" + TICKS + BUY, MIXED),
    "no prices, and buttons to start": case("<h3>{0}</h3><p>For those who need it.</p>" + POINTS + BUY, MIXED),
    "a brand above each name": case("<h3>Velmora Desk</h3><div class=n>{0}</div><p>{1} /month</p>" + POINTS + BUY),
    "an audience below each name": case(
        "<h3>{0}</h3><h4>{2}</h4><p>{1} /month</p>" + POINTS,
        [(*p, a) for p, a in zip(ODD, ("Individual", "Team", "Business"), strict=True)],
    ),
    "a usual word among the features": case("<p class=n>{0}</p><p>{1} /month</p><b>Standard</b><p>support</p>" + TICKS),
    "a name on two lines": (
        grid("<h3>Velmora<br>{0}</h3><p>{1} /month</p>" + POINTS),
        [f"Velmora {n}" for n in names(ODD)],
    ),
    "a name with a bracket": named("Desk (Cloud)", "Desk (Self-hosted)", "Desk (Managed)"),
    "a name with a dash": named("Desk - Small", "Desk - Medium", "Desk - Large"),
    "names that read like buttons": named("Get Going", "Book Keeper", "Select"),
    "names with everyday words": named("Pay As You Grow", "Everything", "Tax Plus"),
    "names in lower case": named("sprout", "tall orchard", "canopy"),
    "names that are quantities": named("10 Seats", "50 Seats", "200 Seats"),
    "names with a full stop": (grid("<h3>{0}.</h3><p>{1} /month</p>" + POINTS), names(ODD)),
    "long names": named(
        "Full Interior and Exterior Deep Clean", "Wash and Wax", "Engine Bay Steam Clean with Dressing"
    ),
    "a free plan named by its price": case(CARD, [("Free", "Free"), *ODD[:2]]),
    "a last plan with words for a price": (
        grid("<p class=n>{0}</p><p class=p>{1}</p>" + TICKS + BUY, [*ODD[:2], ("Canopy", "Let's chat")]),
        names(ODD),
    ),
    "a last plan set differently": (
        grid(CARD, ODD[:2]).removesuffix("</div>")
        + f"<div class='c dark'><h4>Canopy</h4><p>Volume rates</p>{POINTS}{BUY}</div></div>",
        names(ODD),
    ),
    "the middle plan in a wrapper": (
        "<div>"
        + "".join(
            f"<div class=w><span>Our pick</span><div class=c>{CARD.format(*p)}</div></div>".replace("h3", "h2")
            if p == ODD[1]
            else f"<div class=c>{CARD.format(*p)}</div>"
            for p in ODD
        )
        + "</div>",
        names(ODD),
    ),
    "tabs for month and year": (
        grid(CARD) + "<div hidden>" + grid(CARD.replace("month", "year")) + "</div>",
        names(ODD),
    ),
    "cards in a slider of reviews' make": ("<div class='swiper related-plans'>" + grid(CARD) + "</div>", names(ODD)),
    "cards as asides": (grid(CARD, tag="aside"), names(ODD)),
    "cards in a box named like a menu": ("<div class=pricing-menu>" + grid(CARD) + "</div>", names(ODD)),
    "cards with headers of many links": case(
        "<header class=plan-header><h3>{0}</h3><p>{1} /month</p>" + BUY * 4 + "</header>" + POINTS
    ),
    "digits that roll": case(
        "<h3>{0}</h3><div><span>$</span><div><div>2</div><div>9</div></div><span>/mo</span></div>" + POINTS
    ),
    "a price in a sentence": case(
        "<h3>{0}</h3><p>All that a small shop needs to take orders and send its bills, for just {1} a month.</p>" + BUY
    ),
    "priced features in each card": case(
        "<h3>{0}</h3><p>{1} /month</p><div><h4>Storage</h4><p>$2 /mo</p></div><div><h4>Phone</h4><p>$4 /mo</p></div>"
        + BUY
    ),
    "rates by use below": case(
        CARD,
        after="<h2>Usage</h2>"
        + table(
            ["Item", "Price"],
            ["Memory", "$13 /month"],
            ["Disk", "$1 /month"],
            ["Backups", "$2 /month"],
            ["Tunnel", "$90 /month"],
            ["Premium support", "$99 /month"],
        ),
    ),
    "add-ons set like the plans": case(
        CARD, after="<h2>Available add-ons</h2>" + grid(CARD, [("Vault", "$5"), ("Premium", "$7")])
    ),
    "add-ons with usual words": case(
        CARD,
        after="<h2>Do more</h2>"
        + grid("<h4>{0}</h4><p>{1} /month</p>", [("Premium Support", "$50"), ("Advanced Security", "$70")]),
    ),
    "rivals' prices": case(
        CARD,
        after="<h2>How we compare</h2>"
        + table(
            ["", "Velmora", "Brisk Pro", "Quill Business"],
            ["Price", "$9 /month", "$39 /month", "$59 /month"],
            ["Inbox", *YES],
        ),
    ),
    "a table without prices": (
        table(["", *names(MIXED)], ["Inbox", *YES], ["Audit log", *YES], ["", *[BUY] * 3]),
        names(MIXED),
    ),
    "a table with prices at its foot": (
        table(["Feature", *names(ODD)], *[[f"Tool {n}", *YES] for n in range(30)], ["", *(f"{p}/mo" for _, p in ODD)]),
        names(ODD),
    ),
    "a table with names in its second row": (
        table(["", "", "Most popular", ""], ["", *names(ODD)], ["Price", *(p for _, p in ODD)], ["Inbox", *YES]),
        names(ODD),
    ),
    "names, prices and buttons in rows of their own": (
        "<div>"
        + grid("<h3>{0}</h3>")
        + grid("<p>For those who need it.</p>")
        + grid("<p>{1} /month</p>")
        + grid(BUY)
        + "</div>",
        names(ODD),
    ),
    "a list of services": ("<ul>" + "".join(f"<li>{n}: {p} a month</li>" for n, p in ODD) + "</ul>", names(ODD)),
    "a definition list": ("<dl>" + "".join(f"<dt>{n}</dt><dd>{p} a month</dd>" for n, p in ODD) + "</dl>", names(ODD)),
    "German": case(
        "<h3>{0}</h3><p>{1}</p><p>pro Nutzer und Monat, zzgl. MwSt.</p>" + POINTS,
        [("Keimling", "9,- €"), ("Hain", "29,90 €"), ("Wald", "Individuelles Angebot")],
    ),
    "French": case(
        "<p class=n>{0}</p><p>{1}</p>" + TICKS,
        [("Pousse", "9 € HT / mois"), ("Verger", "29 € HT / mois"), ("Forêt", "Nous contacter")],
    ),
    "Portuguese": case(
        "<p class=n>{0}</p><p>{1}</p>" + TICKS,
        [("Broto", "Grátis"), ("Pomar", "R$ 49,90/mês"), ("Floresta", "Sob consulta")],
    ),
    "Japanese": case(
        "<h3>{0}</h3><p>{1}</p>" + POINTS,
        [("わかば", "月額980円"), ("こだち", "月額2,980円"), ("もり", "お問い合わせ")],
    ),
    "rates in per cent": case(
        "<h3>{0}</h3><p>{1}</p><p>per payment</p>" + POINTS + BUY,
        [("Sprout", "2.9%"), ("Orchard", "2.4%"), ("Canopy", "1.9%")],
    ),
    "offers stated for machines": (
        offers(("Sprout", "9"), ("Orchard", 29), ("Canopy", "79.00")) + "<div id=plans></div>",
        names(ODD),
    ),
    "two groups, the last plan without a price": (
        f"<div><h2>At home</h2>{grid(CARD, ODD[:2])}</div>"
        f"<div><h2>At work</h2>{grid(CARD, [ODD[2], ('Wildwood', 'Varies')])}</div>",
        [*names(ODD), "Wildwood"],
    ),
    "a free plan in a strip below": (
        grid(CARD) + f"<div class=strip><h4>Seed</h4><p>For a first try.</p><p>$0 for good</p>{BUY}</div>",
        [*names(ODD), "Seed"],
    ),
    "a question in a strip below": case(CARD, after="<div><h3>Need more?</h3><a href=/c>Contact sales</a></div>"),
    "plans named by their term": named("2-year plan", "1-year plan", card="<div>{0}</div><div>{1}/mo</div>" + BUY),
    "paragraphs alone": (
        "".join(f"<p class=n>{n}</p><p>{p} a month</p><p>For a shop.</p>" for n, p in ODD),
        names(ODD),
    ),
    "cards as buttons": case("<button><div>{0}</div><div>{1}/mo</div></button>"),
    "a remark in the heading": case("<h3>{0}<span>For small shops</span></h3><p>{1}/mo</p>" + POINTS),
    "a saving in the heading": case("<h3>{0} <span>Save 20%</span></h3><p>{1}/mo</p>" + POINTS),
    "a ribbon on one card": (
        grid("<div class=t>{0}</div><div class=p>{1}</div>" + POINTS).replace(
            "<div class=t>Orchard", "<div class=r>Crowd Pleaser</div><div class=t>Orchard"
        ),
        names(ODD),
    ),
    "the name below price and period": case("<div class=p>{1}</div><div>per month</div><div class=n>{0}</div>" + BUY),
    "features with buttons below": case(
        CARD, after=grid("<h3>{0}</h3><p>It works.</p>" + POINTS + BUY, [("Inbox",), ("Reports",)])
    ),
    "audiences above": case(
        CARD, before=grid("<h3>{0}</h3><p>See how.</p><a href=/x>Learn more</a>", [("Agency",), ("Enterprise",)])
    ),
    "a table of fees below": (
        table(["", *names(ODD)], ["Monthly", *(p for _, p in ODD)], ["Seats", 1, 5, 20])
        + table(["Service", "Fee"], ["Paper bill", "$2"], ["Late payment", "$10"], ["New card", "$5"]),
        names(ODD),
    ),
    "numbered steps": (grid("<span>{1}</span><h3>{0}</h3><p>It is quick.</p>", [("Launch", 1), ("Grow", 2)]), []),
    "one plan": (f"<div class=c>{CARD.format(*ODD[0])}</div>", ["Sprout"]),
    "no plans": ("<p>Tell us what you need, and we will send a quote.</p>", []),
}


@pytest.mark.parametrize("layout", PAGES)
def test_the_plans_and_nothing_else(layout):
    plans, expected = PAGES[layout]
    assert [plan.name for plan in read("pricing", f"{TOP}<section>{plans}</section>{BELOW}").plans] == expected
