"""Collecting and dating the same newsrooms: DOF, the peer, and the floor. None of them has Chrome."""

import csv
import json
from datetime import date
from pathlib import Path

from benchmarks.speed.bench import NO_CHROME, Bench, days_read, recall
from dof_core.model.urls import canonical_url
from dof_demo.faults import Faults
from dof_demo.home import write_home
from dof_demo.services import NEWSROOMS_ONLY
from dof_demo.sites.listings import Q4_CATEGORY, Q4_PATH
from dof_demo.truth import Company
from dof_resources.home import Home


def race(bench: Bench, folder: Path) -> None:
    world, week = bench.world, bench.world.last_week
    releases = world.documents(kinds=["release"], start=week.shifted(-1).monday)
    home = write_home(world, folder / "dof", NEWSROOMS_ONLY | {"collect": NO_CHROME})
    _name_every_newsroom(home, world.companies)
    ours = bench.inside("assets", home, week.key, "raw_documents", "dated_documents")
    print(f"Collect and date, DOF: {ours}; {bench.traffic()}; releases {recall(releases, days_read(home, week))}")

    given = {"rooms": list(map(_room, world.companies)), "limits": home.settings.collect.model_dump(mode="json")}
    (folder / "newsrooms.json").write_text(json.dumps(given), encoding="utf-8")
    theirs = bench.python("-m", "benchmarks.speed.peer", folder / "newsrooms.json", folder / "peer")
    rows = [json.loads(line) for file in (folder / "peer").iterdir() for line in file.read_bytes().splitlines()]
    days = {canonical_url(row["url"]): row["day"] and date.fromisoformat(row["day"]) for row in rows if row["text"]}
    print(f"Collect and date, peer: {theirs}; {bench.traffic()}; releases {recall(releases, days)}")
    print(f"DOF is {theirs.wall / ours.wall:.2f} times as fast, and takes 1/{theirs.cpu / ours.cpu:.2f} of the CPU")

    needed = {visit.url for visit in bench.web.requests() if visit.status == 200}
    (folder / "addresses.txt").write_text("\n".join(sorted(needed)), encoding="utf-8")
    bench.web.set_faults(Faults())
    floor = bench.python("-m", "benchmarks.speed.floor", folder / "addresses.txt")
    print(f"Floor, for the peer's {len(needed):,} addresses: CPU {floor.cpu:.1f} s")


def _name_every_newsroom(home: Home, companies: tuple[Company, ...]) -> None:
    with (home.path / "accounts.csv").open("w", encoding="utf-8", newline="") as file:
        rows = [(company.name, company.vertical, company.website, company.newsroom) for company in companies]
        csv.writer(file).writerows([("company", "vertical", "website", "newsroom"), *rows])


def _room(company: Company) -> dict[str, object]:
    if company.site.style == "q4":
        return {
            "url": f"{company.scheme}://{company.news_host}{Q4_PATH}?categoryId={Q4_CATEGORY}&pageSize=-1",
            "q4": True,
        }
    return {"url": company.newsroom, "q4": False}
