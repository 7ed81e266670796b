import pytest

from dof_cli.stages import Inputs, listing, page
from dof_cli.stages.files import read_rows
from dof_core.model.errors import BadInput


@pytest.mark.parametrize(
    ("name", "stage", "floors"),
    [
        ("dates", page.STAGE, {"dates right": 0.89}),
        ("articles", page.STAGE, {"text F1": 0.95}),
        ("newsrooms", listing.STAGE, {"link recall": 0.97, "link precision": 0.97, "dates right": 0.95}),
    ],
)
def test_quality_holds(shared, home, name, stage, floors):
    folder = shared / "data" / name
    rows = read_rows(folder / "labels.jsonl", stage.required)
    measures = stage.score(rows, list(stage.run(Inputs(rows, folder, home))))
    assert {name: measures[name] for name, floor in floors.items() if measures[name] < floor} == {}


def run(stage, tmp_path, home, html, **labels):
    (tmp_path / "page.html").write_text(html, encoding="utf-8")
    rows = [{"id": 1, "url": "https://velmora.example/news", "file": "page.html"} | labels]
    results = list(stage.run(Inputs(rows, tmp_path, home)))
    return results[0], stage.score(rows, results)


def test_the_page_stage_prints_plain_text_and_counts_a_wrong_date(tmp_path, home):
    html = "<h1>Depot opens</h1><p>4 May 2020</p><p>Velmora has opened a depot today.</p><ul><li>It is cold</li></ul>"
    result, measures = run(
        page.STAGE, tmp_path, home, html, date="2020-05-05", body="Velmora has opened a depot today."
    )
    assert (result["text"], result["date"]) == ("Velmora has opened a depot today.\n\nIt is cold", "2020-05-04")
    assert (result["date_source"], result["blocked"]) == ("dateline", False)
    assert (measures["dates wrong"], measures["text F1"]) == (1, pytest.approx(2 / 3))


def test_a_wall_is_blocked_and_rows_without_labels_have_no_score(tmp_path, home):
    result, measures = run(page.STAGE, tmp_path, home, "<h1>Access denied</h1>")
    assert (result["blocked"], result["status"], result["text"], measures) == (True, "bot_check", "", {})


def test_the_listing_stage_scores_links(tmp_path, home):
    html = "".join(f"<p><a href='/news/{n}'>Velmora opens its depot number {n}</a> {n} May 2020</p>" for n in (1, 2))
    result, measures = run(listing.STAGE, tmp_path, home, html, items=[{"url": "https://velmora.example/news/1"}])
    assert [item["date"] for item in result["items"]] == ["2020-05-01", "2020-05-02"]
    assert (measures["link precision"], measures["link recall"]) == (0.5, 1)
    with pytest.raises(BadInput, match="each with a `url`"):
        run(listing.STAGE, tmp_path, home, html, items=["/news/1"])
