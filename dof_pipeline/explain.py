"""Why a URL, an event, a company or a headline stands where it does."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from itertools import islice
from typing import Any

from dof_core.catalog import COVERAGE
from dof_core.language.display import counted, label
from dof_core.model.errors import BadInput
from dof_core.model.subjects import Subject, one_called, subjects_called
from dof_core.model.text import sentence
from dof_core.model.urls import canonical_url, is_web_url, site_of
from dof_core.model.week import Week
from dof_core.stories.identity import survivor
from dof_resources.home import Home
from dof_resources.ledger.collection.inventory import links_to, weeks_holding
from dof_resources.ledger.reporting.events import relatives_of
from dof_resources.ledger.reporting.subjects import ever_listed, list_of
from dof_resources.storage.places import Place
from dof_resources.storage.warehouse import week_records

Lines = Iterator[str]
Record = dict[str, Any]
EVENTS_SHOWN = 15
_MOST_WORDS = 30


def explain(home: Home, what: str, week: date | None) -> Lines:
    weeks = [week] if week else home.reports.weeks()
    with home.ledger.read() as connection:
        subjects = ever_listed(connection, weeks) or list_of(connection)
        known = relatives_of(connection, [what.lower()])
    if is_web_url(what) or ("/" in what and "." in what.partition("/")[0]):
        return _url(home, what if is_web_url(what) else f"https://{what}", subjects, weeks)
    if week and week not in home.reports.weeks() and not home.tables.file(COVERAGE, week).exists():
        raise BadInput(f"{Week(week).label} has not been run. Run it first, or leave out --week.")
    event_id = survivor(what.lower(), known)
    if not subjects_called(what, subjects) and (story := list(_event(home, event_id, weeks))):
        return iter([f"{what} was merged into {event_id}."] * (event_id != what.lower()) + story)
    if not weeks:
        raise BadInput(f"{home.path} has no report yet. Run `dof run` first.")
    if not subjects_called(what, subjects) and (found := list(_headlines(home, what, weeks))):
        return iter(found)
    subject = one_called(what, subjects, "an address, an event id, a followed company or part of a headline")
    return _company(home, subject, weeks)


def _url(home: Home, url: str, subjects: Sequence[Subject], weeks: Sequence[date]) -> Lines:
    with home.ledger.read() as connection:
        links, holding = links_to(connection, url), weeks_holding(connection, url)
    if not links:
        yield from list(_watched_page(home, url, weeks)) or _never_seen(home.tables_folder, url, subjects, weeks)
        return
    holding = [week for week in holding if week in weeks]
    addresses = week_records(
        home.tables_folder, "dated_documents", holding, "list_contains(?, url)", [link.url for link in links]
    )
    rows = week_records(
        home.tables_folder, "audit", holding, "list_contains(?, url)", [row["link"] for row in addresses] or [url]
    )
    # Every week's discovery sights an old link again; those rows add nothing to the one that dealt with it.
    for row in [row for row in rows if row["window"] != "outside"] or rows[-1:]:
        dated = f"published {row['published']} (by {row['date_source']})" if row["published"] else "undated"
        yield f"{Week(row['week']).label}, {row['company']}: {row['status']}. {row['reason']}"
        yield f"  Found by {row['source']}; {dated}; {row['window']}."
    if not rows:
        day = next((link.day for link in links if link.day), None)
        waits = f"the run of {Week.containing(day).label}" if day else "the next run"
        yield f"Found by {links[0].found.source} on {links[0].found_on}. It is in no report yet, and waits for {waits}."
    for event_id in dict.fromkeys(row["event_id"] for row in rows if row["event_id"]):
        yield ""
        yield from _event(home, event_id, holding)


def _never_seen(tables_folder: Place, url: str, subjects: Sequence[Subject], weeks: Sequence[date]) -> Lines:
    yield "DOF never saw this address: no newsroom, feed or search listed it."
    owners = [subject for subject in subjects if site_of(url) in subject.sites]
    for owner in owners:
        whose = sentence(f"It is on the site of {owner.name}")
        yield f"{whose} If DOF does not read that section, list it as a newsroom."
        yield from _coverage(week_records(tables_folder, "coverage", weeks[-1:], "subject_id = ?", owner.id))
    if not owners:
        yield "It is on no account's own site, so only a news source could have found it."
    yield f'To bring it in: dof add "{url}" --company "{owners[0].name if owners else "NAME"}"'


def _event(home: Home, event_id: str, weeks: Sequence[date]) -> Lines:
    rows = week_records(home.tables_folder, "classified_events", weeks, "event_id = ?", event_id)
    if not rows:
        yield from _page_changes(home, weeks, "event_id = ?", event_id)
        return
    event = max(rows, key=lambda row: (row["status"] == "valid", bool(row["judge"]), row["week"]))
    signals = week_records(home.tables_folder, "rankings", [event["week"]], "event_id = ?", event_id)
    yield f"Event {event_id}, {event['company']}, {Week(event['week']).label}: {event['title']}"
    yield f"  {_standing(event, signals[0] if signals else None)}"
    if event["judge"]:
        verdict = event["judged_category"] or "no verdict"
        timing = f", {event['timing']}" if event["timing"] and verdict != "none" else ""
        yield f"  Judge ({event['judge']}): {verdict}{timing}, confidence {event['confidence']:.2f}."
    if event["evidence"]:
        yield f"  Evidence: {event['evidence']}"
    yield f"  {label(event['verification'])}: {counted(event['origins'], 'independent origin')}, in these copies:"
    for copy in event["copies"]:
        yield f"    {copy['published'] or 'undated   '} {copy['link']} ({copy['origin']})"


def _headlines(home: Home, words: str, weeks: Sequence[date]) -> Lines:
    """The events and addresses whose headlines hold every word, in any case and with any accents."""
    if not (wanted := re.findall(r"[^\W_]+", words)[:_MOST_WORDS]):
        return

    def holding(table: str, text: str) -> list[Record]:
        condition = " AND ".join([f"contains(lower(strip_accents({text})), lower(strip_accents(?)))"] * len(wanted))
        return week_records(home.tables_folder, table, weeks, condition, *wanted)[::-1]

    events, links = holding("classified_events", "concat_ws(' ', title, headline)"), holding("audit", "title")
    # A link may tell an event under another headline. One that tells none is shown by itself, in its own week.
    told = dict.fromkeys(row["event_id"] for row in (*events, *links) if row["event_id"])
    untold = {row["url"]: row for row in sorted(links, key=lambda r: r["window"] != "outside") if not row["event_id"]}
    for event_id in list(told)[:EVENTS_SHOWN]:
        yield from islice(_event(home, event_id, weeks), 2)
    for row in sorted(untold.values(), key=lambda row: row["week"], reverse=True)[:EVENTS_SHOWN]:
        yield f"{Week(row['week']).label}, {row['company']}: {row['title']}"
        yield f"  {label(row['status'])}. {row['reason']} {row['url']}"
    if more := sum(max(0, len(found) - EVENTS_SHOWN) for found in (told, untold)):
        yield f"... and {more:,} more. Add a word, or give --week."
    yield from _page_changes(home, weeks, "contains(lower(title), lower(?))", words)


def _company(home: Home, subject: Subject, weeks: Sequence[date]) -> Lines:
    """The newest week first. Earlier weeks without an event or a gap are only counted."""
    held: dict[date, dict[str, list[Record]]] = defaultdict(lambda: defaultdict(list))
    for table in ("coverage", "rankings", "classified_events", "page_events"):
        for row in week_records(home.tables_folder, table, weeks, "subject_id = ?", subject.id):
            held[row["week"]][table].append(row)
    # The audit knows an account only by the name that it had in that week.
    names = {week: rows["coverage"][0]["company"] for week, rows in held.items() if rows["coverage"]}
    known_as = [subject.name, *names.values()]
    for row in week_records(home.tables_folder, "audit", weeks, "company IN (SELECT unnest(?))", known_as):
        if row["company"] == names.get(row["week"], subject.name):
            held[row["week"]]["audit"].append(row)
    eventful = {
        week
        for week, rows in held.items()
        if rows["classified_events"]
        or rows["page_events"]
        or any(row["state"] not in {"news", "quiet"} for row in rows["coverage"])
    }
    yield from _company_week(home, subject, weeks[-1], held[weeks[-1]])
    for week in sorted(eventful - {weeks[-1]}, reverse=True):
        yield ""
        yield from _company_week(home, subject, week, held[week])
    if others := len(set(weeks[:-1]) - eventful):
        yield f"\nNo event and no gap is on record in {counted(others, 'earlier week')}."


def _company_week(home: Home, subject: Subject, week: date, rows: Mapping[str, list[Record]]) -> Lines:
    yield f"{subject.name} ({subject.vertical or subject.kind}), {Week(week).label}"
    yield from _coverage(rows["coverage"])
    statuses = [row["status"] for row in rows["audit"]]
    counts = ", ".join(f"{statuses.count(status)} {status}" for status in sorted(set(statuses)))
    yield f"  URLs: {counts or 'none'}"
    signals, events = {row["event_id"]: row for row in rows["rankings"]}, rows["classified_events"]
    for event in sorted(events, key=lambda row: -row["strength"])[:EVENTS_SHOWN]:
        yield f"{event['event_id']}  {event['title']}"
        yield f"  {_standing(event, signals.get(event['event_id']))}"
    if len(events) > EVENTS_SHOWN:
        yield f"... and {len(events) - EVENTS_SHOWN} more events, in the week's audit."
    yield from _shown_changes(home, rows["page_events"])


def _watched_page(home: Home, url: str, weeks: Sequence[date]) -> Lines:
    for row in week_records(home.tables_folder, "page_snapshots", weeks[-1:], "contains(url, ?)", site_of(url)):
        if canonical_url(row["url"]) == canonical_url(url):
            state = f"{Week(row['week']).label}: {row['state'].replace('_', ' ')}"
            yield f"It is watched as the {row['surface']} page of {row['company']}. {state}. {row['reason']}"
            yield from _page_changes(home, weeks, "url = ?", row["url"])


def _page_changes(home: Home, weeks: Sequence[date], condition: str, value: str) -> Lines:
    return _shown_changes(home, week_records(home.tables_folder, "page_events", weeks, condition, value))


def _shown_changes(home: Home, changes: Sequence[Record]) -> Lines:
    for change in sorted(changes, key=lambda row: (row["week"], row["importance"]), reverse=True)[:EVENTS_SHOWN]:
        yield f"{change['event_id']}  {change['company']}, seen on {change['observed']}: {change['title']}"
        yield f"  {_page_standing(home, change)}"


def _page_standing(home: Home, change: Record) -> str:
    week, rankable = [change["week"]], home.settings.watch.importance.rankable
    if events := week_records(home.tables_folder, "classified_events", week, "event_id = ?", change["event_id"]):
        signals = week_records(home.tables_folder, "rankings", week, "event_id = ?", change["event_id"])
        return _standing(events[0], signals[0] if signals else None)
    if change["duplicate_of"]:
        return f"It repeats {change['duplicate_of']}."
    if not any(change["subtype"] in category.page_subtypes for category in home.taxonomy.categories.values()):
        return f"Not ranked: the taxonomy maps {change['subtype']} to no category."
    if change["importance"] < rankable:
        return f"Not ranked on its own: its importance, {change['importance']:.2f}, is below {rankable:.2f}."
    return "Not ranked on its own: a story, or another change, tells the same."


def _coverage(rows: Sequence[Record]) -> Lines:
    for row in rows:
        yield f"  {row['source']}: {row['state']}, {row['found']} found. {row['reason']} {row['warning']}".rstrip()
        yield from (f"    {line}" for line in row.get("evidence") or ())


def _standing(event: Record, signal: Record | None) -> str:
    flags = f" Flags: {', '.join(event['flags'])}." if event["flags"] else ""
    if not signal:
        return f"{label(event['status'])}. {event['reason']}{flags}"
    outcome = "Picked" if signal["pick"] else "Held for review" if signal["status"] == "held" else "Passed over"
    place = f"number {signal['rank']} in {signal['vertical']}, {signal['category']} of strength {signal['strength']}"
    return f"{outcome}: {place}. {signal['standing']}{flags}"
