"""Headlines with "Acme" for the account, so that stories of different accounts can be compared."""

from collections.abc import Iterable

from dof_core.model.subjects import Subject
from dof_core.names.matcher import NameMatcher

STAND_IN = "Acme"
_LONGEST = 400


class TitleMasker:
    def __init__(self, subjects: Iterable[Subject]) -> None:
        self._subjects = {subject.id: subject for subject in subjects}
        self._matcher = NameMatcher(self._subjects.values())

    def mask(self, subject_id: str, title: str) -> str:
        title = title[:_LONGEST]
        if subject := self._subjects.get(subject_id):
            for start, end in reversed(self._matcher.spans(subject, title, candidates=True)):
                title = f"{title[:start]}{STAND_IN}{title[end:]}"
        return title
