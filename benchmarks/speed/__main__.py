"""DOF's speed on a fictional web that is served on loopback from a process of its own.

    python -m benchmarks.speed [PART...] [--accounts 760] [--documents 20] [--latency 0.3] [--light] [--no-chrome]

race     collecting and dating, beside Scrapy with trafilatura, and the floor
week     the week from an empty home to the deck
trusted  the same where Chrome's first comparisons are already made
after    the week again, a review import, the commands and the sensors
year     a week after a year of history, against the same week after none; then the commands on that home
start    `dof --help` and `dof demo`
"""

import argparse
import os
import platform
import sys
import tempfile
from contextlib import nullcontext
from functools import partial
from pathlib import Path

import psutil

from benchmarks.speed import week
from benchmarks.speed.bench import serving
from benchmarks.speed.race import race
from benchmarks.speed.year import year
from dof_demo.world import World

PARTS = ("race", "week", "trusted", "after", "year", "start")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", default=PARTS, metavar="PART")
    parser.add_argument("--accounts", type=int, default=760)
    parser.add_argument("--documents", type=float, default=20, help="for each account and week")
    parser.add_argument("--latency", type=float, default=0.3, help="seconds before each reply")
    parser.add_argument("--light", action="store_true", help="no TLS, and pages without styles, menus and scripts")
    parser.add_argument("--no-chrome", action="store_true")
    parser.add_argument("--keep", type=Path, help="a folder in which to leave the homes")
    args = parser.parse_args()
    if unknown := set(args.parts) - set(PARTS):
        parser.error(f"there is no part {min(unknown)}")
    sys.stdout.reconfigure(line_buffering=True)
    memory = psutil.virtual_memory().total / 2**30
    print(f"{os.cpu_count()} cores, {memory:.0f} GB, {platform.platform()}, Python {platform.python_version()}")

    with nullcontext(args.keep) if args.keep else tempfile.TemporaryDirectory() as place:
        folder = Path(place).resolve()
        sized = partial(
            World,
            accounts=args.accounts,
            documents_per_account=args.documents,
            heavy=not args.light,
            tls=not args.light,
        )
        # Two weeks: all that a first run collects, so that nobody gains by guessing where to stop.
        world = sized(weeks=2)
        count = len(world.documents(start=world.last_week.monday))
        print(f"{args.accounts:,} accounts, {count:,} documents a week, {args.latency:g} s a reply")
        if "race" in args.parts:
            with serving(world, args.latency) as bench:
                race(bench, folder / "race")
        # The two later parts stand on the first week, so asking for either runs that too.
        if {"week", "trusted", "after"}.intersection(args.parts):
            with serving(world, args.latency) as bench:
                home = week.first_week(bench, folder, chrome=not args.no_chrome)
                if "trusted" in args.parts:
                    week.trusted_week(bench, folder, home)
                if "after" in args.parts:
                    week.afterwards(bench, home)
        if "year" in args.parts:
            with serving(sized(weeks=3), args.latency) as bench:
                year(bench, folder)
        if "start" in args.parts:
            week.start_up(folder)


if __name__ == "__main__":
    main()
