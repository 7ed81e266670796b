"""Seeded reports of any size, for timing and testing the files without running the pipeline."""

from datetime import date, timedelta
from random import Random

from dof_core.inputs.settings.report import ReportSettings
from dof_core.inputs.taxonomy import default_taxonomy
from dof_core.model.rows import AuditRow, Copy, Coverage, JudgedEvent
from dof_core.model.subjects import Subject
from dof_core.model.week import Week
from dof_core.render.report import Agreement, Report, Spend
from dof_core.signals.insights import PastSignal
from dof_core.signals.ranking import rank
from dof_core.watch.rows import PageEvent

WEEK = Week(date(2026, 12, 21))
TAXONOMY = default_taxonomy()

_SYLLABLES = "al bor cen dra el fen gar hal ist kor lum mer nov os tal vey".split()  # noqa: SIM905
_TRADES = ["Holdings", "Systems", "Group", "Partners", "Industries", "International"]
_OUTLETS = ["wire.example", "ledger.example", "tradepress.example", "daily.example", "markets.example"]
_DEEDS = {
    "acquisition": "agrees to acquire {other} for ${n} million to widen its reach in Europe",
    "partnership": "and {other} sign a five-year alliance on payments and data platforms",
    "leadership": "names {other} chief information officer",
    "investment": "raises ${n} million in a round led by {other}",
    "expansion": "to open a plant in {other}, adding {n} jobs",
    "product": "launches {other}, a planning service for mid-sized firms",
    "restructuring": "to cut {n} jobs and close its {other} site",
    "financial": "raises its full-year outlook as sales at {other} grow",
    "regulatory": "fined ${n} million over record keeping at {other}",
}


def sample_report(accounts=24, events=90, urls=400, past_weeks=12, past_signals=40, page_changes=8, seed=1):
    """`past_signals` is the usual number in each earlier week."""
    random = Random(seed)
    subjects = [_account(random, n) for n in range(accounts)]
    judged = [_event(random, random.choice(subjects)) for _ in range(events)]
    history = [
        _past_signal(random, random.choice(subjects), WEEK.shifted(-back).monday)
        for back in range(1, past_weeks + 1)
        for _ in range(int(past_signals * random.uniform(0.75, 1.25)))
    ]
    return Report(
        week=WEEK,
        taxonomy=TAXONOMY,
        subjects=subjects,
        signals=rank(judged, TAXONOMY.verticals, ReportSettings()),
        events=judged,
        audit=_audit(random, subjects, judged, urls),
        coverage=[_coverage(random, s, source) for s in subjects for source in ("newsroom", "gdelt", "wires")],
        page_events=[_page_event(random, random.choice(subjects)) for _ in range(page_changes)],
        history=history,
        agreement=Agreement(decided=40, agreed=33),
        spending=[Spend(provider="anthropic", purpose="judge", calls=events, dollars=events * 0.002)],
        sources_off={"sec": "Set contact in the settings.", "serper": "Set SERPER_API_KEY."},
        warnings=["Some newsrooms could not be read; their accounts may have news that is missing here."],
    )


def _name(random):
    return "".join(random.choices(_SYLLABLES, k=3)).title()


def _id(random):
    return f"{random.getrandbits(64):016x}"


def _account(random, number):
    return Subject(
        id=f"account-{number}",
        name=f"{_name(random)} {random.choice(_TRADES)}",
        vertical=TAXONOMY.verticals[number % len(TAXONOMY.verticals)],
        owner=random.choice(["Ana Ruiz", "Ben Okafor", "Chloé Martin"]),
    )


def _story(random, subject):
    category, other = random.choice(list(_DEEDS)), _name(random)
    title = f"{subject.name} {_DEEDS[category].format(other=other, n=random.randrange(20, 990))}"
    return category, other, title


def _link(random, title, outlet):
    return f"https://{outlet}/news/{random.randrange(10**7)}/{'-'.join(title.lower().split()[:8])}"


