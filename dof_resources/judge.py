"""One verdict per event, from the LLM or the embedded classifier, stored and reused."""

from collections.abc import Sequence
from datetime import date

from dof_core.hashing import digest
from dof_core.signals.verdict import Case, Judgement
from dof_resources.home import Home
from dof_resources.ledger.database import chunks
from dof_resources.ledger.verdicts import read_verdicts, store_verdicts
from dof_resources.progress import Progress

EMBEDDED = "embedded"
_STORED_AT_ONCE = 2000


def judge_cases(
    home: Home,
    cases: Sequence[Case],
    progress: Progress,
    *,
    week: date | None = None,
    batch: bool = False,
    stored_only: bool = False,
) -> list[Judgement]:
    """A judgement for each case, in order. `week` is the Monday that the spending is booked to."""
    return _judge_embedded(home, cases, progress, stored_only)


def _judge_embedded(home: Home, cases: Sequence[Case], progress: Progress, stored_only: bool) -> list[Judgement]:
    from dof_core.signals.embedded.judge import EmbeddedJudge

    from dof_resources.embedder import load_embedder

    judge = EmbeddedJudge(home.taxonomy, lambda texts: load_embedder(home).embed(texts))
    keys = [digest(judge.version, home.taxonomy.version, *_seen_in(case)) for case in cases]
    with home.ledger.read() as connection:
        verdicts = read_verdicts(connection, keys)
    missing = {} if stored_only else {key: case for key, case in zip(keys, cases, strict=True) if key not in verdicts}
    for some in chunks(list(missing), _STORED_AT_ONCE):
        fresh = dict(zip(some, judge.judge([missing[key] for key in some]), strict=True))
        with home.ledger.write() as connection:
            store_verdicts(connection, judge.version, fresh)
        verdicts |= fresh
        progress.update("Judging", len(verdicts), len(set(keys)))
    return [
        Judgement(
            verdict=verdicts.get(key),
            judge=EMBEDDED,
            model=judge.version,
            problem="" if key in verdicts else "No verdict is stored; the next run judges it.",
        )
        for key in keys
    ]


def _seen_in(case: Case) -> tuple[object, ...]:
    subject = case.subject
    about = subject.name, subject.kind, subject.vertical, subject.website, subject.aliases, subject.ticker
    return *about, case.title, case.text, case.published, case.official
