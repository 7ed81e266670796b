"""The `listing` stage: the article links of a newsroom's page."""

from collections.abc import Sequence

from dof_cli.stages import Measures, Row, Stage
from dof_cli.stages.measures import mean, precision_recall
from dof_cli.stages.page import status_of
from dof_core.model.errors import BadInput
from dof_core.model.urls import canonical_url
from dof_core.reading.listings.listing import read_listing


def read(body: bytes, url: str) -> Row:
    listing = read_listing(body, url)
    items = [
        {"url": item.url, "title": item.title, "date": item.stamp and item.stamp.day.isoformat()}
        for item in listing.items
    ]
    return {"items": items, "next_pages": listing.next_pages, "feeds": listing.feeds} | status_of(listing.problem)


def score(rows: Sequence[Row], results: Sequence[Row]) -> Measures:
    pairs = zip(rows, results, strict=True)
    pages = [(_dates(result), _dates(row)) for row, result in pairs if row.get("items") is not None]
    if not pages:
        return {}
    links = [precision_recall(set(found), set(true)) for found, true in pages]
    dates = [found[url] == day for found, true in pages for url, day in true.items() if day and url in found]
    return {
        "pages": len(pages),
        "link precision": mean(precision for precision, _ in links),
        "link recall": mean(recall for _, recall in links),
    } | ({"dates right": mean(dates)} if dates else {})


def _dates(row: Row) -> dict[str, str | None]:
    try:
        return {canonical_url(item["url"]): item.get("date") for item in row["items"]}
    except (TypeError, KeyError, AttributeError):
        raise BadInput(f"Row {row.get('id')}: write `items` as a list of objects, each with a `url`.") from None


STAGE = Stage(required=("url", "file"), run=lambda inputs: inputs.each_page(read), score=score)
