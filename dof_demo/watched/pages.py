"""The companies' standing pages, and the five kinds of job board that list their jobs."""

import json
from html import escape
from typing import Any

from dof_demo.exchange import NOT_FOUND, Extension, HttpReply, HttpRequest
from dof_demo.phrases import book, roll
from dof_demo.sites.pages import company_page
from dof_demo.truth import Company
from dof_demo.watched.truth import Standing, standing_on

_PAGES = {
    "/leadership/": "Leadership",
    "/products/": "Products",
    "/pricing/": "Pricing",
    "/locations/": "Locations",
    "/careers/": "Careers",
    "/terms/": "Terms of service",
    "/privacy/": "Privacy policy",
}
_BOARD_LINKS = {
    "greenhouse": "https://boards.greenhouse.example/{}",
    "lever": "https://jobs.lever.example/{}",
    "ashby": "https://jobs.ashbyhq.example/{}",
    "smartrecruiters": "https://careers.smartrecruiters.example/{}",
    "workday": "https://{}.wd1.myworkdayjobs.example/en-US/Careers",
}
_WAYS_TO_HIRE = (*_BOARD_LINKS, "json_ld", "markup")
_BOARD_HOST = "boards.example"
_WORKDAY_PAGE = 20


class CompanyPages(Extension):
    def links(self, company: Company) -> list[tuple[str, str]]:
        return [(label, path) for path, label in _PAGES.items()]

    def settings(self) -> dict[str, Any]:
        """The watch is off unless a home asks for it, since it looks at the clock's day and not the world's."""
        boards = {kind: f"http://{kind}.{_BOARD_HOST}/{{name}}" for kind in _BOARD_LINKS}
        return {"watch": {"enabled": False, "boards": boards | {"read_smartrecruiters": True, "gap_seconds": 0.02}}}

    def answer(self, request: HttpRequest) -> HttpReply | None:
        if request.host.endswith(f".{_BOARD_HOST}") and request.path != "/robots.txt":
            number = request.path.rpartition("-")[2]
            if not number.isdecimal() or int(number) >= len(self.world.companies):
                return NOT_FOUND
            return _board(request, self._standing(self.world.companies[int(number)]))
        company = self.world.company_at(request.host)
        if not company or request.host != company.host or request.path not in _PAGES:
            return None
        title = _PAGES[request.path]
        main = f"<h1>{title}</h1>{_main(request.path, company, self._standing(company))}"
        # Some sites put a new token in every page, so that no copy is ever "not modified".
        token = f'<meta name="csrf-token" content="{roll(self.world.today):x}">' * (company.index % 3 == 0)
        return company_page(self.world, company, title, main, self.links(company), "company_page", token)

    def _standing(self, company: Company) -> Standing:
        return standing_on(self.world, company, self.world.today)


def _main(path: str, company: Company, standing: Standing) -> str:
    match path:
        case "/leadership/":
            entry = ("<div><h3>{}</h3><p>{}</p></div>", "<p><b>{}</b>, {}</p>")[company.index % 2]
            return "".join(entry.format(name, title) for title, name in standing.people.items())
        case "/products/":
            entry = "<div><h3>{}</h3><p>Made and supported by {}.</p></div>"
            return "".join(entry.format(escape(name), escape(company.short_name)) for name in standing.products)
        case "/pricing/":
            prices = {name: f"${sum_} per month" if sum_ else "Contact sales" for name, sum_ in standing.plans.items()}
            return "".join(f'<div class="plan"><h3>{name}</h3><p>{price}</p></div>' for name, price in prices.items())
        case "/locations/":
            entry = "<div><h3>{0}</h3><p>12 Market Street<br>{1}</p></div>"
            return "".join(entry.format(*office) for office in standing.offices)
        case "/careers/":
            return f"<p>Come and build something that lasts with us.</p>{_careers(company, standing)}"
    sections = book("company_pages")[path.strip("/")]
    return "".join(f"<h2>{name}</h2><p>{text.format_map(vars(standing))}</p>" for name, text in sections)


def _careers(company: Company, standing: Standing) -> str:
    way = _WAYS_TO_HIRE[company.index % len(_WAYS_TO_HIRE)]
    if link := _BOARD_LINKS.get(way):
        name = f"{company.host.removeprefix('www.').partition('.')[0]}-{company.index}"
        return f'<a href="{link.format(name)}">See open positions</a>'
    if way == "markup":
        entry = '<li><a href="/careers/job/{}">{}</a> <span>{}</span></li>'
        return f"<ul>{''.join(entry.format(*job) for job in standing.jobs)}</ul>"
    postings = [
        {"@type": "JobPosting", "url": f"/job/{n}", "title": title, "jobLocation": {"address": {"addressLocality": at}}}
        for n, title, at in standing.jobs
    ]
    return f'<script type="application/ld+json">{json.dumps(postings)}</script>'


def _board(request: HttpRequest, standing: Standing) -> HttpReply:
    jobs = standing.jobs
    answer: object
    match request.host.partition(".")[0]:
        case "greenhouse":
            answer = {
                "jobs": [{"id": n, "internal_job_id": n, "title": t, "location": {"name": at}} for n, t, at in jobs]
            }
        case "lever":
            answer = [{"id": str(n), "text": title, "categories": {"location": at}} for n, title, at in jobs]
        case "ashby":
            answer = {"jobs": [{"id": str(n), "title": t, "location": at, "isListed": True} for n, t, at in jobs]}
        case "smartrecruiters":
            shown = jobs[request.number("offset", 0) :][: request.number("limit", 100)]
            content = [{"id": str(n), "name": title, "location": {"city": at}} for n, title, at in shown]
            answer = {"totalFound": len(jobs), "content": content}
        case _:
            if not request.body:
                return HttpReply.error(422, "Unprocessable Content")
            offset = json.loads(request.body)["offset"]
            shown = jobs[offset : offset + _WORKDAY_PAGE]
            postings = [{"title": title, "externalPath": f"/job/R{n}", "locationsText": at} for n, title, at in shown]
            answer = {"total": 0 if offset else len(jobs), "jobPostings": postings}
    return HttpReply.json(answer, kind="job_board")
