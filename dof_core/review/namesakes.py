"""The name of the other company in a headline that was taken for an account's."""

from dof_core.model.subjects import Subject
from dof_core.names import vocabulary
from dof_core.names.forms import names_of
from dof_core.names.lexicon import is_inflected_verb, is_verb
from dof_core.names.matcher import NameMatcher
from dof_core.names.words import Words, word_ranges


def other_name_in(title: str, account: Subject) -> str:
    """The account's name with the word that makes it another's, as in "Velmora Dental". Else nothing."""
    words, ranges = Words.of(title), word_ranges(title)
    own_words = names_of(account).own_words

    def is_name_part(place: int) -> bool:
        word = words.at(place)
        is_usual = word in own_words or word in vocabulary.SMALL_WORDS or word in vocabulary.AUXILIARIES
        may_be_verb = is_inflected_verb(word) or (is_verb(word) and words.in_title_case(place))
        return words.is_capital(place) and word.isalpha() and not (is_usual or may_be_verb)

    for start, end in NameMatcher([account]).spans(account, title, candidates=True):
        first, *_, last = [place for place, (left, right) in enumerate(ranges) if start <= left and right <= end] * 2
        if words.is_joined(last + 1) and is_name_part(last + 1):
            return title[start : ranges[last + 1][1]]
        if words.is_joined(first) and is_name_part(first - 1) and words.at(first - 1) not in vocabulary.OPENERS:
            return title[ranges[first - 1][0] : end]
    return ""