def _event(random, subject):
    category, other, title = _story(random, subject)
    day = WEEK.monday + timedelta(random.randrange(7))
    status = random.choices(["valid", "held", "rejected", "pending"], [60, 10, 28, 2])[0]
    links = {outlet: _link(random, title, outlet) for outlet in random.sample(_OUTLETS, random.randint(1, 4))}
    copies = tuple(Copy(url=u, link=u, title=title, outlet=o, published=day, origin=o) for o, u in links.items())
    is_signal = status in {"valid", "held"}
    return JudgedEvent(
        event_id=_id(random),
        subject_id=subject.id,
        company=subject.name,
        owner=subject.owner,
        title=title,
        link=copies[0].link,
        published=day,
        copies=copies,
        origins=len(copies),
        verification=["single_source", "medium", "high", "verified"][len(copies) - 1],
        status=status,
        reason={"rejected": "No signal.", "pending": "The budget is spent."}.get(status, ""),
        category=category if is_signal else "none",
        subtype=TAXONOMY.categories[category].subtypes[0] if is_signal else "",
        vertical=subject.vertical,
        strength=random.randint(1, 5) if is_signal else 0,
        counterparties=(other,),
        headline=title if is_signal else "",
        summary=f"{title}. The board expects the step to take effect in the second quarter, subject to approvals.",
        why_it_matters=TAXONOMY.categories[category].why_it_matters,
        evidence=f"In a statement to investors on {day:%A}, the chief executive confirmed the news: {title}.",
        confidence=random.uniform(0.3, 0.6) if status == "held" else random.uniform(0.6, 1),
        judge="embedded",
        flags={"held": ("low_confidence",), "pending": ("unjudged",)}.get(status, ()),
    )


def _past_signal(random, subject, monday):
    category, other, title = _story(random, subject)
    return PastSignal(
        week=monday,
        event_id=_id(random),
        subject_id=subject.id,
        published=monday + timedelta(random.randrange(7)),
        category=category,
        vertical=subject.vertical,
        strength=random.randint(1, 5),
        title=title,
        link=_link(random, title, random.choice(_OUTLETS)),
        counterparties=(other,),
        pick=random.random() < 0.05,
    )


def _audit(random, subjects, events, urls):
    rows = [
        (event.company, copy.link, event.title, "duplicate" if n else event.status.replace("valid", "signal"), event)
        for event in events
        for n, copy in enumerate(event.copies)
    ]
    while len(rows) < urls:
        subject = random.choice(subjects)
        title = _story(random, subject)[2]
        status = random.choice(["dropped", "out_of_window", "off_company"])
        rows.append((subject.name, _link(random, title, random.choice(_OUTLETS)), title, status, None))
    return [
        AuditRow(
            company=company,
            url=url,
            title=title,
            published=event.published if event else None,
            date_source="json_ld" if event else "",
            window="in_window" if event else "unknown_date",
            status=status,
            reason=f"A copy of {event.link}." if status == "duplicate" else "The headline reports no event.",
            event_id=event.event_id if event else "",
            source="gdelt",
        )
        for company, url, title, status, event in rows
    ]


def _coverage(random, subject, source):
    state = random.choices(["news", "quiet", "partial", "blocked", "failed"], [55, 39, 2, 2, 2])[0]
    reasons = {
        "partial": "The listing's second page timed out.",
        "blocked": "robots.txt forbids it.",
        "failed": "HTTP 503.",
    }
    return Coverage(
        subject_id=subject.id, company=subject.name, source=source, state=state, reason=reasons.get(state, "")
    )


def _page_event(random, subject):
    price = random.randrange(20, 90)
    return PageEvent(
        event_id=_id(random),
        cluster_id=_id(random),
        subject_id=subject.id,
        company=subject.name,
        url=f"https://{subject.id}.example/pricing",
        surface="pricing",
        observed=WEEK.monday + timedelta(random.randrange(7)),
        subtype="PRICE_INCREASE",
        entity="Team",
        title="Price rise observed on the Team plan",
        summary="The pricing page lists a higher monthly price for the Team plan.",
        before=f"Team: ${price} a month",
        after=f"Team: ${price + 10} a month",
        importance=random.uniform(0.3, 1),
        confidence=0.8,
        confidence_label="LIKELY",
    )
