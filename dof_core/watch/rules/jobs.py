"""Hiring."""

from collections.abc import Iterator
from dataclasses import replace
from statistics import fmean, pstdev

from dof_core.language.display import counted
from dof_core.language.wordlists import has
from dof_core.watch.content import Vacancy
from dof_core.watch.difference import Difference
from dof_core.watch.rules.finding import Context, Finding


def job_count(change: Difference, context: Context) -> Iterator[Finding]:
    jobs = change.jobs
    if jobs.after != jobs.before and change.old.complete and change.new.complete:
        subtype = "JOB_COUNT_INCREASE" if jobs.after > jobs.before else "JOB_COUNT_DECREASE"
        yield _of_count(subtype, f"Listed jobs went from {jobs.before:,} to {jobs.after:,}", change, context)


def ai_hiring(change: Difference, context: Context) -> Iterator[Finding]:
    if roles := [job for job in change.jobs.added if has("events.ai", f"{job.title}, {job.team}")]:
        names = tuple(sorted(job.name for job in roles))
        yield Finding(
            subtype="AI_HIRING",
            entity="; ".join(sorted({job.title for job in roles})),
            title=f"{counted(len(roles), 'AI role')} newly listed: {', '.join(names[:3])}",
            summary="The title or the team of each names artificial intelligence.",
            after="\n".join(names),
            entities=names,
            magnitude=_magnitude(len(roles), change, context),
        )


def new_jobs(change: Difference, context: Context) -> Iterator[Finding]:
    added: tuple[Vacancy, ...] = change.jobs.added
    if len(added) <= context.settings.hiring.single_jobs:
        for job in added[: context.settings.limits.job_events]:
            yield Finding(
                subtype="NEW_JOB",
                entity=job.name,
                title=f"Job newly listed: {job.name}",
                summary="The job was not listed at the previous look.",
                after=job.name,
                magnitude=_magnitude(1, change, context),
            )


def hiring_surge(change: Difference, context: Context) -> Iterator[Finding]:
    hiring, history = context.settings.hiring, context.weekly_additions
    added = len(change.jobs.added)
    usual = ""
    if len(history) >= hiring.surge_samples:
        bar = max(fmean(history) + hiring.surge_sigmas * pstdev(history), hiring.surge_floor)
        # Daily looks see a week's surge in parts: it is reported on the day that it passes the bar.
        is_surge = added > fmean(history) - context.added_this_week and (
            added >= bar or context.added_this_week < bar <= context.added_this_week + added
        )
        added += context.added_this_week
        usual = f" in a week, against {fmean(history):.0f} in a usual one"
    else:
        is_surge = added >= hiring.bulk_jobs and added >= hiring.bulk_share * change.jobs.before
    if is_surge:
        yield _of_count(
            "HIRING_SURGE", f"Hiring surge signal: {counted(added, 'job')} newly listed{usual}", change, context
        )


def hiring_freeze(change: Difference, context: Context) -> Iterator[Finding]:
    hiring, jobs = context.settings.hiring, change.jobs
    removed = len(jobs.removed)
    if (
        removed >= max(hiring.bulk_jobs, hiring.bulk_share * jobs.before)
        and jobs.after <= hiring.freeze_left * jobs.before
    ):
        title = f"Hiring freeze signal: {removed:,} of {counted(jobs.before, 'job')} no longer visible"
        found = _of_count("HIRING_FREEZE_SIGNAL", title, change, context)
        yield replace(found, summary=f"{found.summary} They may have been filled, or moved to another board.")


def _of_count(subtype: str, title: str, change: Difference, context: Context) -> Finding:
    jobs = change.jobs
    return Finding(
        subtype=subtype,
        entity=f"{jobs.before} to {jobs.after}",
        title=title,
        summary=f"{counted(len(jobs.added), 'job')} newly listed and {len(jobs.removed):,} no longer visible.",
        before="\n".join([f"{counted(jobs.before, 'job')} listed", *(job.name for job in jobs.removed[:5])]),
        after="\n".join([f"{counted(jobs.after, 'job')} listed", *(job.name for job in jobs.added[:5])]),
        entities=tuple(job.name for job in (*jobs.added, *jobs.removed)),
        magnitude=_magnitude(jobs.count, change, context),
    )


def _magnitude(changed: int, change: Difference, context: Context) -> float:
    return changed / max(change.jobs.before, context.settings.importance.small_board)
