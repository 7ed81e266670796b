"""Fits the weights of `dof_core.playbook.triggers` on the labels of `benchmarks/playbook_labels.yaml`.

    python -m training.trigger_weights SPAN_FOLDER...

A label says that an event fits a playbook, not by which trigger, so each event is scored by its best one.
"""

import sys
import tempfile
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from benchmarks.playbook_fit import LABELS, judged_events, playbook_named
from dof_core.playbook.buyers import new_buyer
from dof_core.playbook.triggers import WEIGHTS, TriggerMatcher
from dof_core.signals.masked_titles import TitleMasker
from dof_core.signals.ranking import is_ranked
from dof_resources.encoder import encode
from dof_resources.home import Home
from dof_resources.runtime.keys import Keys
from training.weeks import read_accounts

SHRINKAGE = 0.01


def examples(home, span):
    accounts = read_accounts(span.parent)
    masker, signals = TitleMasker(accounts.values()), list(filter(is_ranked, judged_events(home, span, accounts)))
    for name, numbers in LABELS[span.name].items():
        offerings = playbook_named(name, home.taxonomy).offerings.values()
        rest = [signal for signal in signals if not any(new_buyer(signal, one.buyers) for one in offerings)]
        matcher = TriggerMatcher([t for one in offerings for t in one.triggers], home.embedder.embed, encode)
        evidence = matcher.evidence(rest, masker)
        yield evidence.astype(float), np.isin([signal.event_id for signal in rest], numbers.split())


def loss(weights, sets):
    total, slope = SHRINKAGE * weights @ weights, 2 * SHRINKAGE * weights
    for evidence, fits in sets:
        best = evidence[np.arange(len(fits)), (evidence @ weights).argmax(axis=1)]
        odds = best @ weights
        total += (np.logaddexp(0, odds) - fits * odds).sum()
        slope = slope + (expit(odds) - fits) @ best
    return total, slope


def main():
    Keys.forget()
    with tempfile.TemporaryDirectory() as folder:
        sets = [one for span in sys.argv[1:] for one in examples(Home(Path(folder)), Path(span))]
    start = np.array([{"same_kind": 3.0, "bias": -5.0}.get(name, 0.0) for name in WEIGHTS])
    for name, weight in zip(WEIGHTS, minimize(loss, start, (sets,), "L-BFGS-B", jac=True).x, strict=True):
        print(f'    "{name}": {weight:.1f},')


if __name__ == "__main__":
    main()
