"""A month's digests, as Markdown and HTML."""

import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from functools import partial

from dof_core.language.display import counted, day_text, label, plain, safe_link
from dof_core.model.rows import JudgedEvent
from dof_core.model.week import monday_of
from dof_core.render.dashboard.topics import spike_text, story_facts
from dof_core.render.html import render_page
from dof_core.topics.digest import TopicDigest
from dof_core.topics.months import month_text
from dof_core.topics.rows import TopicVolume

OVERVIEW_HEADING = "## Overview"
_SECTIONS = {"valid": "Signals", "pending": "Not judged yet", "rejected": "Other coverage"}
_OTHER_COPIES = 5
# A full stop is escaped only where a renderer would make a list or a link of it.
_MARKUP = re.compile(r"[\\`*_\[\]<>|&~#$@{}]|^[-+=]|:(?=//)|(?<=www)\.|^\d+[.)]", re.IGNORECASE)


def render_digests(
    month: date, digests: Sequence[TopicDigest], gap: str, folders: Mapping[date, str] | None = None
) -> dict[str, bytes]:
    """The files of the month's folder, by name. `gap` says which weeks are missing; `folders` has the others'."""
    dashboards = {monday: f"../../reports/{folder}/dashboard.html" for monday, folder in (folders or {}).items()}
    page = partial(render_page, styles=["digest"], month=month_text(month), gap=gap, dashboards=dashboards)
    files = {"index.html": page("digest_index.html", digests=digests)}
    for digest in digests:
        files[f"{digest.topic.id}.html"] = page(
            "digest.html",
            digest=digest,
            sections=_sections(digest),
            notes=_notes(digest),
            spikes=[(_spike_note(spike), dashboards.get(monday_of(spike.day))) for spike in digest.spikes],
            facts=story_facts,
            others=_other_copies,
        )
        files[f"{digest.topic.id}.md"] = "\n\n".join(_markdown(digest, gap)).encode() + b"\n"
    return files


def _sections(digest: TopicDigest) -> dict[str, list[tuple[int, JudgedEvent]]]:
    sections: dict[str, list[tuple[int, JudgedEvent]]] = {}
    for number, story in enumerate(digest.stories, 1):
        sections.setdefault(_SECTIONS.get(story.status, _SECTIONS["rejected"]), []).append((number, story))
    return sections


def _notes(digest: TopicDigest) -> list[str]:
    read = len(digest.stories) + digest.unlisted
    seen = f"{counted(digest.volume, 'story', 'stories')} seen in {counted(digest.days_seen, 'day')}; {read:,} read"
    notes = [
        seen + (f", of which the first {len(digest.stories)} are listed." if digest.unlisted else ".")
        if digest.days_seen or read
        else "No source has looked for this topic in this month, so nothing is known of it.",
    ]
    return notes + [f"There is no overview. {digest.overview_problem}"] * bool(digest.overview_problem)


def _spike_note(spike: TopicVolume) -> str:
    return f"Spike: {spike_text(spike)}."


def _other_copies(story: JudgedEvent) -> list[tuple[str, str]]:
    """An outlet and a link for each further origin."""
    firsts = {copy.origin: copy for copy in reversed(story.copies)}
    return [(copy.outlet, copy.link) for copy in story.copies[1:] if firsts[copy.origin] is copy][:_OTHER_COPIES]


def _markdown(digest: TopicDigest, gap: str) -> Iterator[str]:
    topic = digest.topic
    yield f"# {_text(topic.name)}: {month_text(digest.month)}"
    yield f"{label(topic.kind)} in {_text(topic.group)}."
    yield from map(_text, filter(None, (*_notes(digest), *map(_spike_note, digest.spikes), gap)))
    if digest.overview:
        yield OVERVIEW_HEADING
        yield "Written by a language model. The numbers point to the stories below."
        yield "\n".join(
            f"- {_text(claim.text)} ({', '.join(_link(str(n), digest.stories[n - 1].link) for n in claim.stories)})"
            for claim in digest.overview
        )
    for title, stories in _sections(digest).items():
        yield f"## {title}"
        for number, story in stories:
            yield f"### {number}. {_link(story.title, story.link)}"
            yield _text(f"{day_text(story.published)} · {story_facts(story)}")
            if story.status == "valid" and story.summary:
                yield _text(story.summary)
            if others := _other_copies(story):
                yield "Also in " + ", ".join(_link(*other) for other in others)


def _text(outside: str) -> str:
    return _MARKUP.sub(lambda found: f"{found[0][:-1]}\\{found[0][-1]}", plain(outside, 2_000))


def _link(words: str, url: str) -> str:
    return f"[{_text(words)}](<{link}>)" if (link := safe_link(url)) else _text(words)
