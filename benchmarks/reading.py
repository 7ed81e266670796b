"""DOF's readers beside htmldate, trafilatura and a plain link filter, in one run.

    python -m benchmarks.reading DATA

DATA holds `dates`, `articles`, `newsrooms` and `recorded_web`. The rules were written from the pages of `dates` and
`articles`, so expect less on new ones. Some sites of `newsrooms`, which a hash of the host picks, were held out.
"""

import argparse
import hashlib
import json
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from statistics import median

import htmldate
import trafilatura
from selectolax.lexbor import LexborHTMLParser
from warcio.archiveiterator import ArchiveIterator

from benchmarks.speed.meter import measure
from dof_cli.stages import Inputs, Row, Stage, listing, page
from dof_cli.stages.files import read_named_file, read_rows
from dof_cli.stages.measures import mean
from dof_core.model.dates import Stamp
from dof_core.model.urls import canonical_url, host_of
from dof_core.reading.article.markdown import plain_text
from dof_core.reading.dates.datetext import DateStyle
from dof_core.reading.dates.ladder import CONFIDENCE, choose_date
from dof_core.reading.dates.stated import edit_days
from dof_core.reading.dom.facts import read_facts
from dof_core.reading.dom.html import absolute_url, parse_html
from dof_core.reading.feeds.syndication import read_feed
from dof_core.reading.listings.listing import read_listing
from dof_core.reading.page import read_page
from dof_core.reading.problems import Problem
from dof_resources.home import Home

Reader = Callable[[bytes, str], object]
Document = tuple[bytes, str]

RUNS = 3
_TRAFILATURA_ALONE = """import gzip, json, pathlib, sys, trafilatura
for row in map(json.loads, open(sys.argv[1])):
    body = gzip.decompress(pathlib.Path(row["file"]).read_bytes())
    print(trafilatura.extract(body, url=row["url"], output_format="json", with_metadata=True, include_comments=False))
"""


def by_htmldate(body: bytes, url: str) -> Row:
    try:
        return {"date": htmldate.find_date(body, url=url, original_date=True), "date_source": "htmldate"}
    except (ValueError, TypeError):
        return {"date": None}


def by_trafilatura(body: bytes, url: str) -> Row:
    return {"text": trafilatura.extract(body, url=url, include_comments=False) or ""}


def by_link_filter(body: bytes, url: str) -> Row:
    """Every link of four words or more, outside the header, menus and footer."""
    tree = LexborHTMLParser(body)
    tree.strip_tags(["nav", "footer"])
    links = (link for link in tree.css("a[href]:not(body > header a)") if len(link.text(separator=" ").split()) >= 4)
    return {"items": [{"url": to} for link in links if (to := absolute_url(url, link.attrs["href"]))]}


def compare(
    folder: Path, stage: Stage, peer: Callable[[bytes, str], Row], *, has_held_out: bool = False
) -> list[tuple[Row, Row]]:
    rows = read_rows(folder / "labels.jsonl", stage.required)
    ours = list(stage.run(Inputs(rows, folder, Home(folder))))
    theirs = [peer(read_named_file(folder / row["file"]), row["url"]) for row in rows]
    held = [hashlib.sha256(host_of(row["url"]).encode()).digest()[0] % 3 == 0 for row in rows]
    print(f"\n{folder.name}")
    parts = (("all", {True, False}), ("read", {False}), ("held out", {True}))
    for part, wanted in parts if has_held_out else parts[:1]:
        chosen = [index for index, is_held in enumerate(held) if is_held in wanted]
        for name, results in (("DOF", ours), (peer.__name__.removeprefix("by_"), theirs)):
            measures = stage.score([rows[i] for i in chosen], [results[i] for i in chosen])
            shown = (f"{key} {round(value, 3)}" for key, value in measures.items() if not key.startswith("right by"))
            print(f"  {part:9} {name:12} {', '.join(shown)}")
    return list(zip(rows, ours, strict=True))


def is_labelled_with_an_edit(folder: Path, row: Row) -> bool:
    tree = parse_html(read_named_file(folder / row["file"]))
    return not isinstance(tree, Problem) and row["date"] in map(
        str, edit_days(read_facts(tree, row["url"]), DateStyle())
    )


def documents(folder: Path) -> list[Document]:
    return [
        (read_named_file(folder / r["file"]), r["url"]) for r in read_rows(folder / "labels.jsonl", ("url", "file"))
    ]


