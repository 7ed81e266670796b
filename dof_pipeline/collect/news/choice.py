"""Choosing a company's best stories of each week, and fetching one readable copy of each."""

import asyncio
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date

from dof_core.collect.links import Link
from dof_core.collect.news.choice import Chosen, best_stories
from dof_core.collect.news.search import CANDIDATE, DEEPER, OUT_OF_RANGE, SECOND_SOURCE, monthly_start
from dof_core.collect.tasks import CHOOSE, Done, Found, Task
from dof_core.inputs.taxonomy import Taxonomy
from dof_core.model.hashing import digest
from dof_core.model.hits import Failed
from dof_core.model.rows import BY_HEADLINE
from dof_core.model.subjects import Subject
from dof_core.model.week import Week, monday_of
from dof_core.signals.embedded.judge import judge_version
from dof_core.stories.documents import Document
from dof_core.stories.merge import story_of
from dof_pipeline.collect.engine.context import Run, fetch_task, storable_url
from dof_pipeline.collect.engine.fetch import fetch_page
from dof_pipeline.collect.engine.job import Job
from dof_pipeline.collect.news.sources.registry import sources_of
from dof_pipeline.collect.news.sources.search import SearchSource
from dof_pipeline.embedded import embedded_judge
from dof_resources.ledger.collection.inventory import links_between
from dof_resources.ledger.collection.news import queued_fetches, read_notes, save_notes


def plan_choices(job: Job, week: Week) -> Iterator[Task]:
    sources = job.settings.sources
    rules = digest(
        judge_version(),
        sources.stories_per_company,
        sources.copies_tried,
        job.settings.merge.model_dump_json(),
        size=6,
    )
    topic_rules = digest(job.settings.topics.model_dump_json(), size=6)
    for subject in job.subjects:
        if first := job.first if subject.is_weekly else monthly_start(week):
            task = Task(
                kind="choose",
                key=f"{subject.id} {first} {rules}",
                subject_ids=(subject.id,),
                payload={"first": str(first)},
                phase=CHOOSE,
            )
            if subject.kind == "account":
                yield task
            else:
                # Its important stories go with the accounts'. The rest wait for one batch, after any deeper search.
                yield replace(task, key=f"{task.key} {topic_rules}", payload={**task.payload, "important": True})
                yield replace(task, key=f"{task.key} {topic_rules} rest", phase=CHOOSE + 2)


def lone_stories_key(job: Job, subject_id: str) -> str:
    return f"alone {job.scope} {subject_id}"


def spiked_key(job: Job, subject_id: str) -> str:
    return f"spiked {job.scope} {subject_id}"


async def handle_choice(taxonomy: Taxonomy, run: Run, task: Task) -> Done:
    job, subject = run.job, run.job.subject(task.subject_ids[0])
    links = await run.ledger.read(links_between, subject.id, date.fromisoformat(task.payload["first"]), job.last)
    links = [link for link in links if job.span.calls_for(subject.id, link.day)]
    if not (candidates := list(filter(_is_candidate, links))):
        return Done()
    early = [link.found for link in candidates if link.found.state == "dropped"]
    await run.record(replace(found, state="surplus", reason=CANDIDATE) for found in early)
    own = await _own_pages(run, [link for link in links if link.found.channel not in {"news", "wire"}])
    taken = {document.url for document in own}
    weeks: dict[date, dict[str, Link]] = defaultdict(dict)
    for link in sorted(candidates, key=lambda link: not link.found.official):
        if link.url not in taken:
            taken.add(link.url)
            weeks[monday_of(link.day or link.found_in)][link.url] = link

    settings, reads, alone = job.settings, [], []
    count = await _places(run, subject)
    # A newsroom that fails again reopens this task, and leaves it the same stories to choose from.
    offered = digest(count, own, [(link.url, link.found.hit.title, link.day) for link in candidates], size=8)
    done_key = f"chosen {job.scope} {task.key}"
    if not job.refresh and (await run.ledger.read_batched(read_notes, done_key)).get(done_key) == offered:
        return Done()
    judge = embedded_judge(taxonomy, job.embed)
    least = settings.topics.important if task.payload.get("important") else 0
    for monday, by_url in weeks.items():
        hits = [_document(link, link.found.hit.title, link.day) for link in by_url.values()]
        chosen = await run.compute(best_stories, subject, hits, own, count, settings.merge, judge.worth)
        stories = [story for story in chosen if story.is_fetched]
        unfetched = (by_url[story.copies[0].url].found for story in chosen if not story.is_fetched)
        await run.record(replace(found, state="surplus", reason=BY_HEADLINE) for found in unfetched)
        reads += [(story, by_url) for story in stories if story.importance >= least]
        if monday == monday_of(job.last):
            alone = [
                [s.importance, str(day), s.copies[0].url]
                for s in stories
                if (day := s.copies[0].published)
                and story_of(subject, s.copies, settings.merge).verification == "single_source"
            ]
    await run.ledger.write_batched(save_notes, (lone_stories_key(job, subject.id), alone))
    settled = await asyncio.gather(*(_read_a_copy(run, story, by_url) for story, by_url in reads))
    if all(settled):
        await run.ledger.write_batched(save_notes, (done_key, offered))
    return Done(again=not all(settled))


