"""Agents that see the order of the moves, and agents that are slow to win."""

import json
import random
from fractions import Fraction
from functools import cache

import polars as pl
import pytest
from commands import noughts

from noughts.evaluate import nodes
from noughts.games.names import parse_game
from noughts.games.rules import IN_PLAY

GAME = parse_game("3x3")


@pytest.fixture(scope="module")
def best_moves(dataset):
    """Each board's moves that keep the value, with the plies that are left after each."""
    query = """select board, list((cell, plies_left) order by cell) from moves
        where game = '3x3' and keeps_value group by all"""
    return dict(dataset.sql(query).fetchall())


def quickest(moves):
    return min(moves, key=lambda move: move[1])[0]


def with_one_bad_line(best_moves, line, reply):
    def play(board, moves):
        return reply if moves == line else quickest(best_moves[board])

    return play


def test_one_bad_reply_to_one_order_of_moves_is_found(dataset, best_moves):
    for line in ([8, 4, 0], [0, 4, 8]):
        result = dataset.evaluate(with_one_bad_line(best_moves, line, 2))
        assert (result.can_be_beaten, result.is_sampled) == (True, False)
        assert result.shortest_losses["second"][:4] == [*line, 2]
        assert result.blunders.select("board", "cell", "chance_exact").rows() == [
            ("X...O...X", 2, "1/63")
        ]
        assert "depends on the order of the moves, as on X...O...X" in result.verdict


def test_odds_and_blunders_agree_with_plain_recursion_over_histories(dataset, best_moves):
    @cache
    def answer(moves):
        draws = random.Random(str(moves))
        free = [cell for cell in range(9) if cell not in moves]
        return {cell: draws.randint(1, 3) for cell in draws.sample(free, min(2, len(free)))}

    wins, risks = Fraction(), {}

    def visit(position, moves, reach):
        nonlocal wins
        if GAME.outcome(position) != IN_PLAY:
            wins += reach * (GAME.outcome(position) == 1)
            return
        is_agents = len(moves) % 2
        weights = answer(moves) if is_agents else dict.fromkeys(GAME.legal_moves(position), 1)
        for move, weight in weights.items():
            chance = reach * weight / sum(weights.values())
            if is_agents and move not in dict(best_moves[position.board]):
                risks[position.board] = risks.get(position.board, 0) + chance
            visit(GAME.play(position, move), (*moves, move), chance)

    visit(GAME.start, (), Fraction(1))
    result = dataset.evaluate(lambda board, moves: answer(tuple(moves)), seat="o")
    assert Fraction(result.matchups.filter(first_policy="random")["p_second_exact"].item()) == wins
    found = result.blunders.select("board", "chance_exact").rows()
    assert {board: Fraction(chance) for board, chance in found} == risks


@pytest.mark.parametrize("most", [1, 100])
def test_where_histories_are_too_many_an_agent_that_heeds_them_is_sampled(
    dataset, best_moves, monkeypatch, most
):
    monkeypatch.setattr(nodes, "MOST_HISTORIES", most)

    def by_last_move(board, moves):
        good = best_moves[board]
        return good[moves[-1] % len(good)][0] if moves else 0

    result = dataset.evaluate(by_last_move, games=5)
    assert result.is_sampled
    assert "orders of moves are too many" in result.verdict
    steady = dataset.evaluate(lambda board, moves: quickest(best_moves[board]))
    assert "perfectly, assuming that its answer to a position" in steady.verdict
    assert "by other orders of moves" in steady.verdict


def test_an_agent_that_is_slow_to_win_is_not_perfect(dataset, best_moves):
    result = dataset.evaluate(lambda board: best_moves[board][0][0])
    assert (result.can_be_beaten, len(result.blunders)) == (False, 0)
    assert "perfect" not in result.verdict
    at_once = result.slow_wins.filter(win_in=1)
    assert dict(at_once["seat"].value_counts().rows()) == {"first": 10, "second": 33}
    assert at_once.filter(board="X.OX....O")["best_moves"].to_list() == [[6]]
    assert "in 10 of them a win at once" in result.verdict
    for board, cell, right in result.slow_wins.select("board", "cell", "best_moves").rows():
        plies = dict(best_moves[board])
        assert right == [move for move in plies if plies[move] == min(plies.values())]
        assert cell not in right


def test_a_sample_names_slow_wins_too(dataset, best_moves):
    draws = random.Random(1)
    result = dataset.evaluate(lambda board: draws.choice(best_moves[board])[0], games=50)
    assert result.is_sampled
    assert "was seen to pass up a quicker win" in result.verdict
    assert result.slow_wins["chance"].max() > 0


def test_the_command_lists_slow_wins_with_the_blunders(dataset, data, tmp_path):
    (tmp_path / "a.py").write_text("def play(board):\n    return board.index('.')\n")
    words = "evaluate", "a.py:play", "--blunders", "--slow-wins", "--data", data, "--format", "json"
    rows = pl.DataFrame(json.loads(noughts(*words, cwd=tmp_path).stdout), infer_schema_length=None)
    result = dataset.evaluate(lambda board: board.index("."))
    counts = {"blunder": len(result.blunders), "slow_win": len(result.slow_wins)}
    assert dict(rows["kind"].value_counts().rows()) == counts
