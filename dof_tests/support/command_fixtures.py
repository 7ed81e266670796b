"""The `dof` command, run in this process so that Dagster is imported once."""

import csv
import json
import os
import sys
from dataclasses import dataclass
from unittest import mock

import pytest

from dof_resources.storage.report_folder import files_in


@dataclass
class Ran:
    code: int
    out: str
    err: str


@pytest.fixture(scope="session")
def definitions(tmp_path_factory):
    """Partitions are fixed when the definitions load, so these start early enough for every test."""
    folder = tmp_path_factory.mktemp("definitions")
    (folder / "first-week.txt").write_text("2023-01-02\n")
    with mock.patch.dict(os.environ, DOF_HOME=str(folder)):
        from dof_assets.definitions import defs
    return defs


@pytest.fixture
def dof(definitions, capsys, monkeypatch):
    from dof_cli.main import main

    def run(*words, home=None, expect=0):
        monkeypatch.setattr(sys, "argv", ["dof", *map(str, words), *(["--home", str(home.path)] if home else [])])
        with mock.patch.dict(os.environ), pytest.raises(SystemExit) as ending:
            main()
        ran = Ran(ending.value.code or 0, *capsys.readouterr())
        assert ran.code == expect, ran.out + ran.err
        return ran

    return run


def report_rows(home, week, name):
    with (home.reports.of(week.monday) / name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def report_bytes(home, week):
    folder = home.reports.of(week.monday)
    return {name: (folder / name).read_bytes() for name in files_in(folder)}


def manifest(home, week):
    return json.loads((home.reports.of(week.monday) / "manifest.json").read_bytes())
