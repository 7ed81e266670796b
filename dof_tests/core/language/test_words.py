import pytest

from dof_core.language.legal_forms import without_legal_form
from dof_core.language.places import country_in, is_place
from dof_core.language.roles import posts_in, rank_of, same_title
from dof_core.language.sentences import split_sentences


@pytest.mark.parametrize(
    "sentences",
    [
        ["Orvik Inc. Chief J. Tolvane met Dr. Amsel in the U.S. Senate.", "It went well!", "“Why?”", "Élan won."],
        ["Sales rose 4.5 percent in 2025.", "They fell at approx. the same rate, e.g. Oslo's."],
        ["1. Scope of these terms"],
    ],
)
def test_sentences(sentences):
    assert split_sentences(" ".join(sentences)) == split_sentences("\n\n".join(sentences)) == sentences


def test_sentences_without_spaces():
    assert split_sentences("新工場を建てる。来年に開く。") == ["新工場を建てる。", "来年に開く。"]


@pytest.mark.parametrize(
    ("text", "country"),
    [
        ("12 Quay Street, Manchester", "United Kingdom"),
        ("London, Ontario", "Canada"),
        ("Paris, TX 75460", "United States"),
        ("Sao Paulo", "Brazil"),
        ("Kraków office", "Poland"),
        ("Wien, Österreich", "Austria"),
        ("Basel", "Switzerland"),
        ("Ask Dana Chandler", ""),
    ],
)
def test_the_country_of_an_address(text, country):
    assert country_in(text) == country


def test_a_place_is_a_whole_name():
    assert is_place("San Diego")
    assert not is_place("Diego Marrow")


@pytest.mark.parametrize(
    ("one", "other", "is_same"),
    [
        ("CEO", "Chief Executive", True),
        ("C.E.O. & Co-Founder", "Cofounder and Chief Executive Officer", True),
        ("Chief Revenue Officer", "CRO", True),
        ("Chief Information Security Officer (CISO)", "CISO", True),
        ("Sr. VP, Sales", "Senior Vice President of Sales", True),
        ("MD", "Managing Director", True),
        ("Chief Product Officer", "Chief People Officer", False),
        ("CFO", "Chief Operating Officer", False),
        ("VP Sales", "SVP Sales", False),
        ("Co-CEO", "CEO", False),
    ],
)
def test_titles_that_are_the_same(one, other, is_same):
    assert same_title(one, other) == same_title(other, one) == is_same


def test_posts_and_ranks():
    assert posts_in("names finance chief as chairwoman") == ["cfo", "chair"]
    assert [rank_of(title) for title in ("CEO", "President", "Vice President", "Former CEO")] == [
        "chief_executive",
        "officer",
        "executive",
        "",
    ]


@pytest.mark.parametrize("form", [", Inc.", " GmbH & Co. KG", " S.p.A.", " Pty Ltd", " & Co", ""])
def test_a_name_without_its_legal_form(form):
    assert without_legal_form(f"Orvik Systems{form}") == "Orvik Systems"
