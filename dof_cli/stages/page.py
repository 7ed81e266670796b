"""The `page` stage: a page's title, text and date."""

import re
from collections import Counter
from collections.abc import Sequence
from datetime import UTC, datetime

from dof_cli.stages import Measures, Row, Stage
from dof_cli.stages.measures import f1, mean, share
from dof_core.reading.article.markdown import plain_text
from dof_core.reading.dates.ladder import choose_date
from dof_core.reading.page import read_page
from dof_core.reading.problems import Problem

_SHINGLE_WORDS = 4


def read(body: bytes, url: str) -> Row:
    today = datetime.now(UTC).date()
    page = read_page(body, url, seen_on=today)
    stamp = choose_date(page.stamps, seen_on=today)
    return {
        "title": page.title,
        "text": plain_text(page.markdown),
        "date": stamp and stamp.day.isoformat(),
        "date_source": stamp and stamp.rung,
        "date_confidence": stamp and stamp.confidence,
        "blocked": bool(page.problem and page.problem.is_wall),
        **status_of(page.problem),
    }


def status_of(problem: Problem | None) -> Row:
    return {"status": problem.kind, "reason": problem.reason} if problem else {"status": "read", "reason": ""}


def score(rows: Sequence[Row], results: Sequence[Row]) -> Measures:
    pairs = list(zip(rows, results, strict=True))
    dated = [(str(row["date"])[:10], result) for row, result in pairs if row.get("date")]
    texts = [text_f1(result["text"], str(row["body"])) for row, result in pairs if row.get("body")]
    return _date_measures(dated) | ({"pages with a text": len(texts), "text F1": mean(texts)} if texts else {})


def text_f1(found: str, true: str) -> float:
    ours, theirs = _shingles(found), _shingles(true)
    common = (ours & theirs).total()
    return f1(share(common, ours.total()), share(common, theirs.total()))


def _shingles(text: str) -> Counter[tuple[str, ...]]:
    words = re.findall(r"\w+", text)
    starts = range(max(len(words) - _SHINGLE_WORDS + 1, bool(words)))
    return Counter(tuple(words[start : start + _SHINGLE_WORDS]) for start in starts)


def _date_measures(dated: list[tuple[str, Row]]) -> Measures:
    if not dated:
        return {}
    answered = [(result["date_source"], result["date"] == true) for true, result in dated if result["date"]]
    right = sum(is_right for _, is_right in answered)
    measures = {
        "pages with a date": len(dated),
        "dates right": right / len(dated),
        "dates wrong": (len(answered) - right) / len(dated),
        "dates none": 1 - len(answered) / len(dated),
    }
    for rung, count in Counter(rung for rung, _ in answered).most_common():
        measures[f"right by {rung} ({count})"] = answered.count((rung, True)) / count
    return measures


STAGE = Stage(required=("url", "file"), run=lambda inputs: inputs.each_page(read), score=score)
