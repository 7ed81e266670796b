from dof_core.signals.embedded.features import Line
from dof_core.signals.embedded.model import TIMINGS, Model, load_model
from dof_resources.embedder import Embedder
from training.examples import Example, read_examples, with_variants
from training.train import train


def test_the_shipped_weights_know_the_labels_of_the_set():
    examples = read_examples()
    assert sorted({(example.category, example.kind) for example in examples}) == load_model().labels
    assert {example.timing for example in examples} == set(TIMINGS)
    assert len({example.text for example in examples}) == len(examples)


def test_a_party_shares_the_label_and_a_bystander_does_not():
    lines = ["@ buys [Tessaly]", "@ buys a firm backed by {Brevanta}"]
    variants = with_variants([Example(line, "acquisition", "acquisition", "announced", line) for line in lines])
    assert {v.category for v in variants if v.text.endswith(" buys @")} == {"acquisition"}
    assert {v.category for v in variants if v.text.endswith("backed by @")} == {"none"}


def test_training_gives_a_model_that_reads_new_lines():
    embed = Embedder().embed
    written = [e for e in read_examples() if e.kind in ("job_cuts", "award")][::3]
    model = Model(train(written, embed), "test")
    for text, kind in (("@ sheds 700 jobs in Spain", "job_cuts"), ("@ wins award for best employer", "award")):
        line = Line.of(text)
        scores = model.read(model.weigh_words(line), embed([line.for_embedding])[0])
        assert model.labels[scores.labels.argmax()][1] == kind
