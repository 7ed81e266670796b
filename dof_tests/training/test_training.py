import random

from dof_core.signals.embedded.lines import model_input
from dof_core.signals.embedded.weights import FINGERPRINT, FOLDER
from training.judge.written import fingerprint, views_of


def test_the_shipped_weights_were_fitted_on_todays_labels_and_examples():
    assert FINGERPRINT.read_text().strip() == fingerprint(), "Run `make judge`."


def test_the_judge_stays_small():
    assert sum(file.stat().st_size for file in FOLDER.iterdir() if file.is_file()) < 40e6


def test_each_company_in_a_line_gets_its_own_label():
    line = "acquisition new 5 | [Orvik:buyer] buys {Brevanta}-backed [Tessaly:target] for <$4 billion>."
    views = {" ".join(model_input(view.lines)): view for view in views_of(line, random.Random(0))}
    buyer = views["@ buys brevanta - backed tessaly for $2 billion . [SEP]"]
    assert (buyer.labels["role"], buyer.labels["strength"]) == ("buyer", "5")
    assert [place for place, marks in enumerate(buyer.marks) if 1 in marks] == [5, 7]
    assert views["orvik buys brevanta - backed @ for $2 billion . [SEP]"].labels["role"] == "target"
    assert views["orvik buys @ - backed tessaly for $2 billion . [SEP]"].labels["telling"] == "none"
