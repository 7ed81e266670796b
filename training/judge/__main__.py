"""Fits everything that the embedded judge runs on: `python -m training.judge LABELLED_WEEKS`."""

import json
import random
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from zlib import crc32

import numpy as np
from huggingface_hub import hf_hub_download

from dof_core.inputs.taxonomy import default_taxonomy
from dof_core.names.matcher import NameMatcher
from dof_core.signals.embedded import weights
from dof_core.signals.embedded.judge import EmbeddedJudge
from dof_resources.embedder import Embedder
from dof_resources.encoder import encode
from training.judge.evidence import fit_evidence, labelled_cases
from training.judge.examples import Example
from training.judge.fitting import fit
from training.judge.meaning import fit_meaning
from training.judge.network import BASE, Network, export
from training.judge.pairs import read_pairs
from training.judge.real import real_examples
from training.judge.screen import fit_screen
from training.judge.written import fingerprint, written_examples

EPOCHS = (3, 6)
"""Two networks are fitted, and their weights averaged. That is better calibrated than either."""
FIRST_RATE, LAST_RATE = 1.5e-4, 5e-5


def _share_of_written(seed: int, share: float) -> list[Example]:
    """Each epoch draws its own, with other padding, so that they do not outweigh the real ones."""
    chance = random.Random(seed)
    return [example for example in written_examples(seed) if chance.random() < share]


def is_held_out(company: str) -> bool:
    return crc32(company.encode()) % 3 == 0


def main(folder: Path) -> None:
    vocabulary = json.loads(Path(hf_hub_download(BASE, "tokenizer.json")).read_bytes())
    weights.VOCABULARY.write_text(json.dumps(vocabulary, separators=(",", ":")))
    real, written, embed = real_examples(folder), written_examples(), Embedder().embed
    print(f"Fitting on {len(real):,} real and {len(written):,} written examples.")
    np.savez_compressed(weights.SCREEN, weights=fit_screen([*real, *written]))
    np.savez_compressed(weights.MEANING, allow_pickle=False, **fit_meaning(written, embed))

    # A network is too sure of what it was fitted on, so confidence is learnt before it has met some of the companies.
    first, held_out = ([example for example in real if is_held_out(example.group) == side] for side in (False, True))
    trials = [Network() for _ in EPOCHS]
    for network, epochs in zip(trials, EPOCHS, strict=True):
        fit(network, [[*first, *_share_of_written(seed, 0.85)] for seed in range(epochs)], FIRST_RATE)
    states = [network.state_dict() for network in trials]
    network.load_state_dict({name: sum(state[name] for state in states) / len(states) for name in states[0]})
    pairs = list(read_pairs(folder))
    matcher = NameMatcher(list({pair.subject: None for pair in pairs}))
    cases = list(labelled_cases([pair for pair in pairs if is_held_out(pair.subject.name)], matcher, embed))
    with TemporaryDirectory() as scratch:
        export(network, trial := Path(scratch, "trial.onnx"))
        evidence = fit_evidence(EmbeddedJudge(default_taxonomy(), partial(encode, network=trial), embed), cases)
    weights.EVIDENCE.write_text(json.dumps(evidence, indent=1) + "\n")

    last = [[*held_out, *first[seed % 2 :: 2], *_share_of_written(seed, 0.6)] for seed in (10, 11)]
    fit(network, last, LAST_RATE)
    export(network, weights.NETWORK)
    weights.FINGERPRINT.write_text(fingerprint() + "\n")
    print(f"Wrote {weights.FOLDER}.")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
