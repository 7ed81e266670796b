"""A week as a web archive, and its replay.

Searches and past feeds cannot be asked again, so beside the pages the archive holds what discovery found.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from http.client import responses as status_names
from io import BytesIO
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from dof_core.collect.coverage import TaskOutcome
from dof_core.collect.links import Link, StoredPage
from dof_core.collect.tasks import Done, Task
from dof_core.inputs.settings import Settings
from dof_core.model.errors import BadInput, DofError
from dof_core.model.hashing import digest
from dof_core.model.hits import Failed
from dof_core.model.response import Response
from dof_core.model.subjects import Subject
from dof_core.model.urls import canonical_url
from dof_core.model.week import Week
from dof_pipeline.collect.engine.context import Run
from dof_pipeline.collect.engine.job import Job, span_of
from dof_resources.ledger.collection import inventory
from dof_resources.ledger.collection.outcomes import outcomes_of
from dof_resources.ledger.collection.pages import read_pages, read_texts
from dof_resources.ledger.collection.responses import read_response
from dof_resources.ledger.database import Ledger
from dof_resources.storage.files import refuse_other_kind, replacing
from dof_resources.web.archive import INVENTORY_URI, Archive, is_export


@dataclass(frozen=True)
class Recording:
    names: dict[str, str]
    """Subjects' names by id, since another home gives other ids."""
    links: list[Link]
    looks: list[TaskOutcome]
    pages: dict[str, tuple[StoredPage, str | None]]
    """With the Markdown, unless the archive holds the bytes to read it from."""


def export_week(ledger: Ledger, settings: Settings, week: Week, subjects: Sequence[Subject], file: Path) -> int:
    """Write the week's archive, and give the number of pages in it."""
    from warcio.warcwriter import WARCWriter

    refuse_other_kind(file, "week exported by DOF", is_export)
    names = {subject.id: subject.name for subject in subjects}
    with ledger.read() as connection:
        keys = inventory.week_keys(connection, week.monday)
        weekly, daily = outcomes_of(connection, week.monday)
        if not keys and not weekly:
            raise BadInput(f"Week {week.label} has not been collected. Run `dof run --week {week.label}` first.")
        held = inventory.links_at(
            connection, inventory.keys_of_week(connection, week.monday, span_of(ledger, settings, week))
        )
        links = [link for key in sorted(keys) if key[0] in names for link in held[key]]
        addresses = {link.url: link.found.hit.url for link in links}
        looks = [*weekly, *(replace(outcome, failure="", reason="", evidence=()) for outcome in daily)]
        uses = Counter(map(canonical_url, addresses.values()))
        recording, count = Recording(names, links, looks, {}), 0
        try:
            with replacing(file) as beside, beside.open("wb") as stream:
                writer = WARCWriter(stream, gzip=file.suffix == ".gz", warc_version="1.1")
                for url, page in sorted(read_pages(connection, addresses).items()):
                    if response := read_response(connection, "article", url):
                        _write_page(writer, addresses[url], response)
                        count += 1
                    # An archive holds one page for an address, however many releases it has had.
                    is_only = uses[canonical_url(addresses[url])] == 1
                    is_readable = response and page.status == "fetched" and page.reader and is_only
                    text = None if is_readable else read_texts(connection, [page.text_hash]).get(page.text_hash, "")
                    recording.pages[url] = page, text
                _write_recording(writer, week, recording)
        except OSError as error:
            raise DofError(f"{file} cannot be written: {error.strerror}. Choose another place.") from None
    return count


def recorded_tasks(job: Job) -> list[Task]:
    """Tasks that stand in for discovery, where the archive is an export of this week."""
    if not (recording := _recording(job)):
        return []
    ids = _ids_here(job, recording)
    tasks = [Task(kind="recorded", key=digest(sorted(ids.items())))]
    for number, outcome in enumerate(recording.looks):
        subject_ids = tuple(ids[old] for old in outcome.subject_ids or recording.names if old in ids)
        if subject_ids:
            key, payload = digest(number, subject_ids), {"look": number}
            tasks.append(
                Task(kind="recorded", key=key, source=outcome.source, subject_ids=subject_ids, payload=payload)
            )
    return tasks


async def handle_recorded(run: Run, task: Task) -> Done | Failed:
    recording = _recording(run.job)
    assert recording
    if task.payload:
        outcome = recording.looks[task.payload["look"]]
        await run.save_evidence(task, outcome.evidence)
        if outcome.failure:
            return Failed("blocked" if outcome.failure == "blocked" else "unreadable", outcome.reason)
        return Done(partial=outcome.reason, warning=outcome.warning)
    ids = _ids_here(run.job, recording)
    await run.record_links(
        replace(link, found=replace(link.found, subject_id=ids[link.found.subject_id]), settled_in=None)
        for link in recording.links
        if link.found.subject_id in ids
    )
    return Done()


def recorded_page(job: Job, url: str) -> tuple[StoredPage, str | None] | None:
    recording = _recording(job)
    return recording.pages.get(url) if recording else None


def _ids_here(job: Job, recording: Recording) -> dict[str, str]:
    here = {subject.name: subject.id for subject in job.subjects}
    known = {old: old if old in job.by_id else here.get(name) for old, name in recording.names.items()}
    return {old: new for old, new in known.items() if new}


def _recording(job: Job) -> Recording | None:
    return _read_recording(job.archive, job.week.key) if job.archive and job.week else None


@lru_cache(maxsize=1)
def _read_recording(archive: Archive, week_key: str) -> Recording | None:
    found = archive.answer(INVENTORY_URI.format(week=week_key), 2_000_000_000)
    if isinstance(found, Failed) or found.status != 200:
        return None
    try:
        return _format().validate_json(found.body)
    except ValidationError:
        raise BadInput("The archive was exported by another version of DOF. Export it again.") from None


@cache
def _format() -> TypeAdapter[Recording]:
    return TypeAdapter(Recording)


def _write_page(writer: Any, address: str, response: Response) -> None:
    from warcio.statusandheaders import StatusAndHeaders

    def write(url: str, status: int, headers: dict[str, str], body: bytes) -> None:
        lines = [*headers.items(), ("content-length", str(len(body)))]
        http = StatusAndHeaders(f"{status} {status_names[status]}", lines, protocol="HTTP/1.1")
        dated = {"WARC-Date": f"{response.fetched_at:%Y-%m-%dT%H:%M:%SZ}"}
        record = writer.create_warc_record(
            url, "response", BytesIO(body), len(body), http_headers=http, warc_headers_dict=dated
        )
        writer.write_record(record)

    if address != response.url:
        write(address, 302, {"location": response.url}, b"")
    write(response.url, 200, dict(response.headers), response.body)


def _write_recording(writer: Any, week: Week, recording: Recording) -> None:
    body, uri = _format().dump_json(recording), INVENTORY_URI.format(week=week.key)
    writer.write_record(writer.create_warc_record(uri, "metadata", BytesIO(body), len(body), "application/json"))
