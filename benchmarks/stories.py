"""Merging: quality beside two baselines, wrong merges, and speed.

    python -m benchmarks.stories quality DATA    labelled headlines, and posts that are all different events
    python -m benchmarks.stories events WEEKS    labelled weeks: events told twice, and events lost in another
    python -m benchmarks.stories fiction         documents with bodies, whose stories and origins are known
    python -m benchmarks.stories speed

The weights are fitted on other rows. The threshold was chosen with the precision of `quality` in view.
"""

import argparse
import time
from collections import Counter, defaultdict
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path

import numpy as np
import psutil
from rapidfuzz import fuzz, process, utils

from benchmarks.scores import half, show
from dof_cli.stages import Inputs, Measures, Row
from dof_cli.stages.files import read_rows
from dof_cli.stages.stories import STAGE, b_cubed
from dof_core.inputs.settings.merge import MergeSettings
from dof_core.model.subjects import Subject
from dof_core.stories.documents import Document
from dof_core.stories.merge import merge_copies
from dof_demo.truth import Publication
from dof_demo.world import World
from dof_resources.embedder import Embedder
from dof_resources.home.recovery import open_home
from training.stories.labelled import count_errors, read_batches

MIN_PRECISION = 0.85
CHANNELS = {"release": "newsroom", "filing": "filing", "wire": "wire", "reprint": "news", "report": "news"}


def chained(similarities: np.ndarray, threshold: float) -> list[int]:
    labels = np.arange(len(similarities))
    for one, other in np.argwhere(similarities >= threshold):
        labels[labels == labels[one]] = labels[other]
    return labels.tolist()


def best_baseline(groups: dict[str, list[Row]], similarities: dict[str, np.ndarray]) -> Measures:
    """The baseline is given its best threshold on the very rows that score it."""
    true = [(name, row["story"]) for name, rows in groups.items() for row in rows]
    tried = [
        b_cubed([(name, label) for name in groups for label in chained(similarities[name], threshold)], true)
        for threshold in np.arange(0.4, 0.95, 0.01)
    ]
    return max((one for one in tried if one["precision"] >= MIN_PRECISION), key=lambda one: one["f1"])


def run_stage(rows: list[Row]) -> list[Row]:
    return list(STAGE.run(Inputs(rows, Path(), open_home())))


def events(weeks: Path) -> None:
    embed, counts = Embedder().embed, defaultdict[str, Counter[str]](Counter)
    for batch in read_batches(weeks):
        found = count_errors(batch, merge_copies(batch.subject, list(batch.labels), embed, MergeSettings()))
        counts[batch.span].update(found)
        counts["all"].update(found)
    for span in sorted(counts):
        show(span, dict(sorted(counts[span].items())))


def quality(data: Path) -> None:
    everything, embedder = read_rows(data / "stories" / "docs.jsonl", STAGE.required), Embedder()
    for part in ("tuning", "held out", "all"):
        rows = [row for row in everything if part in {"all", half(row["group"])}]
        groups = defaultdict(list)
        for row in rows:
            groups[row["group"]].append(row)
        titles = {name: [row["title"] for row in members] for name, members in groups.items()}
        letters = {
            name: process.cdist(some, some, scorer=fuzz.token_set_ratio, processor=utils.default_process) / 100
            for name, some in titles.items()
        }
        meanings = {name: embedder.embed(some) @ embedder.embed(some).T for name, some in titles.items()}
        show(f"{part}: RapidFuzz", best_baseline(groups, letters))
        show(f"{part}: MiniLM alone", best_baseline(groups, meanings))
        show(f"{part}: DOF", STAGE.score(rows, run_stage(rows)))
    files = sorted((data / "recorded_web").glob("*.posts.jsonl"))
    listed = {(post["title"], post["date"]): post for file in files for post in read_rows(file, STAGE.required)}
    posts = [post | {"published": post["date"]} for post in listed.values()]
    for name, rows in (
        ("a company's posts, known as its own", [post | {"website": post["url"]} for post in posts]),
        ("the same, taken for news headlines", posts),
    ):
        show(name, {"posts": len(rows), "stories": len({result["story"] for result in run_stage(rows)})})


