import re
from pathlib import Path

import pytest

from dof_core.inputs.forms import parse_form
from dof_core.model.errors import BadInput
from dof_core.topics.file import MAX_TOPICS, TopicsFile

CLEAN = """\
groups:
  Funds:
    tier: 1
    investors:
      - Björk & Co
      - name: Ashgrove, L.P.
        tier: 3
    themes:
      - name: Private credit
        queries: [private credit, direct lending]
"""
STARTER = Path(__file__).parents[3] / "data" / "topics.yaml"


def read(text, encoding="utf-8"):
    return parse_form(TopicsFile, text.encode(encoding), "topics.yaml").subjects()


def test_members_take_their_group_and_its_tier_unless_they_have_their_own():
    assert [(s.name, s.kind, s.group, s.tier, s.queries) for s in read(CLEAN)] == [
        ("Björk & Co", "investor", "Funds", 1, ()),
        ("Ashgrove, L.P.", "investor", "Funds", 3, ()),
        ("Private credit", "theme", "Funds", 1, ("private credit", "direct lending")),
    ]


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("tier: 1", "Tier: Daily"),
        ("tier: 3", "tier: Tier 3"),
        ("name: Ashgrove, L.P.\n        tier", "Ashgrove, L.P.:\n          tier"),
        ("name: Ashgrove, L.P.\n        tier", "Ashgrove, L.P.:\n        tier"),
        ("- Björk & Co", "- Björk  & Co:"),
        ("- Björk & Co", "- Björk & Co\n      -"),
        ("[private credit, direct lending]", "private credit, direct lending"),
        ("[private credit, direct lending]", """'"private credit" OR "direct lending"'"""),
        ("- name: Private credit", "Private credit:"),
        ("\n", "\r\n"),
        ("groups:", "groups:\n  Later:"),
    ],
)
def test_a_file_as_people_type_it_gives_the_clean_result(clean, typed):
    assert read(CLEAN.replace(clean, typed)) == read(CLEAN)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_notepad_s_encodings(encoding):
    assert read(CLEAN, encoding) == read(CLEAN)


def test_one_line_of_names_is_a_list():
    assert [s.name for s in read("groups:\n  A:\n    companies: Acme, Inc., 3M; Globex")] == [
        "Acme, Inc.",
        "3M",
        "Globex",
    ]


@pytest.mark.parametrize(
    ("clean", "wrong", "line", "words"),
    [
        ("tier: 3", "tier: 4", 7, "write 1, 2 or 3"),
        ("tier: 3", "website: not known", 7, "not a web address"),
        ("tier: 3", "tear: 3", 7, "the nearest is 'tier'"),
        ("investors", "investor", 4, "the nearest is 'investors'"),
        ("Björk & Co", "true", 5, "put it in quotes"),
        ("Björk & Co", "Björk: the fund", 5, "quote a name"),
        ("Björk & Co", "'???'", 5, "no letter or digit"),
        ("Björk & Co", "x" * 201, 5, "200"),
        ("Björk & Co", "ashgrove lp", 6, "already in the group 'Funds'"),
        ("direct lending", "lending AND banks", 10, "search operator"),
        ("queries: [private credit, direct lending]", "ticker: PC", 9, "list it under companies"),
        ("  Funds:", "  - Funds:", 1, "no dash"),
    ],
)
def test_a_wrong_entry_is_named_by_its_line(clean, wrong, line, words):
    text = CLEAN.replace(clean, wrong) if "- Funds" not in wrong else "groups:\n  - Funds:\n      tier: 1"
    with pytest.raises(BadInput, match=rf"^topics.yaml, line {line}: .*{words}"):
        read(text)


def test_too_many_topics_are_refused():
    with pytest.raises(BadInput, match="more than 5,000 topics"):
        read("groups:\n  A:\n    companies: " + ", ".join(f"Firm {n}" for n in range(MAX_TOPICS + 1)))


def test_the_starter_follows_nothing_until_its_example_is_uncommented():
    text = STARTER.read_text("utf-8")
    assert read(text) == []
    example = re.sub(r"(?m)^# ", "", text[text.index("# groups:") :])
    assert {subject.kind for subject in read(example)} == {"company", "investor", "theme"}
