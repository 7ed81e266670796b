"""One verdict per event, from the LLM or the embedded judge, stored and reused."""

import math
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from itertools import islice

from dof_core.inputs.settings.topics import TopicSettings
from dof_core.inputs.taxonomy import Taxonomy
from dof_core.model.hashing import digest
from dof_core.model.rows import EMBEDDED
from dof_core.playbook.llm import check_fit, fit_form, fit_instructions, with_fit_apart
from dof_core.signals.embedded.judge import judge_version
from dof_core.signals.headlines import importance
from dof_core.signals.prompt import as_shown, case_context, case_material, judge_instructions, verdict_form
from dof_core.signals.validator import check_verdict, distrusted
from dof_core.signals.verdict import NONE, Case, Judgement, Unread, Verdict
from dof_pipeline.embedded import embedded_judge
from dof_resources.home import Home
from dof_resources.ledger.database import Ledger
from dof_resources.ledger.reporting.verdicts import read_latest, read_verdicts, store_latest, store_verdicts
from dof_resources.llm.client import Question
from dof_resources.llm.connect import connect
from dof_resources.llm.model import LanguageModel
from dof_resources.runtime.parallel import paired_results
from dof_resources.runtime.progress import Progress

_JUDGED_AT_ONCE = 100


def judge_cases(
    home: Home,
    cases: Collection[Case],
    progress: Progress,
    *,
    week: date | None = None,
    batch: bool = False,
    stored_only: bool = False,
) -> list[Judgement]:
    """A judgement for each case, in order. `week` is the Monday that the spending is booked to."""
    llm = connect(home.settings.llm, home.keys, home.ledger, progress, week=week, batch=batch, stored_only=stored_only)
    steered: list[bool] = []

    def visible() -> Iterator[Case]:
        for case in cases:
            shown, is_steered = as_shown(case, home.settings.llm.text_characters)
            steered.append(is_steered)
            yield shown

    if llm:  # The budget goes to the most important first, so all are put to it at once.
        every = list(visible())
        judged = _with_latest(home.ledger, home.taxonomy, every, _judge_by_llm(home, llm, every), stored_only)
    else:
        judged = _judge_embedded(home, visible(), len(cases), progress)
    return [
        replace(judgement, verdict=distrusted(judgement.verdict)) if is_steered and judgement.verdict else judgement
        for judgement, is_steered in zip(judged, steered, strict=True)
    ]


def judge_share(home: Home, cases: Collection[Case], progress: Progress, week: date, place: int, count: int) -> None:
    """Store verdicts as one of `count` workers that judge at once, for `judge_cases` to find."""
    visible = [as_shown(case, home.settings.llm.text_characters)[0] for case in cases]
    if not (llm := connect(home.settings.llm, home.keys, home.ledger, progress, week=week)):
        _judge_embedded(home, iter(own := visible[place::count]), len(own), progress)
    elif calls := len(range(place, llm.account.concurrency, count)):
        # Each asks the next question that nobody has claimed, so the budget still goes to the most important.
        llm.account.concurrency = calls
        _judge_by_llm(home, llm, [case for case in visible if not _can_wait(case, home.settings.topics)])


def _judge_by_llm(home: Home, llm: LanguageModel, cases: Sequence[Case]) -> list[Judgement]:
    instructions, form = judge_instructions(home.taxonomy), verdict_form(home.taxonomy)
    if playbook := home.playbook:
        instructions, form = f"{instructions}\n\n{fit_instructions(playbook)}", fit_form(form, playbook)

    def check(answer: Verdict, case: Case) -> Verdict:
        plainly = partial(check_verdict, case=case, taxonomy=home.taxonomy)
        return check_fit(answer, playbook, plainly) if playbook else plainly(answer)

    order = sorted(range(len(cases)), key=lambda n: _priority(cases[n]))
    questions = [
        Question(
            purpose="judge",
            instructions=instructions,
            context=case_context(cases[n]),
            material=case_material(cases[n]),
            form=form,
            check=partial(check, case=cases[n]),
        )
        for n in order
    ]
    first = len(order) - sum(_can_wait(case, home.settings.topics) for case in cases)
    answered = [*llm.ask(questions[:first]), *replace(llm, batch=True).ask(questions[first:])]
    replies, account = dict(zip(order, answered, strict=True)), llm.account
    llm.progress.say(f"Judging made {account.calls:,} calls to {llm.models['small']} for ${account.dollars:.4f}.")
    for problem, events in Counter(reply.problem for reply in replies.values() if reply.problem).most_common(3):
        llm.progress.say(f"{events:,} pending: {problem}")
    return [
        with_fit_apart(
            Judgement(verdict=r.answer, judge=account.provider, model=r.model, problem=r.problem, cost=r.cost)
        )
        for _, r in sorted(replies.items())
    ]