async def _places(run: Run, subject: Subject) -> int:
    """How many of a week's stories are fetched."""
    settings, key = run.job.settings, spiked_key(run.job, subject.id)
    if subject.kind == "account":
        return settings.sources.stories_per_company
    has_spiked = key in await run.ledger.read_batched(read_notes, key)
    return settings.topics.stories_per_topic + has_spiked * settings.topics.spikes.more_stories


def _is_candidate(link: Link) -> bool:
    """A hit that was out of one search's range is in range for its own week."""
    found = link.found
    is_news = found.channel in {"news", "wire"} and not found.source.endswith(SECOND_SOURCE)
    return is_news and (found.state != "dropped" or found.reason == OUT_OF_RANGE)


async def _own_pages(run: Run, links: Sequence[Link]) -> list[Document]:
    """The releases and filings that could be read. One that could not leaves its story to the news."""
    wanted = {link.url: link for link in links if link.found.state == "wanted"}
    queued = await run.ledger.read(queued_fetches, run.job.scope, list(wanted))
    tasks = [fetch_task(run.job, url, link.found.hit) for url, link in wanted.items()]
    fetches = (fetch_page(run, replace(task, payload=queued.get(task.key, task.payload))) for task in tasks)
    pages = await asyncio.gather(*fetches, return_exceptions=True)  # A page's own task reports its errors.
    return [
        _document(link, title, page.day or link.day)
        for link, page in zip(wanted.values(), pages, strict=True)
        if not isinstance(page, BaseException) and page.status == "fetched" and (page.day or link.day)
        for title in sorted({link.found.hit.title, page.title} - {""})
    ]


async def _read_a_copy(run: Run, story: Chosen, links: Mapping[str, Link]) -> bool:
    """Try the copies in turn. False if a passing failure left the story unread."""
    is_final, hidden = True, list[Found]()
    for copy in story.copies[: run.job.settings.sources.copies_tried]:
        found = replace(links[copy.url].found, state="wanted", reason="")
        source = sources_of(run).get(found.source.removesuffix(DEEPER))
        hit = await source.resolve(run, found.hit) if isinstance(source, SearchSource) else found.hit
        if isinstance(hit, Failed):
            is_final = False
            hidden.append(found)
            continue
        try:
            page = await fetch_page(run, fetch_task(run.job, storable_url(hit.url), hit))
        finally:
            await run.record([replace(found, hit=hit)])
        if page.status == "fetched":
            return True
        is_final &= page.status != "pending"
    # A link that could not be decoded is blocked when fetched, so its story is at least known by its headline.
    await run.record(hidden[:1])
    return is_final


def _document(link: Link, title: str, day: date | None) -> Document:
    found = link.found
    return Document(
        link.url, title, published=day, outlet=found.hit.outlet, channel=found.channel, official=found.official
    )
