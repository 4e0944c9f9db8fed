"""A dataset that release 1.0 itself has written."""

import json
import os
import subprocess
import tarfile
from pathlib import Path

import pytest
from builds import contents, write_config
from commands import ENVIRONMENT, PYTHON, noughts

from noughts import bundle
from noughts import open as open_dataset

RELEASE_1 = "b7e9807f23113812e36c3b95f61a5924f704c5c7"
RELEASED = json.loads(Path(__file__).with_name("format_1.json").read_text())
# Release 1.0 let a user's game have this name, which is now also one of 4x4x4.
OWN = {"name": "qubic", "cells": 4, "lines": [[0, 1], [1, 2], [2, 3]]}


@pytest.fixture(scope="module")
def project(tmp_path_factory, pytestconfig):
    # At a path that stays the same, so that the release's kernels are compiled only once.
    old, project = pytestconfig.cache.mkdir("release"), tmp_path_factory.mktemp("project")
    archive = ["git", "archive", "--output", old / "source.tar", RELEASE_1]
    if subprocess.run(archive, cwd=bundle.ROOT).returncode:
        assert "CI" not in os.environ, "CI needs the whole history"
        pytest.skip("this checkout lacks the commit of release 1.0")
    with tarfile.open(old / "source.tar") as source:
        source.extractall(old, filter="data")
    write_config(project, games=["2x3k3", "super2-notakto", OWN], limits={})
    environment = {**ENVIRONMENT, "PYTHONPATH": str(old / "src")}
    subprocess.run([PYTHON, "-m", "noughts", "build"], cwd=project, env=environment, check=True)
    assert not (project / "data" / "work" / "all" / "receipts").exists()
    return project


def test_every_command_works_on_it_and_a_game_can_be_added(project):
    before = contents(project, RELEASED)
    assert all(before[name] for name in ("positions", "moves", "sequences", "matchups", "census"))
    with open_dataset(project / "data") as dataset:
        scanned = {name: dataset.scan(name).collect().height for name in before}
    assert scanned == {name: len(rows) for name, rows in before.items()}

    shown = noughts("show", "X...", "--game", "qubic", "--format", "json", cwd=project)
    assert json.loads(shown.stdout)["game"] == "qubic"
    graded = noughts(
        "annotate", "--game", "2x3k3", "--format", "json", stdin="0 3 1 4 2", cwd=project
    )
    assert [(row["outcome"], row["mistakes"]) for row in json.loads(graded.stdout)] == [
        ("first", [4])
    ]
    exported = noughts("export", "--game", "super2-notakto", "--number", "all", cwd=project)
    assert exported.stdout.count("\n") == 1 + 9_936
    assert "checks pass" in noughts("verify", cwd=project).stdout

    assert noughts("build", "--add", "2x3k2-gravity", cwd=project).stderr == ""
    assert "checks pass" in noughts("verify", cwd=project).stdout
    after = contents(project)
    assert [row[0] for row in after["games"]][-2:] == ["qubic", "2x3k2-gravity"]
    for name in before.keys() - {"methods", "games"}:
        kept = {repr(row[: len(RELEASED[name])]) for row in after[name]}  # new columns go last
        assert set(map(repr, before[name])) <= kept, name
