"""Fits the weights that turn an event's copies into a confidence, on companies that the network has not seen."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from sklearn.linear_model import LogisticRegression

from dof_core.collect.news.search import reason_to_drop
from dof_core.inputs.settings.merge import MergeSettings
from dof_core.inputs.taxonomy import default_taxonomy
from dof_core.model.embedding import Embed
from dof_core.model.hits import Hit
from dof_core.model.rows import Copy, Event
from dof_core.model.subjects import Subject
from dof_core.names.matcher import NameMatcher
from dof_core.signals.cases import case_of
from dof_core.signals.embedded.evidence import Testimony
from dof_core.signals.embedded.judge import REPORTED, EmbeddedJudge
from dof_core.signals.verdict import Case
from dof_core.stories.documents import Document
from dof_core.stories.merge import merge_copies
from training.judge.pairs import Pair

Labelled = tuple[Case, Event, list[Pair]]


def labelled_cases(pairs: Sequence[Pair], matcher: NameMatcher, embed: Embed) -> Iterator[Labelled]:
    """The events that a run would put to the judge, each with the labelled headlines in it."""
    groups: dict[tuple[str, Subject], dict[str, Pair]] = defaultdict(dict)
    for pair in pairs:
        if pair.official or not reason_to_drop(pair.subject, Hit("", pair.title), matcher):
            groups[pair.span, pair.subject][f"https://{pair.host}/{pair.id}"] = pair
    for (_, subject), by_url in groups.items():
        documents = [
            Document(url, p.title, p.text, p.published, p.host, official=p.official) for url, p in by_url.items()
        ]
        for story in merge_copies(subject, documents, embed, MergeSettings()):
            lead, members = story.documents[0], [by_url[document.url] for document in story.documents]
            copies = tuple(
                Copy(
                    url=d.url,
                    link=d.url,
                    title=d.title,
                    outlet=d.outlet,
                    published=d.published,
                    origin=origin,
                    official=d.official,
                )
                for d, origin in zip(story.documents, story.origin_names, strict=True)
            )
            day = min(pair.published for pair in members)
            event = Event(
                event_id=lead.url,
                subject_id=subject.name,
                company=subject.name,
                title=lead.title,
                link=lead.url,
                published=day,
                copies=copies,
            )
            yield case_of(subject, event, lead.text, (), MergeSettings()), event, members


def true_event(members: Sequence[Pair]) -> dict[str, Any] | None:
    """The one that most of them tell."""
    events = {pair.event["id"]: pair.event for pair in members if pair.event}
    votes = Counter(pair.event["id"] for pair in members if pair.event)
    return events[votes.most_common(1)[0][0]] if votes else None


def fit_evidence(judge: EmbeddedJudge, cases: Sequence[Labelled]) -> dict[str, dict[str, float]]:
    categories, real, strong = list(default_taxonomy().categories), [], []
    for case, _, members in cases:
        testimony, truth = judge.testimony(case), true_event(members)
        if not isinstance(testimony, Testimony) or testimony.reports.max() < REPORTED / 2:
            continue
        is_right = bool(truth and (truth["timing"], truth["category"]) == ("new", categories[testimony.category]))
        # Comment on an event is mostly a repeat of its report.
        is_right &= any(pair.telling == "report" and pair.event == truth for pair in members)
        real.append((testimony.features, is_right))
        if truth and is_right:
            strong += [(testimony.strength_features(level), truth["strength"] >= level) for level in range(2, 6)]
    return {"confidence": _logistic(real), "strength": _logistic(strong)}


def _logistic(rows: Sequence[tuple[dict[str, float], bool]]) -> dict[str, float]:
    model = LogisticRegression(C=0.3, max_iter=500)
    model.fit([list(features.values()) for features, _ in rows], [label for _, label in rows])
    weights = zip(("bias", *rows[0][0]), (*model.intercept_, *model.coef_[0]), strict=True)
    return {name: round(float(weight), 3) for name, weight in weights}
