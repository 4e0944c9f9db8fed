"""Installing: what readers see at each moment, and what becomes of the files that leave."""

import os
import shutil
from pathlib import Path

import duckdb
import pytest
from builds import build, contents, write_config
from commands import noughts as run_noughts
from typer.testing import CliRunner

import noughts
from noughts.cli.app import app
from noughts.errors import Notice
from noughts.pipeline.steps.install import install
from noughts.store import opening, paths
from noughts.store.manifest import listed_files, read_manifest
from noughts.store.verify import damaged_files, stray_files

HALF_INSTALLED = "run the same `noughts build` again"
READERS = [["sql", "from games"], ["show", "X...", "--game", "2x2"], ["verify"], ["publish", "out"]]

pytestmark = pytest.mark.filterwarnings("ignore::noughts.errors.Notice")


@pytest.fixture(scope="module")
def later(tmp_path_factory):
    """The data folder of a build that has another game in the place of `tiny`'s."""
    folder = tmp_path_factory.mktemp("later")
    write_config(folder, games=["2x2"])
    build(folder)
    return folder / "data"


@pytest.fixture
def install_later(project, later, monkeypatch):
    """Give the project the later build's jobs, and return a function that installs them."""
    monkeypatch.chdir(project / "data")
    monkeypatch.setattr(opening, "_SECONDS_TO_INSTALL", 0)
    jobs = [job.relative_to(later) for job in later.glob("work/*/*-*")]
    for job in jobs:
        shutil.copytree(later / job, job, dirs_exist_ok=True)
    manifest = read_manifest(later)
    made = {paths.in_job(file): file for job in jobs for file in job.rglob("*")}
    files = [made[name] for name, _, _ in listed_files(manifest)]
    stamp = next(job for job in jobs if job.name.startswith("install")) / "done"
    return lambda: install(manifest["config"], [], [*map(str, jobs)], files, stamp)


def before_each_change(monkeypatch, look):
    """A kill at that moment would leave the folder as `look` finds it."""

    def watched(change):
        def look_and_change(*arguments, **options):
            look()
            return change(*arguments, **options)

        return look_and_change

    for name in ("replace", "rename", "unlink", "rmdir"):
        monkeypatch.setattr(os, name, watched(getattr(os, name)))


def games_seen(folder):
    """The games of a whole dataset, or None if readers are told to build again."""
    try:
        source = opening.source_of(folder)
    except noughts.NoughtsError as error:
        assert HALF_INSTALLED in str(error)
        return None
    manifest = read_manifest(source.parent)
    assert not damaged_files(folder, manifest) and not list(stray_files(folder, manifest))
    return manifest["config"]["games"]


def test_readers_never_see_parts_of_two_builds(install_later, monkeypatch):
    seen = []
    with monkeypatch.context() as patches:
        before_each_change(patches, lambda: seen.append(games_seen(Path.cwd())))
        install_later()
    changes = [games for at, games in enumerate(seen) if at == 0 or games != seen[at - 1]]
    assert changes == [["1x4k2"], None, ["2x2"]]


@pytest.mark.slow
def test_after_a_kill_each_reader_says_to_build_and_that_works(
    tiny, project, install_later, monkeypatch
):
    def stop_once_the_games_are_mixed():
        if Path("parquet/shares/2x2.0.parquet").exists():
            raise KeyboardInterrupt

    with noughts.open(".") as opened_before:
        with monkeypatch.context() as patches, pytest.raises(KeyboardInterrupt):
            before_each_change(patches, stop_once_the_games_are_mixed)
            install_later()
        with pytest.raises(noughts.NoughtsError, match=HALF_INSTALLED):
            opened_before.scan("shares")
    monkeypatch.chdir(project)
    monkeypatch.delenv("NOUGHTS_DATA", raising=False)
    for arguments in READERS:
        for data in ([], ["--data", "data/noughts.duckdb"]):
            assert HALF_INSTALLED in str(CliRunner().invoke(app, [*arguments, *data]).exception)
    with pytest.raises(noughts.NoughtsError, match=HALF_INSTALLED):
        noughts.open()

    build(project)
    assert contents(project) == contents(tiny)
    assert "checks pass" in run_noughts("verify", cwd=project).stdout


def test_an_open_dataset_scans_the_rows_that_it_was_opened_with(install_later):
    with noughts.open(".") as opened:
        install_later()
        assert opened.scan("games").collect()["game"].to_list() == ["1x4k2"]


def test_a_dropped_game_that_work_does_not_hold_is_retired(install_later):
    tables = {file: file.read_bytes() for file in Path().glob("parquet/*/1x4k2.*")}
    shutil.rmtree("work/1x4k2")
    in_the_way = Path("retired/1x4k2", min(tables))
    in_the_way.parent.mkdir(parents=True)
    in_the_way.write_text("older")
    with pytest.warns(Notice, match=r"its tables are kept in \S+/retired/1x4k2\.2\."):
        install_later()
    assert {file: Path("retired/1x4k2.2", file).read_bytes() for file in tables} == tables
    assert in_the_way.read_text() == "older"


def test_files_that_were_moved_out_are_the_users(install_later, project):
    install_later()
    names = ["csv/games.csv", "parquet/shares/2x2.0.parquet", "report.html", "noughts.duckdb"]
    *files, database = [Path(name).rename(project / Path(name).name) for name in names]
    install_later()
    for file in files:
        file.write_text("mine")
    with duckdb.connect(database) as connection:
        connection.execute("delete from games")
    assert games_seen(Path.cwd()) == ["2x2"]
    assert {file.stat().st_nlink for file in [*files, database]} == {1}


def test_an_edit_of_a_moved_file_during_the_build_is_not_installed(install_later, project):
    install_later()
    Path("csv/games.csv").rename(project / "games.csv").write_text("mine")
    with pytest.raises(noughts.NoughtsError, match="has changed since the build made it"):
        install_later()
    assert not Path("csv/games.csv").exists()
