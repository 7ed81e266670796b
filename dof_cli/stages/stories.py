"""Which rows tell the same story, within each group."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from datetime import date, datetime

from dof_cli.stages import Inputs, Measures, Row, Stage
from dof_cli.stages.match import subject_of
from dof_cli.stages.measures import f1, mean
from dof_core.model.errors import BadInput
from dof_core.model.hashing import digest
from dof_core.model.urls import canonical_url, site_of
from dof_core.reading.dates.datetext import parse_date
from dof_core.stories.documents import Document
from dof_core.stories.merge import merge_copies


def run(inputs: Inputs) -> list[Row]:
    batches: defaultdict[tuple[str, str], list[int]] = defaultdict(list)
    for place, row in enumerate(inputs.rows):
        batches[_group(row), row["company"]].append(place)
    documents = [_document(row) for row in inputs.rows]
    embed, results = inputs.home.embedder.embed, {}
    for batch, places in batches.items():
        subject = subject_of(inputs.rows[places[0]])
        stories = merge_copies(subject, [documents[place] for place in places], embed, inputs.home.settings.merge)
        for number, story in enumerate(stories):
            name = digest(*batch, number, min(canonical_url(document.url) for document in story.documents), size=8)
            # By identity, since two rows may be alike in every field.
            results.update({id(document): {"story": name} for document in story.documents})
    return [results[id(document)] for document in documents]


def _group(row: Row) -> str:
    return str(row.get("group", row["company"]))


def _document(row: Row) -> Document:
    url, website = str(row.get("url") or ""), str(row.get("website") or "")
    official = bool(website) and site_of(url) == site_of(website)
    return Document(url, row["title"], str(row.get("text") or ""), _day(row), official=official)


def _day(row: Row) -> date | None:
    try:
        return datetime.fromisoformat(str(row["published"])).date() if row.get("published") else None
    except ValueError:
        if stamp := parse_date(str(row["published"]), "feed"):
            return stamp.day
        raise BadInput(
            f"Row {row['id']}: {row['published']!r} is not a date, or could be two. Write one such as 2026-12-14."
        ) from None


def b_cubed(found: Sequence[Hashable], true: Sequence[Hashable]) -> Measures:
    """Precision and recall of each row's story, averaged over the rows."""
    pairs = list(zip(found, true, strict=True))
    both, found_sizes, true_sizes = Counter(pairs), Counter(found), Counter(true)
    precision = mean(both[pair] / found_sizes[pair[0]] for pair in pairs)
    recall = mean(both[pair] / true_sizes[pair[1]] for pair in pairs)
    return {"rows": len(pairs), "precision": precision, "recall": recall, "f1": f1(precision, recall)}


def score(rows: Sequence[Row], results: Sequence[Row]) -> Measures:
    labelled = [(row, result) for row, result in zip(rows, results, strict=True) if row.get("story") is not None]
    found, true = [result["story"] for _, result in labelled], [(_group(row), str(row["story"])) for row, _ in labelled]
    return b_cubed(found, true) if labelled else {}


STAGE = Stage(required=("company", "title"), run=run, score=score)
