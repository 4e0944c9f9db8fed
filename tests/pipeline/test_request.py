"""Which config a build gets, from its options and from the dataset that is there."""

import json

import pytest
from filelock import FileLock, Timeout

from noughts import NoughtsError
from noughts.pipeline import folder, run
from noughts.pipeline.request import Request, requested_config, workflow_config
from noughts.store.manifest import package
from noughts.store.paths import LOCK


@pytest.fixture
def ask(tmp_path, monkeypatch):
    """Each request leaves its config behind, as a finished build does."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "config.yaml").write_text("games: 2x2, 3x3")

    def asked(**options):
        config = requested_config(tmp_path, Request(**options))
        (tmp_path / "datapackage.json").write_text(json.dumps(package([], [], config.model_dump())))
        return config

    return asked


def test_an_added_game_stays_until_it_is_dropped(ask, tmp_path):
    assert ask(add=["4X4"]).games == ask().games == ["2x2", "3x3", "4x4"]
    assert workflow_config({"games": ["2x2"]}, tmp_path).games == ["2x2", "4x4"]
    assert ask(drop=["4x4,2x2"]).games == ask().games == ["3x3"]
    assert ask(add=["2x2"]).games == ["3x3", "2x2"]
    assert ask().games == ["2x2", "3x3"]


def test_a_named_config_says_that_a_dropped_game_stays_out(ask, tmp_path, capsys):
    ask()
    ask(drop=["2x2"])
    assert ask().games == ["3x3"] and not capsys.readouterr().err
    assert ask(file=tmp_path / "config.yaml").games == ["3x3"]
    assert "give --add 2x2" in capsys.readouterr().err
    assert "2x2" in ask(file=tmp_path / "config.yaml", add=["2x2"]).games
    assert not capsys.readouterr().err


def test_the_stored_config_is_read_under_the_lock(project, monkeypatch):
    def read(data, _):
        FileLock(data / LOCK).acquire(timeout=0)

    monkeypatch.setattr(run, "requested_config", read)
    with pytest.raises(Timeout):
        run.build(Request(add=["2x2"]), project / "data", 1, None, [], print)


def test_a_plan_that_another_build_has_overtaken_is_refused(ask, tmp_path):
    workflow_config({"games": ["2x2"]}, tmp_path)
    ask(add=["4x4"])
    with pytest.raises(NoughtsError, match="Another build has just changed"):
        folder.take(tmp_path)


def test_games_changes_the_list_and_nothing_else(ask, tmp_path):
    (tmp_path / "own.yaml").write_text(
        "{games: 2x2, seed: 7, models: a.sql, sampling: {batches: 20}}"
    )
    first, second = ask(file=tmp_path / "own.yaml"), ask(games=["2x2,3x3"])
    assert second.model_dump() == first.model_dump() | {"games": ["2x2", "3x3"]}


def test_dropping_what_is_not_there_is_refused(ask):
    with pytest.raises(NoughtsError, match="needs a dataset"):
        ask(drop=["3x3"])
    ask()
    with pytest.raises(NoughtsError, match="5x5, which the dataset does not hold"):
        ask(drop=["5x5"])
