import json
from dataclasses import replace
from pathlib import Path

import pytest

from dof_pipeline.watch.boards import boards_off

WORKDAY = "https://velmora.wd1.myworkdayjobs.example/Careers"


def case(name):
    return json.loads((Path(__file__).parent / "cases" / f"{name}.json").read_bytes())


def watching(site, board, **settings):
    site.configure(boards=settings)
    site.subject = replace(site.subject, website="", pages=(board,))


def replaying(exchanges):
    return lambda asked: next((e["status"], e["body"]) for e in exchanges if e["request"]["offset"] == asked["offset"])


def test_a_board_read_in_part_is_a_failed_observation(site):
    watching(site, WORKDAY)
    site.pages["/workday/velmora"] = {"total": 8, "jobPostings": case("last-week")}
    site.look()
    site.pages["/workday/velmora"] = replaying(case("cut-short"))
    assert site.look() == []
    assert "only 6 of the board's 7 jobs" in site.rows()["jobs"].reason
    site.pages["/workday/velmora"] = replaying(case("complete"))
    site.look()
    (event,) = site.events()
    assert (event.title, event.entities) == ("Listed jobs went from 8 to 7", ("Payroll Analyst",))


def postings(numbers):
    return [{"title": f"Clerk {n}", "externalPath": f"/job/{n}"} for n in numbers]


@pytest.mark.parametrize("second", [range(0), range(20), range(19, 29)], ids=["ends early", "repeats", "shifted"])
def test_pages_that_do_not_add_up_to_the_total(site, second):
    watching(site, WORKDAY)
    site.pages["/workday/velmora"] = lambda a: {
        "total": 30,
        "jobPostings": postings(second if a["offset"] else range(20)),
    }
    site.look()
    assert site.rows()["jobs"].state == "failed"


def test_a_board_past_workdays_cap_is_read_by_facet(site):
    parts = {"north": range(25), "south": range(25, 50)}

    def answer(asked):
        facets = [{"facetParameter": "region", "values": [{"id": k, "count": len(v)} for k, v in parts.items()]}]
        numbers = parts[asked["appliedFacets"]["region"][0]] if asked["appliedFacets"] else range(40)
        return {"total": len(numbers), "jobPostings": postings(numbers[asked["offset"] :][:20]), "facets": facets}

    watching(site, WORKDAY, workday_cap=40)
    site.pages["/workday/velmora"] = answer
    site.look()
    parts["south"] = range(25, 49)
    site.look()
    assert [event.entity for event in site.events()] == ["50 to 49"]


@pytest.mark.parametrize("tenant", ["velmora_group", "velmora-group"])
def test_a_hyphen_in_a_workday_host_may_be_an_underscore_in_its_path(site, tenant):
    watching(site, WORKDAY.replace("velmora", "velmora-group"), workday=f"{site.url}/cxs/{{name}}/{{site}}")
    site.pages[f"/cxs/{tenant}/Careers"] = {"total": 1, "jobPostings": postings([1])}
    site.look()
    assert site.rows()["jobs"].state == "baseline"


def test_a_workday_redirect_is_tried_again_as_a_post(site):
    watching(site, WORKDAY)
    answers = iter([(303, b"", "/busy"), {"total": 1, "jobPostings": postings([1])}])
    site.pages = {"/workday/velmora": lambda _: next(answers), "/busy": b"<html>One moment</html>"}
    site.look()
    assert site.rows()["jobs"].state == "baseline"


@pytest.mark.parametrize(
    ("answer", "subtypes"),
    [
        ({"jobs": []}, ["HIRING_FREEZE_SIGNAL", "JOB_COUNT_DECREASE"]),
        ({"error": "busy"}, []),
        (b"<html>", []),
        ((404, b""), []),
    ],
)
def test_only_a_list_can_say_that_the_jobs_are_gone(site, answer, subtypes):
    watching(site, "https://boards.greenhouse.example/velmora")
    site.pages["/greenhouse/velmora"] = {"jobs": [{"id": n, "title": f"Clerk {n}"} for n in range(30)]}
    site.look()
    site.pages["/greenhouse/velmora"] = answer
    assert site.look() == subtypes


def test_smartrecruiters_is_off_until_enabled_and_then_exempt_from_robots(site):
    def answer(path):
        offset = int(path.partition("offset=")[2].partition("&")[0])
        return {"totalFound": 150, "content": [{"id": n, "name": "Clerk"} for n in range(150)[offset:][:100]]}

    board = "https://careers.smartrecruiters.example/velmora"
    site.pages = {"/smartrecruiters/velmora": answer, "/robots.txt": b"User-agent: *\nDisallow: /"}
    watching(site, board)
    site.look()
    assert site.log == [] and "read_smartrecruiters" in site.rows()["jobs"].reason
    assert "read_smartrecruiters" in boards_off(site.home.settings.watch)["smartrecruiters"]
    watching(site, board, read_smartrecruiters=True)
    site.look()
    assert (len(site.log), site.rows()["jobs"].state) == (2, "baseline")
    site.pages["/smartrecruiters/velmora"] = {"totalFound": 0, "content": []}
    assert site.look() == []
