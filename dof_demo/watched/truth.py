"""What a fictional company's own pages say on a given day. Each week, one of them changes."""

import re
from dataclasses import dataclass, field
from datetime import date, timedelta

from dof_core.model.week import Week
from dof_demo.phrases import Facts, book, choose, roll
from dof_demo.truth import Company, TrueStory
from dof_demo.world import World

_CHANGES = ("price", "ai_jobs", "product", "terms", "executive", "office", "jobs", "plan")


@dataclass
class Standing:
    """The company's own pages, as facts."""

    people: dict[str, str]
    """Each title, and who holds it."""
    plans: dict[str, int]
    """Dollars a month; 0 for "Contact sales"."""
    products: list[str]
    offices: list[tuple[str, str]]
    jobs: list[tuple[int, str, str]] = field(default_factory=list)
    """Number, title and place."""
    notice_days: int = 30

    def post_jobs(self, titles: list[str]) -> None:
        first = self.jobs[-1][0] + 1 if self.jobs else 100
        self.jobs += [(n, title, self.offices[n % 2][0]) for n, title in enumerate(titles, first)]


def standing_on(world: World, company: Company, day: date) -> Standing:
    standing = _opening(company)
    for number, week in enumerate(world.weeks[0].through(Week.containing(day, world.last_week.timezone))):
        if week.monday + timedelta(days=company.index % 5) <= day:
            age = (world.last_week.monday - week.monday).days // 7
            _change(standing, company, _CHANGES[(company.index + age) % len(_CHANGES)], number)
    stories = {d.story for d in world.documents_of(company) if d.kind == "release" and d.day <= day}
    for story in sorted(stories, key=lambda story: (story.day, story.key)):
        _follow(standing, company, story)
    return standing


def _opening(company: Company) -> Standing:
    words, own = book("words"), book("company_pages")
    officers = {title: _someone(company, title) for title in own["officers"]}
    price = 9 + 10 * (roll(company.host, "price") % 4)
    standing = Standing(
        people={"Chief Executive Officer": company.chief, **officers},
        plans={"Starter": price, "Business": 3 * price + 2},
        products=[_product(company, place) for place in range(3)],
        offices=[(company.city, company.country), tuple(choose(own["offices"], company.host))],
    )
    count = 8 + roll(company.host, "jobs") % 20
    standing.post_jobs(
        [f"{choose(words['field'], company.host, n).title()} {own['ranks'][n % 5]}" for n in range(count)]
    )
    return standing


def _change(standing: Standing, company: Company, kind: str, number: int) -> None:
    own = book("company_pages")
    match kind:
        case "price":
            standing.plans["Business"] += 10
        case "plan":
            standing.plans[own["later_plans"][(len(standing.plans) - 2) % len(own["later_plans"])]] = 0
        case "ai_jobs":
            standing.post_jobs(own["ai_jobs"])
        case "jobs":
            del standing.jobs[0]
            standing.post_jobs(own["later_jobs"])
        case "product":
            standing.products.append(_product(company, len(standing.products)))
        case "terms":
            standing.notice_days += 30
        case "executive":
            title = f"Vice President, {choose(own['functions'], company.host, number)}"
            standing.people[title] = _someone(company, f"{title} {number}")
        case "office":
            quarter = own["quarters"][len(standing.offices) % len(own["quarters"])]
            standing.offices.append((f"{company.city} {quarter}", company.country))


def _follow(standing: Standing, company: Company, story: TrueStory) -> None:
    """An announced officer is listed; a large purchase brings an office abroad, which is not announced."""
    words = book("words")
    named = re.search(rf"(?:{'|'.join(words['given'])}) (?:{'|'.join(words['family'])})", story.title)
    title = re.search(r"Chief \w+ Officer", story.title)
    if named and title and story.subtype == "appointment":
        standing.people[title[0]] = named[0]
    elif story.is_signal and story.strength == 5 and story.category == "acquisition":
        office = tuple(choose(book("company_pages")["abroad"], story.key))
        standing.offices += [office] * (office not in standing.offices)


def _someone(company: Company, role: str) -> str:
    return Facts(f"{company.host} {role}", company.vertical, {})["person"]


def _product(company: Company, place: int) -> str:
    brands = book("words")["brand"]
    kind = Facts(f"{company.host} {place}", company.vertical, {})["Product"]
    return f"{brands[(company.index + place) % len(brands)]} {kind}"
