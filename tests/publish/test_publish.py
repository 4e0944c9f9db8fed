"""A published folder, read by the libraries that it is written for."""

import json
import shutil
import subprocess
import sys

import frictionless
import pyarrow.parquet as pq
import pytest
from builds import append, build_games, times
from commands import ENVIRONMENT, noughts, refusal

from noughts import open as open_dataset


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("built")
    (folder / "mine.sql").write_text("-- <b>a|b</b>\nselect game, '' as text, 1.5 as x from games")
    limits = {"database_positions": 20}
    games = ["2x2", "2x3k2-gravity", "5x5k2-misere"]
    return build_games(folder, games, limits=limits, models=["mine.sql"])


@pytest.fixture(scope="module")
def published(built):
    noughts("publish", built.parent / "out", "--data", built)
    return built.parent / "out"


def tables(folder):
    with open_dataset(folder) as dataset:
        names = (name for (name,) in dataset.sql("show tables").fetchall() if name != "about")
        return {name: sorted(dataset.sql(f"from {name}").fetchall(), key=repr) for name in names}


@pytest.mark.parametrize("which", ["built", "published"])
def test_frictionless_accepts_the_package_and_reads_it_whole(which, built, request):
    package = request.getfixturevalue(which) / "datapackage.json"
    report = frictionless.validate(str(package))
    assert report.valid, report.flatten(["type", "message"])[:5]
    tasks = [task for task in report.tasks if task.name != "about" and task.type == "table"]
    counts = {task.name: task.stats.get("rows", 0) for task in tasks}
    assert counts == {name: len(rows) for name, rows in tables(built).items()}


def test_frictionless_notices_an_altered_table(published, tmp_path):
    copy = shutil.copytree(published, tmp_path / "copy")
    (file,) = copy.glob("parquet/shares/*")
    pq.write_table(pq.read_table(file)[1:], file)
    report = frictionless.validate(str(copy / "datapackage.json"), resource_name="shares.parquet")
    assert ["hash-count"] in report.flatten(["type"])


def test_hugging_face_loads_each_table(published, built, tmp_path):
    program = """import datasets, json, sys
names = datasets.get_dataset_config_names(sys.argv[1])
print(json.dumps({n: len(datasets.load_dataset(sys.argv[1], n)["train"]) for n in names}))"""
    offline = {**ENVIRONMENT, "HF_HOME": str(tmp_path), "HF_HUB_OFFLINE": "1"}
    printed = subprocess.check_output([sys.executable, "-c", program, published], env=offline)
    counts = {name: len(rows) for name, rows in tables(built).items() if rows}
    assert json.loads(printed) == counts | {"about": 1}


def test_every_reading_command_opens_it(published, built):
    assert not list(published.rglob("*.duckdb"))
    assert tables(published) == tables(built)
    for command in (
        ["show", "--game", "2x3k2-gravity", "--moves", "0", "--format", "json"],
        ["annotate", "-", "--game", "2x2"],
        ["export", "--game", "2x2", "--weighting", "random_play", "--count", "9"],
        ["sql", "from moves_from('2x2', 'X...')"],
    ):
        mine, theirs = (
            noughts(*command, "--data", folder, stdin="board\nX..O\n").stdout
            for folder in (built, published)
        )
        assert mine == theirs != ""
    assert "checks pass" in noughts("verify", "--data", published).stdout
    assert "only for reading" in refusal("build", "--games", "2x2", "--data", published)


def test_it_keeps_text_as_text_and_tells_no_paths(published, built):
    assert r"| \<b\>a\|b\</b\> |" in (published / "README.md").read_text()
    config = noughts("sql", "select config from about", "--data", published, "--format", "csv")
    assert "mine.sql" in config.stdout
    for text in (config.stdout, (published / "datapackage.json").read_text()):
        assert str(built.parent) not in text


def test_publishing_again_replaces_only_its_own_files(published, tiny, tmp_path):
    out = shutil.copytree(published, tmp_path / "out")
    append(out / "README.md", "My own words")
    (out / "notes.txt").write_text("mine")
    assert noughts("publish", out, cwd=tiny).stderr == ""
    assert tables(out) == tables(tiny / "data")
    assert not list(out.glob("parquet/mine/*"))
    assert (out / "README.md").read_text().endswith("My own words")
    assert (out / "notes.txt").read_text() == "mine"

    (out / "report.html").write_text("mine")
    assert "report.html would be lost" in refusal("publish", out, cwd=tiny)
    assert (out / "report.html").read_text() == "mine"


def test_it_refuses_damage_and_the_dataset_itself(project):
    before = times(project, "**/*.*")
    assert "would be lost" in refusal("publish", "data", cwd=project)
    assert "own files" in refusal("publish", "data/parquet/out", cwd=project)
    assert times(project, "**/*.*") == before
    (project / "data" / "noughts.duckdb.wal").write_text("edits")
    assert "noughts verify" in refusal("publish", "out", cwd=project)
