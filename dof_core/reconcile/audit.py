"""The one status that each discovered URL ends with."""

from collections.abc import Iterable
from dataclasses import fields
from datetime import date

import polars as pl

from dof_core.model.rows import BY_HEADLINE, OTHER_WEEKS, AuditRow, DatedDocument, JudgedEvent

Key = tuple[str, str]
"""A subject's id and a canonical URL."""

_KEY = ["subject_id", "url"]
REPORTED = pl.Schema(dict.fromkeys([*_KEY, "earlier_id", "note"], pl.String))
"""Documents that another week's report told: their event, and a sentence that names the report."""
DOCUMENT_COLUMNS = [
    *("subject_id", "url", "company", "link", "title", "source", "status", "reason"),
    *("seen_on", "published", "date_source", "window"),
]
EVENT_COLUMNS = ["subject_id", "event_id", "link", "copies", "status", "reason", "flags"]
"""All that this module reads of those tables. The rest would be a large report's peak of memory."""


def audit_of(
    documents: pl.DataFrame, events: pl.DataFrame, signals: pl.DataFrame, reported: pl.DataFrame
) -> pl.DataFrame:
    """The audit's rows, from the tables of dated documents, judged events and rankings."""
    status, reason, outcome = pl.col("status"), pl.col("reason"), pl.col("outcome")
    # A page that could not be read is still judged, on the headline that its link came with.
    is_unread = (status == "blocked") | (reason == BY_HEADLINE)
    by_headline = is_unread & pl.col("is_lead") & pl.col("window").is_in(["in_window", "late"])
    takes_outcome = (status == "accepted") & (pl.col("is_lead") | outcome.is_in(sorted(OTHER_WEEKS)))
    copy_of = pl.format("A copy of {}, which is {}.", "lead_link", outcome)
    return (
        documents.join(_outcomes(events, signals), _KEY, "left", maintain_order="left")
        .join(reported, _KEY, "left", maintain_order="left")
        .with_columns(
            url="link",
            event_id=pl.coalesce("event_id", "earlier_id", pl.lit("")),
            status=pl.when(takes_outcome | by_headline)
            .then(outcome)
            .when((status == "accepted") & outcome.is_not_null())
            .then(pl.lit("duplicate"))
            .otherwise(status),
            reason=pl.when(outcome.is_null())
            .then(pl.concat_str(reason, "note", separator=" ", ignore_nulls=True))
            .when(takes_outcome)
            .then("why")
            .when(by_headline & (status == "blocked"))
            .then(pl.format("{} Only its headline is known, as the page is blocked: {}", "why", reason))
            .when(by_headline)
            .then(pl.format("{} {}", "why", reason))
            .when(pl.col("is_lead"))
            .then(pl.format("{} Its event is {}: {}", reason, outcome, "why"))
            .otherwise(pl.format("{} {}", reason, copy_of))
            .str.strip_chars(),
        )
        .select(field.name for field in fields(AuditRow))
    )


def _outcomes(events: pl.DataFrame, signals: pl.DataFrame) -> pl.DataFrame:
    """For each document that tells an event, what became of the event and why."""
    status, is_ranked = (
        pl.col("status"),
        pl.col("pick") | ((pl.col("status") == "valid") & pl.col("pick").is_not_null()),
    )
    urls = pl.col("copies").list.eval(pl.element().struct.field("url"))
    return (
        events.join(signals.select("event_id", "pick", "standing"), "event_id", "left", maintain_order="left")
        .select(
            "subject_id",
            "event_id",
            url=urls,
            lead=urls.list.first(),
            lead_link="link",
            outcome=pl.when("pick").then(pl.lit("picked")).otherwise(status.replace("valid", "signal")),
            why=pl.when(is_ranked)
            .then("standing")
            .when(status == "held")
            .then(pl.format("Held for review: {}.", pl.col("flags").list.join(", ")))
            .otherwise("reason"),
        )
        .filter(pl.col("lead").is_not_null())
        .explode("url")
        .unique(_KEY, keep="last")
        .with_columns(is_lead=pl.col("url") == pl.col("lead"))
    )


def dealt_with(documents: Iterable[DatedDocument], events: Iterable[JudgedEvent], since: date) -> list[Key]:
    """The documents whose fate this report settles, given its first day of discovery. The rest come back."""
    waiting = {(event.subject_id, copy.url) for event in events if event.status == "pending" for copy in event.copies}
    return [
        (document.subject_id, document.url)
        for document in documents
        if _is_final(document, since) and (document.subject_id, document.url) not in waiting
    ]


def _is_final(document: DatedDocument, since: date) -> bool:
    if document.status in {"pending", "skipped"}:
        return False
    if document.window == "in_window":
        return document.status != "failed"  # A feed may run ahead of its pages, so they get one more week.
    return document.window == "late" or bool(document.published and document.published < since)
