import pytest

from dof_core.language.detect import language_of


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Acme übernimmt Norvik für 2,1 Milliarden Euro", "de"),
        ("Acme nomme un nouveau directeur général", "fr"),
        ("アクメ、新工場を建設", "ja"),
        ("Acme declares $0.25 dividend", "en"),
        ("Société Lemaire buys Norvik", "en"),
        ("", "en"),
    ],
)
def test_a_headline_is_english_unless_it_is_clearly_not(text, language):
    assert language_of(text) == language
