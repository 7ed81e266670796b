import json
import re
from contextlib import closing
from http.client import HTTPConnection

import pytest

from dof_core.render.html import render_page
from dof_core.render.manifest import FORMAT
from dof_pipeline.review.inbox import OwedRebuilds
from dof_pipeline.serving.server import MAX_BODY, serving_reports
from dof_resources.storage.files import write_whole

WEEK = "2026-12-21"


@pytest.fixture
def address(home, ledger):
    files = {"dashboard.html": render_page("base.html"), "deck.pptx": b"deck", "owners/ana.html": b"for Ana"}
    manifest = json.dumps({"format": FORMAT, "files": dict.fromkeys([*files, "linked.csv"], "")}).encode()
    for name, content in (files | {"manifest.json": manifest, "notes.txt": b"private"}).items():
        write_whole(home.path / "reports" / WEEK / name, content)
    for name in ("reports/index.html", "digests/2026-12/theme-cooling.html", "settings.yaml"):
        write_whole(home.path / name, f"# {name}".encode())
    (home.path / "reports" / WEEK / "linked.csv").symlink_to(home.path / "settings.yaml")
    with serving_reports(home, 0) as url:
        yield url


def ask(address, path, body=None, **headers):
    with closing(HTTPConnection(address.removeprefix("http://"))) as connection:
        named = {name.replace("_", "-"): value for name, value in headers.items() if value is not None}
        connection.request("GET" if body is None else "POST", path, body, named)
        response = connection.getresponse()
        return response.status, response.read().decode()


def post(address, body, **headers):
    token = re.search('data-token="(.+?)"', ask(address, f"/{WEEK}/dashboard.html")[1])[1]
    return ask(address, "/decisions", body, **{"Origin": address, "X_DOF_Token": token} | headers)


def test_it_hands_out_report_files_the_index_and_digests_and_nothing_else(address):
    for path, content in {
        "/": "# reports/index.html",
        "/reports/index.html": "# reports/index.html",
        f"/{WEEK}/deck.pptx?x=1": "deck",
        f"/reports/{WEEK}/owners/ana.html": "for Ana",
        "/digests/2026-12/theme-cooling.html": "# digests/2026-12/theme-cooling.html",
    }.items():
        assert ask(address, path) == (200, content)
    for path in (
        *("/settings.yaml", "/ledger.sqlite", "/../settings.yaml", "/digests/2026-12/../../settings.yaml"),
        *(f"/{WEEK}/{name}" for name in ("notes.txt", "linked.csv", "owners", "%2e%2e/%2e%2e/settings.yaml", "%00")),
        *("/2026-13-45/deck.pptx", "/2026-12-14/deck.pptx", "/digests/", f"/digests/2026-12/{'x' * 400}.md"),
    ):
        assert ask(address, path)[0] == 404, path


def test_it_answers_only_to_its_own_name(address):
    port = address.rpartition(":")[2]
    assert ask(address, "/", Host=f"localhost:{port}")[0] == 200
    assert ask(address, f"/{WEEK}/dashboard.html", Host=f"rebound.example:{port}")[0] == 403


def test_it_takes_decisions_only_from_its_own_pages(address):
    assert post(address, "[]") == (200, '{"changed": 0}')
    strangers = ({"Origin": "https://other.example"}, {"Origin": "null"}, {"Origin": None})
    for headers in (*strangers, {"X_DOF_Token": "guess"}, {"X_DOF_Token": None}):
        assert post(address, "[]", **headers)[0] == 403, headers


def test_bad_input_is_named_and_changes_nothing(address, home):
    for body, problem in {
        "not JSON": "no list of decisions",
        '[{"event_id": "a", "choice": "maybe"}]': "choice: ",
        '[{"event_id": "a", "verdict": "accept"}]': "no field 'verdict'",
        '[{"event_id": "a", "choice": "accept"}]': "'a' is no event of this home",
    }.items():
        status, reply = post(address, body)
        assert (status, problem in reply) == (422, True), reply
    assert post(address, "", Content_Length=str(MAX_BODY + 1))[0] == 413
    assert OwedRebuilds(home.review_inbox).debts() == {}


def test_a_port_that_is_taken_gives_way_to_another(address, home):
    with serving_reports(home, int(address.rpartition(":")[2])) as other:
        assert other != address
        assert other.startswith("http://127.0.0.1:")
        assert ask(other, "/")[0] == 200