def as_document(published: Publication) -> Document:
    return Document(
        url=published.url,
        title=published.title,
        text=published.text,
        published=published.day if published.dated else None,
        channel=CHANNELS[published.kind],
        official=published.kind in {"release", "filing"},
    )


def accounts_of(world: World) -> dict[Subject, list[Publication]]:
    return {
        Subject(name=one.name, website=one.website, aliases=one.aliases, ticker=one.ticker): world.documents(one)
        for one in world.companies
    }


def fiction() -> None:
    embed = Embedder().embed
    for name, seed in (("tuning", 1), ("another seed", 2)):
        accounts = accounts_of(World(seed, accounts=100, weeks=2))
        for has_bodies in (True, False):
            found, true, right_origins = [], [], []
            for subject, published in accounts.items():
                truth = {one.url: one for one in published}
                documents = [as_document(one) for one in published]
                documents = [one if has_bodies else replace(one, text="") for one in documents]
                for story in merge_copies(subject, documents, embed, MergeSettings()):
                    members = [truth[one.url] for one in story.documents]
                    found += [story] * len(members)
                    true += [one.story.key for one in members]
                    writers = {one.outlet if one.kind == "report" else None for one in members}
                    right_origins.append(story.origins == len(writers))
            measures = b_cubed(found, true) | {"origins right": float(np.mean(right_origins))}
            show(f"{name}, {'with bodies' if has_bodies else 'headlines alone'}", measures)


def timed(name: str, accounts: dict[Subject, list[Document]]) -> None:
    embedder, embedded, spent = Embedder(), set(), []

    def embed(texts: list[str]) -> np.ndarray:
        # A new salt for each account, so that the invented world's repeated titles gain nothing from the cache.
        salted = [text + " " * (len(spent) % 1_000) for text in texts]
        embedded.update(salted)
        before = time.process_time()
        vectors = embedder.embed(salted)
        spent.append(time.process_time() - before)
        return vectors

    wall, cpu = time.perf_counter(), time.process_time()
    stories = sum(len(merge_copies(subject, some, embed, MergeSettings())) for subject, some in accounts.items())
    print(
        f"{name:24} {sum(map(len, accounts.values())):6} documents, {stories:5} stories, {len(embedded):5} embedded: "
        f"{time.process_time() - cpu:5.1f} CPU s ({sum(spent):.1f} in the model), {time.perf_counter() - wall:5.1f} s, "
        f"{psutil.Process().memory_info().rss / 1e6:.0f} MB"
    )


def speed() -> None:
    world = World(accounts=760, weeks=1, documents_per_account=20)
    accounts = {subject: list(map(as_document, some)) for subject, some in accounts_of(world).items()}
    timed("760 accounts", accounts)
    # All the world's news, retold of one account in one week.
    crowd = [
        replace(one, title=retold(one.title, subject), text=retold(one.text, subject), official=False, published=day)
        for place, (subject, some) in enumerate(accounts.items())
        for one in some
        for day in [date(2026, 12, 21) + timedelta(days=place % 7)]
    ]
    for count in (1_250, 2_500, 5_000):
        timed("one account", {Subject(name="Norvantis"): crowd[:count]})
    reprints = [replace(crowd[0], url=f"https://site{n}.example/a", text=f"{crowd[0].text} {n}") for n in range(5_000)]
    timed("one story's reprints", {Subject(name="Norvantis"): reprints})


def retold(text: str, subject: Subject) -> str:
    for name in (subject.name, *subject.aliases):
        text = text.replace(name, "Norvantis")
    return text


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    commands = parser.add_subparsers(required=True)
    commands.add_parser("fiction").set_defaults(run=lambda _: fiction())
    commands.add_parser("speed").set_defaults(run=lambda _: speed())
    on_data = commands.add_parser("quality")
    on_data.add_argument("data", type=Path)
    on_data.set_defaults(run=lambda given: quality(given.data))
    on_weeks = commands.add_parser("events")
    on_weeks.add_argument("weeks", type=Path)
    on_weeks.set_defaults(run=lambda given: events(given.weeks))
    arguments = parser.parse_args()
    arguments.run(arguments)
