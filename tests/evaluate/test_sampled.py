"""Agents on games that have no table, held against the exact route where there is one."""

import json
import random
from functools import reduce

import numpy as np
import pytest
from commands import noughts

from noughts.evaluate.agent import Agent, Calling
from noughts.evaluate.opponents import opponents_of
from noughts.evaluate.run import Trial, evaluate
from noughts.evaluate.sampling import Match
from noughts.games.names import parse_game
from noughts.games.rules import OUTCOMES
from noughts.store.opening import open_database, source_of
from noughts.tablebase.oracle import Oracle
from noughts.tablebase.tablebase import Tablebase


def without_tables(agent, name, nodes=10_000, **trial):
    oracle = Oracle(Tablebase(None, nodes), parse_game(name))
    player = Agent(agent, oracle.game, Calling(batch=500))
    return evaluate(oracle, player, Trial(**trial), lambda *_: None)


def uniform(boards, legal_moves):
    return [dict.fromkeys(own, 1) for own in legal_moves]


def test_the_sample_agrees_with_the_exact_odds(dataset):
    def quirky(boards, legal_moves):
        return [random.Random(b).choice(own) for b, own in zip(boards, legal_moves, strict=True)]

    name, players = "3x4k3-gravity", ["first_policy", "second_policy"]
    exact = dataset.evaluate(quirky, name, batch=500)
    sampled = without_tables(quirky, name, games=1_000, opening=0)
    rows = sampled.matchups.join(exact.matchups, players, suffix="_truly").to_dicts()
    covered = [
        row[f"p_{o}_ci_low"] <= row[f"p_{o}_truly"] <= row[f"p_{o}_ci_high"]
        for row in rows
        for o in OUTCOMES
    ]
    assert len(covered) == 12
    assert sum(covered) >= 11
    blunders = [
        set(own.blunders.select("seat", "board", "cell").rows()) for own in (sampled, exact)
    ]
    assert set() < blunders[0] <= blunders[1]


@pytest.mark.parametrize("name", ["3x3", "3x4k3-gravity", "3x3-vanishing", "super2-notakto"])
def test_one_game_at_a_time_is_played_as_a_batch_of_one(data, name):
    def by_history(board, legal_moves, moves, **memory):
        chooser = random.Random(f"{board} {moves} {memory}")
        return {move: chooser.randint(1, 3) for move in legal_moves}

    def as_batch(boards, legal_moves, moves, **memory):
        [board] = boards
        of_board = {column: values[0] for column, values in memory.items()}
        return [by_history(board, legal_moves[0], moves[0], **of_board)]

    def children(played):
        legal = played.legal_moves(np.array([move.key for move in played.agents_moves]))
        return legal.starts.tolist(), legal.moves.tolist(), legal.children.tolist()

    def games(function, batch):
        oracle = Oracle(Tablebase(connection), parse_game(name))
        agent = Agent(function, oracle.game, Calling(batch))
        match = Match(oracle, agent, opening=1, seed=3, progress=lambda *_: None)
        return [
            (played.games, played.outcomes.tolist(), played.agents_moves, children(played))
            for seat in (0, 1)
            for opponent in opponents_of(oracle)
            for played in match.rounds(seat, opponent, 15)
        ]

    with open_database(source_of(data)) as connection:
        assert games(by_history, None) == games(as_batch, 1)


def test_a_random_agent_scores_what_chance_does():
    result = without_tables(uniform, "3x4k3-gravity", games=300)
    assert result.score.name == "kept_share"
    for row in result.moves.to_dicts():
        assert row["ungraded_share"] == 0
        for name in ("kept", "quickest"):
            reach = row[f"{name}_share_ci_high"] - row[f"{name}_share_ci_low"]
            assert abs(row[f"{name}_share"] - row[f"{name}_by_chance"]) < reach < 0.1


def test_a_perfect_agent_is_not_called_perfect(dataset):
    query = """select board, arg_min(cell, plies_left) from moves
        where game = '3x3' and keeps_value group by all"""
    best = dict(dataset.sql(query).fetchall())
    result = without_tables(lambda boards: list(map(best.get, boards)), "3x3")
    assert (result.score, result.can_be_beaten, len(result.blunders)) == (1, None, 0)
    assert "a sample cannot prove" in result.verdict
    assert "perfect" not in result.verdict


def test_what_search_cannot_grade_is_counted_and_a_blunder_is_real():
    game, result = parse_game("connect4"), without_tables(uniform, "connect4", 200, games=10)
    assert 0.1 < result.moves["ungraded_share"].min() < 1
    for seat, moves in enumerate(result.shortest_losses.values()):
        assert game.outcome(reduce(game.play, moves, game.start)) == 1 - seat
    oracle = Oracle(Tablebase(None), game)
    for board, cell in result.blunders.select("board", "cell").rows()[:10]:
        choices = oracle.choices_at(oracle.keys.of_positions([game.start._replace(board=board)]))
        assert cell not in choices.best_moves()[0].as_py()


@pytest.mark.parametrize("name", ["ultimate", "2x2-quantum"])
def test_the_command_needs_no_dataset_and_its_seed_fixes_the_games(tmp_path, name):
    (tmp_path / "a.py").write_text(
        "def play(board, legal_moves, **_):\n    return legal_moves[0]\n"
    )
    words = [
        "evaluate",
        "a.py:play",
        "--game",
        name,
        "--games",
        3,
        "--nodes",
        100,
        "--format",
        "json",
    ]
    first, again = (noughts(*words, cwd=tmp_path) for _ in range(2))
    assert first.stdout == again.stdout
    assert [row["games_played"] for row in json.loads(first.stdout)] == [3] * 6
    assert "too large to have one" in first.stderr
