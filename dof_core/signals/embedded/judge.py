"""Fills a verdict for each case, with no key and no network."""

from collections.abc import Callable, Sequence
from typing import Any

from dof_core.signals.embedded.cues import find_cues
from dof_core.signals.embedded.words import words_of
from dof_core.signals.headlines import screen
from dof_core.signals.verdict import NONE, Case, Verdict
from dof_core.taxonomy import Taxonomy


class EmbeddedJudge:
    def __init__(self, taxonomy: Taxonomy, embed: Callable[[Sequence[str]], Any]) -> None:
        self._taxonomy = taxonomy
        self._embed = embed
        self.version = "rules-1"

    def judge(self, cases: Sequence[Case]) -> list[Verdict]:
        return [self._judge(case) for case in cases]

    def _judge(self, case: Case) -> Verdict:
        cues = [] if screen(case.title) else find_cues(words_of(case.title))
        event = next((cue for cue in cues if cue.group in self._taxonomy.categories), None)
        return Verdict(
            direct_party=event is not None,
            category=event.group if event else NONE,
            subtype=event.kind if event else "",
            vertical=case.subject.vertical,
            strength=3 if event else 1,
            timing="rumour" if any(cue.kind == "rumour" for cue in cues) else "announced",
            counterparties=[],
            amount="",
            headline=case.title,
            summary=case.title,
            why_it_matters=self._taxonomy.categories[event.group].why_it_matters if event else "",
            news_date="",
            evidence=case.title,
            reason="the headline's wording",
            confidence=0.7,
        )