def _with_latest(
    ledger: Ledger, taxonomy: Taxonomy, cases: Sequence[Case], judged: list[Judgement], stored_only: bool
) -> list[Judgement]:
    """A rebuild may not ask, so it keeps an answer that a merge, a new model or an edited taxonomy has outdated."""
    keys = [digest("latest", case.subject.id, case.title, case.text) for case in cases]
    if not stored_only:
        with ledger.write() as connection:
            store_latest(connection, dict(zip(keys, judged, strict=True)))
        return judged
    with ledger.read() as connection:
        latest = read_latest(connection, [key for key, one in zip(keys, judged, strict=True) if not one.verdict])
    known = {NONE, *taxonomy.categories}
    usable = {key: one for key, one in latest.items() if one.verdict and one.verdict.category in known}
    return [one if one.verdict else usable.get(key, one) for key, one in zip(keys, judged, strict=True)]


def _priority(case: Case) -> tuple[bool, float, bool, str, str]:
    """No topic takes an account's share of the budget."""
    return case.subject.kind != "account", -importance(case.title), not case.official, case.subject.name, case.title


def _can_wait(case: Case, settings: TopicSettings) -> bool:
    return settings.batch_verdicts and case.subject.kind != "account" and importance(case.title) < settings.important


def _judge_embedded(home: Home, cases: Iterator[Case], count: int, progress: Progress) -> list[Judgement]:
    """It is local and free, so even a rebuild judges what a new taxonomy or release has outdated."""
    judge = embedded_judge(home.taxonomy, home.embedder.embed)
    version, taxonomy = judge_version(), home.taxonomy.version

    def next_part() -> tuple[tuple[list[str], dict[str, Verdict], list[str]], Callable[[], list[Verdict | Unread]]]:
        some = list(islice(cases, _JUDGED_AT_ONCE))
        # Earlier signals are weighed after the verdict, so a backfill outdates none.
        keys = [digest(version, taxonomy, replace(case, earlier=())) for case in some]
        with home.ledger.read() as connection:
            stored = read_verdicts(connection, keys)
        missing = {key: case for key, case in zip(keys, some, strict=True) if key not in stored}
        return (keys, stored, list(missing)), partial(judge.judge, list(missing.values())) if missing else list

    parts, judgements = math.ceil(count / _JUDGED_AT_ONCE), []
    work = (next_part() for _ in range(parts))
    for (keys, stored, asked), answers in paired_results(work, parts, home.settings.collect.readers):
        if fresh := dict(zip(asked, answers, strict=True)):
            with home.ledger.write() as connection:
                store_verdicts(connection, version, {k: one for k, one in fresh.items() if isinstance(one, Verdict)})
        judgements += [_judgement(stored.get(key) or fresh[key], version) for key in keys]
        progress.update("Judging", len(judgements), count)
    return judgements


def _judgement(answer: Verdict | Unread, version: str) -> Judgement:
    if isinstance(answer, Verdict):
        return Judgement(verdict=answer, judge=EMBEDDED, model=version)
    problem = f"It is not in English (language code {answer.language}), so the embedded judge has not read it."
    return Judgement(verdict=None, judge=EMBEDDED, model=version, problem=problem, is_unread=True)
