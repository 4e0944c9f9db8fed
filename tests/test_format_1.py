"""Datasets that earlier releases themselves have written, each named for its commit."""

import json
import tarfile
from pathlib import Path

import pytest
from builds import build, contents, write_config
from commands import noughts

from noughts import open as open_dataset

RELEASED = json.loads(Path(__file__).with_name("format_1.json").read_text())


@pytest.fixture(params=["b7e9807", "93f4f15", "0b50ccc"])
def project(request, tmp_path):
    """One of its games is a user's own, called qubic, which is now also a name of 4x4x4."""
    with tarfile.open(Path(__file__).with_name("released") / f"{request.param}.tar.xz") as stored:
        stored.extractall(tmp_path, filter="data")
    return tmp_path


@pytest.mark.slow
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

    noughts("build", "--add", "2x3k2-gravity", cwd=project)
    assert not (project / "data" / "retired").exists()
    assert "checks pass" in noughts("verify", cwd=project).stdout
    after = contents(project)
    assert [row[0] for row in after["games"]][-2:] == ["qubic", "2x3k2-gravity"]
    for name in before.keys() - {"methods", "games"}:
        kept = {repr(row[: len(RELEASED[name])]) for row in after[name]}  # new columns go last
        assert {repr(row[: len(RELEASED[name])]) for row in before[name]} <= kept, name


@pytest.mark.slow
@pytest.mark.parametrize("project", ["93f4f15"], indirect=True)
def test_games_that_the_config_does_not_list_are_kept_where_the_message_says(project):
    """That release did not record which games --add had brought in."""
    data = project / "data"
    tables = {file.relative_to(data): file.read_bytes() for file in data.glob("parquet/*/2x3k3.*")}
    write_config(project)
    kept = data / "retired" / "2x3k3"
    assert f"2x3k3 is no longer listed, and its tables are kept in {kept}." in build(project).stderr
    assert tables and {name: (kept / name).read_bytes() for name in tables} == tables
    noughts("verify", cwd=project)
