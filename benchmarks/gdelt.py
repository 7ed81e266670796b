"""A week of GDELT's bulk files against an account list: the time beside unzipping alone, and the memory.

    python -m benchmarks.gdelt DATA [--rows 600000]

The rows are generated, with the real columns' sizes. A few distinct files are read in turn. Ten times the accounts are
the list and other real names from the SEC's list of tickers; the headlines name companies of both. Times are CPU time,
taken file by file in turn so that a busy machine slows all three alike. Downloading and the ledger are not counted.
"""

import argparse
import csv
import json
import pickle
import random
import sys
import time
from collections import Counter
from dataclasses import replace
from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import psutil

from dof_core.collect.news.bulk import read_headlines
from dof_core.model.subjects import Subject
from dof_core.names.forms import without_legal_form
from dof_demo.services.gdelt import bulk_row, zipped
from dof_pipeline.collect.news.sources.gdelt import mentions_in

FILE_ROWS, DISTINCT_FILES = 893, 6
ACCOUNT_SHARE, OTHER_SHARE = 0.08, 0.04
"""Of headlines: those that name an account, and those that name a company of the longer list alone."""
SLOT = datetime(2026, 6, 10, 12, tzinfo=UTC)
WORDS = """after again aid air amid arrest ban battle best bill board budget call campaign case change charge child city
claim coach community council county court crash day death deal debate district drive election energy family fans farm
festival fight film fire first flood food fund game general global gold government group health heat high home hospital
house industry investigation job judge key land law leader life local man market match mayor meeting minister music
national new night official oil open park party people plan police power president price protest public rain report
research river road rule school season security service show south star state storm street strike student study summer
support system target tax team test time town trade trial union united victory visit vote war water west win woman world
year""".split()  # noqa: SIM905
PEOPLE = "Ana Ben Chen Dara Eli Farid Gus Hana Ivo Jun Lee Moore Novak Okafor Patel Reyes Smith Young".split()  # noqa: SIM905
SMALL_WORDS = ("a", "after", "as", "for", "in", "of", "on", "the", "to", "with")
DEEDS = ("to acquire", "launches", "cuts jobs at", "shares rise on", "sued over", "opens")


def make_file(dice: random.Random, accounts: list[str], others: list[str]) -> bytes:
    def words(count: int) -> str:
        return " ".join(dice.choices(WORDS, k=count))

    def names(count: int, company: str) -> str:
        listed = [dice.choice((words(2).title(), " ".join(dice.sample(PEOPLE, 2)))) for _ in range(count)]
        return ";".join(f"{name},{int(dice.expovariate(1 / 1800))}" for name in filter(None, [company, *listed]))

    def themes(count: int) -> str:
        return ";".join(f"TAX_{words(2).upper().replace(' ', '_')},{dice.randrange(6000)}" for _ in range(count))

    rows = []
    for _ in range(FILE_ROWS):
        draw = dice.random()
        company = (
            dice.choice(accounts)
            if draw < ACCOUNT_SHARE
            else dice.choice(others) * (draw < ACCOUNT_SHARE + OTHER_SHARE)
        )
        ending = " ".join(f"{dice.choice(SMALL_WORDS)} {words(2)}" for _ in range(2))
        title = (
            f"{company} {dice.choice(DEEDS)} {words(1)} {ending}" if company else f"{words(5)} {ending}".capitalize()
        )
        title = title.title() if dice.random() < 0.3 else title
        url = f"https://{words(2).replace(' ', '')}.example/news/{words(12).replace(' ', '-')}"
        counts = (
            f"c{n // 70}.{n},{1 + int(dice.expovariate(0.15))}".replace(",", ":")
            for n in sorted(dice.sample(range(1700), 800))
        )
        scores = (f"v{n}.1:{dice.random():.15f}" for n in range(70))
        places = (
            f"1#{words(1).title()}#US#US##{dice.uniform(-90, 90):.4f}#{dice.uniform(-90, 90):.3f}#US" for _ in range(20)
        )
        columns = {"c7": themes(36), "c8": themes(80), "c10": ";".join(places), "c12": names(8, "")}
        columns |= {"c14": names(6, company), "c17": ",".join([*counts, *scores]), "c23": names(18, company)}
        columns["c26"] = f"<PAGE_LINKS>{url};{url}/2;{url}/amp</PAGE_LINKS>"
        rows.append(
            bulk_row(SLOT, url, title.replace("'", "’"), published=SLOT if dice.random() < 0.4 else None, **columns)
        )
    return zipped("rows.gkg.csv", b"".join(rows))


def unzip(file: bytes) -> int:
    size = 0
    with ZipFile(BytesIO(file)) as archive, archive.open(archive.infolist()[0]) as stream:
        while chunk := stream.read(1 << 18):
            size += len(chunk)
    return size


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds data/ and services/")
    parser.add_argument("--rows", type=int, default=600_000)
    args = parser.parse_args()
    with (args.data / "data/companies/accounts.csv").open(encoding="utf-8") as table:
        listed = [Subject(name=r["company"], website=r["website"], ticker=r["ticker"]) for r in csv.DictReader(table)]
    filers = json.loads((args.data / "services/samples/sec_company_tickers.json").read_bytes()).values()
    tickers = {subject.ticker for subject in listed}
    more = {row["title"].title(): row["ticker"] for row in filers if row["ticker"] not in tickers}
    longer = [*listed, *(Subject(name=name, ticker=ticker) for name, ticker in more.items())][: 10 * len(listed)]
    many = tuple(replace(subject, id=str(number)) for number, subject in enumerate(longer))
    few, names = many[: len(listed)], [without_legal_form(subject.name) for subject in many]
    files = [make_file(random.Random(seed), names[: len(few)], names[len(few) :]) for seed in range(DISTINCT_FILES)]
    print(f"A row: {unzip(files[0]) / FILE_ROWS / 1000:.1f} KB, and {len(files[0]) / FILE_ROWS / 1000:.1f} KB zipped")

    seconds, hits, memory, count = Counter[object](), Counter[int](), 0, -(-args.rows // FILE_ROWS)
    pickled = [pickle.dumps(few), pickle.dumps(many)]
    for number in range(count):
        file, started = files[number % len(files)], time.process_time()
        unzip(file)
        seconds["unzip"] += (read_at := time.process_time()) - started
        headlines = read_headlines(file)
        assert isinstance(headlines, bytes)
        seconds["read"] += time.process_time() - read_at
        for subjects, sent in zip((few, many), pickled, strict=True):
            started = time.process_time()
            hits[len(subjects)] += len(mentions_in(headlines, sent))
            seconds[len(subjects)] += time.process_time() - started
        memory = max(memory, psutil.Process().memory_info().rss)
    base, tenfold = (seconds["read"] + seconds[len(subjects)] for subjects in (few, many))
    print(
        f"{count * FILE_ROWS:,} rows: unzipping {seconds['unzip']:.1f} s; unzipping and parsing {seconds['read']:.1f} s"
    )
    print(
        f"{len(few):,} accounts: {base:.1f} s, {base / seconds['unzip']:.2f} times unzipping; {hits[len(few)]:,} hits"
    )
    print(f"{len(many):,} accounts: {tenfold:.1f} s, {tenfold / base:.2f} times that; {hits[len(many)]:,} hits")
    print(f"Memory: {memory / 1e6:.0f} MB. Headlines kept: {len(headlines) * count / 1e6:.0f} MB")
    sys.exit(base > 2 * seconds["unzip"] or tenfold >= 1.5 * base or memory >= 500e6)


if __name__ == "__main__":
    main()