def recorded_posts(folder: Path, feeds: list[Document]) -> Iterator[tuple[str, list[Stamp]]]:
    """Each post's true day, with the stamps of its page and of the links to it. Gathers the feeds on the way."""
    for archive in sorted(folder.glob("*.warc.gz")):
        lines = archive.with_name(archive.name.replace("warc.gz", "posts.jsonl")).read_bytes().splitlines()
        days = {canonical_url(post["url"]): post["date"] for post in map(json.loads, lines)}
        stamps: dict[str, list[Stamp]] = defaultdict(list)
        with archive.open("rb") as stream:
            for record in ArchiveIterator(stream):
                url, body = record.rec_headers.get("WARC-Target-URI", ""), record.content_stream().read()
                if canonical_url(url) in days:
                    stamps[canonical_url(url)] += read_page(body, url).stamps
                    continue
                if isinstance(hits := read_feed(body, url), list):
                    feeds.append((body, url))
                for hit in hits if isinstance(hits, list) else read_listing(body, url).items:
                    stamps[canonical_url(hit.url)] += filter(None, [hit.stamp])
        yield from ((day, stamps[url]) for url, day in days.items())


def report_rungs(dated: Sequence[tuple[str, Sequence[Stamp]]]) -> None:
    print("\nrung      confidence  right where it gave the date  right wherever it offered one")
    chosen = [(day, stamp) for day, stamps in dated if (stamp := choose_date(stamps, seen_on=None))]
    for rung, confidence in CONFIDENCE.items():
        won = [str(stamp.day) == day for day, stamp in chosen if stamp.rung == rung]
        alone = [(day, choose_date([s for s in stamps if s.rung == rung], seen_on=None)) for day, stamps in dated]
        offered = [str(stamp.day) == day for day, stamp in alone if stamp]
        print(f"{rung:9} {confidence:<11} {mean(won):.3f} of {len(won):<20} {mean(offered):.3f} of {len(offered)}")


def cpu_ms(read: Reader, pages: Sequence[Document]) -> float:
    """Each page once, as in a run, after one page to load what is loaded lazily."""
    read(*pages[0])
    start = time.process_time()
    for body, url in pages:
        read(body, url)
    return (time.process_time() - start) * 1000 / len(pages)


def whole_by_dof(body: bytes, url: str) -> object:
    read = read_page(body, url)
    return plain_text(read.markdown), choose_date(read.stamps, seen_on=None)


def whole_by_trafilatura(body: bytes, url: str) -> object:
    return trafilatura.extract(body, url=url, output_format="markdown", with_metadata=True, include_comments=False)


def report_with_start_up(folder: Path, count: int | None) -> None:
    """Each side in a process of its own, as a user would run it."""
    rows = read_rows(folder / "labels.jsonl", page.STAGE.required)[:count]
    with tempfile.TemporaryDirectory() as place:
        file = Path(place, "rows.jsonl")
        given = ({"url": row["url"], "file": str((folder / row["file"]).resolve())} for row in rows)
        file.write_text("\n".join(map(json.dumps, given)), encoding="utf-8")
        commands = ["-m", "dof_cli", "stage", "page", file], ["-c", _TRAFILATURA_ALONE, file]
        ours, theirs = (median(measure(command, {}).wall for _ in range(RUNS)) for command in commands)
    print(f"{len(rows)} pages with start-up: DOF {ours:.2f} s, trafilatura {theirs:.2f} s, {theirs / ours:.1f} times")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data

    # First, while no cache has seen these pages.
    for name in ("articles", "dates"):
        pages = documents(data / name)
        ours, theirs = cpu_ms(whole_by_dof, pages), cpu_ms(whole_by_trafilatura, pages)
        print(f"CPU ms per page of {name}: DOF {ours:.1f}, trafilatura {theirs:.1f}, {theirs / ours:.1f} times as fast")
    for count in (30, None):
        report_with_start_up(data / "dates", count)
    print(f"CPU ms per listing: {cpu_ms(read_listing, documents(data / 'newsrooms')):.1f}")

    dated = compare(data / "dates", page.STAGE, by_htmldate)
    missed = [row for row, result in dated if result["date"] != row["date"]]
    edits = sum(is_labelled_with_an_edit(data / "dates", row) for row in missed)
    print(f"  of DOF's {len(missed)} misses, {edits} are labelled with the day that the page states as its last edit")
    compare(data / "articles", page.STAGE, by_trafilatura)
    compare(data / "newsrooms", listing.STAGE, by_link_filter, has_held_out=True)

    feeds: list[Document] = []
    posts = list(recorded_posts(data / "recorded_web", feeds))
    right = [str(stamp and stamp.day) == day for day, stamps in posts for stamp in [choose_date(stamps, seen_on=None)]]
    print(f"\nrecorded_web: {sum(right)} of {len(right)} posts dated right")
    print(f"CPU ms per feed: {cpu_ms(read_feed, feeds):.1f}")
    labelled = zip(dated, documents(data / "dates"), strict=True)
    report_rungs([*posts, *((row["date"], read_page(*document).stamps) for (row, _), document in labelled)])


if __name__ == "__main__":
    main()
