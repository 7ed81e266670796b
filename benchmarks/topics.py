"""Topics against their targets: `python -m benchmarks.topics spikes|searches|themes [--seeds ...]`."""

import argparse
import time

from benchmarks import topic_searches, topic_spikes, topic_themes

PARTS = {"spikes": topic_spikes, "searches": topic_searches, "themes": topic_themes}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=PARTS)
    parser.add_argument("--seeds", type=int, nargs="+", default=[101, 102, 103], help="1 and 2 were used for tuning.")
    arguments, started = parser.parse_args(), time.process_time()
    PARTS[arguments.part].report(arguments.seeds)
    print(f"{time.process_time() - started:.0f} s of CPU")


if __name__ == "__main__":
    main()
