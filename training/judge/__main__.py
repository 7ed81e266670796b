"""Fits everything that the embedded judge runs on: `python -m training.judge LABELLED_WEEKS`."""

import json
import random
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from zlib import crc32

import numpy as np
from huggingface_hub import hf_hub_download

from dof_core.inputs.taxonomy import default_taxonomy
from dof_core.model.embedding import Embed
from dof_core.names.matcher import NameMatcher
from dof_core.signals.embedded import weights
from dof_core.signals.embedded.judge import EmbeddedJudge
from dof_resources.embedder import Embedder
from dof_resources.encoder import encode
from training.judge.evidence import fit_evidence, labelled_cases
from training.judge.examples import Example
from training.judge.fitting import fit
from training.judge.meaning import fit_meaning
from training.judge.network import STUDENT, STUDENT_LAYERS, TEACHER, Network, export
from training.judge.pairs import read_pairs
from training.judge.real import real_examples
from training.judge.screen import fit_screen
from training.judge.teaching import lessons_of
from training.judge.unlabelled import unlabelled_examples
from training.judge.written import fingerprint, written_examples

TEACHER_EPOCHS, STUDENT_EPOCHS = 3, 5
TEACHER_RATE, FIRST_RATE, LAST_RATE = 7e-5, 2e-4, 7e-5
RARE_DRAWS = 4


def _share_of(examples: Sequence[Example], share: float, seed: int) -> list[Example]:
    """Each epoch draws its own, so that they do not outweigh the real ones."""
    chance = random.Random(seed)
    return [example for example in examples if chance.random() < share]


def only_written(real: Sequence[Example]) -> list[Example]:
    """Several draws of the subtypes that no real example has, such as a tender. Their neighbours would drown them."""
    known = {None, *(example.labels.get("subtype") for example in real)}
    drawn = (example for seed in range(RARE_DRAWS) for example in written_examples(seed))
    return [example for example in drawn if example.labels.get("subtype") not in known]


def is_held_out(company: str) -> bool:
    return crc32(company.encode()) % 3 == 0


def fit_teacher(real: Sequence[Example]) -> Network:
    teacher = Network(TEACHER)
    epochs = [[*real, *_share_of(written_examples(seed), 0.85, seed)] for seed in range(TEACHER_EPOCHS)]
    fit(teacher, epochs, TEACHER_RATE)
    return teacher


def write_evidence(network: Network, folder: Path, embed: Embed) -> None:
    pairs = list(read_pairs(folder))
    matcher = NameMatcher(list({pair.subject: None for pair in pairs}))
    cases = list(labelled_cases([pair for pair in pairs if is_held_out(pair.subject.name)], matcher, embed))
    with TemporaryDirectory() as scratch:
        export(network, trial := Path(scratch, "trial.onnx"))
        evidence = fit_evidence(EmbeddedJudge(default_taxonomy(), partial(encode, network=trial), embed), cases)
    weights.EVIDENCE.write_text(json.dumps(evidence, indent=1) + "\n")


def main(folder: Path) -> None:
    vocabulary = json.loads(Path(hf_hub_download(STUDENT, "tokenizer.json")).read_bytes())
    weights.VOCABULARY.write_text(json.dumps(vocabulary, separators=(",", ":")))
    labelled, written, embed = real_examples(folder), written_examples(), Embedder().embed
    print(f"Fitting on {len(labelled):,} real and {len(written):,} written examples.")
    np.savez_compressed(weights.SCREEN, weights=fit_screen([*labelled, *written]))
    np.savez_compressed(weights.MEANING, allow_pickle=False, **fit_meaning(written, embed))

    real, rare = [*labelled, *unlabelled_examples(folder)], only_written(labelled)
    lessons = lessons_of(fit_teacher(labelled), [*real, *written, *rare])
    # A network is too sure of what it was fitted on, so confidence is learnt before it has met some of the companies.
    first, held_out = ([example for example in real if is_held_out(example.group) == side] for side in (False, True))
    student = Network(STUDENT, STUDENT_LAYERS)
    fit(student, [[*first, *_share_of(written, 0.85, seed)] for seed in range(STUDENT_EPOCHS)], FIRST_RATE, lessons)
    write_evidence(student, folder, embed)

    last = [[*held_out, *first[seed % 2 :: 2], *_share_of(written, 0.6, seed), *rare] for seed in (10, 11)]
    fit(student, last, LAST_RATE, lessons)
    export(student, weights.NETWORK)
    weights.FINGERPRINT.write_text(fingerprint() + "\n")
    print(f"Wrote {weights.FOLDER}.")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
