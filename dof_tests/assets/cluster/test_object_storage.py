"""Tables and reports on an S3 server on loopback."""

import json
import logging
import os
from datetime import date
from uuid import uuid4

import pytest
import s3fs
from moto.server import ThreadedMotoServer

from dof_core.catalog import RANKINGS
from dof_core.render.manifest import FORMAT
from dof_demo.home import write_home
from dof_resources.storage.report_folder import MANIFEST, damaged_files, file_hash, read_manifest

MONDAY = date(2026, 3, 2)


@pytest.fixture(scope="module")
def s3(tmp_path_factory):
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    server = ThreadedMotoServer("127.0.0.1", 0, verbose=False)
    server.start()
    nowhere = str(tmp_path_factory.mktemp("aws") / "none")
    variables = {
        "ENDPOINT_URL": f"http://127.0.0.1:{server.get_host_and_port()[1]}",
        "ACCESS_KEY_ID": "dummy",
        "SECRET_ACCESS_KEY": "dummy",
        "DEFAULT_REGION": "eu-west-1",
        "EC2_METADATA_DISABLED": "true",
        "CONFIG_FILE": nowhere,
        "SHARED_CREDENTIALS_FILE": nowhere,
    }
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("AWS_")]:
            patch.delenv(name)
        for name, value in variables.items():
            patch.setenv(f"AWS_{name}", value)
        patch.setenv("no_proxy", "127.0.0.1")
        store = s3fs.S3FileSystem(endpoint_url=variables["ENDPOINT_URL"])
        store.mkdir("team", region_name="eu-west-1")
        yield store
    server.stop()


@pytest.fixture
def home(s3, fictional_web, tmp_path):
    settings = {"storage": f"s3://team/{uuid4().hex}", "collect": {"browser": {"instances": 0}}}
    home = write_home(fictional_web.world, tmp_path / "home", settings)
    yield home
    home.ledger.close()


def staged(home, text):
    manifest = json.dumps({"format": FORMAT, "files": {"deck.pptx": file_hash(text)}}).encode()
    return home.reports.staged(MONDAY, {MANIFEST: manifest, "deck.pptx": text, "review.xlsx": text})


def publish(home, text):
    with staged(home, text) as folder, home.reports.swapped_in(MONDAY, folder):
        pass


def deck(home):
    assert not damaged_files(home.reports.of(MONDAY))
    return (home.reports.of(MONDAY) / "deck.pptx").read_bytes()


def test_every_command_works_on_the_bucket(dof, reported, week, tmp_path):
    assert not (reported.path / "tables").exists()
    assert not (reported.path / "reports").exists()
    folder = reported.reports.of(week.monday)
    assert f'href="{folder.name}/dashboard.html"' in (folder.parent / "index.html").read_text("utf-8")
    assert week.label in dof("status", home=reported).out
    picks = read_manifest(folder)["counts"]["picks"]
    assert dof("sql", "SELECT count(*) FROM rankings WHERE pick", home=reported).out.split()[-1] == str(picks)
    pick = next(signal for signal in reported.tables.read(RANKINGS, week.monday) if signal.pick)
    assert pick.company in dof("why", pick.link, home=reported).out
    (tmp_path / "review.xlsx").write_bytes((folder / "review.xlsx").read_bytes())
    dof("review", "import", tmp_path / "review.xlsx", home=reported)

    reported.tables.published.file(RANKINGS, week.monday).write_bytes(b"torn")
    assert "is damaged" in dof("sql", "FROM rankings", home=reported, expect=1).err


def test_an_edition_counts_only_when_it_is_whole(home, monkeypatch):
    publish(home, b"first")
    kind, seen = type(home.storage), []
    write = kind.write_bytes

    def watched(file, content):
        seen.append(deck(home))
        write(file, content)

    monkeypatch.setattr(kind, "write_bytes", watched)
    publish(home, b"second")
    assert seen == [b"first"] * 3
    assert deck(home) == b"second"
    publish(home, b"second")
    assert home.reports.of(MONDAY).name == f"{MONDAY}.2"
    assert (home.reports.root / f"{MONDAY}.1" / "deck.pptx").read_bytes() == b"first"


def test_a_failed_or_killed_publication_leaves_the_old_report(home):
    publish(home, b"first")
    with pytest.raises(OSError, match="ledger"), staged(home, b"second") as new, home.reports.swapped_in(MONDAY, new):
        raise OSError("the ledger failed")
    assert deck(home) == b"first"

    (home.reports.root / f"{MONDAY}.2" / "left.csv").write_bytes(b"by a killed run")
    assert deck(home) == b"first"
    publish(home, b"third")
    assert {file.name for file in home.reports.of(MONDAY).iterdir()} == {MANIFEST, "deck.pptx", "review.xlsx"}


def test_a_missing_bucket_stops_the_run_before_any_work(dof, s3, fictional_web, tmp_path):
    home = write_home(fictional_web.world, tmp_path / "other", {"storage": "s3://absent/dof"})
    assert "Check the `storage` setting" in dof("run", home=home, expect=1).err
    assert not fictional_web.requests()
